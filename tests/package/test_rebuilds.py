"""Under Make and Ninja, from an installed tree that was moved: what changed is rebuilt, and nothing else."""

import unittest

from _project import CMAKE, CTEST, PackageTest, needs
from support import run

WORK = "Generating|Building|Linking"

# One import is named as a file, and the other, which another folder makes, by its target.
GENERATING = """find_package(Tenet REQUIRED)
set(made "${CMAKE_BINARY_DIR}/made")
add_custom_command(OUTPUT "${made}/near.tenet" DEPENDS near.in
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_SOURCE_DIR}/near.in" "${made}/near.tenet" VERBATIM)
add_subdirectory(far)
tenet_add_library(both SOURCE both.tenet IMPORT_DIRS "${made}" DEPENDS "${made}/near.tenet" far)
tenet_add_test(only SOURCE only.tenet IMPORT_DIRS "${made}" DEPENDS far)
"""
GENERATING_ELSEWHERE = """add_custom_command(OUTPUT "${made}/far.tenet" DEPENDS far.in
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/far.in" "${made}/far.tenet" VERBATIM)
add_custom_target(far DEPENDS "${made}/far.tenet")
"""


@needs("c++")
class Rebuilds(PackageTest):
    def check_generator(self, generator):
        self.write_game()
        self.configure(f"-DCMAKE_PREFIX_PATH={self.install()}", generator=generator)
        self.build()
        self.assert_game_prints("1 2")
        self.assert_tests_pass()
        self.assertNotRegex(self.build(), WORK)

        for name in ["named.h", "named.c", "named_2.c"]:
            generated = self.binaries / "rules_tenet" / name
            generated.unlink()
            self.build("--target", "rules_generate")
            self.assertTrue(generated.exists(), name)
        self.build()

        header = self.binaries / "rules_tenet/named.h"
        kept = [header, *self.binaries.rglob("main.cpp.o")]
        times = [path.stat().st_mtime_ns for path in kept]
        self.assertEqual(len(kept), 2)
        for criterion, result, printed in [("level > 50", "1", "0 0"), ("level > 5", "3", "3 6")]:
            self.write_rule(criterion, result)
            self.build()
            self.assert_game_prints(printed)
            self.assertEqual([path.stat().st_mtime_ns for path in kept], times)

        # The test's executable followed the import too.
        self.assertRegex(run(CTEST, "--test-dir", self.binaries, status=8).stdout, r"rules_test \(Failed\)")
        run(self.binaries / "rules_test", status=1)
        self.assertIn("1 passed, 0 failed", run(self.binaries / "dice_test", "host rolls").stdout)

        self.write_rule(result="nowhere")
        for _ in range(2):
            failed = run(CMAKE, "--build", self.binaries, status=None)
            self.assertNotEqual(failed.returncode, 0)
            self.assertRegex(failed.stdout + failed.stderr, r"part\.tenet:1:\d+: error: .*\[unknown-name\]")

        self.write_rule(result="3")
        self.assertNotIn("Building", self.build())
        self.assertNotRegex(self.build(), WORK)

        # An import that is gone, and no longer wanted, does not stop the build.
        (self.source / "mes règles/part.tenet").unlink()
        (self.source / "game.tenet").write_text("export fn answer(level: i32) -> i32 { return level; }")
        self.build("--target", "game")
        self.assert_game_prints("10 20")
        self.assertNotRegex(self.build("--target", "game"), WORK)

    def check_generated_imports(self, generator):
        self.write_game(GENERATING)
        self.write("un jeu é/both.tenet", 'import "near.tenet"; import "far.tenet"; const BOTH = NEAR + FAR;')
        self.write("un jeu é/only.tenet", 'import "far.tenet"; test "far" { expect FAR > 0; }')
        self.write("un jeu é/far/CMakeLists.txt", GENERATING_ELSEWHERE)
        self.write("un jeu é/near.in", "const NEAR = 1;")
        self.write("un jeu é/far/far.in", "const FAR = 10;")
        self.configure(f"-DCMAKE_PREFIX_PATH={self.install()}", generator=generator)
        self.build("--target", "only_generate")
        for name, text, total in [("near.in", "const NEAR = 2;", 12), ("near.in", "const NEAR = 3;", 13),
                                  ("far/far.in", "const FAR = 20;", 23)]:
            self.write(f"un jeu é/{name}", text)
            self.build("--target", "both_generate")
            self.assertRegex((self.binaries / "both_tenet/both.h").read_text(), f"BOTH_BOTH {total}\n")
        self.assertNotRegex(self.build("--target", "both_generate"), WORK)

    @needs("make")
    def test_generated_imports_under_make(self):
        self.check_generated_imports("Unix Makefiles")

    @needs("ninja")
    def test_generated_imports_under_ninja(self):
        self.check_generated_imports("Ninja")

    @needs("make")
    def test_make(self):
        self.check_generator("Unix Makefiles")

    @needs("ninja")
    def test_ninja(self):
        self.check_generator("Ninja")


if __name__ == "__main__":
    unittest.main()
