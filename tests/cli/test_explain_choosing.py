"""`tenet explain` under `@rank`, computed options and history, beside what a running program says."""

import json
import unittest

from support import TestCase

GAME = """component Health { hp: i32; }
extern pure fn threat() -> f32;
extern pure fn is_seen() -> bool;
fn told() -> i32 { return times(Bark.hum) + times(Bark.whistle); }

@rank(priority, fresh, score)
ruleset Bark(hurt: bool, kept: choice) {
    rule dying priority 1 when hurt {}
    rule mourn priority 2 when since(Bark.dying) < 60 {}
    rule bored priority 3 when times(Bark.hum) > 5 {}
    rule hoarse priority 3 when !enabled(Bark.whistle) {}
    rule eager priority 3 when kept == Act.heal {}
    rule hum prefer !hurt {}
    rule whistle {}
}

@rank(utility)
ruleset Act(me: entity, danger: f32, luck: i32 = 1) {
    rule heal utility 1 - me.Health.hp as f32 / 100 {}
    rule flee utility danger {}
    rule gamble utility 0.25 odds luck title "Bet {luck}" #bet {}
}

@rank(priority, utility)
ruleset Wary(calm: bool) {
    rule rest priority 1 when calm {}
    rule hide utility threat() {}
    rule wait {}
}

@rank(priority, score)
ruleset Sure() {
    rule watched priority 1 prefer is_seen() {}
    rule alike priority 1 prefer is_seen() weight 2 {}
    rule lesser {}
}

ruleset Limited(e: entity, topic: string?, offers: [choice; ..2]) {
    rule brief once per topic cooldown 5 {}
    rule slow cooldown e.Health.hp {}
    rule offered when Act.heal in offers {}
}

ruleset Outer(e: entity) {
    rule chatty when told() == 3 {}
    rule drawn when score(Act(me: e, danger: 0)) == 0 {}
    rule ranked when score(Wary(calm: true)) == 1 {}
    rule crowded when score(Act(me: any(Health), danger: 0)) == 0 {}
}
"""


class Choosing(TestCase):
    def explain(self, *words, **options):
        self.write("game.tenet", GAME)
        return self.tenet("explain", "game.tenet", *words, **options)

    def answer(self, *words):
        return json.loads(self.explain(*words, "--format", "json").stdout)

    def winners(self, *words):
        return [winner["rule"] for winner in self.answer(*words)["winners"]]

    def test_it_tells_the_story_that_a_running_program_does(self):
        for query, code, words in [
            ("Bark(hurt: true)", "", ["hurt=true"]),
            ("Bark()", "match Bark();", ["times(Bark.hum)=1"]),
            ("Bark()", "match Bark(hurt: true); step(90);", ["since(Bark.dying)=90"]),
            ("Bark(kept: Act.flee)", "enable(Bark.whistle, false);", ["enabled(Bark.whistle)=false", "kept=Act.flee"]),
            ("Bark(kept: Act.heal)", "", ["kept=Act.heal"]),
            ("Limited(offers: [Act.flee, Bark.hum])", "", ["offers=[Act.flee,Bark.hum]"]),
            ('Limited(e: spawn(Health), topic: "a")', "", ["e.Health=true", "topic=a"]),
            ("Act(me: none, danger: 0.5)", "", ["danger=0.5"]),
            ("Act(me: spawn(Health(hp: 25)), danger: 0.5, luck: 0)", "", ["me.Health.hp=25", "danger=0.5", "luck=0"]),
        ]:
            with self.subTest(query=query, code=code):
                story = self.explain(query.split("(")[0], *words).stdout
                self.write("game.tenet", f'{GAME} test "it" {{ {code} explain {query}; }}')
                self.assertEqual(story + "ok    it\n1 passed, 0 failed\n", self.tenet("test", "game.tenet").stdout)

    def test_a_failed_criterion_shows_history_and_choices(self):
        story = self.explain("Bark", "kept=Act.flee", "times(Bark.hum)=2").stdout
        for facts in ["since(Bark.dying) is missing", "times(Bark.hum) = 2", "enabled(Bark.whistle) = true",
                      "kept = Act.flee"]:
            self.assertIn(f"is false: {facts}\n", story)
        self.assertIn("offers = [Act.flee, none]", self.explain("Limited", "offers=[Act.flee,none]").stdout)

    def test_the_rule_that_ran_longest_ago_is_the_fresher(self):
        self.assertEqual(self.winners("Bark"), ["hum"])
        self.assertEqual(self.winners("Bark", "since(Bark.hum)=9", "since(Bark.whistle)=10"), ["whistle"])
        self.assertEqual(self.winners("Bark", "since(Bark.hum)=11", "since(Bark.whistle)=10"), ["hum"])
        self.assertEqual(self.winners("Bark", "times(Bark.whistle)=1", "times(Bark.hum)=1"), ["whistle"])

    def test_json_has_the_keys(self):
        answer = self.answer("Act", "danger=0.5")
        self.assertEqual([(each["rule"], each.get("utility"), each.get("lost_on"))
                          for each in answer["winners"] + answer["near_misses"]],
                         [("flee", 0.5, None), ("gamble", 0.25, "utility"), ("heal", None, None)])
        [loser, *_] = self.answer("Bark", "times(Bark.hum)=1")["near_misses"]
        self.assertEqual((loser["rule"], loser["has_run"], loser["lost_on"]), ("hum", True, "fresh"))

    def test_an_option_may_be_undecided(self):
        [hide] = self.answer("Wary")["undecided"]
        self.assertEqual((hide["rule"], hide["criterion"], hide["utility"]), ("hide", "utility threat()", None))
        self.assertIn("Wary: rest wins, by `priority`\n", self.explain("Wary", "calm=true").stdout)
        self.assertIn("loses on `priority`", self.explain("Sure").stdout)
        self.assertEqual(self.winners("Sure"), [])

    def test_functions_and_scores(self):
        answer = self.answer("Outer", "times(Bark.hum)=1", "times(Bark.whistle)=2")
        self.assertEqual([each["rule"] for each in answer["winners"]], ["chatty"])
        self.assertEqual([each["rule"] for each in answer["undecided"]], ["drawn", "ranked", "crowded"])

    def test_wrong_history_is_an_error(self):
        for words, message in [
            (["times(Bark.humm)=1"], "did you mean `hum`?"),
            (["times(Brak.hum)=1"], "has no ruleset `Brak`"),
            (["times(hum)=1"], "written `Ruleset.rule`"),
            (["times(Bark.hum)=-1"], "from 0 to"),
            (["since(Bark.hum)=nan"], "seconds from 0 up"),
            (["times(Bark.hum)=0", "since(Bark.hum)=1"], "contradicts"),
            (["since(Bark.hum)=1", "times(Bark.hum)=0"], "contradicts"),
            (["kept=heal"], "written `Ruleset.rule`"),
        ]:
            with self.subTest(words):
                self.assertIn(message, self.explain("Bark", *words, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
