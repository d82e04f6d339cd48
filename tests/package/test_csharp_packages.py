"""The NuGet package and the Unity package. Until zig has a cache, making them takes minutes."""

import functools
import json
import re
import struct
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path, PurePosixPath

from _nuget import NuGetHost
from _project import needs
from csharp._dotnet import needs_dotnet
from examples._watched import Watched
from portability.targets import WINDOWS
from support import ROOT, TENET_INCLUDE, TestCase, compile_c, run, tenet

HERE = Path(__file__).resolve().parent
LIBRARIES = {platform: f"runtimes/{platform}/native/{name}" for system, name in
             [("linux", "libtenet_shared.so"), ("win", "tenet_shared.dll"), ("osx", "libtenet_shared.dylib")]
             for platform in (f"{system}-x64", f"{system}-arm64")}


def platform_of(library):
    """By the header of an ELF, PE or Mach-O file."""
    if library.startswith(b"\x7fELF"):
        return {62: "linux-x64", 183: "linux-arm64"}[library[18]]
    if library.startswith(b"MZ"):
        start, = struct.unpack_from("<I", library, 0x3C)
        return {0x8664: "win-x64", 0xAA64: "win-arm64"}[struct.unpack_from("<H", library, start + 4)[0]]
    return {"cffaedfe07000001": "osx-x64", "cffaedfe0c000001": "osx-arm64"}[library[:8].hex()]


@functools.lru_cache(maxsize=None)
def make_packages():
    scratch = tempfile.TemporaryDirectory(prefix="tenet-tests-")
    unittest.addModuleCleanup(scratch.cleanup)
    made = run(ROOT / "runtime/packaging/run", Path(scratch.name, "des paquets é"))
    return [Path(line) for line in made.stdout.splitlines()]


@needs_dotnet
@needs("zig")
class Packages(TestCase):
    @classmethod
    def setUpClass(cls):
        nuget, unity = make_packages()
        with zipfile.ZipFile(nuget) as archive:
            cls.nuget = {name: archive.read(name) for name in archive.namelist()}
        with tarfile.open(unity) as archive:
            cls.unity = {entry.name: archive.extractfile(entry).read() for entry in archive}
        cls.version = tenet("--version").stdout.split()[-1]

    def test_each_platform_has_its_library_and_nothing_has_a_path_of_this_machine(self):
        self.assertEqual({platform_of(content): name for name, content in self.nuget.items() if "/native/" in name},
                         LIBRARIES)
        self.assertIn("lib/netstandard2.1/Tenet.xml", self.nuget)
        for name, content in [*self.nuget.items(), *self.unity.items()]:
            self.assertNotIn(bytes(ROOT), content, name)

    def test_each_library_names_every_function_that_csharp_calls(self):
        called = re.findall(rb"extern \S+ (tn_\w+)\(", (ROOT / "runtime/csharp/Native.cs").read_bytes())
        self.assertIn(b"tn_world_open", called)
        for path in LIBRARIES.values():
            self.assertEqual([name for name in called if name + b"\0" not in self.nuget[path]], [], path)

    def test_unity_has_a_meta_for_everything(self):
        paths = {name for name in self.unity if not name.endswith(".meta")}
        paths |= {str(parent) for name in paths for parent in PurePosixPath(name).parents} - {".", "package"}
        guids = {name[:-len(".meta")]: re.search(rb"^guid: ([0-9a-f]{32})$", content, re.MULTILINE)[1]
                 for name, content in self.unity.items() if name.endswith(".meta")}
        self.assertEqual(set(guids), paths)
        self.assertEqual(len(set(guids.values())), len(guids))
        # Users' projects refer to these two.
        self.assertEqual((guids["package/Runtime/TenetPack.cs"], guids["package/Editor/TenetImporter.cs"]),
                         (b"b0982aa0cd4658b6116e242192c99c4e", b"30b6dbecdcf22d0dc110d59cdffcece9"))
        self.assertEqual(json.loads(self.unity["package/package.json"])["version"], self.version)

    def test_each_unity_plugin_is_for_its_own_platform(self):
        for path, player, editor, platforms in [
                ("Linux/libtenet_shared.so", "Linux64", "Linux", ["linux-x64"]),
                ("Windows/tenet_shared.dll", "Win64", "Windows", ["win-x64"]),
                ("macOS/libtenet_shared.dylib", "OSXUniversal", "OSX", ["osx-x64", "osx-arm64"])]:
            meta, plugin = self.unity[f"package/Plugins/{path}.meta"].decode(), self.unity[f"package/Plugins/{path}"]
            self.assertEqual(re.findall(r"(\w*)\s+second:\s+enabled: 1", meta), ["Editor", player])
            self.assertIn(f" OS: {editor}\n", meta)
            slices = [plugin]
            if plugin.startswith(b"\xCA\xFE\xBA\xBE"):
                places = [struct.unpack_from(">II", plugin, 16 + 20 * i) for i in range(plugin[7])]
                slices = [plugin[start:start + size] for start, size in places]
            self.assertTrue(slices == [self.nuget[LIBRARIES[platform]] for platform in platforms], path)

    def harbour_from_the_static_runtime(self):
        self.tenet("pack", ROOT / "tests/portability/harbour.tenet", "-o", "harbour.tpack")
        host = compile_c(self.folder / "static", HERE / "packed_harbour.c")
        output = run(host, "harbour.tpack", cwd=self.folder).stdout
        self.assertGreater(len(set(output.split("\n"))), 600)
        return output

    @needs("wine")
    def test_the_windows_library_plays_the_same_under_wine(self):
        library = self.write("tenet_shared.dll", self.nuget[LIBRARIES["win-x64"]])
        run("zig", "cc", "-target", "x86_64-windows-gnu", "-O2", "-DTN_USE_SHARED", "-ffp-contract=off",
            "-I", TENET_INCLUDE, HERE / "packed_harbour.c", library, "-o", self.folder / "host.exe")
        expected = self.harbour_from_the_static_runtime()
        self.assertEqual(WINDOWS.run("host.exe", "harbour.tpack", cwd=self.folder).stdout, expected)


@needs_dotnet
@needs("zig")
class Released(NuGetHost, Watched):
    @classmethod
    def make_package(cls, scratch):
        return make_packages()[0]


if __name__ == "__main__":
    unittest.main(verbosity=2)
