"""Rule sets that are too hard for the solver, which must stay silent, and large ones, which it must still decide."""

import itertools
import unittest

import support


def pigeonhole(pigeons, holes):
    """Parameters, and clauses that can all hold only if each pigeon can have a hole to itself."""
    parameters = ", ".join(f"p{p}_{h}: bool" for p in range(pigeons) for h in range(holes))
    clauses = [" || ".join(f"p{p}_{h}" for h in range(holes)) for p in range(pigeons)]
    clauses += [f"!p{a}_{h} || !p{b}_{h}" for h in range(holes) for a, b in itertools.combinations(range(pigeons), 2)]
    return parameters, clauses


class HardRuleSets(support.TestCase):
    def warnings(self, head, rules, *options):
        path = self.write("rules.tenet", "\n".join([head + " {", *rules, "}"]))
        found = support.diagnostics(path, "-Wno-unused", *options, timeout=300)
        return [(warning["code"], warning["message"]) for warning in found]

    def codes(self, *arguments):
        return [code for code, _ in self.warnings(*arguments)]

    def breaking_rules(self, pigeons, holes):
        """A rule for each way to break the clauses, so that only a seating matches none."""
        parameters, clauses = pigeonhole(pigeons, holes)
        return f"ruleset R({parameters})", [f"rule r{i} when !({clause}) {{}}" for i, clause in enumerate(clauses)]

    def test_a_few_pigeons_are_decided(self):
        parameters, clauses = pigeonhole(5, 4)
        self.assertEqual(self.codes(f"ruleset R({parameters})", [f"rule r when {', '.join(clauses)} {{}}"]),
                         ["never-matches"])
        head, rules = self.breaking_rules(5, 4)
        self.assertEqual(self.codes("@complete " + head, rules + ["rule fallback {}"]), ["shadowed"])

    def test_many_pigeons_that_fit_get_no_false_warning(self):
        parameters, clauses = pigeonhole(13, 13)
        self.assertEqual(self.codes(f"ruleset R({parameters})", [f"rule r when {', '.join(clauses)} {{}}"]), [])
        head, rules = self.breaking_rules(13, 13)
        self.assertEqual(self.codes(head, rules + ["rule fallback {}"]), [])

    def test_a_way_out_that_lies_past_the_budget_gets_no_false_warning(self):
        """The solver tries a call last, so it meets the pigeons first, and never gets past them."""
        parameters, clauses = pigeonhole(14, 13)
        head = f"extern pure fn lucky() -> bool; ruleset R({parameters})"
        seated = "criterion seated = " + " && ".join(f"({clause})" for clause in clauses) + ";"
        for rules in (["rule r when seated || lucky() {}"],
                      ["rule r when !seated && !lucky() {}", "rule fallback {}"]):
            self.assertEqual(self.codes(head, [seated, *rules], "-Wtie"), [])

    def test_an_undecided_complete_says_so(self):
        head, rules = self.breaking_rules(14, 13)
        [(code, message)] = self.warnings("@complete " + head, rules)
        self.assertEqual(code, "incomplete")
        self.assertIn("could not decide", message)
        self.assertNotIn("incomplete", self.codes("@complete " + head, rules + ["rule fallback {}"]))

    def test_hopeless_rules_leave_steps_for_an_easy_one(self):
        parameters, clauses = pigeonhole(14, 13)
        rules = ["criterion seated = " + " && ".join(f"({clause})" for clause in clauses) + ";"]
        rules += [f"rule hard{i} once when seated, n == {i} {{}}" for i in range(40)]
        rules += ["rule strong when n < 0 weight 2 {}", "rule weak when n < -1 {}"]
        [(code, message)] = self.warnings(f"ruleset R(n: i32, {parameters})", rules, "-Wtie")
        self.assertEqual((code, message.split()[0]), ("shadowed", "`weak`"))

    def test_unrelated_choices_do_not_hide_a_contradiction(self):
        parameters = ", ".join(f"a{i}: bool, b{i}: bool" for i in range(41))
        criteria = [f"a{i} || b{i}" for i in range(40)]
        criteria[20:20] = [f"{a}a40 || {b}b40" for a in ("", "!") for b in ("", "!")]
        [(_, message)] = self.warnings(f"ruleset R({parameters})", [f"rule r when {', '.join(criteria)} {{}}"])
        self.assertIn("`a40 || b40`, `a40 || !b40`, `!a40 || b40` and `!a40 || !b40` cannot all hold", message)

    def test_a_grid_of_rules_covers_every_query_until_one_goes(self):
        head = "@complete ruleset R(a: u8, b: u8)"
        rules = [f"rule r{a}_{b} when a == {a}, b == {b} {{}}" for a in range(70) for b in range(70)]
        rules.append("rule outside when a >= 70 || b >= 70 {}")
        self.assertEqual(self.codes(head, rules + ["rule fallback {}"]), ["shadowed"])
        del rules[41 * 70 + 17]
        [(_, message)] = self.warnings(head, rules)
        self.assertIn("R a=41 b=17`", message)

    def test_a_dead_rule_is_found_among_thousands_of_nested_ranges(self):
        rules = [f"rule r{i} when n < {-i} weight {i + 1} {{}}" for i in range(5000)]
        rules.append("rule dead when n == -2500 weight 2499 {}")
        [(_, message)] = self.warnings("ruleset R(n: i32)", rules, "-Wtie")
        self.assertTrue(message.startswith("`dead`"), message)

    def test_a_dead_rule_is_found_among_thousands_of_preferences(self):
        rules = [f"rule r{i} prefer n == {i} weight 2, m == {i % 7} {{}}" for i in range(5000)]
        rules.append("rule dead when n == 2500 {}")
        [(_, message)] = self.warnings("ruleset R(n: i32, m: i32)", rules)
        self.assertIn("`r2500` (score 0 to 3) outranks it", message)

    def test_a_tie_needs_the_entity_after_per_to_be_alive(self):
        head = "ruleset R(e: entity)"
        [(_, message)] = self.warnings(head, ["rule a once per e {}", "rule b {}"], "-Wtie")
        self.assertIn("R e=alive`", message)
        self.assertEqual(self.codes(head, ["rule a once per e {}", "rule b when e == none weight 0 {}"], "-Wtie"), [])

    def test_criteria_that_are_thousands_deep(self):
        rules = ["criterion c0 = n == 0;"]
        rules += [f"criterion c{i} = (c{i - 1} || n == {i}) && m != {i};" for i in range(1, 5000)]
        rules += ["rule deep when c4999 {}", "rule dead when c4999, m == 4999 {}", "rule fallback {}"]
        self.assertEqual(self.codes("ruleset R(n: i32, m: i32)", rules), ["never-matches"])


if __name__ == "__main__":
    unittest.main()
