"""Edits copies of the examples' rules while their hosts run."""

import os
import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import ROOT, TENET, TestCase, run

EXAMPLES = Path(os.environ["TENET_BUILD"], "examples")


class Watched(TestCase):
    def copy_example(self, name, root_file, edited_file):
        host = EXAMPLES / name / name
        if not host.is_file():
            self.skipTest(f"the {name} example is not built")
        copy = shutil.copytree(ROOT / "examples" / name, self.folder / "une copie é")
        self.root, self.rules, self.pack = copy / root_file, copy / edited_file, copy / f"{name}.tpack"
        self.command = [ROOT / "examples/reload/run", TENET, self.root, shutil.copy(host, copy)]
        self.errors = self.folder / "errors.txt"

    def start(self):
        with open(self.errors, "w") as errors:
            self.game = subprocess.Popen([*self.command, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                         stderr=errors, encoding="utf-8", bufsize=1, start_new_session=True)
        self.addCleanup(self.stop)
        self.assertIn(str(self.root), self.game.stdout.readline())

    def stop(self):
        if self.game.poll() is None:
            os.killpg(self.game.pid, signal.SIGKILL)
            self.game.communicate()

    def wait_until(self, has_happened):
        for _ in range(3000):
            if has_happened():
                return
            time.sleep(0.02)
        self.fail(f"nothing came of the edit:\n{self.errors.read_text()}")

    def edit(self, *changes):
        text = self.rules.read_text()
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.write("edited", text).replace(self.rules)

    def repack(self, *changes):
        before = self.pack.read_bytes()
        self.edit(*changes)
        self.wait_until(lambda: self.pack.read_bytes() != before)


class Reload(Watched):
    def setUp(self):
        super().setUp()
        self.copy_example("reload", "lighthouse.tenet", "lighthouse.tenet")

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


class Companions(Watched):
    def test_an_offer_follows_its_rule_through_an_edit(self):
        self.copy_example("companions", "companions.tenet", "stories.tenet")
        self.start()
        titles = []
        while len(titles) < 3:
            line = self.game.stdout.readline()
            self.assertTrue(line, self.errors.read_text())
            titles += re.findall(r"^  \d\. (.*)", line)
        number = titles.index("Take the short way, through the wood") + 1

        self.repack(("rule ford", 'rule first priority -1 title "Wait" #wait {}\n    rule ford'),
                    ('"It is a good place for an ambush. Brand', '"Arrows! Brand'), ("#wood_told", "#wood_arrows"))
        rest = self.game.communicate(f"{number}\n1\n1\n")[0]
        self.assertRegex(rest, r"(?s)-- Reloaded.*Arrows! Brand holds.*1\. Let Tick go back.*lamps of Carrow")


if __name__ == "__main__":
    unittest.main()
