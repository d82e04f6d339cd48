"""Generates rule sets of several shapes, and queries for them. A shape and a size always give the same set."""

import math
import random
from collections import namedtuple

# `values` is how many a fact can have, from 0. The order is that of rules/problem.h.
Fact = namedtuple("Fact", "name type values")
FACTS = [Fact("concept", "string", None), Fact("speaker", "string", 8), Fact("map", "string", 24),
         Fact("weapon", "string", 16),
         *(Fact(name, "f32", 1000) for name in ("health", "distance", "speed", "danger")),
         *(Fact(name, "i32", 10) for name in ("allies", "enemies", "kills", "wave")),
         *(Fact(name, "bool", 2) for name in ("crouched", "indoors", "reloading", "alone")),
         *(Fact(f"{entity}.{field}", "i32", 10) for entity in ("me", "subject")
           for field in ("Vitals.life", "Vitals.armor", "Temper.anger", "Temper.fear")),
         Fact("holder.Notice.topic", "i32", 16), Fact("holder.Notice.urgency", "i32", 10)]
CONCEPT, SPEAKER, MAP, WEAPON = range(4)
MEASURES, COUNTS, FLAGS, ENTITY_FACTS = range(4, 8), range(8, 12), range(12, 16), range(16, 24)
TOPIC, URGENCY = 24, 25
SITUATION = [MAP, WEAPON, *MEASURES, *COUNTS, *FLAGS]
HOLDERS = 32

TIMERS = 2000

# As in rules/problem.h. The value of an `in` has a bit for each that is listed, and the fact of an `older` is a timer.
COMPARISONS = ["==", ">=", "<=", "!=", "in", "older"]
Criterion = namedtuple("Criterion", "fact comparison value weight is_preferred", defaults=(1, False))


def ask(rng, fact):
    """A criterion such as a writer would use: one string or flag, a small count, or a round threshold."""
    _, kind, values = FACTS[fact]
    if kind == "f32":
        return Criterion(fact, rng.choice([">=", "<="]), rng.randrange(100, values, 100))
    if kind == "i32":
        return Criterion(fact, rng.choice(COMPARISONS[:3]), rng.randrange(1, values - 1))
    return Criterion(fact, "==", rng.randrange(values))


def ask_some(rng, facts, least, most):
    return [ask(rng, fact) for fact in rng.sample(facts, rng.randint(least, most))]


# A shape gives the criteria of rule `i` of `count`. The first is the concept.

def grid(rng, i, count):
    """One rule for each speaker and concept, with one more criterion."""
    concept, speaker = divmod(i, FACTS[SPEAKER].values)
    return [Criterion(CONCEPT, "==", concept), Criterion(SPEAKER, "==", speaker), ask(rng, rng.choice(SITUATION))]


def one_concept(rng, i, count):
    """All the rules share a concept, and each names a speaker, a map and 1 to 5 other facts."""
    return [Criterion(CONCEPT, "==", 0), ask(rng, SPEAKER), ask(rng, MAP), *ask_some(rng, SITUATION[1:], 1, 5)]


def ranges(rng, i, count):
    """Five concepts, whose rules have ranges of 2 or 3 floats. The ranges narrow as the set grows."""
    criteria = [Criterion(CONCEPT, "==", i % 5)]
    widest = min(500, round(4000 / math.sqrt(count)))
    for fact in rng.sample(MEASURES, rng.randint(2, 3)):
        width = rng.randint(widest // 4, widest)
        low = rng.randrange(FACTS[fact].values - width)
        criteria += [Criterion(fact, ">=", low), Criterion(fact, "<=", low + width)]
    return criteria


def prefers(rng, i, count):
    """50 rules a concept. Half of them require a speaker, and each has 3 to 6 weighted `prefer`s."""
    return [Criterion(CONCEPT, "==", i // 50), *ask_some(rng, [SPEAKER], 0, 1),
            *(c._replace(weight=rng.randint(1, 3), is_preferred=True) for c in ask_some(rng, SITUATION, 3, 6))]


def entities(rng, i, count):
    """50 rules a concept, each with 2 to 4 component fields of the two entity parameters, and perhaps a speaker."""
    return [Criterion(CONCEPT, "==", i // 50), *ask_some(rng, [SPEAKER], 0, 1), *ask_some(rng, ENTITY_FACTS, 2, 4)]


def holders(rng, i, count):
    """50 rules a concept, each with a speaker. Half of them are held by entities, and test two of their fields."""
    criteria = [Criterion(CONCEPT, "==", i // 50), ask(rng, SPEAKER), *ask_some(rng, SITUATION, 0, 2)]
    if i % 2:
        criteria += [Criterion(TOPIC, "==", rng.randrange(FACTS[TOPIC].values)), ask(rng, URGENCY)]
    return criteria


def single(rng, i, count):
    """One rule for each concept. Half of them have one more criterion."""
    return [Criterion(CONCEPT, "==", i), *ask_some(rng, SITUATION, 0, 1)]


def lists(rng, i, count):
    """10 rules a concept, each with 1 or 2 lists of 2 to 8 speakers, maps or weapons, and up to 2 other facts."""
    criteria = [Criterion(CONCEPT, "==", i // 10)]
    for fact in rng.sample([SPEAKER, MAP, WEAPON], rng.randint(1, 2)):
        listed = rng.sample(range(FACTS[fact].values), rng.randint(2, min(8, FACTS[fact].values // 2)))
        criteria.append(Criterion(fact, "in", sum(1 << value for value in listed)))
    return criteria + ask_some(rng, SITUATION[2:], 0, 2)


def timers(rng, i, count):
    """10 rules a concept, each with a speaker, 1 or 2 of `now - since > n` among 2,000 facts, and perhaps one more."""
    waits = [Criterion(timer, "older", rng.randrange(10, 300, 10))
             for timer in rng.sample(range(TIMERS), rng.randint(1, 2))]
    return [Criterion(CONCEPT, "==", i // 10), ask(rng, SPEAKER), *waits, *ask_some(rng, SITUATION, 0, 1)]


SHAPES = {"grid": grid, "one-concept": one_concept, "ranges": ranges, "prefers": prefers, "entities": entities,
          "holders": holders, "single": single, "lists": lists, "timers": timers}


def listed_values(criterion):
    return [value for value in range(FACTS[criterion.fact].values) if criterion.value >> value & 1]


def spell(criterion):
    if criterion.comparison == "older":
        return f"now - Said.at[{criterion.fact}] > {criterion.value}"
    name, kind, _ = FACTS[criterion.fact]
    if criterion.comparison == "in":
        text = f"{name} in [" + ", ".join(f'"{name}{value}"' for value in listed_values(criterion)) + "]"
    elif kind == "bool":
        text = name if criterion.value else f"!{name}"
    else:
        value = f'"{name}{criterion.value}"' if kind == "string" else criterion.value
        text = f"{name} {criterion.comparison} {value}"
    return text if criterion.weight == 1 else f"{text} weight {criterion.weight}"


def spell_rule(number, criteria):
    words = [f"rule r{number}"]
    if any(c.fact >= TOPIC and c.comparison != "older" for c in criteria):
        words.append("for holder has (Notice)")
    for keyword, is_preferred in ("when", False), ("prefer", True):
        if spelt := [spell(c) for c in criteria if c.is_preferred == is_preferred]:
            words.append(f"{keyword} {', '.join(spelt)}")
    return f"    {' '.join(words)} => {number};\n"


def make_query(rng, rules):
    """Random facts that meet one rule's required criteria. In one query of four, one of those is left to chance."""
    concept, *required = (c for c in rng.choice(rules) if not c.is_preferred and c.fact < TOPIC
                          and c.comparison != "older")
    required = [Criterion(c.fact, "==", rng.choice(listed_values(c))) if c.comparison == "in" else c for c in required]
    if required and rng.randrange(4) == 0:
        required.remove(rng.choice(required))
    facts = [concept.value]
    for fact in range(1, TOPIC):
        lows = [c.value for c in required if c.fact == fact and c.comparison != "<="]
        highs = [c.value for c in required if c.fact == fact and c.comparison != ">="]
        facts.append(rng.randint(max(lows, default=0), min(highs, default=FACTS[fact].values - 1)))
    for first in ENTITY_FACTS[::2]:
        if rng.randrange(8) == 0:  # the entity lacks this component
            facts[first:first + 2] = math.nan, math.nan
    return facts


def write(shape, count, query_count, program_path, problem_path):
    """Writes a set as a Tenet program, and with its holders and queries as the numbers that rules/problem.c reads."""
    rng = random.Random(f"{shape} {count}")
    rules = [SHAPES[shape](rng, i, count) for i in range(count)]
    with open(program_path, "w") as file:
        file.write('import "talk.tenet";\n\nextend ruleset Talk {\n')
        file.writelines(spell_rule(i + 1, rule) for i, rule in enumerate(rules))
        file.write("}\n")
    with open(problem_path, "w") as file:
        print(max(rule[0].value for rule in rules) + 1, count, HOLDERS, query_count, file=file)
        for rule in rules:
            print(len(rule), *(f"{c.fact} {COMPARISONS.index(c.comparison)} {c.value} {c.weight} {c.is_preferred:d}"
                               for c in rule), file=file)
        for _ in range(HOLDERS):
            print(rng.randrange(FACTS[TOPIC].values), rng.randrange(FACTS[URGENCY].values), file=file)
        for _ in range(query_count):
            print(*make_query(rng, rules), file=file)
