"""`tenet explain` on a response-rule script."""

import json
import unittest

from support import TestCase

ROOT = "talker/root.txt"
HEAD = 'criterion Idle concept idle required\nresponse Hum print "hm"\n'


def rule(name, body):
    return f"rule {name} {{\n{body}\nresponse Hum\n}}\n"


class Explain(TestCase):
    def ask(self, script, *words):
        self.write(ROOT, HEAD + script)
        return json.loads(self.tenet("explain", ROOT, "Talker", "--format", "json", *words).stdout)

    def winners(self, script, *words):
        return [(winner["rule"], winner["score"]) for winner in self.ask(script, *words)["winners"]]

    def test_matchers(self):
        for matcher, holding, failing in [
            (">1,<=3", ["2", "3"], ["1", "4", None]),
            ("<1", [None, "word"], ["1"]),
            ("=>2", ["2"], ["1.5"]),
            ("!=1", [None, "2"], ["1.0"]),
            ("!=0", ["1"], [None, "0"]),
            ("0", ["0", "word"], [None, "1"]),
            ("2fort", ["2"], ["fort"]),
            ("0.0", ["0.0"], ["0"]),
            ("Ann", ["ANN", '"ann"'], [None, "bo"]),
            ("!Ann", [None, "bo"], ["ann"]),
            ("ann,bo", ["bo"], ["ann"]),
        ]:
            for value in holding + failing:
                with self.subTest(matcher=matcher, value=value):
                    words = [] if value is None else [f"KEY={value}"]
                    self.assertEqual(self.winners(rule("R", f'key "{matcher}" required'), *words),
                                     [("R", 1)] if value in holding else [])

    def test_scores_and_ties(self):
        script = "criterion Wet rain 1 weight 0.25\n" + rule("A", "criteria Idle Wet Wet") + rule("B", "criteria Idle")
        self.assertEqual(self.winners(script, "concept=idle", "rain=1"), [("A", 5.5)])
        self.assertEqual(self.winners(script, "concept=idle"), [("A", 5), ("B", 5)])
        self.assertIn("A, score 5.5 (talker/root.txt:4)",
                      self.tenet("explain", ROOT, "Talker", "concept=idle", "rain=1").stdout)

    def test_a_winner_needs_some_score(self):
        answer = self.ask(rule("R", "rain 1 weight 0.0001"), "rain=1")
        self.assertEqual((answer["winners"], answer["near_misses"][0]["criterion"]), ([], "score >= 0.001"))

    def test_the_nearest_misses_are_the_start_of_all(self):
        script = "".join(rule(f"R{i}", f"criteria Idle\na 1 required\nb 1 weight {i * 7 % 11}") for i in range(30))
        some, every = self.ask(script, "b=1"), self.ask(script, "b=1", "--all")
        self.assertEqual((some["near_misses"], some["omitted"]), (every["near_misses"][:8], 22))
        self.assertEqual(some["near_misses"][0]["facts"], 'concept is missing (wants "idle")')

    def test_notes(self):
        notes = self.ask(rule("Lost", "criteria Idle Unheard"), "concept=idle", "concpt=1")["notes"]
        self.assertEqual(notes[0], "no criterion reads `concpt`; did you mean `concept`?")
        self.assertRegex(notes[1], "`Lost` .* discards it")

    def test_wrong_calls(self):
        self.write(ROOT, HEAD)
        self.assertIn("`Talker`", self.tenet("explain", ROOT, "Bark", status=1).stderr)
        self.assertIn("KEY=VALUE", self.tenet("explain", ROOT, "Talker", "idle", status=1).stderr)
        self.assertIn("several facts", self.tenet("explain", ROOT, "Talker", "who=Nick,hurt=1", status=1).stderr)
        for command in ("build", "test", "run", "rules", "layout"):
            self.assertIn("tenet import talker", self.tenet(command, ROOT, status=2).stderr)
        self.assertIn("talker first", self.tenet("import", ROOT, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
