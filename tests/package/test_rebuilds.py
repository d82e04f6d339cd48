"""Under Make and Ninja, from an installed tree that was moved: what changed is rebuilt, and nothing else."""

import unittest

from _project import CMAKE, CTEST, PackageTest, needs
from support import run

WORK = "Generating|Building|Linking"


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

    @needs("make")
    def test_make(self):
        self.check_generator("Unix Makefiles")

    @needs("ninja")
    def test_ninja(self):
        self.check_generator("Ninja")


if __name__ == "__main__":
    unittest.main()
