"""Edits copies of the examples' rules while their hosts run."""

import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

from support import ROOT, TENET, TestCase, run

STORY = Path(__file__).with_name("companions.transcript").read_text(encoding="utf-8")


class Watched(TestCase):
    def copy_example(self, name, root_file, edited_file, host):
        """The pack is written beside the host."""
        copy = shutil.copytree(ROOT / "examples" / name, self.folder / "une copie é")
        self.root, self.rules, self.pack = copy / root_file, copy / edited_file, Path(f"{host}.tpack")
        self.command = [ROOT / "examples/reload/run", TENET, self.root, host]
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


class CompanionsHost:
    """Tests for a Watched whose `host` is a host of the companions, in any language."""

    def setUp(self):
        super().setUp()
        self.copy_example("companions", "companions.tenet", "stories.tenet", self.host())

    def play(self, *arguments, **options):
        result = run(*self.command, *arguments, timeout=300, **{"input": "", **options})
        return result.stdout.partition("\n")[2], result.stderr

    def first_offers(self):
        self.start()
        titles = []
        while len(titles) < 3:
            line = self.game.stdout.readline()
            self.assertTrue(line, self.errors.read_text())
            titles += re.findall(r"^  \d\. (.*)", line)
        return titles

    def test_with_no_player_it_tells_the_same_story(self):
        self.assertEqual(self.play()[0], STORY)

    def test_it_speaks_french(self):
        output, _ = self.play("fr")
        self.assertIn("Le 2e jour, il pleut.", output)
        self.assertIn("Brand: Cinq au départ", output)

    def test_an_unknown_language_is_named(self):
        self.assertIn("`xx`", self.play("xx", status=2)[1])

    def test_a_choice_that_is_not_on_offer_is_asked_for_again(self):
        output, _ = self.play("-", input="0\nnine é\n4\n-1\n99999999999999999999\n\n")
        self.assertEqual(output.count("> "), 7)
        self.assertNotIn("2nd day", output)

    def test_an_offer_follows_its_rule_through_an_edit(self):
        number = self.first_offers().index("Take the short way, through the wood") + 1
        self.repack(("rule ford", 'rule first priority -1 title "Wait" #wait {}\n    rule ford'),
                    ('"It is a good place for an ambush. Brand', '"Arrows! Brand'), ("#wood_told", "#wood_arrows"))
        rest = self.game.communicate(f"{number}\n1\n1\n")[0]
        self.assertRegex(rest, r"(?s)-- Reloaded.*Arrows! Brand holds.*1\. Let Tick go back.*lamps of Carrow")

    def test_the_old_rules_outlast_a_refused_pack(self):
        self.first_offers()
        self.rules = self.root
        self.repack(("is_over: bool;", "is_over: bool; mood: i32;"), ("the lamps of", "the towers of"))
        rest = self.game.communicate("1\n1\n1\n")[0]
        self.assertRegex(rest, "(?s)-- The pack was refused.*lamps of Carrow")
        self.assertIn("`Journey.mood` is new", self.errors.read_text())
