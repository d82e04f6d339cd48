"""The less usual ways in which a test, a run or a story ends."""

import unittest

from support import TestCase

FAILURES = """
component Health { current: i32; }
ruleset Tie() { rule one {} rule two {} rule three when false {} }
test "a step backwards" { var seconds: f64 = -1; step(seconds); print("went on"); }
test "inside loops" {
    spawn(Health);
    for a has (Health) { for b has (Health) { spawn(Health); expect a != b; } }
}
test "one winner too few" { expect Tie() picks one, two, three; }
test "the next test is unharmed" { expect count(Health) == 0; }
"""

FAULT = """
singleton Shelf { jars: [i32; 2]; at: i32 = 2; }
system Clumsy { %s { Shelf.jars[Shelf.at] = 1; Shelf.jars[Shelf.at] = 2; } }
test "anything" { print("ran"); }
"""

HOLDERS = """
component Secret { depth: i32; }
component Debt;
ruleset Tell() {
    rule secret for s has (Secret) {}
    rule debt for d has (Debt) {}
}
ruleset Silence() {}
test "stories" { spawn(Secret); spawn(Secret); explain Tell(); explain Silence(); }
"""


class Endings(TestCase):
    def run_tests(self, program, status):
        self.write("game.tenet", program)
        return self.both_ways("test", "game.tenet", status=status).stdout

    def test_an_update_of_too_many_slices_is_refused(self):
        self.write("long.tenet", """
            system Tick { update every 0.5 { } }
            test "the most" { step(500000); expect now == 500000; }
            test "more" { step(500001); }""")
        output = self.both_ways("test", "long.tenet", status=1).stdout
        self.assertRegex(output, r"ok    the most\nFAIL  more\n.*longer than 1,000,000 of the shortest fixed step")

    def test_each_failure_ends_only_its_own_test(self):
        output = self.run_tests(FAILURES, 1)
        self.assertRegex(output, r"FAIL  a step backwards\n.*the step must be finite and not negative\nFAIL  inside")
        self.assertRegex(output, r"FAIL  one winner too few\n.*\n    Tie: 2 winners, of which one is drawn\n")
        self.assertTrue(output.endswith("ok    the next test is unharmed\n1 passed, 3 failed\n"), output)

    def test_a_fault_in_init_fails_a_test_before_it_runs(self):
        output = self.run_tests(FAULT % "init", 1)
        self.assertEqual(output.count("FAIL  anything"), 1)
        self.assertEqual(output.count("index 2 is out of range"), 2)
        self.assertNotIn("ran\n", output)

    def test_a_fault_in_shutdown_fails_a_test_that_had_passed(self):
        self.assertIn("ran\nFAIL  anything\n", self.run_tests(FAULT % "shutdown", 1))

    def test_a_story_names_each_holder(self):
        output = self.run_tests(HOLDERS, 0)
        self.assertIn("  wins       secret on entity#0.1, score 0 (game.tenet:5)\n"
                      "  wins       secret on entity#1.1, score 0 (game.tenet:5)\n"
                      "  unheld     debt (game.tenet:6)\n"
                      "Silence: no rule matches\n", output)


if __name__ == "__main__":
    unittest.main()
