"""Makes rule sets that look in long constant lists, which the solver and the planner treat apart from short ones, and
compares their warnings and winners with what trying every value gives."""

import math
import random
import re
import unittest

import support

RULE_SETS, RULES, LISTS, SPAN = 60, 9, 3, 400
TYPES = ["i32", "i32?", "f32", "string"]


def spell(value, type_):
    return f'"s{value}"' if type_ == "string" else str(value)


def values_of(type_):
    """Enough to tell all criteria apart. None is missing."""
    whole = list(range(-1, SPAN + 1))
    return whole + {"i32?": [None], "f32": [math.nan, *(n + 0.5 for n in whole)]}.get(type_, [])


def make_lists(rng):
    """Each is a part of the one before, so that some criteria imply others."""
    lists = [rng.sample(range(0, SPAN, 2), 150)]
    while len(lists) < LISTS:
        lists.append(rng.sample(lists[-1], len(lists[-1]) - rng.choice([1, 2, 30])))
    return lists


def make_criterion(rng, name, type_, lists):
    """Gives its text, and the values for which it holds."""
    everything = values_of(type_)
    form = rng.random()
    if form < 0.65:
        which = rng.randrange(LISTS)
        text, holds = f"v in {name}_{which}", set(lists[which])
        if type_ == "i32?" and rng.random() < 0.4:
            fallback = rng.choice([1, *lists[0][:3]])
            text, holds = f"(v ?? {fallback}) in {name}_{which}", holds | ({None} if fallback in holds else set())
    else:
        bound = rng.choice([*sorted(set(lists[0]) - set(lists[-1]))[:4], min(lists[0]), max(lists[0]), 1])
        if type_ == "string" or form < 0.8:
            text, holds = f"v == {spell(bound, type_)}", {bound}
        else:
            text, holds = f"v < {bound}", {v for v in everything if v is not None and v < bound}
    return (f"!({text})", set(everything) - holds) if rng.random() < 0.35 else (text, holds)


class LongLists(support.TestCase):
    def test_against_every_value(self):
        rng = random.Random(1)
        source, due = [], set()
        for number in range(RULE_SETS):
            name, type_, lists = f"Set{number}", TYPES[number % len(TYPES)], make_lists(rng)
            for i, values in enumerate(lists):
                source.append(f"const {name}_{i} = [{', '.join(spell(v, type_) for v in values)}];")
            source.append(f"ruleset {name}(v: {type_}) {{")
            rules = {}
            for i in range(RULES):
                texts, sets = zip(*(make_criterion(rng, name, type_, lists) for _ in range(rng.randint(1, 3))))
                source.append(f"rule r{number}_{i} when {', '.join(texts)} {{}}")
                rules[f"r{number}_{i}"] = len(sets), set.intersection(*sets)

            winners = {}
            for value in values_of(type_):
                scores = {rule: score for rule, (score, holds) in rules.items() if value in holds}
                winners[value] = tuple(rule for rule in scores if scores[rule] == max(scores.values()))
            can_win = {rule for each in winners.values() for rule in each}
            due |= {(rule, "shadowed" if holds else "never-matches")
                    for rule, (_, holds) in rules.items() if rule not in can_win}

            source.append(f'}}\ntest "{name}" {{')
            for expected, value in {winners[v]: v for v in range(SPAN)}.items():
                source.append(f"expect {name}({spell(value, type_)}) picks {', '.join(expected) or 'none'};")
            for value in lists[0][0], lists[0][0] + 1:
                source.append(f"expect ({spell(value, type_)} in {name}_0) == {str(value in lists[0]).lower()};")
            source.append("}")

        path = self.write("lists.tenet", "\n".join(source))
        found = {(re.match(r"`(\w+)`", each["message"])[1], each["code"]) for each in support.diagnostics(path)
                 if each["code"] in ("shadowed", "never-matches")}
        self.assertEqual(found, due)
        self.assertIn(f"{RULE_SETS} passed, 0 failed", self.both_ways("test", path).stdout)


if __name__ == "__main__":
    unittest.main()
