"""The dead rules that `tenet check` proves in a response-rule script."""

import itertools
import json
import random
import unittest

from support import TestCase, diagnostics

HEAD = 'criterion Idle concept idle required\nresponse Hum print "hm"\n'


def rule(name, body):
    return f"rule {name} {{\n{body}\nresponse Hum\n}}\n"


class DeadRules(TestCase):
    def dead(self, script, *options):
        found = diagnostics(self.write("talker/root.txt", HEAD + script), *options)
        return [each for each in found if each["code"] in ("never-matches", "shadowed")]

    def test_a_contradiction_is_told_in_the_scripts_words(self):
        [warning] = self.dead("criterion Is-Low hp <3 required\n" + rule("Odd.One", "criteria Is-Low\nHP >5 required"))
        self.assertEqual(warning["message"], '`Odd.One` can never match: `Is-Low` and `HP ">5"` cannot both hold')
        self.assertEqual([each["line"] for each in [warning, *warning["notes"]]], [4, 3, 6])

    def test_shadowing_shows_the_scripts_scores(self):
        script = rule("Low", "criteria Idle") + rule("High", "concept idle required weight 1.5")
        [warning] = self.dead(script)
        self.assertRegex(warning["message"], r"`Low` \(score 5\) .* `High` \(score 7.5\)")
        self.assertEqual(self.dead(script, "-Wno-shadowed"), [])
        self.assertEqual(self.dead(script, "-Werror")[0]["severity"], "error")

    def test_a_rule_that_matches_once_shadows_nothing(self):
        self.assertEqual(self.dead(rule("Low", "criteria Idle") + rule("High", "criteria Idle Idle\nmatchonce")), [])

    def test_a_rule_that_cannot_score(self):
        [warning] = self.dead(rule("Mute", "rain 1 required weight 0"))
        self.assertIn("no criterion adds to its score", warning["message"])

    def test_inline_criteria_without_a_key_are_told_readably(self):
        [warning] = self.dead(rule("Bare", "criteria Idle\nrequired"))
        self.assertIn("line 5 is read as a required criterion with no key", warning["message"])
        answer = self.tenet("explain", "talker/root.txt", "Talker", "concept=idle", "--all").stdout
        self.assertIn("an inline criterion with no key", answer)
        [warning] = self.dead(rule("Both", "{ Idle } required\nconcept other required"))
        self.assertIn("`{ Idle }`", warning["message"])

    def test_no_dead_rule_wins_a_query(self):
        values = ["", "0", "1", "2", "1.5", "x", "0.0"]
        queries = self.write("queries", "".join(f"a={a} b={b}\n" for a, b in itertools.product(values, values)))
        matchers = ["0", "1", "!=0", "!=1", ">1", "<2", ">=1,<=2", "x", "!x", "0.0"]
        proved = 0
        for seed in range(30):
            pick = random.Random(seed).choice

            def options():
                return f"{pick(['', 'required'])} weight {pick([1, 1, 2, 0.5, 0.1, 0, -1])}"

            script = "".join(f'criterion C{i} {pick("ab")} "{pick(matchers)}" {options()}\n' for i in range(6))
            script += f"criterion C6 {{ C0 C1 }} {options()}\ncriterion C7 {{ C6 C2 }} {options()}\n"
            for i in range(8):
                script += rule(f"R{i}", "criteria " + " ".join(f"C{pick(range(8))}" for _ in range(pick([1, 2, 3]))))
            dead = {warning["line"] for warning in self.dead(script)}
            answers = self.tenet("explain", "talker/root.txt", "Talker", "--queries", queries, "--format", "json")
            won = {each["line"] for line in answers.stdout.splitlines() for each in json.loads(line)["winners"]}
            self.assertEqual(dead & won, set(), script)
            proved += len(dead)
        self.assertGreater(proved, 30)


if __name__ == "__main__":
    unittest.main()
