"""The command on Windows, built with MinGW and run under Wine. It is too slow for CTest, so `run` runs it.

The whole command is linked only if MINGW_LIBRARIES is a folder with the include/ and lib/ of MinGW builds of Jansson
and libcsv.
"""

import json
import os
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lsp._client import Client
from portability.targets import HERE, WINDOWS, require, wine_environment
from support import ROOT, TENET_INCLUDE, TestCase, run

LIBRARIES = os.environ.get("MINGW_LIBRARIES")
GRAMMAR = Path(os.environ["TENET_BUILD"], "grammar")
COMPILER = [WINDOWS.compiler[0], "-std=c11", "-ffp-contract=off", "-I", ROOT / "compiler", "-I", TENET_INCLUDE]
# MinGW's isnan and isfinite narrow a double in a branch that they do not take.
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wstrict-prototypes", "-Wmissing-prototypes",
          "-Wcast-qual", "-Wvla", "-Wno-float-conversion", "-Werror"]
ODD = "café 世界"

installed = tempfile.TemporaryDirectory(prefix=f"tenet {ODD} ")
PREFIX = Path(installed.name)
DRIVER = PREFIX / "bin/driver.exe"


def compile_all(sources, *flags):
    """Gives the objects' paths."""
    def compile_one(source):
        target = PREFIX / f"{source.parent.name}-{source.stem}.o"
        run(*COMPILER, *flags, "-c", source, "-o", target)
        return target

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def setUpModule():
    unittest.addModuleCleanup(installed.cleanup)
    require(WINDOWS)
    DRIVER.parent.mkdir()
    sources = [*ROOT.glob("compiler/cli/system/*.c"), *ROOT.glob("compiler/base/*.c"), HERE / "system_driver.c"]
    run(*COMPILER, *compile_all(sources, *STRICT, "-O2"), "-o", DRIVER)


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class System(TestCase):
    def drive(self, *arguments, **options):
        return WINDOWS.run(DRIVER, *arguments, cwd=self.folder, **options)

    def test_paths_have_drives_and_either_slash(self):
        paths = {"a": ".|a", "a\\b/c": "a\\b|c", "a/b\\c": "a/b|c", "C:\\a": "C:\\|a", "C:a": "C:|a", "\\a": "\\|a"}
        self.assertEqual(self.drive("split", *paths).stdout.splitlines(), list(paths.values()))

    def test_a_file_is_replaced_with_the_same_bytes(self):
        for name in (f"{ODD}/new/out", "/".join(["long" * 20] * 4)):
            for text in (b"one\r\ntwo\n\x1a\0three", b""):
                self.write(ODD + ".in", text)
                self.assertEqual(self.drive("copy", ODD + ".in", on_drive(self.folder / name)).stdout, "")
                self.assertEqual((self.folder / name).read_bytes(), text)
                self.assertEqual(self.drive("copy", ODD + ".in", name).stdout, "unchanged\n")
                self.assertEqual(len(list((self.folder / name).parent.iterdir())), 1)

    def test_files_that_cannot_be_used(self):
        self.write("folder/file", "text")
        for source, target, reason in (("absent", "out", "not found"), ("folder", "out", "Is a directory"),
                                       ("folder/file", "folder", "it is not an ordinary file")):
            self.assertEqual(self.drive("copy", source, target, status=1).stdout, reason + "\n")

    def test_a_tool_gets_its_arguments_unchanged(self):
        words = ["", ODD, 'a"b', "end\\", 'a\\\\"b c\\\\', "%PATH%", "*", "a&b|c^", "\t"]
        result = self.drive("tool", on_drive(DRIVER.with_suffix("")), "echo", *words)
        self.assertEqual((result.stdout, result.stderr), ("", "".join(f"[{word}]\n" for word in words)))

    def test_how_a_tool_ends(self):
        on_path = {"WINEPATH": on_drive(DRIVER.parent)}
        self.drive("tool", "driver", "exit", "7", status=7, env=on_path)
        crash = self.drive("tool", "driver", "exit", "0xC0000005", status=1, env=on_path)
        self.assertEqual(crash.stdout, "exception 0xC0000005\n")

    def test_a_tool_is_not_sought_in_the_current_folder(self):
        shutil.copy(DRIVER, self.folder / "local.exe")
        self.assertEqual(self.drive("tool", "local", status=1).stdout, "No such file or directory\n")

    def test_what_a_tool_leaves_is_removed(self):
        scratch = self.drive("tool", on_drive(DRIVER), "litter").stderr.strip()
        folder = Path(WINDOWS.run("winepath", "--unix", scratch).stdout.strip())
        self.assertRegex(folder.name, "^tenet-")
        self.assertEqual((folder.parent.exists(), folder.exists()), (True, False))


class Command(TestCase):
    @classmethod
    def setUpClass(cls):
        # Without a Windows build, the system's headers serve to compile against.
        headers = ["-isystem", Path(LIBRARIES, "include")] if LIBRARIES else ["-idirafter", "/usr/include"]
        sources = [*ROOT.glob("compiler/**/*.c"), ROOT / "runtime/src/rules/story.c",
                   ROOT / "runtime/src/text/float_text.c"]
        objects = compile_all(sources, *STRICT, *headers, '-DTENET_RUNTIME_FLAGS=""')
        objects += compile_all(GRAMMAR.glob("*.c"), "-I", ROOT / "grammar", "-Werror")
        if not LIBRARIES:
            raise unittest.SkipTest("the sources compile; to link and run them, set MINGW_LIBRARIES")
        libraries = [Path(LIBRARIES, "lib", name) for name in ("libjansson.a", "libcsv.a")]
        run(*COMPILER, *objects, *libraries, "-o", PREFIX / "bin/tenet.exe")
        shutil.copytree(TENET_INCLUDE, PREFIX / "include")
        (PREFIX / "lib").mkdir()
        (PREFIX / "lib/libtenet.a").touch()

    def windows(self, *arguments, **options):
        return WINDOWS.run(PREFIX / "bin/tenet.exe", *arguments, cwd=self.folder, **options)

    def files_in(self, name):
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}

    def test_it_builds_the_same_bytes(self):
        for program in [*HERE.glob("*.tenet"), *ROOT.glob("tests/programs/[!_]*.tenet")]:
            with self.subTest(program.name):
                self.tenet("build", program, "-o", f"linux/{program.stem}", "--explain")
                self.windows("build", on_drive(program), "-o", f"{ODD}\\{program.stem}", "--explain")
                self.assertTrue(self.files_in(f"linux/{program.stem}") == self.files_in(f"{ODD}/{program.stem}"))

    def test_imports(self):
        self.write(f"{ODD}/lib/deep/é.tenet", "export fn at(i: i32) -> i32 { let a = [1]; return a[i]; }")
        self.write(f"{ODD}/game.tenet", 'import "é.tenet";')
        self.tenet("build", f"{ODD}/game.tenet", "-I", f"{ODD}/lib/deep", "-o", "linux")
        self.windows("build", f"{ODD}/game.tenet", "-I", f"{ODD}\\lib\\deep", "-o", "windows")
        self.assertEqual(self.files_in("linux"), self.files_in("windows"))

        # One file by three names is read once.
        names = ["lib/deep/é.tenet", "LIB\\deep\\é.tenet", on_drive(self.folder / ODD / "lib/deep/é.tenet")]
        self.write(f"{ODD}/game.tenet", "".join(f"import {json.dumps(name, ensure_ascii=False)};" for name in names))
        self.assertEqual(self.windows("check", f"{ODD}\\game.tenet").stderr, "")

    def test_diagnostics(self):
        path = self.write(f"{ODD}.tenet", 'const A: i32 = "é";')
        self.assertEqual(self.windows("check", path.name, status=1).stderr,
                         self.tenet("check", path.name, status=1).stderr)
        self.assertIn(f'"file:///Z:{path.as_uri()[7:]}"',
                      self.windows("check", on_drive(path), "--format", "sarif", status=1).stdout)

    def test_the_language_server(self):
        self.write(f"{ODD}/game.tenet", 'import "LIB\\\\part.tenet"; const TOP = A;')
        self.write(f"{ODD}/lib/part.tenet", "")
        folder = "file:///z%3A" + (self.folder / ODD).as_uri().removeprefix("file://")
        part = folder + "/lib/part.tenet"
        with Client(executable=PREFIX / "bin/tenet.exe", runner=WINDOWS.runner,
                    env={**os.environ, **wine_environment()}) as client:
            client.initialize(folder)
            client.open(part, "const A = 1; const B = TOP;")
            self.assertEqual(client.diagnostics(part), [])
            self.assertEqual(client.ask("definition", part, "TOP")[0]["uri"], folder + "/game.tenet")
            client.replace(part, "A", "RENAMED")
            self.assertEqual(list(client.settle()), [folder + "/game.tenet"])

    def test_explain(self):
        shutil.copy(HERE / "harbour.tenet", self.folder)
        arguments = ["explain", "harbour.tenet", "Hail", "--queries", "-"]
        queries = "topic=storm range=0.1\r\nship.Cargo.crates=200 topic=idle\n"
        self.assertEqual(self.windows(*arguments, input=queries).stdout, self.tenet(*arguments, input=queries).stdout)

    def test_test_runs_the_c_compiler_and_then_its_output(self):
        self.write("game.tenet", 'test "true" { expect true; }')
        result = self.windows("test", "--native", "game.tenet",
                              env={"CC": f'"{on_drive(DRIVER)}" cc', "CFLAGS": "-IC:\\sdk\\é"})
        self.assertEqual(result.stdout, "ran program.exe\n")
        self.assertIn(f"[-I{on_drive(PREFIX)}/include]\n", result.stderr)
        self.assertIn("[-IC:\\sdk\\é]\n", result.stderr)
        self.assertIn("cannot run the C compiler `absent`",
                      self.windows("test", "--native", "game.tenet", env={"CC": "absent"}, status=1).stderr)

    def test_run_interprets_without_a_c_compiler(self):
        shutil.copy(HERE / "harbour.tenet", self.folder)
        arguments = ["run", "harbour.tenet", "--frames", "600"]
        self.assertEqual(self.windows(*arguments, env={"CC": "absent"}).stdout, self.tenet(*arguments).stdout)
