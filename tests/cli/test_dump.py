"""`tenet build --dump`, and the way from generated C back to the source."""

import re
import unittest

from support import ROOT, TestCase

GAME = """component Mind { fear: i32; }
fn brave(fear: i32) -> bool { return fear < 3; }
ruleset Bark(n: i32, mood: string) {
    rule first for a has (Mind) when a.Mind.fear > 5, brave(a.Mind.fear - 9) {}
    rule second for b has (Mind) when b.Mind.fear > 5, brave(b.Mind.fear - 9) {}
    rule third for c has (Mind) when c.Mind.fear > 6, brave(c.Mind.fear - 9) {}
    rule fourth
        when mood == "calm",
            n > 7 {}
}
"""


class Dump(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", GAME)

    def dump(self, stage, *options, program="game.tenet"):
        return self.tenet("build", program, "--dump", stage, *options).stdout

    def test_it_writes_no_files(self):
        for stage in "plan", "ir":
            self.assertIn("Bark", self.dump(stage, "-o", "out", "--depfile", "game.d"))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["game.tenet"])

    def test_an_unknown_stage_is_refused(self):
        self.assertIn("takes plan or ir", self.tenet("build", "game.tenet", "--dump", "c", status=2).stderr)

    def test_only_rules_whose_steps_mean_the_same_share_a_check(self):
        checks = dict(re.findall(r"rule (\w+), .*(check_\d+)", self.dump("plan")))
        self.assertEqual(checks, {"first": "check_1", "second": "check_1", "third": "check_3"})

    def test_the_plan_does_not_depend_on_the_warnings(self):
        self.assertEqual(self.dump("plan", "-Wtie"), self.dump("plan", "-Wno-shadowed", "-Wno-never-matches",
                                                               "-Wno-redundant-criterion", "-Wno-incomplete"))

    def test_every_test_program_has_its_rulesets_and_tests_in_the_dumps(self):
        for program in sorted((ROOT / "tests/programs").glob("*.tenet")):
            with self.subTest(program.name):
                source = program.read_text(encoding="utf-8")
                plan = self.dump("plan", program=program)
                for name in re.findall(r"^ruleset (\w+)", source, re.MULTILINE):
                    self.assertIn(f"ruleset {name}\n", plan)
                self.assertGreaterEqual(self.dump("ir", "--tests", program=program).count("routine test()"),
                                        len(re.findall(r'^test "', source, re.MULTILINE)))

    def test_a_criterion_has_its_own_line_for_a_debugger(self):
        self.tenet("build", "game.tenet", "-o", ".")
        places, number = {}, 0
        for line in (self.folder / "game.c").read_text().splitlines():
            if line.startswith("#line "):
                number = int(line.split()[1])
            else:
                places.update({word: number for word in ("q->mood ==", "q->n >=") if word in line})
                number += 1
        self.assertEqual(places, {"q->mood ==": 8, "q->n >=": 9})


if __name__ == "__main__":
    unittest.main()
