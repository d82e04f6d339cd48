"""A copy of game/ outside the checkout, and an installed Tenet for it. Every path has a space and an accent."""

import os
import shutil
import unittest
from pathlib import Path

from support import CC, ROOT, TestCase, run

CMAKE = os.environ["CMAKE"]
CTEST = Path(CMAKE).with_name("ctest")
CPACK = Path(CMAKE).with_name("cpack")
BUILD = Path(os.environ["TENET_BUILD"])
FIND_PACKAGE = "find_package(Tenet REQUIRED)"


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"needs {', '.join(missing)}")


class PackageTest(TestCase):
    def install(self):
        """Gives the prefix of an installed tree that was then moved."""
        run(CMAKE, "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "déplacé ici")

    def write_rule(self, criterion="level > 5", result="1"):
        self.write("un jeu é/mes règles/part.tenet",
                   f"ruleset Reward(level: i32) -> i32 {{ rule high when {criterion} => {result}; }}")

    def write_game(self, finding_tenet=FIND_PACKAGE):
        self.source = shutil.copytree(ROOT / "tests/package/game", self.folder / "un jeu é")
        self.binaries = self.folder / "le build é"
        self.write("un jeu é/tenet.cmake", finding_tenet)
        self.write_rule()

    def configure(self, *options, generator="Ninja", **keywords):
        return run(CMAKE, "-G", generator, "-S", self.source, "-B", self.binaries, f"-DCMAKE_C_COMPILER={CC[0]}",
                   *options, env={"CFLAGS": ""}, **keywords)

    def build(self, *options, status=0):
        result = run(CMAKE, "--build", self.binaries, "--parallel", "2", *options, status=status)
        return result.stdout + result.stderr

    def assert_game_prints(self, text, path="game"):
        self.assertEqual(run(self.binaries / path).stdout, text)

    def assert_tests_pass(self, *options):
        self.assertIn("0 tests failed out of 2", run(CTEST, "--test-dir", self.binaries, *options).stdout)
