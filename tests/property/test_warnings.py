"""Makes small random rule sets, tries every query on them, and compares what happens with the warnings.

WARNING_SEEDS=100..120 tries other seeds than the usual one.
"""

import itertools
import json
import math
import operator
import os
import random
import re
import shlex
import unittest
from collections import namedtuple

import support

RULE_SETS = 600
EXPLAINED = 60  # witnesses that are also given to `tenet explain`
MOST_NOTES = 8
PRELUDE = """enum Mood { calm, wary, angry }
component Health { hp: u8 = 2; }
component Frozen;
singleton Map { level: i32 = 1; }
extern pure fn ask(n: i32) -> bool;
extern pure fn gauge(n: i32) -> u8;
fn held(n: i32) -> f32 { return n as f32; }
"""
KEYS = ["score", "priority", "utility", "fresh"]
USUAL_KEYS = KEYS[:3]
COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
               ">=": operator.ge}

# A query is a dictionary from a fact's name to its value, where None is missing.
Test = namedtuple("Test", "text holds")
Criterion = namedtuple("Criterion", "text holds weight")
# `utility` and `odds` are each a constant or the name of a fact.
Rule = namedtuple("Rule", "name option priority utility odds when prefer")
# `states` are the parts of a query that tell apart all that `test` can ask; `default` is the one that needs no words.
Subject = namedtuple("Subject", "parameter states default test")


def comparison(rng, fact, constants, operators=tuple(COMPARISONS), spell=str):
    a, b = rng.choice(constants), rng.choice(constants)
    form = rng.random()
    if form < 0.15:
        return Test(f"{fact} in [{spell(a)}, {spell(b)}]", lambda q: q[fact] in (a, b))
    if form < 0.3 and "<" in operators:
        a, b = sorted((a, b))
        if a < b and rng.random() < 0.5:
            return Test(f"{fact} in {a}..{b}", lambda q: q[fact] is not None and a <= q[fact] < b)
        return Test(f"{fact} in {a}..={b}", lambda q: q[fact] is not None and a <= q[fact] <= b)
    sign = rng.choice(operators)
    holds = COMPARISONS[sign]
    if form < 0.4:
        return Test(f"({fact} ?? {spell(b)}) {sign} {spell(a)}", lambda q: holds(b if q[fact] is None else q[fact], a))
    return Test(f"{fact} {sign} {spell(a)}", lambda q: q[fact] is not None and holds(q[fact], a))


def scalar(name, declaration, values, default, constants, **options):
    return Subject(declaration and f"{name}: {declaration}", [{name: value} for value in values], {name: default},
                   lambda rng: comparison(rng, name, constants, **options))


def entity(name, declaration, passes):
    health, frozen = f"{name}.Health.hp", f"{name}.Frozen"

    def state(life, hp=None, is_frozen=False):
        return {name: life, health: hp, frozen: is_frozen}

    def test(rng):
        return rng.choice([
            comparison(rng, health, [0, 1, 2]), comparison(rng, health, [0, 1, 2]),
            Test(f"{name} has Health", lambda q: q[health] is not None),
            Test(f"{name} has Frozen", lambda q: q[frozen]),
            Test(f"{name} has (!Frozen)", lambda q: q[name] == "alive" and not q[frozen]),
            Test(f"{name} has (Health | Frozen)", lambda q: q[health] is not None or q[frozen]),
            Test(f"{name} == none", lambda q: q[name] == "none"),
            Test(f"{name} != none", lambda q: q[name] in ("alive", "destroyed"))])

    states = [state("none"), state("destroyed")]
    states += [state("alive", hp, is_frozen) for hp in (None, 0, 1, 2, 3) for is_frozen in (False, True)]
    states = [each for each in states if passes(each[name] == "alive", each[health] is not None, each[frozen])]
    if "?" in declaration:
        return Subject(f"{name}: {declaration}", states + [state(None)], state(None), test)
    default = state("alive", 2) if "(Health)" in declaration else state("alive" if "has" in declaration else "none")
    return Subject(f"{name}: {declaration}", states, default, test)


def flags(names, parameter):
    states = [dict(zip(names, values)) for values in itertools.product((False, True), repeat=len(names))]
    return Subject(parameter, states, states[0] if parameter else {},
                   lambda rng: rng.choice([Test(name, operator.itemgetter(name)) for name in names]))


def rivals():
    """Two facts that are compared with each other, in ways that make one unknown."""
    def test(rng):
        left, sign, right = rng.choice(["mine < theirs", "theirs > mine", "mine >= theirs", "theirs <= mine"]).split()
        return Test(f"{left} {sign} {right}",
                    lambda q: q["theirs"] is not None and COMPARISONS[sign](q[left], q[right]))

    states = [{"mine": 0, "theirs": theirs} for theirs in (None, 0, 1)]
    return Subject("mine: i32, theirs: i32?", states, states[0], test)


def history():
    """Of the set's first rule. `Self` stands for the set's name."""
    def test(rng):
        return rng.choice([comparison(rng, TIMES, [0, 1]), comparison(rng, SINCE, [0.0, 0.5])])

    states = [{TIMES: 0, SINCE: None}]
    states += [{TIMES: times, SINCE: since} for times in (1, 2) for since in (0.0, 0.25, 0.5, 1.0)]
    return Subject(None, states, states[0], test)


def computed(name, parameter, values, constants):
    """A call, which no query can state. A message says what it takes each test of it to be."""
    def test(rng):
        made = comparison(rng, name, constants)
        CLAIMS[f"`{made.text}` is true"] = made.holds
        CLAIMS[f"`{made.text}` is false"] = lambda q: not made.holds(q)
        return made

    CLAIMS[f"`{name}` is a number"] = lambda q: is_number(q[name])
    CLAIMS[f"`{name}` is not a number"] = lambda q: not is_number(q[name])
    CLAIMS[f"`{name}` is at least 1"] = lambda q: are_odds(q[name])
    CLAIMS[f"`{name}` is not at least 1"] = lambda q: not are_odds(q[name])
    return Subject(parameter, [{name: value} for value in values], {}, test)


def is_number(utility):
    return utility is not None and not math.isnan(utility)


def are_odds(odds):
    return odds is not None and odds >= 1


TIMES, SINCE, ENABLED = "times(Self.r0)", "since(Self.r0)", "enabled(Self.r0)"
CLAIMS = {"`ask(1)` is true": lambda q: q["ask(1)"], "`ask(1)` is false": lambda q: not q["ask(1)"],
          "`ask(2)` is true": lambda q: q["ask(2)"], "`ask(2)` is false": lambda q: not q["ask(2)"]}
EQUALITY = ("==", "!=")
FLOATS = [-1.0, 0.0, 0.25, 0.5, 1.0, math.nan]
SUBJECTS = [
    scalar("n", "i32", range(-2, 3), 0, [-1, 0, 1]),
    scalar("byte", "u8?", [None, 0, 1, 2, 254, 255], None, [0, 1, 254, 255]),
    scalar("x", "f32", FLOATS, 0.0, [0.0, 0.5]),
    scalar("y", "f64?", [None, *FLOATS], None, [0.0, 0.5]),
    scalar("Map.level", None, range(5), 1, [1, 2, 3]),
    scalar("mood", "Mood", ["calm", "wary", "angry"], "calm", ["calm", "wary", "angry"], operators=EQUALITY,
           spell=".{}".format),
    scalar("word", "string?", [None, "", "a", "it's \"b\"", "c"], None, ["", "a", "it's \"b\""], operators=EQUALITY,
           spell=json.dumps),
    scalar("now", None, [0.0, 0.25, 0.5, 1.0], 0.0, [0.0, 0.5]),
    scalar("dt", None, [0.0, 0.25, 0.5, 1.0], 0.0, [0.0, 0.5]),
    rivals(),
    history(),
    Subject(None, [{ENABLED: True}, {ENABLED: False}], {ENABLED: True},
            lambda rng: Test(ENABLED, operator.itemgetter(ENABLED))),
    computed("held(k)", "k: i32", FLOATS, [0.0, 0.5]),
    computed("clamp(gauge(2), 1, 3)", None, [None, 1, 2, 3], [0, 1, 2, 3]),
    computed("gauge(1)", None, [None, 0, 1, 2, 254, 255], [0, 1, 254, 255]),
    flags(["p", "q"], "p: bool, q: bool"),
    flags(["ask(1)", "ask(2)"], None),
    entity("e", "entity", lambda alive, health, frozen: True),
    entity("maybe", "entity?", lambda alive, health, frozen: True),
    entity("hurt", "entity has (Health)", lambda alive, health, frozen: health),
    entity("warm", "entity? has (!Frozen)", lambda alive, health, frozen: alive and not frozen),
]


def condition(rng, subjects, depth=2):
    form = rng.random()
    if depth == 0 or form < 0.6:
        return rng.choice(subjects).test(rng)
    a, b = condition(rng, subjects, depth - 1), condition(rng, subjects, depth - 1)
    if form < 0.72:
        return Test(f"!({a.text})", lambda q: not a.holds(q))
    if form < 0.82:
        return Test(f"({a.text} && {b.text})", lambda q: a.holds(q) and b.holds(q))
    return Test(f"({a.text} || {b.text})", lambda q: a.holds(q) or b.holds(q))


class RuleSet:
    def __init__(self, rng, name):
        self.name = name
        self.subjects = rng.sample(SUBJECTS, rng.choice([1, 2, 2, 3]))
        self.queries = [{fact: value for part in parts for fact, value in part.items()}
                        for parts in itertools.product(*(subject.states for subject in self.subjects))]
        shared = [condition(rng, self.subjects) for _ in range(3)]

        def criteria(counts):
            tests = [rng.choice(shared) if rng.random() < 0.3 else condition(rng, self.subjects)
                     for _ in range(rng.choice(counts))]
            return [Criterion(*test, rng.choice([1, 1, 1, 1, 2, 3, 0, -1, -2])) for test in tests]

        size = rng.randint(1, 7) if rng.random() < 0.9 else rng.randint(15, 50)  # enough to make the index branch
        options = [""] * 18 + ["once", "cooldown 1", "cooldown 2 once", "cooldown now", "for holder has (Frozen)"]
        self.keys = USUAL_KEYS if rng.random() < 0.4 else rng.sample(KEYS, rng.randint(1, 4))
        self.is_offered = rng.random() < 0.05
        is_plain = self.keys is USUAL_KEYS and rng.random() < 0.7
        utilities = [0, 0, 1, 0.5, -1] + [fact for fact in ("x", "held(k)", "n", "byte") if fact in self.queries[0]] * 2
        odds = [1, 1, 1, 1, 3] + [fact for fact in ("n", "byte", "gauge(1)", "e.Health.hp") if fact in self.queries[0]]
        self.rules = [Rule(f"r{i}", rng.choice(options), rng.choice([0, 0, 0, 1, -1]) if "priority" in self.keys else 0,
                           rng.choice(utilities) if "utility" in self.keys and not is_plain else 0,
                           1 if is_plain else rng.choice(odds), criteria([0, 1, 1, 1, 2, 2, 3]),
                           criteria([0, 0, 0, 1, 2])) for i in range(size)]
        self.asked = " ".join(c.text for rule in self.rules for c in rule.when + rule.prefer)
        self.early_keys = list(itertools.takewhile(lambda key: key != "fresh", self.keys))
        self.steady = {rule.name for rule in self.rules if not rule.option}
        self.outcomes = [self.candidates(query) for query in self.queries]

    def lines(self):
        def listed(word, criteria):
            return f" {word} " + ", ".join(f"{c.text} weight {c.weight}" for c in criteria) if criteria else ""

        rank = "" if self.keys is USUAL_KEYS else f"@rank({', '.join(self.keys)}) "
        yield f"@complete {rank}ruleset {self.name}({', '.join(s.parameter for s in self.subjects if s.parameter)}) {{"
        for rule in self.rules:
            options = f"priority {rule.priority} " * bool(rule.priority)
            options += f"utility {rule.utility} as f32 " * bool(rule.utility)
            yield (f"rule {rule.name} {options}odds {rule.odds} {rule.option}"
                   f"{listed('when', rule.when)}{listed('prefer', rule.prefer)} {{}}").replace("Self", self.name)
        entities = ", ".join(f"{name}: spawn(Health)" for name in ("hurt",) if name in self.queries[0])
        yield "}" + f' test "{self.name}" {{ print(top(2, {self.name}({entities}))); }}' * self.is_offered

    def candidates(self, query):
        """Their keys, by their names. `source` is how the utility is written."""
        found = {}
        for rule in self.rules:
            utility, odds = (query[each] if isinstance(each, str) else each for each in (rule.utility, rule.odds))
            is_enabled = rule.name != "r0" or ENABLED not in self.asked or query[ENABLED]
            if all(c.holds(query) for c in rule.when) and is_number(utility) and are_odds(odds) and is_enabled:
                found[rule.name] = {"score": sum(c.weight for c in rule.when + rule.prefer if c.holds(query)),
                                    "priority": rule.priority, "utility": utility, "source": rule.utility,
                                    "fresh": not query.get(f"times(Self.{rule.name})")}
        return found

    def beats(self, a, b, keys, in_doubt=None):
        """With `in_doubt`, that is the answer where it takes the value of a computed utility to know."""
        for key in keys:
            sources = {a["source"], b["source"]}
            if key == "utility" and in_doubt is not None and len(sources) > 1 and str in map(type, sources):
                return in_doubt
            if a[key] != b[key]:
                return a[key] > b[key]
        return False

    def is_shadowed(self, name, rivals, in_doubt):
        """Rules that the keys before `fresh` leave equal take turns."""
        return all(any(self.beats(found[rival], found[name], self.early_keys, in_doubt)
                       for rival in rivals & set(found))
                   for found in self.outcomes if name in found)

    def tie(self, found, pair, in_doubt=None, may_have_run=()):
        if not all(name in found for name in pair):
            return False
        a, b = (found[name] for name in pair)
        if "fresh" in self.keys and not (a["fresh"] and b["fresh"]):
            return False
        rivals = [{**found[name], "fresh": False} if name in may_have_run else found[name]
                  for name in self.steady & set(found) - set(pair)]
        return not any(self.beats(x, y, self.keys, in_doubt) for x, y in [(a, b), (b, a), *((r, a) for r in rivals)])

    def redundant(self, rule):
        """Of criteria that imply each other, the later goes."""
        def follows(criterion, others):
            return all(criterion.holds(q) for q in self.queries if all(other.holds(q) for other in others))

        kept = list(rule.when)
        for i in reversed(range(len(kept))):
            if follows(kept[i], kept[:i] + kept[i + 1:]):
                yield kept.pop(i)
        yield from (criterion for criterion in rule.prefer if follows(criterion, rule.when))

    def expected(self):
        if not all(self.steady & set(found) for found in self.outcomes):
            yield self.name, "incomplete"
        unasked = {rule.name for rule in self.rules} - ({"r0"} if TIMES in self.asked or SINCE in self.asked else set())
        for i, rule in enumerate(self.rules):
            if not any(rule.name in found for found in self.outcomes):
                yield rule.name, "never-matches"
                continue
            if not self.is_offered and self.is_shadowed(rule.name, self.steady, in_doubt=False):
                yield rule.name, "shadowed"
            if any(self.tie(found, (rule.name, other.name), True, unasked)
                   for found in self.outcomes for other in self.rules[:i]):
                yield rule.name, "tie"
            yield from ((rule.name, "redundant-criterion") for _ in self.redundant(rule))

    def witnesses(self, message):
        """Every query that a message describes: one for each value of the unknowns that it leaves open."""
        query = {fact: value for subject in self.subjects for fact, value in subject.default.items()}
        for word in command_in(message)[4:]:
            fact, text = word.replace(self.name, "Self").split("=", 1)
            owner = fact.split(".")[0]
            if fact != owner and owner in query:
                query[owner] = "alive"
            if fact.endswith(".Health"):
                query[fact + ".hp"] = 2
                continue
            try:
                query[fact] = math.nan if text == "nan" else json.loads(text)
            except ValueError:
                query[fact] = text
        if query.get(TIMES) and query.get(SINCE) is None:
            query[SINCE] = 0.0
        claims = [CLAIMS[claim]
                  for claim in re.findall(r"`[^`]*` is (?:not )?(?:true|false|a number|at least 1)", message)]
        for parts in itertools.product(*(subject.states for subject in self.subjects if not subject.default)):
            whole = {**query, **{fact: value for part in parts for fact, value in part.items()}}
            if all(holds(whole) for holds in claims):
                yield whole


def command_in(message):
    return shlex.split(re.search(r"`(tenet explain .*)`$", message)[1])


def seeds():
    first, _, last = os.environ.get("WARNING_SEEDS", "1..2").partition("..")
    return range(int(first), int(last))


class Warnings(support.TestCase):
    def check_witness(self, rule_set, warning):
        pair = re.findall(r"`(r\d+)`", warning["message"])
        outcomes = [rule_set.candidates(query) for query in rule_set.witnesses(warning["message"])]
        truths = [rule_set.tie(found, pair) if pair else not rule_set.steady & set(found) for found in outcomes]
        self.assertTrue(any(truths))
        self.assertTrue(all(truths) or "and so on" in warning["message"])

    def check_rivals(self, rule_set, name, warning):
        """The rules that it names are enough to shadow the rule, and none of them is spare."""
        def are_enough(rivals):
            return rule_set.is_shadowed(name, rivals, in_doubt=False)

        self.assertTrue(rule_set.is_shadowed(name, rule_set.steady, in_doubt=None))
        named = {re.match(r"`(\w+)`", note["message"])[1] for note in warning["notes"]}
        self.assertTrue(are_enough(named) or len(named) == MOST_NOTES)
        self.assertFalse(any(are_enough(named - {rival}) for rival in named))

    def check_explanation(self, rule_set, warning):
        alone = self.write("alone.tenet", PRELUDE + "\n".join(rule_set.lines()))
        answer = self.tenet("explain", alone, *command_in(warning["message"])[3:], "--format", "json")
        winners = {winner["rule"] for winner in json.loads(answer.stdout.splitlines()[-1])["winners"]}
        pair = set(re.findall(r"`(r\d+)`", warning["message"]))
        self.assertTrue(pair <= winners if pair else not winners, winners)

    def check_seed(self, seed):
        rng = random.Random(seed)
        sets = [RuleSet(rng, f"Set{i}") for i in range(RULE_SETS)]
        lines = PRELUDE.splitlines()
        owners = {}
        for rule_set in sets:
            for number, name in enumerate([rule_set.name] + [rule.name for rule in rule_set.rules], len(lines) + 1):
                owners[number] = rule_set, name
            lines += rule_set.lines()

        found = {rule_set: [] for rule_set in sets}
        for warning in support.diagnostics(self.write("sets.tenet", "\n".join(lines)), "-Wtie", "-Wno-unused",
                                           "-Wno-duplicate-rule", "-Wno-similar-string"):
            self.assertEqual(warning["severity"], "warning", warning)
            rule_set, name = owners[warning["line"]]
            found[rule_set].append((name, warning))

        explained = 0
        for rule_set, warnings in found.items():
            text = "\n".join([*rule_set.lines(), *(warning["message"] for _, warning in warnings)])
            is_plain = not re.search(r"ask\(|gauge\(|held\(", text) and not any(rule.option for rule in rule_set.rules)
            with self.subTest(f"seed {seed}:\n{text}"):
                self.assertCountEqual([(name, warning["code"]) for name, warning in warnings], rule_set.expected())
                for name, warning in warnings:
                    if warning["code"] == "shadowed":
                        self.check_rivals(rule_set, name, warning)
                    if warning["code"] in ("incomplete", "tie"):
                        self.check_witness(rule_set, warning)
                        if is_plain and explained < EXPLAINED:
                            explained += 1
                            self.check_explanation(rule_set, warning)

        codes = [warning["code"] for warnings in found.values() for _, warning in warnings]
        for code in ("never-matches", "shadowed", "incomplete", "tie", "redundant-criterion"):
            self.assertGreater(codes.count(code), RULE_SETS // 10, code)

    def test_warnings_are_exact(self):
        for seed in seeds():
            self.check_seed(seed)

    def test_a_tie_is_claimed_only_with_facts_that_bear_it_out(self):
        game = self.write("game.tenet", """ruleset Duel(a: i32, b: i32, c: i32) {
            rule less when a < b {}
            rule same when a == b {}
            rule rising when b < c, a + 1 > 40 weight 0 {}
        }""")
        [tie] = support.diagnostics(game, "-Wtie")
        messages = [tie["message"], *(note["message"] for note in tie["notes"] if "tie with" in note["message"])]
        self.assertCountEqual([self.winners(message) for message in messages], [{"less", "rising"}, {"same", "rising"}])

    def test_the_command_finds_the_imports(self):
        library = self.write("my library/base.tenet", "@complete ruleset Door(open: bool) { rule shut when !open {} }")
        game = self.write("game.tenet", 'import "base.tenet";')
        [gap] = support.diagnostics(game, "-I", os.path.dirname(library))
        self.assertEqual(self.winners(gap["message"]), set())

    def test_explanations_show_the_entity_and_the_step(self):
        game = self.write("game.tenet", """component Asleep;
            ruleset Doze(e: entity) { rule awake when e has (!Asleep) {} rule slow when dt > 5 {} }
            test "nobody" { explain Doze(e: none); }""")
        for story in (self.tenet("explain", game, "Doze").stdout, self.both_ways("test", game).stdout):
            self.assertIn("e = none, e.Asleep is missing", story)
            self.assertIn("dt = 0", story)

    def test_the_matcher_agrees_about_shared_unknowns_and_the_clock(self):
        self.both_ways("test", self.write("game.tenet", """component Health { hp: i32; }
            ruleset Duel(e: entity, limit: i32?) -> i32 {
                rule strong when e.Health.hp >= limit => 1;
                rule weak when limit > e.Health.hp => 2;
                rule gone when !alive(e) weight 2 => 3;
                rule late when now > 5, dt < 100 weight 2 => 4;
            }
            test "each wins in turn" {
                let e = spawn(Health(hp: 3));
                expect (match Duel(e: e, limit: 3) ?? 0) == 1;
                expect (match Duel(e: e, limit: 4) ?? 0) == 2;
                expect (match Duel(e: e) ?? 0) == 0;
                expect (match Duel(e: none, limit: 4) ?? 0) == 3;
                step(6);
                expect (match Duel(e: e) ?? 0) == 4;
            }"""))

    def winners(self, message):
        answer = self.tenet(*command_in(message)[1:], "--format", "json")
        return {winner["rule"] for winner in json.loads(answer.stdout.splitlines()[-1])["winners"]}


if __name__ == "__main__":
    unittest.main()
