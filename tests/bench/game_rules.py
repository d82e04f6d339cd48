"""Makes a problem for rules/ from the program that `tenet import talker` writes for a game.

It keeps each rule's required criteria, with their weights and constants, and each fact's type. A rule's body becomes
its number. The singleton `World` becomes a second entity's component, so that each query can have facts of its own.
The interpreter has only comparisons of a fact with a constant, so any other criterion, such as an `||` or a call, is
left out, as is a rule that names no concept.
"""

import operator
import random
import re
from collections import Counter, namedtuple
from functools import lru_cache

OPERATORS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le, "!=": operator.ne, ">": operator.gt,
             "<": operator.lt}
# Each operator's Comparison in rules/problem.h, and how far its bound is from its constant's place.
COMPARISONS = {"==": (0, 0), ">=": (1, 0), ">": (1, 1), "<=": (2, 0), "<": (2, -1), "!=": (3, 0)}
# Where an imported program declares facts: how a criterion starts to spell them there, and here.
Home = namedtuple("Home", "opening imported here")
MEMORY, WORLD, QUERY = HOMES = (Home("component Memory {", "speaker.Memory.", "me.Memory."),
                                Home("singleton World {", "World.", "subject.World."), Home("ruleset Talker(", "", ""))

# `constant` is a number. For a string it is one of the text's own, and 0 for "".
Test = namedtuple("Test", "fact operator constant")
Criterion = namedtuple("Criterion", "tests weight")


class Fact:
    def __init__(self, home, type_):
        self.home, self.type = home, type_
        self.number = None
        self.values = [0]

    def choose_values(self, constants):
        """What queries give it, in order: its default of 0, each constant, and one on each side of those."""
        values = sorted({0, *constants})
        if self.type == "bool":
            values = [0, 1]
        elif self.type.startswith("f32"):
            values += [values[0] - 1, values[-1] + 1, *((low + high) / 2 for low, high in zip(values, values[1:]))]
        elif self.type.startswith("i32"):
            values += [value + step for value in values for step in (-1, 1)]
        self.values = sorted(set(values))

    def text_of(self, value):
        if self.type.startswith("string"):
            return f"s{value}" if value else ""
        return f"{value:.9g}" if self.type.startswith("f32") else str(int(value))


def without_text(source):
    """Drops the comments, and puts `$N` for each string."""
    numbers = {'""': 0}
    return re.sub(r'("(?:\\.|[^"\\\n])*")|//[^\n]*',
                  lambda found: f"${numbers.setdefault(found[1], len(numbers))}" if found[1] else "", source)


def split_weight(text):
    expression, *weight = re.split(r" weight (?=-?\d+$)", " ".join(text.split()))
    return expression, int(weight[0]) if weight else None


class Reader:
    def __init__(self, source):
        self.text = without_text(source)
        self.facts = {}
        for home in HOMES:
            declaration = re.search(rf"^{re.escape(home.opening)}(.*?)(}}|->)", self.text, re.MULTILINE | re.DOTALL)
            for name, type_ in re.findall(r"(\w+): (\w+\??)", declaration[1] if declaration else ""):
                self.facts[home.imported + name] = Fact(home, type_)
        self.named = dict(re.findall(r"^ *criterion (\w+)\s*=([^;]*);", self.text, re.MULTILINE))
        self.criterion = lru_cache(None)(self.criterion)

    def criterion(self, text):
        """Its `tests` are None if the interpreter cannot make them."""
        expression, weight = split_weight(text)
        if expression in self.named:
            tests, own_weight = self.criterion(self.named[expression])
        else:
            parts = [self.tests(part) for part in expression.split(" && ")]
            tests, own_weight = sum(parts, ()) if all(parts) and "||" not in expression else None, 1
        return Criterion(tests, own_weight if weight is None else weight)

    def tests(self, text):
        if text in self.named:
            return self.criterion(text).tests
        if fact := self.facts.get(text.removeprefix("!")):
            return (Test(fact, "==", int(not text.startswith("!"))),)
        found = re.fullmatch(r"\(?([\w.]+)(?: \?\? 0\))? ([=!<>]=?) \$?(-?\d[\d.e+-]*)", text)
        if found and (fact := self.facts.get(found[1])):
            return (Test(fact, found[2], float(found[3]) if fact.type.startswith("f32") else int(found[3])),)
        return None

    def rules(self):
        for head in re.findall(r"^ *rule \w+(.*?)(?:=>|{)", self.text, re.MULTILINE | re.DOTALL):
            required = re.search(r"\swhen\s(.*?)(?:\sprefer\s|$)", head, re.DOTALL)
            yield [self.criterion(text) for text in required[1].split(",")] if required else []


class GameRules:
    def __init__(self, source):
        reader = Reader(source)
        concept = reader.facts.get("concept")
        self.rules = []
        self.rules_left_out = self.criteria_left_out = 0
        for criteria in reader.rules():
            weights = {}
            for tests, weight in (criterion for criterion in criteria if criterion.tests):
                for i, test in enumerate(tests):
                    weights[test] = weights.get(test, 0) + weight * (i == 0)
            first = next((test for test in weights if test.fact is concept and test.operator == "=="), None)
            if first:
                self.rules.append({first: weights[first], **weights})
                self.criteria_left_out += sum(not criterion.tests for criterion in criteria)
            else:
                self.rules_left_out += 1

        # The commonest facts lie together, which spares the interpreter's cache.
        uses = Counter(test.fact for rule in self.rules for test in rule)
        self.facts = sorted(uses, key=lambda fact: (fact is not concept, -uses[fact]))
        constants = {fact: set() for fact in self.facts}
        for test in (test for rule in self.rules for test in rule):
            constants[test.fact].add(test.constant)
        for number, fact in enumerate(self.facts):
            fact.number = number
            fact.choose_values(constants[fact])

    def program(self):
        def declare(home, ending):
            return "".join(f"    f{fact.number}: {fact.type}{ending}\n" for fact in self.facts if fact.home is home)

        def spell(test):
            fact, name = test.fact, f"{test.fact.home.here}f{test.fact.number}"
            if fact.type == "bool":
                return name if test.constant else f"!{name}"
            constant = fact.text_of(test.constant)
            return f"{name} {test.operator} " + (f'"{constant}"' if fact.type.startswith("string") else constant)

        rules = "".join(
            f"    rule r{number} when {', '.join(f'{spell(test)} weight {weight}' for test, weight in rule.items())}"
            f" => {number};\n" for number, rule in enumerate(self.rules, 1))
        return (f"module talk;\n\ncomponent Memory {{\n{declare(MEMORY, ';')}}}\n\n"
                f"component World {{\n{declare(WORLD, ';')}}}\n\n"
                f"ruleset Talk(\n    me: entity has (Memory),\n    subject: entity has (World),\n{declare(QUERY, ',')})"
                f" -> i32 {{\n{rules}}}\n")

    def values_in_c(self):
        """The table of games/values.h."""
        rows = ("    (const char *const[]){%s},\n" % ", ".join(f'"{fact.text_of(value)}"' for value in fact.values)
                for fact in self.facts)
        return f'#include "values.h"\n\nconst char *const *const values_of_fact[] = {{\n{"".join(rows)}}};\n'

    def plain_ifs(self, rules):
        """C with an `if` for each of these rules, 64 to a function, over an array of the facts as small numbers."""
        lines = []
        for start in range(0, len(rules), 64):
            lines.append(f"int rules_from_{start}(const short *facts) {{")
            for number, rule in enumerate(rules[start:start + 64], start + 1):
                tests = (f"facts[{t.fact.number}] {t.operator} {t.fact.values.index(t.constant)}" for t in rule)
                lines.append(f"    if ({' && '.join(tests)}) return {number};")
            lines.append("    return 0;\n}\n")
        return "\n".join(lines)

    def queries(self, count):
        """Each has one fact in four at random and the rest at their defaults, and is then made to meet a random rule.
        In one query of four, one of that rule's facts is left to chance."""
        rng = random.Random(1)
        defaults = [fact.values.index(0) for fact in self.facts]
        for _ in range(count):
            places = list(defaults)
            for fact in rng.sample(self.facts, len(self.facts) // 4):
                places[fact.number] = rng.randrange(len(fact.values))
            rule = rng.choice(self.rules)
            facts = list(dict.fromkeys(test.fact for test in rule))
            if len(facts) > 1 and rng.randrange(4) == 0:
                facts.remove(rng.choice(facts[1:]))
            for fact in facts:
                passing = range(len(fact.values))
                for test in (test for test in rule if test.fact is fact):
                    passing = [i for i in passing if OPERATORS[test.operator](fact.values[i], test.constant)]
                if passing:
                    places[fact.number] = rng.choice(passing)
            yield places

    def write_problem(self, path, query_count):
        """As the numbers that rules/problem.c reads. There are no holders, and the two actors' facts are unused."""
        def numbers(test, weight):
            comparison, offset = COMPARISONS[test.operator]
            return f"{test.fact.number} {comparison} {test.fact.values.index(test.constant) + offset} {weight} 0"

        with open(path, "w") as file:
            print(len(self.facts[0].values), len(self.rules), 0, query_count, file=file)
            for rule in self.rules:
                print(len(rule), *(numbers(*pair) for pair in rule.items()), file=file)
            for places in self.queries(query_count):
                print(" ".join(map(str, places + [0] * 8)), file=file)
