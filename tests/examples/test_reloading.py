"""Edits and rebuilds a copy of the reload example while its host runs."""

import shutil
import subprocess
import unittest

from package._project import CMAKE, PackageTest, needs
from support import CC, CFLAGS, ROOT, run

PROJECT = """cmake_minimum_required(VERSION 3.20)
project(Copy C)
find_package(Tenet REQUIRED)
add_subdirectory(reload)
"""


@needs("ninja")
class Reload(PackageTest):
    def start_a_copy(self):
        self.rules = shutil.copytree(ROOT / "examples/reload", self.folder / "une copie é/reload") / "lighthouse.tenet"
        project = self.write("une copie é/CMakeLists.txt", PROJECT).parent
        self.binaries = self.folder / "le build é"
        run(CMAKE, "-G", "Ninja", "-S", project, "-B", self.binaries, f"-DCMAKE_PREFIX_PATH={self.install()}",
            f"-DCMAKE_C_COMPILER={CC[0]}", env={"CFLAGS": " ".join(CFLAGS)})
        self.build()

        self.errors = self.folder / "errors.txt"
        with open(self.errors, "w") as errors:
            self.host = subprocess.Popen([self.binaries / "reload/reload", "-"], stdin=subprocess.PIPE,
                                         stdout=subprocess.PIPE, stderr=errors, encoding="utf-8", bufsize=1)
        self.addCleanup(self.host.kill)
        self.assertIn(str(self.rules), self.host.stdout.readline())

    def edit(self, old, new):
        text = self.rules.read_text()
        self.assertIn(old, text)
        self.rules.write_text(text.replace(old, new))

    def next_hour(self):
        """Gives all that the host prints, up to the hour's entry in the log."""
        self.host.stdin.write("\n")
        output = ""
        for line in self.host.stdout:
            output += line
            if line.startswith("Hour"):
                return output
        self.fail(f"the host ended:\n{output}{self.errors.read_text()}")

    def test_the_world_outlives_good_and_bad_edits(self):
        self.start_a_copy()
        self.assertEqual(self.next_hour(), "Hour 1 - ship 1 - Curlew is in sight\n")

        self.edit("is in sight", "is hull up")
        self.assertEqual(self.next_hour(), "-- Reloaded.\nHour 2 - ship 1 - Curlew is hull up\n")

        self.edit("rule passing", "rule rule passing")
        self.assertEqual(self.next_hour(),
                         "-- The build failed, so the old rules go on.\nHour 3 - ship 1 - Curlew rounds the point\n")
        self.assertRegex(self.errors.read_text(), r"lighthouse.tenet:\d+:\d+: error")
        self.assertEqual(self.next_hour(), "Hour 4 - ship 2 - Marigold sounds her horn\n")

        # The weather is fog now, and this build has no such value.
        self.edit("rule rule", "rule")
        self.edit("fog", "mist")
        self.assertEqual(self.next_hour(), "-- The world could not be carried over, so the old rules go on.\n"
                                           "Hour 5 - ship 2 - Marigold sounds her horn\n")
        self.assertRegex(self.errors.read_text(), r"tn_load: .*weather")

        self.edit("clear, mist", 'clear, @was("fog") mist')
        self.edit("miles: i32 = 3;", 'flag: string = "red"; miles: i64 = 3;')
        self.edit('"rounds the point"', "ship.Ship.flag")
        self.assertEqual(self.next_hour(), "-- Reloaded.\nHour 6 - ship 2 - Marigold red\n")
        self.assertEqual(self.next_hour(), "Hour 7 - ship 3 - Patience is making heavy weather\n")

        self.host.communicate()
        self.assertEqual(self.host.returncode, 0, self.errors.read_text())
        self.assertEqual(list(self.binaries.glob("reload/*reload_rules.*.*")), [])


if __name__ == "__main__":
    unittest.main()
