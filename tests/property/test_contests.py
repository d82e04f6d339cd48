"""Compares `@rank`, computed options, limits, `any`, `top`, `run` and `_match_best` with a plain scan, both ways.

MATCHER_SEEDS=100..120 tries other seeds than the usual one.
"""

import itertools
import math
import os
import random
import unittest
from collections import Counter, namedtuple
from pathlib import Path

import support
from property import contests, rule_sets, test_matcher
from property.rule_sets import NONE
from property.test_matcher import words_for

KEYS = ["score", "priority", "utility", "fresh"]
RANKS = [rank for length in range(1, 5) for rank in itertools.permutations(KEYS, length)]
# A shape, a size, a rank and a share of options. Those with no rank or options are contests only under `any` and `top`.
SETS = [("ranks", 6, rank, 0.25) for rank in RANKS] + [
    ("mixed", 30, None, 0), ("dialogue", 300, None, 0), ("probed squares", 240, None, 0), ("tied leaves", 200, None, 0),
    ("weighed", 70, None, 0), ("holders", 10, None, 0), ("mixed", 40, None, 0.2), ("crowd", 4, ("utility",), 0.4),
    ("ties", 150, ("score", "fresh"), 0.03), ("rows", 90, ("priority", "score"), 0.03),
    ("tied squares", 150, ("utility", "score"), 0.1), ("preferences", 20, ("score", "utility", "priority"), 0.2),
    ("fallbacks", 80, ("fresh", "score"), 0.05), ("ranges", 100, ("score", "priority", "fresh"), 0.05),
    ("ranks", 60, ("priority", "utility", "fresh", "score"), 0)]  # many have never run, so the last key can decide
ENTITIES, OFFERS, DRAWS = 16, 5, 400

# The parameter that it stands for, and its entities from a session, the party and the hub.
Crowd = namedtuple("Crowd", "parameter text members")
CROWDS = [
    Crowd("speaker", "Body, !Blue", lambda s, party, hub: set(s.passing("Body")) & set(s.passing("!Blue"))),
    Crowd("other", "Red | Blue", lambda s, party, hub: s.passing("Red | Blue")),
    Crowd("speaker", "Ask.party", lambda s, party, hub: party),
    Crowd("target", "[Ask.hub, Ask.other, Ask.speaker]", None),
    Crowd("speaker", "targets(Ask.hub, Knows)", lambda s, party, hub: [b for a, b in s.links if a == hub]),
    Crowd("other", "sources(Knows, Ask.hub)", lambda s, party, hub: [a for a, b in s.links if b == hub]),
]
DECLARATIONS = f"""relation Knows;
struct Offers {{ all: [choice; ..{OFFERS}]; }}
singleton Ask {{
    hub: entity; party: [entity; ..8]; speaker: entity; other: entity; concept: string; who: string; mood: Mood;
    n: i32; tiny: i8; small: u8; huge: u64; quiet: bool; at: Spot;
}}
fn ran(id: i32, speaker: entity, other: entity, target: entity, holder: entity) -> i32 {{
    for e in [speaker, other, target, holder] {{ show(e); }}
    return id;
}}
"""


def sites_in(sets):
    """The places where the program has an `any`. A small set gets one kind of crowd, and the others three."""
    return [(rule_set, CROWDS[(i + step) % len(CROWDS)]) for i, rule_set in enumerate(sets)
            for step in ([0] if i < len(RANKS) else [0, 2, 3])]


def program_for(sets):
    def query(rule_set, crowd):
        names = [name.split(".")[0] for name in rule_sets.PARAMETERS if name not in rule_sets.OPTIONAL]
        arguments = {**{name: f"Ask.{name}" for name in names}, crowd.parameter: f"any({crowd.text})"}
        return f"{rule_set.name}({', '.join(f'{name}: {value}' for name, value in arguments.items())})"

    text = test_matcher.declarations() + DECLARATIONS + "".join(rule_set.text for rule_set in sets)
    for name, result, form, missing in (("score", "i64", "if let s = score({}) {{ return s; }}", "-0x1_0000_0000"),
                                        ("top", "Offers", f"return Offers(all: top({OFFERS}, {{}}));", "Offers()"),
                                        ("match", "i32", "return match {} ?? -1;", "-1")):
        text += f"export fn {name}_any(site: i32) -> {result} {{\n"
        text += "".join(f"if site == {i} {{ {form.format(query(*site))} }}\n" for i, site in enumerate(sites_in(sets)))
        text += f"return {missing};\n}}\n"
    return text


def best_of(candidates):
    best = max((c.keys for c in candidates), default=None)
    return [c for c in candidates if c.keys == best]


def in_fours(numbers):
    return [tuple(numbers[i:i + 4]) for i in range(0, len(numbers), 4)]


class Session(test_matcher.Session):
    queries = 24

    def __init__(self, test, rng, sets):
        super().__init__(test, rng, sets, ENTITIES)
        self.sites = sites_in(sets)
        self.links = sorted({(rng.randrange(1, 5), rng.randrange(1, ENTITIES))[::rng.choice([1, -1])]
                             for _ in range(40)})
        self.times, self.order, self.runs = Counter(), Counter(), itertools.count(1)
        self.seen = Counter()

    def make_world(self):
        super().make_world()
        for link in self.links:
            self.step("link", *link)

    # ---- What the language says ----

    def answers_to(self, hosts, script):
        return support.run_hosts(hosts, input=script).stdout.splitlines()

    def passing(self, filter_):
        return [e for e in self.world.entities if self.world.passes(e, filter_)]

    def marks_of(self, rule_set, rule, scope):
        for place, (seconds, per) in enumerate(rule.bounds):
            yield seconds, (rule_set.name, rule.id, place, *(contests.value_of(scope, name) for name in per))

    def is_available(self, rule_set, rule, scope):
        owners = [contests.value_of(scope, name) for _, per in rule.bounds for name in per
                  if name in ("speaker", "other", "h")]
        return ((rule_set.name, rule.id) not in self.disabled and all(e in self.world.entities for e in owners) and
                all(self.ready_at.get(key, 0) <= self.now for _, key in self.marks_of(rule_set, rule, scope)))

    def scan(self, rule_set, query, chosen=NONE):
        return list(contests.scan(rule_set, self.world, query, self.holders,
                                  lambda rule, scope: self.is_available(rule_set, rule, scope),
                                  lambda rule: self.order[rule_set.name, rule], chosen))

    def scan_crowd(self, rule_set, query, crowd, party, hub):
        members = crowd.members(self, party, hub) if crowd.members else [hub, query["other"], query["speaker"]]
        query = {**query, **dict.fromkeys(rule_sets.OPTIONAL)}
        return [c for e in set(members) & set(self.world.entities)
                for c in self.scan(rule_set, {**query, crowd.parameter: e}, e)]

    def note_run(self, rule_set, winner):
        self.times[rule_set.name, winner.rule] += 1
        self.order[rule_set.name, winner.rule] = next(self.runs)
        for seconds, key in self.marks_of(rule_set, rule_set.rules[winner.rule - 1], winner.scope):
            length = seconds.value(winner.scope) if seconds else math.inf
            self.ready_at[key] = self.now + (length if length > 0 else 0)

    # ---- Checks ----

    def check_offers(self, candidates, capacity, numbers):
        """Gives the candidates that were offered."""
        by_name = {c[:4]: c for c in candidates}
        offers = in_fours(numbers)
        self.test.assertEqual(len(set(offers) & set(by_name)), len(offers), f"offered {offers} of {list(by_name)}")
        offered = [by_name[offer] for offer in offers]
        self.test.assertEqual([c.keys for c in offered], sorted((c.keys for c in candidates), reverse=True)[:capacity])
        self.seen["more candidates than offers"] += len(candidates) > capacity > 1
        self.seen["titles"] += any(c.title >= 0 for c in offered)
        return offered

    def check_outcome(self, rule_set, allowed, shown, outcome):
        """One of `allowed` ran, if there is any, and its body saw its own entities."""
        rule, result, times, took_one_number = outcome
        self.test.assertTrue(took_one_number)
        self.seen["hits" if allowed else "misses"] += 1
        if not allowed:
            self.test.assertEqual((rule, result, shown), (0, -1, []))
            return
        ran = [c for c in allowed if c.rule == rule == result and shown == (
            [c.scope.query["speaker"], c.scope.query["other"], c.scope.query["target"] or NONE, c.holder]
            if rule_set.rules[rule - 1].shows_scope() else [])]
        self.test.assertTrue(ran, f"{outcome} ran with {shown}, and none of {[c[:5] for c in allowed]}")
        self.note_run(rule_set, ran[0])
        self.test.assertEqual(times, self.times[rule_set.name, rule])

    def note_deciding_key(self, rule_set, candidates):
        ranks = sorted({c.keys for c in candidates}, reverse=True)
        if len(ranks) > 1:
            place = next(i for i, (a, b) in enumerate(zip(*ranks[:2])) if a != b)
            self.seen[f"{rule_set.rank[place]} deciding at place {place}"] += 1

    def check_query(self, rule_set, query, capacity, answer):
        (count, *listed), offers, (taken,), shown, outcome = answer
        candidates = self.scan(rule_set, query)
        winners = best_of(candidates)
        self.note_deciding_key(rule_set, candidates)
        self.test.assertEqual((count, in_fours(listed)),
                              (len(winners), [(c.rule, c.score, c.priority, c.holder) for c in winners][:capacity]))
        self.check_offers(candidates, capacity, offers)
        self.test.assertEqual(taken, 1)
        self.check_outcome(rule_set, winners, shown, outcome)

    def check_any(self, rule_set, candidates, answer):
        """With one number, `score`, `top` and `match` agree on the winner."""
        (score,), offers, (taken,), shown, outcome = answer
        self.note_deciding_key(rule_set, candidates)
        offered = self.check_offers(candidates, OFFERS, offers)
        self.test.assertEqual((score, taken), (offered[0].score if offered else -2**32, 1))
        self.check_outcome(rule_set, offered[:1], shown, outcome)

    def check_best(self, rule_set, queries, answer):
        shown, outcome, (which,) = answer
        winners = best_of([c for i, query in enumerate(queries) for c in self.scan(rule_set, query, i)])
        self.test.assertIn(which, [c.chosen for c in winners] or [-1])
        self.check_outcome(rule_set, [c for c in winners if c.chosen == which], shown, outcome)

    def check_run(self, rule_set, query, rule, holder, answer):
        candidates = self.scan(rule_set, query)
        wanted = [c for c in candidates if (c.rule, c.holder) == (rule, holder)]
        self.seen["a run of an outranked rule"] += bool(wanted) and wanted[0].keys < best_of(candidates)[0].keys
        self.check_outcome(rule_set, wanted, *answer)

    def check_draws(self, candidates, answer):
        """Each winner comes first by its odds, and each pair of them first and second as without replacement."""
        odds = {c[:4]: c.odds for c in best_of(candidates)}
        if len(odds) < 2:
            return
        total = sum(odds.values())
        draws = [tuple(in_fours(numbers)) for numbers in answer[:DRAWS]]
        found = Counter(draws) + Counter(draw[:1] for draw in draws)
        chances = {(a,): odds[a] / total for a in odds}
        chances.update({(a, b): odds[a] / total * odds[b] / (total - odds[a])
                        for a, b in itertools.permutations(odds, 2)})
        self.test.assertLessEqual(set(found), set(chances))
        for draw, chance in chances.items():
            spread = math.sqrt(DRAWS * chance * max(1 - chance, 0))
            self.test.assertLess(abs(found[draw] - DRAWS * chance), 4.5 * spread + 4, f"{draw} among {odds}")
        self.seen["draws among equal odds" if len(set(odds.values())) == 1 else "draws among unequal odds"] += 1

    # ---- The script ----

    def request(self, index, words, check):
        def checked(answer):
            try:
                check(answer)
            except AssertionError as failure:
                raise AssertionError(f"{words}\n{self.sets[index].text[:3000]}") from failure
        self.step("ask", index, *words, then=checked)

    def ask_with_any(self, index, rule_set, query, draws):
        site, crowd = self.rng.choice([(i, crowd) for i, (each, crowd) in enumerate(self.sites) if each is rule_set])
        party = [self.world.draw(self.rng, rule_sets.ENTITY) for _ in range(self.rng.randint(0, 7))]
        party += [query["speaker"]] * (self.rng.random() < 0.8)
        hub = self.rng.choice([NONE, ENTITIES, *range(1, 5), *range(1, 5)])
        words = [site, hub, len(party), *party, *words_for(query)]

        def check(answer):
            candidates = self.scan_crowd(rule_set, query, crowd, party, hub)
            self.seen[f"a choice among any({crowd.text})"] += len({c.chosen for c in candidates}) > 1
            if draws:
                self.check_draws(candidates, answer)
            else:
                self.check_any(rule_set, candidates, answer)
        self.request(index, ["draws of any", DRAWS, *words] if draws else ["any", *words], check)

    def ask(self, index, rule_set):
        rng = self.rng
        query = rule_set.aimed_query(rng, self.world)
        how = rng.choices(["query", "any", "best", "run", "draws", "draws of any"], [12, 12, 5, 5, 1, 1])[0]
        if how == "query":
            capacity = rng.choice([0, 1, 2, 3, 7, 300])
            for _ in range(rng.choice([1, 1, 3])):
                self.request(index, [how, capacity, *words_for(query)],
                             lambda answer: self.check_query(rule_set, query, capacity, answer))
        elif how == "best":
            queries = [rng.choice([query, rule_set.aimed_query(rng, self.world)]) for _ in range(rng.randint(0, 4))]
            self.request(index, [how, len(queries), *(word for each in queries for word in (*words_for(each), ";"))],
                         lambda answer: self.check_best(rule_set, queries, answer))
        elif how == "run":
            holders = {name: self.passing(name) for name in rule_sets.HOLDER_FILTERS}
            likely = [(c.rule, c.holder) for c in rule_set.candidates(self.world, query, holders, lambda *_: True)]
            rule, holder = rng.choice(likely + [(rng.choice(rule_set.rules).id, NONE)])
            self.request(index, [how, rule, holder, *words_for(query)],
                         lambda answer: self.check_run(rule_set, query, rule, holder, answer))
        elif how == "draws":
            self.request(index, [how, DRAWS, *words_for(query)],
                         lambda answer: self.check_draws(self.scan(rule_set, query), answer))
        else:
            self.ask_with_any(index, rule_set, query, how != "any")


class Contests(support.TestCase):
    def try_seed(self, seed):
        rng = random.Random(seed)
        sets = [contests.make_rule_set(rng, f"Set{i}", *recipe) for i, recipe in enumerate(SETS)]
        program = self.write("t.tenet", program_for(sets))
        names = " ".join(f"X({rule_set.name})" for rule_set in sets)
        hosts = support.build_hosts(program, Path(__file__).with_name("contest_host.c"), self.folder,
                                    f"-DRULE_SETS(X)={names}")
        session = Session(self, rng, sets)
        session.run(hosts)
        return session.seen

    def test_contests_agree_with_a_scan(self):
        first, last = map(int, os.environ.get("MATCHER_SEEDS", "1..2").split(".."))
        seen = sum(map(self.try_seed, range(first, last)), Counter())
        wanted = ["hits", "misses", "titles", "more candidates than offers", "a run of an outranked rule",
                  "draws among equal odds", "draws among unequal odds",
                  *(f"a choice among any({crowd.text})" for crowd in CROWDS),
                  *(f"{key} deciding at place {place}" for key in KEYS for place in range(len(KEYS)))]
        self.assertEqual([case for case in wanted if not seen[case]], [])


if __name__ == "__main__":
    unittest.main()
