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

    def names(self, script, *options):
        return [each["message"].split("`")[1] for each in self.dead(script, *options)]

    def test_a_forced_weight_neither_shadows_nor_is_shadowed(self):
        low, high = "criteria Idle", "concept idle required weight 2"
        self.assertEqual(self.names(rule("Low", low) + rule("High", high)), ["Low"])
        self.assertEqual(self.names(rule("Low", low + "\nforceweight 9") + rule("High", high)), [])
        self.assertEqual(self.names(rule("Low", low) + rule("High", high + "\nforceweight 1")), [])
        self.assertEqual(self.names(rule("Odd", low + "\nhp <1 required\nhp >2 required\nforceweight 1")), ["Odd"])

    def test_a_rule_shadows_only_where_it_is_filed(self):
        script = ("criterion Wave concept wave required\ncriterion Either { Idle Wave } required weight 2\n" +
                  rule("Both", "criteria Either") + rule("Idles", "criteria Idle") + rule("Waves", "criteria Wave"))
        self.assertEqual(self.names(script, "--engine", "swarm"), ["Idles"])
        self.assertEqual(self.names(script, "--engine", "2013"), ["Idles", "Waves"])

    def test_a_proof_holds_whichever_facts_are_modifiers(self):
        script = ("criterion Wet rain >0 required\ncriterion Any mood >=0 weight 3\ncriterion Sour mood <0 weight 3\n" +
                  rule("Rain", "criteria Idle Wet") + rule("Mood", "criteria Idle Any Sour"))
        self.assertEqual(self.names(script, "--engine", "swarm"), ["Rain"])
        self.assertEqual(self.names(script, "--engine", "2013"), [])
        [warning] = self.dead(script + rule("Wetter", "criteria Idle\nrain >0 required weight 2"), "--engine", "2013")
        self.assertRegex(warning["message"], "^`Rain`.* whichever facts Source SDK 2013 is given as modifiers")

    def test_scores_are_of_half_precision_weights(self):
        script = rule("Sum", "criteria Idle\na 1 required weight 0.1\na 1 required weight 0.6")
        self.assertEqual(self.names(script + rule("One", "criteria Idle\na 1 required weight 0.7")), ["Sum"])
        self.assertEqual(self.names(rule("A", "concept idle required weight 2048") +
                                    rule("B", "concept idle required weight 2049")), [])

    def test_a_wildcard_is_decided_for_known_texts_and_a_regular_expression_for_none(self):
        def dead(pattern):
            tests = f'map "{pattern}" required'
            return self.names(rule("Pier", "criteria Idle\nmap pier_1 required") +
                              rule("Many", f"criteria Idle\n{tests} weight 2") +
                              rule("Town", f"criteria Idle\nmap town required\n{tests} weight 9"),
                              "--engine", "mapbase")

        self.assertEqual(dead("pier_*"), ["Pier", "Town"])
        self.assertEqual(dead("@/pier_.*"), [])

    def test_an_unknown_is_the_same_wherever_it_is_written(self):
        for test, opposite in (("@/a+", "!@/a+"), ("&4", "~4")):
            script = rule("Both", f'criteria Idle\nk "{test}" required\nk "{opposite}" required')
            self.assertEqual(self.names(script, "--engine", "mapbase"), ["Both"])

    def test_no_dead_rule_wins_a_query(self):
        values = ["", "0", "1", "2", "1.5", "x", "xy", "0.0"]
        queries = self.write("queries", "".join(f"a={a} b={b} concept={concept}\n" for a, b, concept
                                                in itertools.product(values, values, ["idle", "wave"])))
        modifiers = [[], ["--modifier", "a"], ["--modifier", "b"], ["--modifier", "a", "--modifier", "b"]]
        proved = 0
        for seed in range(30):
            pick = random.Random(seed).choice
            engine = ["--engine", ["swarm", "2013", "mapbase"][seed % 3]]
            matchers = ["0", "1", "!=0", "!=1", ">1", "<2", ">=1,<=2", "x", "!x", "0.0"]
            matchers += ["x*", "!?", "&1", "~3"] if "mapbase" in engine else []

            def options():
                return f"{pick(['', 'required'])} weight {pick([1, 1, 2, 0.5, 0.1, 0, -1])}"

            script = "".join(f'criterion C{i} {pick("ab")} "{pick(matchers)}" {options()}\n' for i in range(6))
            script += f"criterion C6 {{ C0 C1 }} {options()}\ncriterion C7 {{ C6 C2 }} {options()}\n"
            script += "criterion Wave concept wave\ncriterion Either { Wave Idle } required\n"
            for i in range(8):
                script += rule(f"R{i}", f"criteria {pick(['Idle', 'Idle', 'Wave', 'Either'])} " +
                               " ".join(f"C{pick(range(8))}" for _ in range(pick([1, 2, 3]))))
            dead = {warning["line"] for warning in self.dead(script, *engine)}
            for chosen in modifiers if "2013" in engine else [[]]:
                answers = self.tenet("explain", "talker/root.txt", "Talker", "--queries", queries, "--format", "json",
                                     *engine, *chosen)
                won = {each["line"] for line in answers.stdout.splitlines() for each in json.loads(line)["winners"]}
                self.assertEqual(dead & won, set(), script)
            proved += len(dead)
        self.assertGreater(proved, 30)


if __name__ == "__main__":
    unittest.main()
