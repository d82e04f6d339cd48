"""Compiles and interprets random rule sets, and compares all that their matchers do with a plain scan.

MATCHER_SEEDS=100..120 tries other seeds than the usual one.
"""

import os
import random
import re
import unittest
from pathlib import Path

import support
from property import rule_sets
from property.rule_sets import HOLDER_FILTERS, NONE, Scope, Winner

SIZES = [("mixed", 1), ("mixed", 2), ("mixed", 6), ("mixed", 30), ("mixed", 140), ("holders", 3), ("holders", 16),
         ("crowd", 4), ("preferences", 40), ("ranges", 400), ("grid", 700), ("ties", 600), ("dialogue", 2100),
         ("squares", 600), ("probed squares", 600), ("rows", 90), ("tied squares", 400), ("weighed", 150),
         ("fallbacks", 200), ("tied leaves", 500), ("timers", 250), ("habits", 450)]
# Each way of compiling rules, and a sign of it in the plan of the first set of a shape.
WAYS = {
    "a match that skips the bookkeeping of a call": ("squares", r"in C: a match from an idle host skips"),
    "a grid without probes": ("squares", r"grid of .*\n(?: +in C.*\n)* +case"),
    "a grid of one column": ("rows", r"grid of \S+, with 0 usual steps"),
    "a row found by a search": ("rows", r"in C: the row by a search of range"),
    "a step without a branch": ("probed squares", r"grid of .*, with 1 usual step"),
    "several probes in a block": ("probed squares", r"range tests in blocks of [2-9]"),
    "a probe of a component's field": ("probed squares", r"in C: probes read \w+\.Body\.hp in \w+\.Body"),
    "a leaf before a grid": ("rows", r"\n    eager leaf\n(      .*\n)+    grid of"),
    "a draw on every match": ("tied squares", r"draw on every match"),
    "a rule in several squares": ("timers", r"\n    grid of.*(?:\n {6}.*)*?\n {8}rule (r\d+),(?s:.*)\n {8}rule \1,"),
    "a square after another": ("timers", r"\n +then square"),
    "rules that have no row": ("tied squares", r"\n {6}otherwise square"),
    "a split by a fact that may be missing": ("timers", r"square \d+, by other\.Body\.mood"),
    "a probe of a missing fact": ("timers", r"require \S+ is present"),
    "lists as probes": ("timers", r"list tests in blocks"),
    "alternatives as probes": ("timers", r"any tests in blocks"),
    "differences as probes": ("timers", r"f64 - f32 tests in blocks"),
    "a check in a grid": ("timers", r"\n {6}square \d+\n {8}rule .*, check_"),
    "preferences in a grid": ("timers", r"\n {6}square \d+\n(?: {8}.*\n)*? {10}probe for"),
    "a tree beside a grid": ("probed squares", r"\n    grid of.*\n(      .*\n)+    (split on|sequence)"),
    "a draw among equal odds": ("tied leaves", r"all odds are 7"),
    "preferences as probes": ("weighed", r"rule \w+, score -?\d+(, priority -?\d+)?\n( +require .*\n)* +probe for"),
    "preferences as probes and as code": ("preferences", r"rule .*, check_\d+\n( +require .*\n)* +probe for"),
    "preferences as code": ("preferences", r"\n +prefer for"),
    "a leaf before a split": ("fallbacks", r"\n( +)eager leaf\n(\1 .*\n)+\1split on"),
    "a split by table": ("dialogue", r"in C: the case by a table"),
    "a split by search": ("ranges", r"in C: the case by a search"),
    "a leaf's tests by table": ("dialogue", r"in C: several tests by a table"),
    "facts fetched ahead of a split": ("dialogue", r"in C: prefetch "),
    "tests that a match makes once": ("habits", r"require common tests 0x"),
    "a loop over holders": ("crowd", r"\n +for \w+ has "),
}
QUESTIONS = re.compile(r"^(?:[^|\n]*(?=\|))?", re.MULTILINE)  # the first part of a query's answer
USUAL_SEED = 1  # its sets take all of those ways
ENTITIES = 100  # enough for more tied holders than a search keeps
QUERIES = 75
STREAM_STEP = 0x9E3779B97F4A7C15


def split_mix(state):
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state = (state ^ state >> shift) * factor % 2**64
    return state ^ state >> 31


def drawn_winner(rule_set, winners, number):
    """The winners' odds are laid end to end, and the match's number, as a fraction of 2^64, falls on one."""
    odds = [rule_set.rules[winner.rule - 1].odds for winner in winners]
    ticket = number * sum(odds) >> 64
    for winner, share in zip(winners, odds):
        if ticket < share:
            return winner
        ticket -= share
    return None


def declarations():
    """Adds a function that gives the host the order of each loop."""
    text = rule_sets.DECLARATIONS + "extern fn show(e: entity);\nexport fn show_holders(filter: i32) {\n"
    text += "".join(f"if filter == {i} {{ for e has ({f}) {{ show(e); }} }}\n" for i, f in enumerate(HOLDER_FILTERS))
    return text + "}\n"


def program_for(sets):
    """Adds functions that give the host `score`."""
    parameters = rule_sets.SIGNATURE.replace(" has (Body{})", "").replace("?", "")
    names = [parameter.split(":")[0] for parameter in parameters.split(", ")]
    text = declarations()
    for rule_set in sets:
        arguments = ", ".join(f"{name}: {name}" for name in names if name not in rule_sets.OPTIONAL)
        text += rule_set.text + f"export fn score_{rule_set.name}({parameters}) -> i64 {{\n"
        text += f"if let s = score({rule_set.name}({arguments})) {{ return s; }}\nreturn -0x1_0000_0000;\n}}\n"
    return text


def spell(value):
    return "=" + (str(int(value)) if isinstance(value, bool) else str(value))


def words_for(query):
    return [word for name, value in query.items() if value is not None for word in (name, spell(value))]


class Session:
    """A script for the host, each step with the check of its answer. The checks run later, in the same order."""

    queries = QUERIES

    def __init__(self, test, rng, sets, entities=ENTITIES):
        self.test, self.rng, self.sets = test, rng, sets
        self.world = rule_sets.World(rng, entities)
        self.script, self.checks = [], []
        self.holders, self.disabled, self.ready_at, self.now = {}, set(), {}, 0
        self.seen = {"hits": 0, "misses": 0, "ties": 0, "many rules": 0, "many holders": 0, "questions": 0}

    def step(self, *words, then=None):
        self.script.append("\t".join(map(str, words)))
        self.checks.append(then)

    def make_world(self):
        self.step("spawn", self.world.size)
        for entity, components in self.world.entities.items():
            for component, fields in components.items():
                self.step("add", entity, component)
                for name, value in fields.items():
                    self.step("set", entity, f"{component}.{name}", spell(value))
        self.step("add", self.world.size, "Quest")
        self.step("destroy", self.world.size)
        for name, value in self.world.map.items():
            self.step("set", NONE, f"Map.{name}", spell(value))
        for i, filter_ in enumerate(HOLDER_FILTERS):
            self.step("holders", i, then=lambda answer, f=filter_: self.learn_order(f, answer[0]))

    def learn_order(self, filter_, holders):
        self.test.assertCountEqual(holders, [e for e in self.world.entities if self.world.passes(e, filter_)])
        self.holders[filter_] = holders

    def limits_of(self, rule_set, rule, scope):
        for limit, per in rule.limits.items():
            yield limit, (rule_set.name, rule.id, limit, scope.holder if per == "h" else scope.query.get(per))

    def is_available(self, rule_set, rule, scope):
        return (rule_set.name, rule.id) not in self.disabled and all(
            (key[3] is None or key[3] in self.world.entities) and self.ready_at.get(key, 0) <= self.now
            for _, key in self.limits_of(rule_set, rule, scope))

    def candidates(self, rule_set, query):
        return list(rule_set.candidates(self.world, query, self.holders,
                                        lambda rule, scope: self.is_available(rule_set, rule, scope)))

    def check_questions(self, rule_set, query, candidates, asked):
        """The host is asked only about a rule whose other criteria hold, and that no cheaper rule has beaten."""
        cheap = [c for c in candidates if not any(use.asks for use in rule_set.rules[c.rule - 1].when)]
        for rule in (rule_set.rules[id_ - 1] for id_ in set(asked)):
            self.seen["questions"] += 1
            scopes = [Scope(self.world, query, holder) for holder in self.holders.get(rule.holder_filter, [NONE])]
            self.test.assertTrue(any(all(use.asks or use.holds(scope) for use in rule.when) and
                                     self.is_available(rule_set, rule, scope) for scope in scopes), rule.source())
            self.test.assertTrue(all(rule.best_rank() >= (c.score, c.priority) for c in cheap), rule.source())

    def check_query(self, rule_set, query, capacity, answer):
        asked, (count, *listed), (score,), (before, rule_id, result, after) = answer
        candidates = self.candidates(rule_set, query)
        winners = rule_sets.winners(candidates)
        context = f"{rule_set.name} {query}"
        self.test.assertEqual([Winner(*listed[i:i + 4]) for i in range(0, len(listed), 4)], winners[:capacity], context)
        self.test.assertEqual(count, len(winners), context)
        self.check_questions(rule_set, query, candidates, asked)

        plain = rule_sets.winners(self.candidates(rule_set, {**query, **dict.fromkeys(rule_sets.OPTIONAL)}))
        self.test.assertEqual(score, plain[0].score if plain else -2**32, context)

        self.test.assertEqual(after, (before + STREAM_STEP) % 2**64, "a match takes one number, and nothing else any")
        drawn = drawn_winner(rule_set, winners, split_mix(after))
        self.test.assertEqual((rule_id, result), (drawn.rule, drawn.rule) if drawn else (0, -1), context)
        if drawn:
            scope = Scope(self.world, query, drawn.holder)
            for limit, key in self.limits_of(rule_set, rule_set.rules[drawn.rule - 1], scope):
                self.ready_at[key] = float("inf") if limit == "once" else self.now + 2

        self.seen["hits" if winners else "misses"] += 1
        self.seen["ties"] += len(winners) > 1
        self.seen["many rules"] += len({winner.rule for winner in winners}) > 64
        self.seen["many holders"] += len({winner.holder for winner in winners}) > 64

    def ask(self, index, rule_set):
        query = rule_set.aimed_query(self.rng, self.world)
        capacity = self.rng.choice([0, 1, 5, 70, 5000, 5000, 5000])
        for _ in range(self.rng.choice([1, 1, 1, 3])):
            self.step("query", index, capacity, *words_for(query),
                      then=lambda answer: self.check_query(rule_set, query, capacity, answer))

    def switch(self, index, rule_set, rule, on):
        change = self.disabled.discard if on else self.disabled.add
        self.step("enable", index, rule.id, int(on), then=lambda _: change((rule_set.name, rule.id)))

    def pass_time(self, _):
        self.now += 1

    def exercise(self, index, rule_set):
        """The middle third of the queries have some rules switched off."""
        switched = [rule for rule in rule_set.rules if self.rng.random() < 0.3]
        for turn in range(self.queries):
            for rule in switched if turn in (self.queries // 3, self.queries * 2 // 3) else []:
                self.switch(index, rule_set, rule, turn > self.queries // 2)
            if self.rng.random() < 0.2:
                self.step("update", then=self.pass_time)
            self.ask(index, rule_set)

    def answers_to(self, hosts, script):
        """Each back end has its own plan, so they may ask the host about different losers. All questions are kept."""
        compiled, interpreted = (support.run(host, input=script) for host in hosts)
        answers = [QUESTIONS.match(other)[0] + " " + own
                   for own, other in zip(compiled.stdout.splitlines(), interpreted.stdout.splitlines())]
        for each in (compiled, interpreted):
            each.stdout = QUESTIONS.sub("", each.stdout)
        support.agreed(compiled, interpreted)
        return answers

    def run(self, hosts):
        self.make_world()
        for index, rule_set in enumerate(self.sets):
            self.exercise(index, rule_set)
        answers = self.answers_to(hosts, "\n".join(self.script) + "\n")
        self.test.assertEqual(len(answers), len(self.checks))
        for check, answer in zip(self.checks, answers):
            if check:
                check([[int(word) for word in part.split()] for part in answer.split("|")])


class MatcherTest(support.TestCase):
    def check_ways(self, program):
        dump = self.tenet("build", program, "--dump", "plan").stdout
        plans = dict(re.findall(r"^ruleset (\w+)(\n(?: .*\n)*)", dump, re.MULTILINE))
        for way, (shape, sign) in WAYS.items():
            name = f"Set{[each for each, _ in SIZES].index(shape)}"
            with self.subTest(way):
                self.assertTrue(re.search(sign, plans[name]), f"{name} lacks {way}")

    def try_seed(self, seed):
        rng = random.Random(seed)
        sets = [rule_sets.make_rule_set(rng, f"Set{i}", shape, size) for i, (shape, size) in enumerate(SIZES)]
        program = self.write("t.tenet", program_for(sets))
        names = " ".join(f"X({rule_set.name})" for rule_set in sets)
        hosts = support.build_hosts(program, Path(__file__).with_name("matcher_host.c"), self.folder,
                                    f"-DRULE_SETS(X)={names}")
        if support.CLANG:
            support.run(support.CLANG, *support.WARNINGS_AS_ERRORS, "-fsyntax-only", "-I", support.TENET_INCLUDE,
                        self.folder / "t.c")
        if seed == USUAL_SEED:
            self.check_ways(program)
        session = Session(self, rng, sets)
        session.run(hosts)
        return session.seen

    def test_matchers_agree_with_a_scan(self):
        first, last = map(int, os.environ.get("MATCHER_SEEDS", f"{USUAL_SEED}..{USUAL_SEED + 1}").split(".."))
        seen = []
        for seed in range(first, last):
            with self.subTest(seed=seed):
                seen.append(self.try_seed(seed))
        for case in seen[0] if seen else []:
            self.assertGreater(sum(counts[case] for counts in seen), 0, f"no query had {case}")

    def test_a_match_without_effects_reports_running_out_of_memory(self):
        program = self.write("t.tenet", """module t;
            ruleset Big(n: i32) -> i32 { rule only { var all: [i32; 5000]; all[7] = n; return all[7]; } }""")
        host = self.write("host.c", """#include <stdlib.h>
            #include "t.h"
            static bool refuses;
            static void *allocate(void *user, void *old, size_t old_size, size_t size) {
                (void)user, (void)old_size;
                if (size) return refuses ? NULL : realloc(old, size);
                free(old);
                return NULL;
            }
            int main(void) {
                tn_world *w = t_world_new(&(tn_config){.allocate = allocate});
                int32_t result = 0;
                refuses = true;
                bool is_reported = t_Big_match(w, &(t_Big_query){1}, &result) == TN_NO_MEMORY;
                tn_world_free(w);
                return !is_reported;
            }
        """.rstrip() + "\n")
        support.run(support.build_host(program, host, self.folder))
        self.assertIn("skips the bookkeeping", self.tenet("build", program, "--dump", "plan").stdout)


if __name__ == "__main__":
    unittest.main()
