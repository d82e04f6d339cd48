"""The examples in C that take edits while they run."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from examples._watched import CompanionsHost, Watched
from support import ROOT, run, tenet

EXAMPLES = Path(os.environ["TENET_BUILD"], "examples")


def copy_host(test, name):
    host = EXAMPLES / name / name
    if not host.is_file():
        test.skipTest(f"the {name} example is not built")
    return shutil.copy(host, test.folder)


class Reload(Watched):
    def setUp(self):
        super().setUp()
        self.copy_example("reload", "lighthouse.tenet", "lighthouse.tenet", copy_host(self, "reload"))

    def next_hour(self):
        """Gives all that the host prints, up to the hour's entry in the log."""
        self.game.stdin.write("\n")
        output = ""
        for line in self.game.stdout:
            output += line
            if line.startswith("Hour"):
                return output
        self.fail(f"the host ended:\n{output}{self.errors.read_text()}")

    def test_the_world_outlives_good_and_bad_edits(self):
        self.start()
        self.assertEqual(self.next_hour(), "Hour 1 - ship 1 - Curlew is in sight\n")

        self.repack(("is in sight", "is hull up"))
        self.assertEqual(self.next_hour(), "-- Reloaded.\nHour 2 - ship 1 - Curlew is hull up\n")

        self.edit(("rule passing", "rule rule passing"))
        self.wait_until(lambda: ": error: " in self.errors.read_text())
        self.assertEqual(self.next_hour(), "Hour 3 - ship 1 - Curlew rounds the point\n")

        self.repack(("rule rule", "rule"), ("miles: i32 = 3;", "miles: i32 = 3; flag: string;"))
        self.assertEqual(self.next_hour(), "-- The pack was refused, so the old rules go on.\n"
                                           "Hour 4 - ship 2 - Marigold sounds her horn\n")
        self.assertRegex(self.errors.read_text(), r"tn_reload: .*`Ship.flag` is new")
        self.assertEqual(self.next_hour(), "Hour 5 - ship 2 - Marigold sounds her horn\n")

        self.repack((" flag: string;", ""), ("fog", "mist"), ("clear, mist", 'clear, @was("fog") mist'),
                    ("rule sighted", 'rule lost priority 2 when Watch.weather == .mist => "is lost";\n rule sighted'))
        self.assertEqual(self.next_hour(), "-- Reloaded.\nHour 6 - ship 2 - Marigold is lost\n")
        self.assertEqual(self.next_hour(), "Hour 7 - ship 3 - Patience is making heavy weather\n")

        self.game.communicate()
        self.assertEqual(self.game.returncode, 0, self.errors.read_text())

    def test_with_no_terminal_it_ends_by_itself(self):
        """The watcher shares the pipes, so this returns only when that has ended too."""
        lines = run(*self.command, stdin=subprocess.DEVNULL, timeout=120).stdout.splitlines()
        self.assertEqual(lines[8:], ["Hour 8 - ship 3 - Patience is making heavy weather"])


class Companions(CompanionsHost, Watched):
    def host(self):
        return copy_host(self, "companions")

    def test_every_line_is_translated(self):
        tenet("check", "-Wuntranslated", "-Werror", ROOT / "examples/companions/companions.tenet")


if __name__ == "__main__":
    unittest.main()
