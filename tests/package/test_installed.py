"""What an installed tree offers: shared libraries, debugging, cross-compiling, pkg-config and the manual."""

import json
import re
import shutil
import sys
import unittest

from _project import CTEST, PackageTest, needs
from support import CLANG, ROOT, TENET, run, tenet

LOADER = """
import ctypes, sys
dice = ctypes.CDLL(sys.argv[1])
dice.dice_world_new.restype = ctypes.c_void_p
world, result = ctypes.c_void_p(dice.dice_world_new(None)), ctypes.c_int32()
print(dice.dice_twice(world, 21, ctypes.byref(result)), result.value, dice.tn_world_free(world))
"""


@needs("ninja", "c++")
class WithCMake(PackageTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.install()
        self.write_game()

    def configure(self, *options, **keywords):
        return super().configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", *options, **keywords)

    @needs("nm")
    def test_a_shared_library_stands_alone_and_exports_just_the_interface(self):
        self.configure("-DDICE_KIND=SHARED", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_UNITY_BUILD=ON")
        self.build("--target", "game")
        self.assert_game_prints("1 2")

        library = self.binaries / "libdice.so"
        self.assertEqual(run(sys.executable, "-c", LOADER, library).stdout, "0 42 0\n")
        names = ("tenet.h", "named.h", "inline.h")
        headers = "".join((self.prefix / "include/tenet" / name).read_text() for name in names)
        headers += (self.binaries / "dice_tenet/dice.h").read_text()
        declared = re.findall(r"^(?!typedef|static)\w[^(\n]*\b((?:tn|dice)_\w+)\(", headers, re.MULTILINE)
        self.assertIn("dice_Die_get", declared)
        self.assertEqual(set(re.findall(r" T ([a-z]\w+)", run("nm", "-D", library).stdout)), set(declared))

        for entry in json.loads((self.binaries / "compile_commands.json").read_text(encoding="utf-8")):
            self.assertEqual("-ffp-contract=off" in entry["command"], entry["file"].endswith(".c"), entry)

    @needs("gdb")
    def test_a_debugger_stops_in_the_tenet_file(self):
        self.write_rule(result="level / 10")
        for compiler in filter(None, [shutil.which("gcc"), CLANG]):
            with self.subTest(compiler):
                shutil.rmtree(self.binaries, ignore_errors=True)
                self.configure("-DCMAKE_BUILD_TYPE=Debug", f"-DCMAKE_C_COMPILER={compiler}",
                               f"-DTENET_EXECUTABLE={TENET}")
                self.build("--target", "game")
                steps = ["break game.tenet:4", "run", "list part.tenet:1,1", "list game_world_new"]
                shown = run("gdb", "-nx", "-batch", *(f"-ex={step}" for step in steps), self.binaries / "game",
                            cwd=self.folder, env={"DEBUGINFOD_URLS": ""}).stdout
                self.assertRegex(shown, r"Breakpoint [\d.]+, .*game\.tenet:4\n4\s+let reward = match Reward")
                self.assertIn("ruleset Reward(level: i32)", shown)
                self.assertIn("*game_world_new(", shown)

    def test_two_folders_give_identical_files(self):
        def generate():
            self.configure()
            self.build("--target", "rules_generate")
            return {path.name: path.read_bytes() for path in self.binaries.glob("rules_tenet/*.[ch]")}

        first = generate()
        self.assertEqual(sorted(first), ["named.c", "named.h", "named_1.c", "named_2.c"])
        self.source = shutil.copytree(self.source, self.folder / "some/other/place")
        self.binaries = self.source / "build"
        self.assertEqual(generate(), first)

    @unittest.skipUnless(shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64"), "needs aarch64 tools")
    def test_cross_compiling(self):
        project = self.source / "CMakeLists.txt"
        project.write_text(re.sub(r".*\(game (main|PRIVATE).*\n", "", project.read_text()).replace("S CXX", "S C"))
        shutil.rmtree(self.prefix / "bin")
        cross = ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "-DCMAKE_EXE_LINKER_FLAGS=-static",
                 "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc", "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64"]
        self.assertIn("TENET_EXECUTABLE", self.configure(*cross, status=1).stderr)

        for finding_tenet in ["find_package(Tenet REQUIRED)", f'add_subdirectory("{ROOT}" tenet)']:
            with self.subTest(finding_tenet):
                shutil.rmtree(self.binaries)
                (self.source / "tenet.cmake").write_text(finding_tenet)
                self.configure(*cross, f"-DTENET_EXECUTABLE={TENET}")
                self.assertNotIn("tenet_compiler", self.build("--target", "rules_test", "dice_test"))
                self.assertNotRegex((self.binaries / "CMakeCache.txt").read_text(), "JANSSON|LIBCSV")
                self.assert_tests_pass()

    def test_a_missing_import_folder_gets_a_warning_unless_the_build_may_make_it(self):
        self.write("un jeu é/tenet.cmake", """find_package(Tenet)
            tenet_add_library(x SOURCE game.tenet IMPORT_DIRS "mes règles" absent "${CMAKE_BINARY_DIR}/made")""")
        warnings = " ".join(self.configure().stderr.split())
        self.assertEqual(re.findall(r"(\w+), which is not a folder", warnings), ["absent"])

    def test_each_configuration_has_its_own_options(self):
        self.write("un jeu é/bark.tenet", 'import "mes règles/part.tenet";')
        self.write("un jeu é/tenet.cmake", """find_package(Tenet)
            tenet_add_library(x SOURCE bark.tenet OPTIONS $<$<CONFIG:Release>:--strip-names;--no-line>)""")
        self.configure("-DCMAKE_CROSS_CONFIGS=all", "-Werror=deprecated", generator="Ninja Multi-Config")
        both = ["--target", "x_generate:Debug", "x_generate:Release"]
        self.build(*both)
        self.assertNotIn("Generating", self.build(*both))
        self.write_rule(result="level / 10")
        self.assertEqual(self.build(*both).count("Generating"), 2)
        for configuration in ["Debug", "Release"]:
            text = (self.binaries / "x_tenet" / configuration / "bark.c").read_text()
            self.assertEqual(['"high' in text, "#line" in text], [configuration == "Debug"] * 2)

    def test_build_testing_off_leaves_out_a_games_tests(self):
        self.configure("-DBUILD_TESTING=OFF")
        self.assertNotIn("_test", self.build())
        self.assertIn("Total Tests: 0", run(CTEST, "--test-dir", self.binaries, "-N").stdout)

    def test_build_testing_off_leaves_out_tenets_own(self):
        self.source = ROOT
        self.configure("-DBUILD_TESTING=OFF")
        self.assertNotRegex((self.binaries / "CMakeCache.txt").read_text(encoding="utf-8"), "CMOCKA|PYTHON")
        self.assertFalse((self.binaries / "tests").exists())

    def test_a_host_in_cxx(self):
        self.write("un jeu é/host.cpp", (self.source / "loaded_dice.c").read_text())
        self.write("un jeu é/tenet.cmake", """find_package(Tenet)
            tenet_add_test(x SOURCE dice.tenet HOST_SOURCES host.cpp)""")
        self.configure()
        self.build("--target", "x")
        self.assertIn("1 passed, 0 failed", run(self.binaries / "x", "host rolls").stdout)

    def test_versions(self):
        major, minor = map(int, re.search(r"(\d+)\.(\d+)", tenet("--version").stdout).groups())
        (self.source / "tenet.cmake").write_text(f"find_package(Tenet {major}.{minor} REQUIRED)\n" * 2)
        self.configure()
        (self.source / "tenet.cmake").write_text(f"find_package(Tenet {major}.{minor + 1} REQUIRED)")
        self.assertIn("compatible", self.configure(status=1).stderr)

    def test_wrong_calls(self):
        for arguments, message in [("", "SOURCE must name"), ("SOURCE", "SOURCE needs a value"),
                                   ("game.tenet", "unknown arguments: game.tenet"),
                                   ("STATIC SHARED SOURCE game.tenet", "choose one"),
                                   ("SOURCE game.tenet SHARDS 0", "SHARDS must be"),
                                   ("SOURCE game.tenet OPTIONS --shards=2", "cannot hold --shards"),
                                   ("SOURCE game.tenet OPTIONS $<1:--name=x>", "cannot hold --name"),
                                   ("SOURCE game.tenet IMPORT_DIRS . SHARD 2", "SHARD is neither"),
                                   ("SOURCE game.tenet IMPORT_DIRS . options --no-line", "--no-line is neither")]:
            with self.subTest(arguments):
                (self.source / "tenet.cmake").write_text(f"find_package(Tenet)\ntenet_add_library(x {arguments})")
                self.assertIn(message, " ".join(self.configure(status=1).stderr.split()))


class WithoutCMake(PackageTest):
    @needs("make", "pkg-config")
    def test_the_makefile_example(self):
        prefix = self.install()
        example = shutil.copytree(ROOT / "examples/make", self.folder / "un péage")

        def make(*goals):
            return run("make", f"PKG_CONFIG_PATH={prefix}/lib/pkgconfig", *goals, cwd=example).stdout

        self.assertIn("-ffp-contract=off", make())
        self.assertEqual(run(example / "toll").stdout, "cart pays 5\n")
        self.assertNotRegex(make(), " -o ")
        rules = example / "toll.tenet"
        rules.write_text(rules.read_text().replace("=> CART_FARE", "=> CART_FARE + 1"))
        self.assertNotIn("main.c", make())
        self.assertEqual(run(example / "toll").stdout, "cart pays 6\n")
        (example / "prices.tenet").write_text("const CART_FARE = 7;")
        make()
        self.assertEqual(run(example / "toll").stdout, "cart pays 8\n")
        for name in ["toll.h", "toll.c", "toll.d"]:
            (example / "generated" / name).unlink()
            make()
            self.assertTrue((example / "generated" / name).exists(), name)
        self.assertNotRegex(make(), " -o ")

    def test_the_manual_and_completions_are_installed(self):
        share = self.install() / "share"
        for path, command in [("man/man1/tenet.1", "manual"), ("bash-completion/completions/tenet", "completion bash"),
                              ("zsh/site-functions/_tenet", "completion zsh"),
                              ("fish/vendor_completions.d/tenet.fish", "completion fish")]:
            self.assertEqual((share / path).read_text(encoding="utf-8"), tenet(*command.split()).stdout)

    def test_the_csharp_library_is_installed(self):
        self.assertEqual({path.name for path in (self.install() / "share/tenet/csharp").iterdir()},
                         {path.name for path in (ROOT / "runtime/csharp").iterdir()} - {"bin", "obj"})


if __name__ == "__main__":
    unittest.main()
