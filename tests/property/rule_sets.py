"""Random rule sets, worlds and queries, and what the language says of them, worked out by a plain scan.

Every expression is its source text and a function from a `Scope` to its value, where None is missing.
"""

import math
import operator
import struct
from collections import namedtuple
from dataclasses import dataclass, field

MOODS = ["calm", "tense", "angry", "sad", "wild"]
WORDS = ["", "Nick", "Coach", "Zoë", "*/ \\ ??/"] + [f"w{i}" for i in range(15)]
CONCEPTS = WORDS[:3] + [f"c{i}" for i in range(150)]
OPERATORS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
             ">=": operator.ge}
NONE = 0  # entities are numbered from 1
STRAY_STRING = "#4000000000"  # an id that is no string's


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0]


@dataclass
class Type:
    name: str
    constants: list  # what criteria compare with
    extras: list = field(default_factory=list)  # what only the host passes
    is_ordered: bool = True

    def literal(self, value):
        if self.name == "string":
            return '"' + value.replace("\\", "\\\\") + '"'
        if self.name == "Mood":
            return "Mood." + MOODS[value]
        if self.name == "entity":
            return "none"
        return str(value).lower()

    def draw(self, rng):
        return rng.choice(self.extras if self.extras and rng.random() < 0.2 else self.constants)


ODD_FLOATS = [math.nan, math.inf, -math.inf, -0.0]
BOOL = Type("bool", [False, True], is_ordered=False)
I8 = Type("i8", [-128, -1, 0, 1, 2, 3, 127], [-127, 126])
U8 = Type("u8", [0, 1, 2, 200, 255], [3, 254])
I16 = Type("i16", [-32768, -5, 0, 1, 2, 3, 4, 30, 32767], [-6, 29, 31])
I32 = Type("i32", list(range(-20, 300, 3)), [-2**31, 2**31 - 1, 0, 2, 5, 101])
I64 = Type("i64", [-2**63, -2**40, -1, 0, 1, 2**53 + 1, 2**63 - 1], [2**53, -2**63 + 1])
U64 = Type("u64", [0, 1, 2, 2**63, 2**64 - 1], [2**63 - 1, 2**64 - 2])
F32 = Type("f32", [single(x) for x in (0.1, 1e-45, 3e38)] + [x / 2 for x in range(-4, 40)], ODD_FLOATS + [0.25, 7.75])
F64 = Type("f64", [-1e300, -0.5, -0.0, 0.0, 0.1, 1.0, 2.5], ODD_FLOATS + [5e-324, math.nextafter(1.0, 2)])
WORD = Type("string", WORDS, ["never compared", STRAY_STRING], is_ordered=False)
CONCEPT = Type("string", CONCEPTS, ["w3", "never compared", STRAY_STRING], is_ordered=False)
MOOD = Type("Mood", list(range(len(MOODS))), [len(MOODS), 255])
ENTITY = Type("entity", [NONE], is_ordered=False)

DECLARATIONS = f"""module t;
enum Mood {{ {", ".join(MOODS)} }}
struct Spot {{ x: f32; y: f32; }}
component Body {{ hp: i16; size: u8; name: string; flag: bool; mood: Mood; ally: entity; at: Spot; marks: [i8; 3]; }}
component Mind {{ trust: i64; fear: f64; }}
component Quest {{ giver: entity; level: i16; topic: string; }}
component Red;
component Blue;
singleton Map {{ name: string; heat: f64; }}
extern pure fn ask(rule_id: i32, size: u8) -> bool;
fn is_odd(x: i32) -> bool {{ return x % 2 != 0; }}
ruleset Inner(x: i32) -> i32 {{
    rule big when x > 100, x < 200 => 0;
    rule positive when x > 0 => 0;
}}
"""
RECORDS = {
    "Body": {"hp": I16, "size": U8, "name": WORD, "flag": BOOL, "mood": MOOD, "ally": ENTITY, "at.x": F32,
             "marks[0]": I8, "marks[1]": I8, "marks[2]": I8},
    "Mind": {"trust": I64, "fear": F64},
    "Quest": {"giver": ENTITY, "level": I16, "topic": WORD},
    "Red": {},
    "Blue": {},
}
MAP = {"name": WORD, "heat": F64}
PARAMETERS = {"speaker": ENTITY, "other": ENTITY, "target": ENTITY, "concept": CONCEPT, "who": WORD, "mood": MOOD,
              "n": I32, "tiny": I8, "small": U8, "huge": U64, "quiet": BOOL, "loud": BOOL, "range": F32, "at.y": F32}
OPTIONAL = ["target", "loud", "range"]
SIGNATURE = ("speaker: entity has (Body{}), other: entity, target: entity?, concept: string, who: string, mood: Mood, "
             "n: i32, tiny: i8, small: u8, huge: u64, quiet: bool, loud: bool?, range: f32?, at: Spot")

# Each filter's text, and whether a set of components passes it.
FILTERS = {
    "Body": lambda has: "Body" in has,
    "Mind, !Red": lambda has: "Mind" in has and "Red" not in has,
    "Red | Blue": lambda has: "Red" in has or "Blue" in has,
    "!Blue": lambda has: "Blue" not in has,
    "Quest": lambda has: "Quest" in has,
    "Quest, Red | Blue, !Mind": lambda has: "Quest" in has and ("Red" in has or "Blue" in has) and "Mind" not in has,
}
HOLDER_FILTERS = ["Quest", "Quest, Red | Blue, !Mind", "Mind, !Red"]

Expr = namedtuple("Expr", "text value type", defaults=[BOOL])
Use = namedtuple("Use", "text holds weight asks")
Winner = namedtuple("Winner", "rule score priority holder")


class World:
    """`entities` maps each live entity to its components. The last one has been destroyed."""

    def __init__(self, rng, size):
        self.size = size
        self.map = self.record(rng, MAP)
        chances = {"Body": 0.8, "Mind": 0.5, "Quest": 0.85, "Red": 0.4, "Blue": 0.4}
        self.entities = {e: {name: self.record(rng, RECORDS[name]) for name, p in chances.items() if rng.random() < p}
                         for e in range(1, size)}

    def draw(self, rng, type_):
        if type_ is not ENTITY:
            return type_.draw(rng)
        return rng.choice([NONE, self.size]) if rng.random() < 0.1 else rng.randrange(1, rng.choice([6, self.size]))

    def record(self, rng, fields):
        return {name: self.draw(rng, type_) for name, type_ in fields.items()}

    def passes(self, entity, filter_):
        return entity in self.entities and FILTERS[filter_](self.entities[entity])

    def query(self, rng):
        return {name: None if name in OPTIONAL and rng.random() < 0.25 else self.draw(rng, type_)
                for name, type_ in PARAMETERS.items()}


Scope = namedtuple("Scope", "world query holder")


@dataclass
class Rule:
    id: int
    when: list
    own: int  # how many of `when`, at the end, are not its group's
    prefer: list = field(default_factory=list)
    priority: int = 0
    odds: int = 1
    holder_filter: str = None
    limits: dict = field(default_factory=dict)  # from "once" or "cooldown 2" to what it is `per`, or ""
    has_body: bool = False

    def source(self):
        words = [f"rule r{self.id}"]
        words += [f"priority {self.priority}"] * (self.priority != 0) + [f"odds {self.odds}"] * (self.odds != 1)
        words += [f"for h has ({self.holder_filter})"] * bool(self.holder_filter)
        words += [f"{limit} per {per}" if per else limit for limit, per in self.limits.items()]
        for keyword, uses in (("when", self.when[len(self.when) - self.own:]), ("prefer", self.prefer)):
            words += [f"{keyword} {', '.join(use.text for use in uses)}"] * bool(uses)
        words.append(f"{{ return {self.id} + (match Inner(x: n) ?? 0); }}" if self.has_body else f"=> {self.id};")
        return " ".join(words)

    def best_rank(self):
        return sum(use.weight for use in self.when) + sum(max(use.weight, 0) for use in self.prefer), self.priority


@dataclass
class RuleSet:
    name: str
    text: str
    rules: list
    shuns_red: bool

    def admits(self, world, query):
        speaker = query["speaker"]
        return world.passes(speaker, "Body") and not (self.shuns_red and "Red" in world.entities[speaker])

    def candidates(self, world, query, holders, is_available):
        """In source order, then that of `holders[filter]`. `is_available(rule, scope)` knows the rules' state."""
        for rule in self.rules if self.admits(world, query) else []:
            for holder in holders[rule.holder_filter] if rule.holder_filter else [NONE]:
                scope = Scope(world, query, holder)
                if all(use.holds(scope) for use in rule.when) and is_available(rule, scope):
                    score = sum(use.weight for use in rule.when + [u for u in rule.prefer if u.holds(scope)])
                    yield Winner(rule.id, score, rule.priority, holder)

    def aimed_query(self, rng, world):
        """Changes a random query bit by bit, towards the criteria of one rule."""
        rule = rng.choice(self.rules)
        holder = rng.choice(list(world.entities))

        def merit(query):
            scope = Scope(world, query, holder)
            return self.admits(world, query) + sum(use.holds(scope) for use in rule.when)

        query = world.query(rng)
        best = merit(query)
        for name in rng.choices(list(PARAMETERS) + ["concept"] * 12, k=rng.choice([0, 100, 300])):
            changed = {**query, name: world.draw(rng, PARAMETERS[name])}
            if best <= len(rule.when) and merit(changed) > best:
                query, best = changed, merit(changed)
        return query


def winners(candidates):
    best = max(((c.score, c.priority) for c in candidates), default=None)
    return [c for c in candidates if (c.score, c.priority) == best]


def parameter(name):
    return Expr(name, lambda s: s.query[name], PARAMETERS[name])


def member(entity, component, name):
    return Expr(f"{entity.text}.{component}.{name}",
                lambda s: s.world.entities.get(entity.value(s), {}).get(component, {}).get(name),
                RECORDS[component][name])


def constant(type_, value):
    return Expr(type_.literal(value), lambda s: value, type_)


def derived(text, function, operand, type_):
    """An expression that is missing when its operand is."""
    def value(scope):
        x = operand.value(scope)
        return None if x is None else function(x)
    return Expr(text, value, type_)


def truth(text, function, operand):
    """A test that is false when its operand is missing."""
    test = derived(text, function, operand, BOOL)
    return Expr(text, lambda s: bool(test.value(s)))


def compare(left, op, right):
    def value(scope):
        a, b = left.value(scope), right.value(scope)
        return a is not None and b is not None and OPERATORS[op](a, b)
    return Expr(f"{left.text} {op} {right.text}", value)


def wrap(value, bits):
    return (value + 2**(bits - 1)) % 2**bits - 2**(bits - 1)


class Maker:
    """Makes one rule set. Its shape says what most of the criteria are like, and so what the tree will be."""

    SHAPES = ["mixed", "dialogue", "grid", "ranges", "ties", "preferences", "holders", "crowd"]
    # In these, rules have no bodies, limits or holders, and nearly all their criteria are one comparison.
    PLAIN_SHAPES = ["squares", "probed squares", "rows", "tied squares", "tied leaves", "weighed", "fallbacks",
                    "habits"]

    def __init__(self, rng, shape):
        self.rng, self.shape = rng, shape
        self.named = []
        self.has_holder = False

    def entity(self):
        if self.has_holder and self.rng.random() < 0.6:
            return Expr("h", lambda s: s.holder, ENTITY)
        entity = parameter(self.rng.choice(["speaker", "speaker", "other", "target"]))
        return member(entity, "Body", "ally") if self.rng.random() < 0.15 else entity

    def fact(self, suits=lambda type_: True):
        while True:
            kind = self.rng.random()
            if kind < (0.2 if self.has_holder else 0.5):
                fact = parameter(self.rng.choice(list(PARAMETERS)))
            elif kind < 0.95:
                component = self.rng.choice(["Body", "Body", "Mind", "Quest"])
                fact = member(self.entity(), component, self.rng.choice(list(RECORDS[component])))
            else:
                name = self.rng.choice(list(MAP))
                fact = Expr(f"Map.{name}", lambda s: s.world.map[name], MAP[name])
            if suits(fact.type):
                return fact

    def subject(self, suits=lambda type_: True):
        """A fact, perhaps with a fallback, and perhaps widened."""
        rng, fact = self.rng, self.fact(suits)
        if rng.random() < 0.15:
            inner, fallback = fact, rng.choice(fact.type.constants)
            fact = Expr(f"({inner.text} ?? {inner.type.literal(fallback)})",
                        lambda s: fallback if inner.value(s) is None else inner.value(s), inner.type)
        if fact.type in (I8, U8, I16, F32) and rng.random() < 0.15:
            wide = F64 if fact.type is F32 else rng.choice([I32, I64, F32, F64])
            fact = Expr(f"({fact.text} as {wide.name})", fact.value, wide)
        return fact

    def operator_for(self, type_):
        return self.rng.choice(list(OPERATORS) if type_.is_ordered else ["==", "==", "!="])

    def comparison(self, subject=None, op=None):
        subject = subject or self.subject()
        sides = [subject, constant(subject.type, self.rng.choice(subject.type.constants))]
        if self.rng.random() < 0.2:
            sides.reverse()
        return compare(sides[0], op or self.operator_for(subject.type), sides[1])

    def in_list(self):
        subject = self.subject(lambda type_: type_ is not ENTITY)
        values = self.rng.choices(subject.type.constants, k=self.rng.choice([1, 2, 3, 14]))
        listed = ", ".join(map(subject.type.literal, values))
        return truth(f"{subject.text} in [{listed}]", values.__contains__, subject)

    def in_range(self, subject=None, width=None):
        subject = subject or self.subject(lambda type_: type_.is_ordered)
        values = sorted(subject.type.constants)
        at = self.rng.randrange(len(values))
        low, high = values[at], values[min(at + width, len(values) - 1)] if width else self.rng.choice(values)
        dots, op = self.rng.choice([("..", operator.lt), ("..=", operator.le)])
        return truth(f"{subject.text} in {subject.type.literal(low)}{dots}{subject.type.literal(high)}",
                     lambda x: low <= x and op(x, high), subject)

    def flag(self):
        subject = self.subject(lambda type_: type_ is BOOL)
        return truth(subject.text, bool, subject)

    def has(self):
        entity, filter_ = self.entity(), self.rng.choice(list(FILTERS))
        if self.rng.random() < 0.15:
            hp, name = member(entity, "Body", "hp"), f"b{self.rng.getrandbits(32)}"
            return truth(f"({entity.text} has ({name}: Body) && {name}.hp > 1)", lambda x: x > 1, hp)
        return Expr(f"{entity.text} has ({filter_})", lambda s: s.world.passes(entity.value(s), filter_))

    def two_facts(self):
        left = self.fact()
        return compare(left, self.operator_for(left.type), self.fact(lambda type_: type_ is left.type))

    def difference(self):
        left, right = self.fact(lambda type_: type_ is F64), self.fact(lambda type_: type_ in (F32, F64))

        def value(scope):
            a, b = left.value(scope), right.value(scope)
            return None if a is None or b is None else a - b
        return self.comparison(Expr(f"{left.text} - {right.text}", value, F64), self.rng.choice(["<", ">=", "!="]))

    def computed(self):
        n, tiny, hp = parameter("n"), parameter("tiny"), self.fact(lambda type_: type_ is I16)
        entity = self.entity()
        marks = [member(entity, "Body", f"marks[{i}]") for i in range(3)]
        return self.comparison(self.rng.choice([
            derived(f"{hp.text} + 1", lambda x: wrap(x + 1, 16), hp, I16),
            derived(f"({hp.text} as i8)", lambda x: wrap(x, 8), hp, I8),
            Expr(f"{entity.text}.Body.marks[tiny]",
                 lambda s: marks[tiny.value(s)].value(s) if 0 <= tiny.value(s) < 3 else None, I8),
            derived("is_odd(n)", lambda x: x % 2 != 0, n, BOOL),
            derived("score(Inner(x: n))", lambda x: 2 if 100 < x < 200 else 1 if x > 0 else None, n,
                    Type("i32", [1, 2])),
            Expr("count(Red | Blue)", lambda s: sum(s.world.passes(e, "Red | Blue") for e in s.world.entities), I32),
        ]))

    def certain(self):
        return self.rng.choice([Expr("true", lambda s: True), Expr("chance(1.0)", lambda s: True),
                                Expr("chance(0.0)", lambda s: False), Expr("1 > 2", lambda s: False)])

    def reference(self):
        if not self.named:
            return self.flag()
        name, condition, _ = self.rng.choice(self.named)
        return Expr(name if self.rng.random() < 0.8 else f"({name} ? 1 : 2) == 1", condition.value)

    def condition(self, depth=0):
        rng = self.rng
        kind = rng.random() + depth * 0.1
        if kind < 0.1:
            inner = self.condition(depth + 1)
            return Expr(f"!({inner.text})", lambda s: not inner.value(s))
        if kind < 0.28:
            symbol, function = rng.choice([(" && ", all), (" || ", any), (" || ", any)])
            if rng.random() < 0.3:
                subject = self.subject()
                parts = [self.comparison(subject) for _ in range(rng.randint(2, 3))]
            else:
                parts = [self.condition(depth + 1) for _ in range(rng.choice([2, 2, 3, 9 - 3 * depth]))]
            return Expr(f"({symbol.join(part.text for part in parts)})",
                        lambda s: function(part.value(s) for part in parts))
        forms = {self.comparison: 12, self.in_list: 2, self.in_range: 2, self.flag: 2, self.has: 2, self.two_facts: 1,
                 self.computed: 1, self.certain: 0.3, self.reference: 2}
        return rng.choices(list(forms), list(forms.values()))[0]()

    def weight(self):
        return self.rng.choice([-3, -1, 0, 2, 5, 100000]) if self.shape != "ties" and self.rng.random() < 0.12 else None

    def use(self, condition, weight=1, asks=False):
        stated = self.weight()
        if stated is None:
            return Use(condition.text, condition.value, weight, asks)
        return Use(f"{condition.text} weight {stated}", condition.value, stated, asks)

    def any_use(self, share_named):
        if self.rng.random() < share_named:
            name, condition, weight = self.rng.choice(self.named)
            return self.use(Expr(name, condition.value), weight)
        condition = self.condition()
        while any(condition.text == name for name, _, _ in self.named):
            condition = self.condition()
        return self.use(condition)

    def typical_uses(self):
        def equals(name):
            return self.comparison(parameter(name), "==")

        rng = self.rng
        if self.shape == "dialogue":
            usual = compare(parameter("concept"), "==", constant(CONCEPT, "c7"))
            name = self.comparison(member(parameter("other"), "Body", "name"), "==")
            conditions = [usual if rng.random() < 0.4 else equals("concept"), equals("who"), equals("n"), name]
            conditions = [c for c, p in zip(conditions, (0.95, 0.7, 0.3, 0.3)) if rng.random() < p]
        elif self.shape == "grid":
            conditions = [equals("who"), equals("mood"), equals(rng.choice(["tiny", "huge", "quiet"]))]
        elif self.shape == "timers":
            concepts = rng.sample(CONCEPTS[:12], rng.choice([1, 1, 1, 3]))
            row = truth(f"concept in [{', '.join(map(CONCEPT.literal, concepts))}]", concepts.__contains__,
                        parameter("concept"))
            mood = self.comparison(member(parameter("other"), "Body", "mood"), "==")
            conditions = [row, equals("who"), mood, self.difference(), self.difference(), self.in_list()]
            conditions = [c for c, p in zip(conditions, (0.92, 0.5, 0.3, 1, 0.5, 0.2)) if rng.random() < p]
        elif self.shape == "ranges":
            conditions = [self.in_range(parameter(name), rng.choice([1, 1, 2, 9]))
                          for name in rng.sample(["n", "range", "at.y", "small"], 2)]
        elif self.shape in ("ties", "crowd"):
            conditions = [self.comparison(parameter(rng.choice(["mood", "quiet", "tiny", "who"])))]
        else:
            conditions = []
        return [self.use(condition) for condition in conditions]

    def probe(self, names):
        """A test that can be data."""
        name = self.rng.choice(names)
        fact = member(parameter(name.split(".")[0]), *name.split(".")[1:]) if ".Body." in name else parameter(name)
        test = self.in_range(fact, 4) if fact.type.is_ordered and self.rng.random() < 0.3 else self.comparison(
            fact, self.rng.choice(["<", ">=", "=="] if fact.type.is_ordered else ["=="]))
        return Expr(f"!({test.text})", lambda s: not test.value(s)) if self.rng.random() < 0.4 else test

    def plain_conditions(self, id_):
        def equals(name, place):
            return compare(parameter(name), "==", constant(PARAMETERS[name], PARAMETERS[name].constants[place]))

        rng = self.rng
        facts = ["n", "tiny", "quiet", "loud", "range", "speaker.Body.hp", "other.Body.name", "target.Body.mood"]
        sure_facts = ["n", "tiny", "quiet", "at.y", "speaker.Body.hp"]  # never missing, so a test is one probe
        if self.shape == "weighed":
            return [equals("mood", id_ % 5)] * (id_ % 3 > 0)
        if self.shape == "tied leaves":  # one mood has ties across several leaves, and the others within one
            return [equals("mood", max(id_ % 10 - 5, 0)), self.probe(["quiet", "loud", "n"])]
        if self.shape == "habits":  # a few tests recur in every leaf, and `huge` keeps the rules out of a grid
            subjects = [parameter(name) for name in ("huge", "n", "tiny", "small", "range", "at.y", "who", "mood")]
            subjects += [member(parameter("speaker"), "Body", name) for name in ("hp", "size", "name", "at.x")]
            habits = [compare(each, "!=", constant(each.type, each.type.constants[1])) for each in subjects]
            return [equals("concept", id_ % 150), self.probe(facts), *habits[:rng.choice([12, 12, 12, 4])]]
        if self.shape == "rows":
            if id_ == 1:  # it has no row, and is tried before the grid
                return [self.probe(sure_facts)]
            return [equals("range", id_ % 45), self.probe(sure_facts), self.probe(sure_facts)][:rng.randint(2, 3)]
        if self.shape == "fallbacks":
            if id_ <= 3:
                return [self.probe(facts)]
            return [equals("who", id_ % 8)] + [self.comparison(self.fact()) for _ in range(rng.randint(0, 3))]
        if self.shape == "tied squares":  # a few squares have more than the 8 rules that are drawn from at once
            # The first rules have no row, and are too many to leave to the tree.
            square = rng.randrange(10 if id_ % 6 == 0 else 120)
            return [equals("concept", square // 5), equals("mood", square % 5), self.probe(["quiet"])][id_ < 10:]
        row, column = divmod(id_ - 1, 6)
        conditions = [equals("concept", row), equals("who", column)]
        if self.shape == "squares":
            return conditions
        if id_ % 12 == 0:  # it is in every column
            del conditions[1]
        if id_ % 251 == 0:  # it has no row, and competes with the grid from outside
            del conditions[0]
        unusual = [self.probe([name]) for name in ("small", "at.y", "speaker.Body.size") if id_ % 47 == 0]
        return conditions + unusual + [self.probe(sure_facts)] * (rng.random() < 0.8)

    def plain_rule(self, id_):
        rng = self.rng
        when = [Use(condition.text, condition.value, 1, False) if self.shape == "tied leaves" else self.use(condition)
                for condition in self.plain_conditions(id_)]
        if self.shape == "probed squares":  # a test that no probe can make keeps its rule out of the grid
            when += [self.use(self.comparison(parameter("huge"), ">"))] * (id_ == 40)
        rule = Rule(id_, when, len(when), odds=rng.choice([1, 1, 3]), priority=rng.choice([0] * 8 + [-2**31, 1]))
        if self.shape.startswith("tied"):
            rule.odds = 7
        if self.shape == "tied leaves":
            rule.priority = 0
        for _ in range(rng.randint(0, 7) if self.shape == "weighed" else 0):
            test, weight = self.probe(["n", "loud", "range", "who", "other.Body.size"]), rng.choice([1, 1, 2, -1, -3])
            rule.prefer.append(Use(f"{test.text} weight {weight}", test.value, weight, False))
        return rule

    def rule(self, id_, group, share_named):
        rng = self.rng
        rule = Rule(id_, [], 0)
        rarely = {"grid": 0, "crowd": 0, "ranges": 0.02, "dialogue": 0.01, "ties": 0.02, "timers": 0.06}.get(
            self.shape, 0.12)
        self.has_holder = rng.random() < {"holders": 0.7, "crowd": 1}.get(self.shape, rarely / 6)
        if self.has_holder:
            rule.holder_filter = "Quest" if self.shape == "crowd" else rng.choice(HOLDER_FILTERS)
            share_named = 0.2
        own = self.typical_uses()
        most = {"grid": 0, "ties": 0, "crowd": 0, "ranges": 1, "dialogue": 1, "holders": 2,
                "timers": int(id_ % 2 == 0)}.get(self.shape, 4)
        own += [self.any_use(share_named) for _ in range(rng.randint(0, most))]
        if self.shape != "ties" and rng.random() < rarely:
            size = self.fact(lambda type_: type_ is U8)
            asking = truth(f"ask({id_}, {size.text})", lambda x: x % 2 == 0, size)
            own.insert(rng.randint(0, len(own)), self.use(asking, asks=True))
        rule.when, rule.own = group + own, len(own)
        if rng.random() < {"preferences": 0.9, "ties": 0}.get(self.shape, rarely):
            rule.prefer = [self.any_use(share_named) for _ in range(rng.randint(1, 4))]
        if self.shape == "timers" and rng.random() < 0.2:
            rule.prefer += [self.use(self.probe(["n", "range", "who"])) for _ in range(rng.randint(1, 2))]
        if self.shape != "ties" and rng.random() < 0.15:
            rule.priority = rng.choice([-2**31, -1, 1, 2, 2**31 - 1])
        if rng.random() < 0.3:
            rule.odds = rng.choice([2, 3, 10, 2**31 - 1 if rng.random() < 0.05 else 5])
        for limit in ("once", "cooldown 2"):
            if rng.random() < rarely:
                rule.limits[limit] = rng.choice(["", "speaker", "other"] + ["h"] * 3 * self.has_holder)
        rule.has_body = rng.random() < rarely
        self.has_holder = False
        return rule

    def rule_set(self, name, size):
        rng = self.rng
        shuns_red = rng.random() < 0.2
        lines = [f"ruleset {name}({SIGNATURE.format(', !Red' * shuns_red)}) -> i32 {{"]
        if self.shape in self.PLAIN_SHAPES:
            rules = [self.plain_rule(1 + i) for i in range(size)]
            return RuleSet(name, "\n".join(lines + [rule.source() for rule in rules]) + "\n}\n", rules, shuns_red)
        for i in range(min(size + 1, 60)):
            condition, weight = self.condition(), self.weight()
            unstated = next((own for other, _, own in self.named if other == condition.text), 1)
            self.named.append((f"k{i}", condition, unstated if weight is None else weight))
            lines.insert(1, f"criterion k{i} = {condition.text}{'' if weight is None else f' weight {weight}'};")
        share_named = 0.3 if size < 200 else 0.9  # which keeps the C of a large set quick to compile
        rules = []
        while len(rules) < size:
            group = [self.any_use(share_named) for _ in range(2)] if self.shape != "ties" and rng.random() < 0.1 else []
            members = [self.rule(len(rules) + 1 + i, group, share_named)
                       for i in range(min(rng.randint(1, 4), size - len(rules)))]
            sources = [rule.source() for rule in members]
            lines += [f"when {group[0].text} {{ when {group[1].text} {{", *sources, "} }"] if group else sources
            rules += members
        return RuleSet(name, "\n".join(lines) + "\n}\n", rules, shuns_red)


def make_rule_set(rng, name, shape, size):
    """Its text needs DECLARATIONS."""
    return Maker(rng, shape).rule_set(name, size)
