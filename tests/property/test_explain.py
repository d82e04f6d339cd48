"""Compares `tenet explain --queries` with the compiled winners, on random rule sets.

EXPLAIN_SEEDS=100..120 tries other seeds than the usual one.
"""

import json
import os
import random
import re
import unittest
from collections import Counter
from pathlib import Path

import support
from property import rule_sets, test_matcher
from property.rule_sets import ENTITY, MAP, MOOD, MOODS, NONE, PARAMETERS, RECORDS, STRAY_STRING

SIZES = [("mixed", 2), ("mixed", 8), ("mixed", 25), ("mixed", 80), ("holders", 6), ("preferences", 5),
         ("preferences", 25), ("ranges", 40), ("grid", 60), ("ties", 30), ("dialogue", 60)]
QUERIES = 100
MOST_WINNERS = 10000
NEEDS_CODE = re.compile(r"\b(ask|count|chance)\(|\bfor h\b")

# Functions that take the place of the rule sets' `is_odd`. They use loops, recursion, a struct, an array, a singleton,
# a score and a fault, and only the compiled program says what they give.
FUNCTIONS = """
struct Digits { of: [i32; 4]; count: i32; }
fn digits_of(x: i32) -> Digits {
    var digits = Digits();
    var rest = x;
    while rest != 0 && digits.count < 4 { digits.of[digits.count] = rest % 7; digits.count += 1; rest /= 7; }
    return digits;
}
fn halvings(x: i32) -> i32 { return x == 0 ? 0 : 1 + halvings(x / 2); }
fn is_odd(x: i32) -> bool {
    let digits = digits_of(x);
    var sum = halvings(x) + digits.of[x % 6] + (score(Inner(x: x)) ?? 3) + (Map.heat > 0 ? 1 : 0);
    for digit in digits.of { sum += digit; }
    return sum % 2 != 0;
}
fn vigour(e: entity) -> i32 {
    if let body = e.Body {
        return (body.hp as i32) + (body.ally has (Red) ? 1 : 0) + (body.marks[body.size % 4] as i32);
    }
    return alive(e) ? 1 : 2;
}
"""
# What goes before the first criterion of each `when`.
CALLS = ["", "", "", "is_odd(n) weight 0, ", "!is_odd(vigour(speaker)) weight 0, ", "vigour(other) % 3 != 0, "]


def without_strays(record, types):
    """A query cannot spell an undeclared enum value, or an id that is no string's."""
    for name, value in record.items():
        if types[name] is MOOD:
            record[name] = value % len(MOODS)
        elif value == STRAY_STRING:
            record[name] = "never compared"
    return record


def spell(type_, value):
    if type_ is MOOD:
        return MOODS[value]
    if type_.name == "string":
        return value if value.isalnum() else type_.literal(value)
    return str(value).lower()


def describe(world, query):
    """The words for a query and for every entity that it leads to."""
    words = [f"Map.{name}={spell(MAP[name], value)}" for name, value in world.map.items()]
    paths = {}
    facts = [(name, PARAMETERS[name], value) for name, value in query.items() if value is not None]
    for path, type_, value in facts:
        if type_ is not ENTITY:
            words.append(f"{path}={spell(type_, value)}")
        elif value == NONE:
            words.append(f"{path}=none")
        elif value in paths:
            words.append(f"{path}={paths[value]}")
        else:
            paths[value] = path
            components = world.entities.get(value)
            if components is None:
                words.append(f"{path}=destroyed")
                continue
            words += [f"{path}.{name}={str(name in components).lower()}" for name in RECORDS]
            if path.count(".") <= 2:  # criteria look no further
                facts += [(f"{path}.{name}.{field}", RECORDS[name][field], part)
                          for name, fields in components.items() for field, part in fields.items()]
    return words


def rules_needing_code(rule_set):
    """Those that facts may not decide."""
    sources = dict(re.findall(r"^criterion (k\d+) = (.*)$", rule_set.text, re.MULTILINE))

    def needs_code(text):
        return bool(NEEDS_CODE.search(text)) or any(needs_code(sources[k]) for k in re.findall(r"\bk\d+\b", text))

    return {rule.id for rule in rule_set.rules
            if rule.holder_filter or any(needs_code(use.text) for use in rule.when + rule.prefer)}


def ids(verdicts):
    return [int(verdict["rule"][1:]) for verdict in verdicts]


class ExplainTest(support.TestCase):
    def compiled_winners(self, session, host, queries):
        """For each query of each set, a map from each winning rule to its score and priority."""
        session.make_world()
        start = len(session.script)
        for index, own in enumerate(queries):
            for query in own:
                facts = [word for name, value in query.items() if value is not None
                         for word in (name, test_matcher.spell(value))]
                session.step("query", index, MOST_WINNERS, *facts)
        answers = support.run(host, input="\n".join(session.script) + "\n").stdout.splitlines()[start:]
        self.assertEqual(len(answers), len(queries) * QUERIES)
        lists = [[int(word) for word in answer.split("|")[1].split()[1:]] for answer in answers]
        found = [{each[i]: (each[i + 1], each[i + 2]) for i in range(0, len(each), 4)} for each in lists]
        return [found[i:i + QUERIES] for i in range(0, len(found), QUERIES)]

    def compare(self, answer, compiled, opaque, context):
        winners = {id_: (w["score"], w["priority"]) for id_, w in zip(ids(answer["winners"]), answer["winners"])}
        undecided = set(ids(answer["undecided"]))
        self.assertLessEqual(undecided, opaque, context)
        if not undecided:
            self.assertEqual(list(winners), list(compiled), context)
        # Only an undecided rule can outrank the winners, or join them.
        if set(compiled) - undecided:
            self.assertEqual(set(winners), set(compiled) - undecided, context)
        if not compiled:
            self.assertEqual(winners, {}, context)
        for id_ in set(winners) & set(compiled) - opaque:
            self.assertEqual(winners[id_], compiled[id_], context)
        return "undecided" if undecided else ["no winner", "one winner", "a tie"][min(len(winners), 2)]

    def try_seed(self, seed):
        rng = random.Random(seed)
        sets = [rule_sets.make_rule_set(rng, f"Set{i}", shape, size) for i, (shape, size) in enumerate(SIZES)]
        # The host follows each query with a match, which must not spend a rule.
        for rule_set in sets:
            rule_set.text = re.sub(r"=> \d+;|\{ return .*\}", f"{{ reset({rule_set.name}); return 0; }}", rule_set.text)
            rule_set.text = re.sub(r"\bwhen ", lambda _: f"when {rng.choice(CALLS)}", rule_set.text)
        text, replaced = re.subn(r"^fn is_odd.*$", FUNCTIONS, test_matcher.program_for(sets), flags=re.MULTILINE)
        self.assertEqual(replaced, 1)
        program = self.write("t.tenet", text)
        names = " ".join(f"X({rule_set.name})" for rule_set in sets)
        host = support.build_host(program, Path(__file__).with_name("matcher_host.c"), self.folder,
                                  f"-DRULE_SETS(X)={names}")

        session = test_matcher.Session(self, rng, sets)
        world = session.world
        without_strays(world.map, MAP)
        for components in world.entities.values():
            for name, fields in components.items():
                without_strays(fields, RECORDS[name])
        queries = [[without_strays(rule_set.aimed_query(rng, world), PARAMETERS) for _ in range(QUERIES)]
                   for rule_set in sets]

        seen = Counter()
        for rule_set, own, expected in zip(sets, queries, self.compiled_winners(session, host, queries)):
            lines = [" ".join(describe(world, query)) for query in own]
            output = self.tenet("explain", program, rule_set.name, "--queries", "-", "--format", "json",
                                input="\n".join(lines)).stdout.splitlines()
            self.assertEqual(len(output), len(lines))
            opaque = rules_needing_code(rule_set)
            for line, answer, compiled in zip(lines, output, expected):
                seen[self.compare(json.loads(answer), compiled, opaque, f"{rule_set.name} {line}")] += 1
        return seen

    def test_explain_agrees_with_the_compiled_winners(self):
        first, last = map(int, os.environ.get("EXPLAIN_SEEDS", "1..2").split(".."))
        seen = Counter()
        for seed in range(first, last):
            with self.subTest(seed=seed):
                seen += self.try_seed(seed)
        for case in ("no winner", "one winner", "a tie", "undecided"):
            self.assertGreater(seen[case], 20, seen)


if __name__ == "__main__":
    unittest.main()
