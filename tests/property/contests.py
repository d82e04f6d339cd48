"""The rule sets of rule_sets.py, with a `@rank`, computed options and the wider limits."""

import math
from collections import namedtuple
from dataclasses import dataclass, field

from property import rule_sets
from property.rule_sets import F32, F64, I8, I16, I32, I64, NONE, U8, U64, Expr, Scope, constant, derived

DEFAULT_RANK = ("score", "priority", "utility")
MOST_ODDS = 2**31 - 1

# `seconds` is None for `once`.
Limit = namedtuple("Limit", "seconds per")
# The greater `keys` are the better. `title` is the number that it shows, or -1.
Candidate = namedtuple("Candidate", "rule holder chosen title keys score priority odds scope")


@dataclass
class Rule(rule_sets.Rule):
    utility: Expr = None
    computed_odds: Expr = None
    title: Expr = None
    bounds: list = field(default_factory=list)  # of Limit, in place of `limits`

    def source(self):
        words = [f"{word} {option.text}" for word, option in (("utility", self.utility), ("odds", self.computed_odds))
                 if option]
        words += [f'title "{{{self.title.text}}}"'] if self.title else []
        for seconds, per in self.bounds:
            words.append(f"cooldown {seconds.text}" if seconds else "once")
            words += [f"per {per[0]}" if len(per) == 1 else f"per ({', '.join(per)})"] if per else []
        text = super().source().replace(f"rule r{self.id}", " ".join([f"rule r{self.id}", *words]), 1)
        if not self.shows_scope():
            return text
        holder = "h" if self.holder_filter else "none"
        return text.removesuffix(f"{self.id};") + f"ran({self.id}, speaker, other, target ?? none, {holder});"

    def shows_scope(self):
        return bool(self.holder_filter or self.bounds or self.id % 2)

    def candidate(self, scope, chosen, score, rank, order):
        """None if an option rules it out. `order` is that of the rule's latest run, or 0."""
        utility, odds, title = (option.value(scope) if option else usual for option, usual in
                                ((self.utility, 0), (self.computed_odds, self.odds), (self.title, -1)))
        cooldowns = [seconds.value(scope) for seconds, _ in self.bounds if seconds]
        if None in (utility, odds, title, *cooldowns) or math.isnan(utility) or odds < 1:
            return None
        keys = {"score": score, "priority": self.priority, "utility": utility, "fresh": -order}
        return Candidate(self.id, scope.holder, chosen, title, tuple(keys[key] for key in rank), score, self.priority,
                         min(odds, MOST_ODDS), scope)


def value_of(scope, name):
    return scope.holder if name == "h" else scope.query[name]


class Maker(rule_sets.Maker):
    """`share` is about how many of the rules get each option."""

    def __init__(self, rng, shape, rank, share):
        super().__init__(rng, shape)
        self.rank, self.share = rank or DEFAULT_RANK, share

    def certain(self):
        """`run` takes a chance as passed, so none here fails."""
        return self.rng.choice([Expr("true", lambda s: True), Expr("chance(1.0)", lambda s: True)])

    def real(self, type_, constants):
        narrow = self.fact(lambda each: each in (I8, U8, I16))
        return self.rng.choice([constant(type_, self.rng.choice(constants)), self.fact(lambda each: each is type_),
                                derived(f"({narrow.text} as {type_.name})", float, narrow, type_)])

    def limits(self):
        names = ["speaker", "other", "mood", "quiet", "who", "tiny", "huge"] + ["h"] * self.has_holder
        found = {}
        for _ in range(self.rng.randint(1, 3)):
            per = tuple(self.rng.sample(names, self.rng.randint(0, 3)))
            seconds = self.real(F64, [0.0, 2.0, 3.0]) if self.rng.random() < 0.7 else None
            found[bool(seconds), frozenset(per)] = Limit(seconds, per)
        return list(found.values())

    def with_options(self, plain):
        rng = self.rng
        rule = Rule(**{**vars(plain), "limits": {}, "has_body": False})
        self.has_holder = bool(rule.holder_filter)
        if self.shape == "ranks":  # so that most rules are candidates, and each key has some to tell apart
            rule.when, rule.own = rule.when[:len(rule.when) - max(rule.own - 1, 0)], min(rule.own, 1)
            rule.priority = rng.choice([0, 0, 1, rule.priority])
        if "priority" not in self.rank:
            rule.priority = 0
        if "utility" in self.rank and rng.random() < self.share * 2:
            rule.utility = self.real(F32, [-1.0, -0.0, 0.5, 1.0])
        if rng.random() < self.share:
            rule.odds, rule.computed_odds = 1, self.fact(lambda type_: type_ in (I8, U8, I16, I32, I64, U64))
        if rng.random() < self.share / 2:
            rule.title = self.fact(lambda type_: type_ is U8)
        if rng.random() < self.share:
            rule.bounds = self.limits()
        self.has_holder = False
        return rule

    def rule(self, *arguments):
        return self.with_options(super().rule(*arguments))

    def plain_rule(self, id_):
        return self.with_options(super().plain_rule(id_))


def make_rule_set(rng, name, shape, size, rank, share):
    """`rank` is None for the default."""
    rule_set = Maker(rng, shape, rank, share).rule_set(name, size)
    rule_set.rank = rank or DEFAULT_RANK
    rule_set.text = (f"@rank({', '.join(rank)})\n" if rank else "") + rule_set.text
    return rule_set


def scan(rule_set, world, query, holders, is_available, order_of, chosen=NONE):
    for rule, score, _, holder in rule_set.candidates(world, query, holders, is_available):
        found = rule_set.rules[rule - 1].candidate(Scope(world, query, holder), chosen, score, rule_set.rank,
                                                   order_of(rule))
        if found:
            yield found
