"""Packs from an installed tree: `tenet_add_pack`, `INTERPRETED`, and the shared library that runs them."""

import re
import shutil
import sys
import unittest

from _project import CTEST, PackageTest, needs
from support import CC, CLANG, ROOT, TENET, run, tenet

PACKS = """
tenet_add_pack(patch SOURCE game.tenet IMPORT_DIRS "mes règles")
tenet_add_pack(secret SOURCE game.tenet OUTPUT "les mods/a.tpack" IMPORT_DIRS "mes règles" OPTIONS --strip-names)
"""

PLAYER = PACKS + """
add_executable(player player.c)
target_link_libraries(player PRIVATE Tenet::shared)
add_test(NAME player COMMAND player "$<TARGET_PROPERTY:patch,TENET_PACK>")
"""

PLAYER_C = """
#include <stdio.h>
#include <tenet/named.h>
int main(int count, char **arguments) {
    static char pack[65536];
    tn_world *w = tn_world_open(pack, fread(pack, 1, sizeof pack, fopen(arguments[count - 1], "rb")), NULL);
    int32_t level = 10, result = 0;
    tn_function_call(w, tn_lookup(w, TN_FUNCTION, "answer"), &level, &result);
    return tn_world_free(w) != TN_OK || result != 1;
}
"""

# Opens the first pack and reloads each other, calling `answer` through one handle.
LOADER = """
import ctypes, pathlib, sys
tn = ctypes.CDLL(sys.argv[1])
tn.tn_world_open.restype = ctypes.c_void_p
first, *others = [(data, ctypes.c_size_t(len(data))) for data in (pathlib.Path(p).read_bytes() for p in sys.argv[2:])]
world = ctypes.c_void_p(tn.tn_world_open(*first, None))
answer, result = tn.tn_lookup(world, 2, b"answer"), ctypes.c_int32()
for pack in [None, *others]:
    refused = bool(pack and tn.tn_reload(world, *pack))
    tn.tn_function_call(world, answer, ctypes.byref(ctypes.c_int32(10)), ctypes.byref(result))
    print("refused" if refused else "ran", result.value)
sys.exit(tn.tn_world_free(world))
"""


@needs("ninja", "c++")
class Packs(PackageTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.install()

    def start(self, text, *options, **keywords):
        self.write_game("find_package(Tenet REQUIRED)\n" + text)
        self.write("un jeu é/player.c", PLAYER_C)
        return self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", *options, **keywords)

    def packed_by_hand(self, *options):
        tenet("pack", "game.tenet", "-I", "mes règles", "-o", self.folder / "by hand", *options, cwd=self.source)
        return (self.folder / "by hand").read_bytes()

    def check_rebuilds(self, generator):
        self.start(PACKS, generator=generator)
        both = ["--target", "patch", "secret"]
        pack = self.binaries / "patch.tpack"
        for result in ["1", "7"]:
            self.write_rule(result=result)
            self.build(*both)
            self.assertEqual(pack.read_bytes(), self.packed_by_hand())
            self.assertEqual((self.binaries / "les mods/a.tpack").read_bytes(), self.packed_by_hand("--strip-names"))
            self.assertNotIn("Generating", self.build(*both))
        pack.unlink()
        self.build(*both)
        self.assertEqual(pack.read_bytes(), self.packed_by_hand())

    def test_a_pack_follows_its_imports_under_ninja(self):
        self.check_rebuilds("Ninja")

    @needs("make")
    def test_a_pack_follows_its_imports_under_make(self):
        self.check_rebuilds("Unix Makefiles")

    def test_each_configuration_has_its_own_pack_unless_the_path_is_full(self):
        options = 'SOURCE game.tenet IMPORT_DIRS "mes règles" OPTIONS $<$<CONFIG:Release>:--strip-names>'
        self.start(f"""tenet_add_pack(own {options})
            tenet_add_pack(one OUTPUT "${{CMAKE_BINARY_DIR}}/one.tpack" {options})""", generator="Ninja Multi-Config")
        for configuration, flags in [("Debug", []), ("Release", ["--strip-names"]), ("Debug", [])]:
            self.build("--config", configuration, "--target", "own", "one")
            for path in [f"{configuration}/own.tpack", "one.tpack"]:
                self.assertEqual((self.binaries / path).read_bytes(), self.packed_by_hand(*flags), path)

    def test_an_interpreted_game_and_a_player_are_in_the_default_build(self):
        self.start(PLAYER, "-DWAY=INTERPRETED")
        self.build()
        self.assert_game_prints("1 2")
        self.assertIn("0 tests failed out of 3", run(CTEST, "--test-dir", self.binaries).stdout)
        for path in ["rules_tenet/named.c", "rules_test_tenet/game.c"]:
            self.assertIn("tn_pack_row", (self.binaries / path).read_text())

    def test_cross_compiling_builds_the_shared_library_from_source(self):
        self.start(PLAYER, f"-DCMAKE_SYSTEM_NAME={sys.platform.capitalize()}", f"-DTENET_EXECUTABLE={TENET}")
        self.assertIn("libtenet_shared", self.build("--target", "player", "patch"))
        run(self.binaries / "player", self.binaries / "patch.tpack")

    def test_wrong_calls(self):
        self.start("")
        for arguments, message in [("", "SOURCE must name"), ("SOURCE game.tenet OUTPUT", "OUTPUT needs a value"),
                                   ("SOURCE game.tenet SHARDS 2", "unknown arguments: SHARDS"),
                                   ("SOURCE game.tenet OUTPUT $<TARGET_FILE_DIR:game>/x", "depend on a target"),
                                   ("SOURCE game.tenet OPTIONS --watch", "would never end")]:
            with self.subTest(arguments):
                (self.source / "tenet.cmake").write_text(f"find_package(Tenet)\ntenet_add_pack(x {arguments})")
                self.assertIn(message, " ".join(self.configure(status=1).stderr.split()))


class SharedLibrary(PackageTest):
    def check_python_runs_packs(self, library):
        packs = [self.folder / f"{factor}.tpack" for factor in (2, 3)]
        for pack in packs:
            self.write("game.tenet", f"export fn answer(level: i32) -> i32 {{ return {pack.stem} * level; }}")
            self.tenet("pack", "game.tenet", "-o", pack)
        cut_short = self.write("cut.tpack", packs[0].read_bytes()[:-1])
        self.assertEqual(run(sys.executable, "-c", LOADER, library, *packs, cut_short).stdout,
                         "ran 20\nran 30\nrefused 30\n")

    def test_python_runs_packs_with_no_generated_code(self):
        self.check_python_runs_packs(self.install() / "lib/libtenet_shared.so")

    def test_the_installed_sources_make_one_too(self):
        prefix = self.install()
        run(*CC, "-shared", "-fPIC", "-DTN_BUILD_SHARED", "-fvisibility=hidden", "-ffp-contract=off", "-I",
            prefix / "include", *prefix.glob("share/tenet/runtime/*.c"), "-lm", "-o", self.folder / "libgame.so")
        self.check_python_runs_packs(self.folder / "libgame.so")

    @needs("nm")
    def test_it_exports_just_the_interface_and_is_not_what_ltenet_finds(self):
        prefix = self.install()
        headers = "".join(path.read_text() for path in prefix.glob("include/tenet/*.h"))
        declared = set(re.findall(r"^TN_API [^(\n]*\b(tn_\w+)\(", headers, re.MULTILINE))
        self.assertLessEqual({"tn_reload", "tn_world_open", "tn_lookup"}, declared)
        listed = run("nm", "-D", "--defined-only", prefix / "lib/libtenet_shared.so").stdout
        self.assertEqual(set(re.findall(r" ([a-zA-Z]\w+)$", listed, re.MULTILINE)), declared)
        self.assertEqual([path.name for path in prefix.glob("lib/libtenet.*")], ["libtenet.a"])

    @needs("ninja")
    def test_it_is_left_out_where_it_cannot_be_built(self):
        self.source, self.binaries = ROOT, self.folder / "build"
        cases = [([], True), (["-DCMAKE_SYSTEM_NAME=Generic"], False), (["-DCMAKE_C_FLAGS=-static"], False)]
        if CLANG:
            cases.append(([f"-DCMAKE_C_COMPILER={CLANG}", "-DCMAKE_C_COMPILER_TARGET=wasm32-wasi"], False))
        for options, is_built in cases:
            with self.subTest(options):
                shutil.rmtree(self.binaries, ignore_errors=True)
                self.configure(f"-DTENET_EXECUTABLE={TENET}", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                               *options)
                self.assertEqual("libtenet_shared" in (self.binaries / "build.ninja").read_text(), is_built)


if __name__ == "__main__":
    unittest.main()
