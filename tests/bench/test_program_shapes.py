"""The shapes of the scaling benchmark cost in proportion to their size. Nothing is timed."""

import functools
import itertools
import operator
import os
import random
import re
import unittest

import program_shapes
import rule_shapes
from support import ROOT, TestCase, build_hosts, cap_memory, diagnostics, run_hosts

# Far more than any fixed number of remembered answers would do for. Without them, no test here would ever end.
LEVELS = 400
TOWER_TESTS = f"""
test "tower" {{
    expect Tower(0, 1) picks none;
    expect Tower({LEVELS}, {LEVELS}) picks none;
    expect Tower(1, 1) picks none;
    expect Tower(2, 3) picks top;
    expect (match Tower(2, 3) ?? false);
    explain Tower(0, 1);
}}
"""
TOWER_HOST = """
#include "game.h"
#include <stdio.h>

int main(void) {
    tn_world *w = game_world_new(NULL);
    game_Tower_query query = game_Tower_default();
    for (query.x = 0; query.x < 3; query.x++) {
        bool result = false;
        query.y = 2;
        game_Tower_match(w, &query, &result);
        printf("%d", result);
    }
    tn_world_free(w);
    return 0;
}
"""
PLAIN_FACTS = [*rule_shapes.COUNTS, *rule_shapes.FLAGS]
PLAIN_QUERIES = list(itertools.product(*(range(rule_shapes.FACTS[fact].values) for fact in PLAIN_FACTS)))


@functools.lru_cache(maxsize=None)
def queries_meeting(criterion):
    """As the bits of a number."""
    holds = {"==": operator.eq, ">=": operator.ge, "<=": operator.le}[criterion.comparison]
    at = PLAIN_FACTS.index(criterion.fact)
    return int("".join("01"[holds(query[at], criterion.value)] for query in PLAIN_QUERIES), 2)


class ProgramShapes(TestCase):
    def build(self, pieces, megabytes=400):
        """Gives the size of the C."""
        self.write("game.tenet", "".join(pieces))
        under_asan = f"{os.environ['ASAN_OPTIONS']}:quarantine_size_mb=1:hard_rss_limit_mb={2 * megabytes}"
        self.tenet("build", "game.tenet", "-o", ".", "-Werror", env={"ASAN_OPTIONS": under_asan},
                   preexec_fn=lambda: cap_memory(megabytes * 10 ** 6))
        return (self.folder / "game.c").stat().st_size

    def assert_linear(self, shape, count):
        self.assertLess(self.build(shape(count)), 11 * self.build(shape(count // 10)))

    def test_uses_of_a_list_share_it(self):
        self.assert_linear(program_shapes.list_uses, 10_000)

    def test_computed_values_do_not_each_copy_a_list(self):
        rules = "".join(f"rule r{i} when topic == {i}, item + {i} in RARE {{}}\n" for i in range(3000))
        self.build([f"const RARE = {list(range(0, 15_000, 3))};\nruleset R(topic: i32, item: i32) {{\n{rules}}}\n"])

    def test_facts_past_the_limit_on_copies_of_a_list_match_alike(self):
        count = 30
        facts = ", ".join(f"f{i}: i32?" for i in range(count))
        rules = "".join(f"rule in{i} when at == {i}, f{i} in RARE {{}}\n"
                        f"rule out{i} when at == {i}, !(f{i} in RARE) {{}}\n" for i in range(count))
        cases = "".join(f"expect R(at: {i}, f{i}: 9) picks in{i}; expect R(at: {i}, f{i}: 10) picks out{i}; "
                        f"expect R(at: {i}) picks out{i};\n" for i in range(count))
        path = self.write("game.tenet", f"const RARE = {list(range(0, 15_000, 3))};\n"
                                        f'ruleset R(at: i32, {facts}) {{\n{rules}}}\ntest "all" {{\n{cases}}}\n')
        self.assertEqual(diagnostics(path), [])
        self.assertIn("1 passed, 0 failed", self.both_ways("test", path).stdout)
        self.assertRegex(self.tenet("explain", path, "R", "at=29", "f29=9").stdout, r"wins +in29")

    def test_a_computed_value_in_a_long_list_is_still_proved_about(self):
        path = self.write("game.tenet", f"""const RARE = {list(range(0, 15_000, 3))};
            ruleset R(item: i32) {{ rule dead when item + 1 in RARE, item + 1 == 4 {{}} }}""")
        self.assertEqual([each["code"] for each in diagnostics(path)], ["never-matches"])

    def test_splits_do_not_repeat_a_list_for_a_few_rules(self):
        def shape(count):
            for band in range(8):
                yield f"const BAND{band} = {[band * count + 2 * i for i in range(count // 2)]};\n"
            yield "ruleset R(topic: i32, item: i32, a: i32, b: i32) {\n"
            for i in range(count):
                yield f"rule r{i} when topic == {i // 80}, item in BAND{i % 8}, a * b == {i % 80} {{}}\n"
            yield "}\n"

        self.assert_linear(shape, 4000)

    def test_spawns_share_their_handlers(self):
        self.assert_linear(program_shapes.enter_handlers, 4000)

    def test_levels_of_criteria(self):
        path = self.write("game.tenet", "".join(program_shapes.criterion_levels(LEVELS)) + TOWER_TESTS)
        self.assertIn("1 passed, 0 failed", self.both_ways("test", path).stdout)
        self.assertRegex(self.tenet("explain", path, "Tower", "x=2", "y=3").stdout, r"wins +top")
        self.assertEqual(run_hosts(build_hosts(path, self.write("host.c", TOWER_HOST), self.folder)).stdout, "010")

    def test_levels_of_criteria_inside_arithmetic(self):
        levels = "".join(f"criterion c{i + 1} = (c{i} ? x : 0) + (c{i} ? y : 0) > {i};\n" for i in range(LEVELS))
        path = self.write("game.tenet", f"""
            ruleset Sum(x: i32, y: i32) {{ criterion c0 = x != y; {levels} rule top when c{LEVELS} {{}} }}
            test "sum" {{
                expect Sum(1, {LEVELS - 1}) picks top;
                expect Sum(1, {LEVELS - 2}) picks none;
                expect Sum({LEVELS}, {LEVELS}) picks none;
            }}""")
        self.assertIn("1 passed, 0 failed", self.both_ways("test", path).stdout)

    def test_rules_with_hundreds_of_rivals_are_decided(self):
        """One speaker on one map, in a set of 100,000 rules."""
        rng = random.Random(1)
        rules = [rule_shapes.one_concept(rng, i, 520)[3:] for i in range(520)]
        text = "".join(rule_shapes.spell_rule(i, rule) for i, rule in enumerate(rules))
        path = self.write("set.tenet", f'import "talk.tenet";\nextend ruleset Talk {{\n{text}}}\n')
        found = {int(re.match(r"`r(\d+)`", each["message"])[1])
                 for each in diagnostics(path, "-I", ROOT / "tests/bench/rules") if each["code"] == "shadowed"}

        # NaN and an unnamed weapon fail all the other rules, so those that ask for neither compete among themselves.
        plain = {i: rule for i, rule in enumerate(rules) if all(c.fact in PLAIN_FACTS for c in rule)}
        takes = {i: functools.reduce(operator.and_, (queries_meeting(c) for c in rule)) for i, rule in plain.items()}
        taken = {score: functools.reduce(operator.or_, (takes[i] for i in plain if len(plain[i]) > score), 0)
                 for score in range(1, 6)}
        due = {i for i, rule in plain.items() if not takes[i] & ~taken[len(rule)]}
        self.assertGreater(len(due), 10)
        self.assertEqual(found & set(plain), due)


if __name__ == "__main__":
    unittest.main()
