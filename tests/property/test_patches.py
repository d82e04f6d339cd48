"""Random patches to random programs: each piece of state follows its owner into the later build, or is reported.

The model gives every field, rule, `pick`, entry and system an identity that no patch changes, and keeps the
state by that.
TENET_PATCH_SEEDS=0:200 tries more seeds.
"""

import copy
import itertools
import os
import random
import unittest
from dataclasses import dataclass, field

from saves._builds import SavesCase

SEEDS = range(*map(int, os.environ.get("TENET_PATCH_SEEDS", "0:4").split(":")))
PATCHES = 3
CAST = 3  # the entities that rules run for
PERS = [(), (), ("a",), ("b",), ("topic",), ("a", "b"), ("b", "a"), ("topic", "a"), ("b", "topic", "a")]
WORDS = "ash bell crow dusk elm fog gate hill inn jar kiln loom mill net oak pike quay rye sedge tarn".split()


@dataclass
class Thing:
    """`name` is an entry's text, or a `pick`'s number. `parts` are a function's or system's picks, or their entries."""
    identity: int
    name: str
    was: list = field(default_factory=list)
    parts: list = field(default_factory=list)
    limits: dict = field(default_factory=dict)  # from its kind and the set of its `per` to that as it is written

    def head(self):
        return "@was({}) ".format(", ".join(f'"{name}"' for name in self.was)) if self.was else ""


class Game:
    """A program, which patches change."""

    def __init__(self, rng):
        self.rng = rng
        self.numbers = itertools.count(1)
        self.lists = {kind: [self.new(kind) for _ in range(6)] for kind in ("field", "rule", "fn", "system")}
        self.topics = [self.new("topic") for _ in range(3)]

    def new(self, kind):
        number = next(self.numbers)
        thing = Thing(number, f"{kind}{number}")
        if kind == "entry":
            thing.name = self.sentence()
        elif kind == "pick":
            thing.parts = [self.new("entry") for _ in range(self.rng.randint(1, 5))]
        elif kind == "rule":
            for _ in range(self.rng.randint(1, 2)):
                self.add_limit(thing, self.rng.choice(["once", "cooldown 99"]))
        elif kind in ("fn", "system"):
            thing.parts = [self.new("pick") for _ in range(self.rng.randint(1, 3))]
        return thing

    def add_limit(self, rule, kind):
        per = self.rng.choice(PERS)
        rule.limits[kind, frozenset(per)] = f"{kind} per ({', '.join(per)})" if per else kind

    def sentence(self):
        return f"{' '.join(self.rng.sample(WORDS, 3))} {next(self.numbers)}"

    def edit(self, kind, things, edit):
        if edit == "insert":
            things.insert(self.rng.randint(0, len(things)), self.new(kind))
        elif edit == "reorder":
            self.rng.shuffle(things)
        elif edit == "remove" and len(things) > 1:
            things.remove(self.rng.choice(things))
        elif edit == "reword":
            self.rng.choice(things).name = self.sentence()
        elif edit == "rename":
            thing = self.rng.choice(things)
            thing.was.insert(self.rng.randint(0, len(thing.was)), thing.name)
            thing.name = f"{kind}{next(self.numbers)}"

    def patch(self):
        for kind, things in self.lists.items():
            for edit in self.rng.choices(["insert", "remove", "reorder", "rename", "rename"], k=4):
                self.edit(kind, things, edit)
        for rule in self.rng.sample(self.lists["rule"], min(3, len(self.lists["rule"]))):
            kind, per = self.rng.choice(list(rule.limits))
            if self.rng.random() < 0.8:
                del rule.limits[kind, per]
            self.add_limit(rule, self.rng.choice([kind] * 8 + ["once", "cooldown 99"]))
        for edit in self.rng.sample(["insert", "remove", "reorder", "rename"], 3):
            self.edit("topic", self.topics, edit)
        for owner in self.owners():
            for edit in self.rng.choices(["insert", "remove", "reorder"], k=2):
                self.edit("pick", owner.parts, edit)
            for pick in owner.parts:
                # Removing one entry and inserting another in its place would be a rewording.
                for edit in self.rng.choice([[], ["insert", "insert"], ["remove"], ["reorder"], ["reword"],
                                             ["reorder", "insert"], ["remove", "reorder"], ["reword", "insert"]]):
                    self.edit("entry", pick.parts, edit)

    def owners(self):
        return self.lists["fn"] + self.lists["system"]

    def source(self, play):
        def draw(pick):
            entries = ", ".join(f'"{entry.name}"' for entry in pick.parts)
            return f'if which == {pick.identity} {{ print(pick cycle [{entries}] else "end"); }}'

        fields, rules, functions, systems = self.lists.values()
        lines = ["component Member; event Draw { which: i32; }", f"singleton Cast {{ all: [entity; {CAST}]; }}",
                 "singleton Data {", *(f"{each.head()}{each.name}: i32;" for each in fields), "}",
                 "enum Topic {", *(f"{topic.head()}{topic.name}," for topic in self.topics), "}",
                 "ruleset Act(which: i32, a: entity, b: entity, topic: Topic) {"]
        lines += [f"{rule.head()}rule {rule.name} {' '.join(rule.limits.values())} when which == {rule.identity} {{}}"
                  for rule in rules]
        lines.append("}")
        lines += [f"{fn.head()}fn {fn.name}(which: i32) {{ {' '.join(map(draw, fn.parts))} }}" for fn in functions]
        for system in systems:
            lines += [f"{system.head()}system {system.name} {{ var seen = 0;",
                      f'init {{ print("init {system.identity}"); }}',
                      "on enter for e has (Member) { seen += 1; }",
                      f'on ask: Draw {{ if ask.which == 0 {{ print("seen {system.identity}", seen); }} }}',
                      *(f"on ask: Draw {{ let which = ask.which; {draw(pick)} }}" for pick in system.parts), "}"]
        lines += [f"fn draw(which: i32) {{ send(Draw(which)); {' '.join(f'{fn.name}(which);' for fn in functions)} }}",
                  f"export fn play() {{ {' '.join(play)} }}", "export fn show() { draw(0);"]
        lines += [f'print("field {each.identity}", Data.{each.name});' for each in fields]
        lines += [f'for a in 0..{CAST} {{ for b in 0..{CAST} {{ for topic in Topic {{ '
                  f'if let _s = score(Act({rule.identity}, Cast.all[a], Cast.all[b], topic)) {{ '
                  f'print("ready {rule.identity}", a, b, topic); }} }} }} }}' for rule in rules]
        lines += [f"for _i in 0..{len(pick.parts)} {{ draw({pick.identity}); }}"
                  for owner in self.owners() for pick in owner.parts]
        return "\n".join([*lines, "}"])


def row_of(per, values):
    return frozenset((name, values[name]) for name in per)


class Model:
    """The state of a world, by identity."""

    def __init__(self):
        self.values, self.rows, self.used, self.started = {}, {}, set(), set()

    def is_ready(self, rule, **values):
        return not any(row_of(per, values) in rows for (_, per), rows in self.rows.get(rule.identity, {}).items())

    def play(self, game, rng):
        """Gives statements, and does what they will."""
        code = [f"if count(Member) == 0 {{ for i in 0..{CAST} {{ Cast.all[i] = spawn(Member); }} }}"]
        for each in game.lists["field"]:
            self.values[each.identity] = rng.randint(1, 999)
            code.append(f"Data.{each.name} = {self.values[each.identity]};")
        for rule in game.lists["rule"] * 2:
            a, b, topic = rng.randrange(CAST), rng.randrange(CAST), rng.choice(game.topics)
            values = {"a": a, "b": b, "topic": topic.identity}
            if rng.random() < 0.5 and self.is_ready(rule, **values):
                code.append(f"match Act({rule.identity}, Cast.all[{a}], Cast.all[{b}], .{topic.name});")
                for kind, per in rule.limits:
                    rows = self.rows.setdefault(rule.identity, {}).setdefault((kind, per), set())
                    rows.add(row_of(per, values))
        for pick in (pick for owner in game.owners() for pick in owner.parts):
            for entry in [entry for entry in pick.parts if entry.identity not in self.used][:rng.randint(0, 2)]:
                code.append(f"draw({pick.identity});")
                self.used.add(entry.identity)
        self.started = {system.identity for system in game.lists["system"]}
        return code

    def carry_limits(self, rule, heir, topics):
        """Gives whether any state is lost."""
        saved, later, has_lost = self.rows[rule.identity], {limit: set() for limit in heir.limits}, False
        for (kind, per), rows in saved.items():
            pers = [per] if (kind, per) in later else [
                other for each, other in later if each == kind and (kind, other) not in saved
                and (other < per or (not per and len(other) == 1))]
            has_lost |= not pers
            for other in pers:
                if other > per:
                    [name] = other
                    carried = {row_of(other, {name: value}) for value in (topics if name == "topic" else range(CAST))}
                else:
                    carried = {row_of(other, dict(row)) for row in rows}
                later[kind, other] |= carried
                has_lost |= any(name == "topic" and value not in topics for row in carried for name, value in row)
        self.rows[rule.identity] = later
        return has_lost

    def carry(self, old, new, topics):
        """Gives the names that must be reported, and the owners whose picks may be guessed at."""
        later = {thing.identity: thing for thing in new}
        lost, unsure = set(), set()
        for thing in old:
            heir = later.get(thing.identity)
            has_run = thing.identity in self.rows
            if not heir and (not thing.limits or has_run) and not thing.name.startswith("fn"):
                lost.add(thing.name)
            if heir and has_run and self.carry_limits(thing, heir, topics):
                lost.add(thing.name)
            heirs = {pick.identity: pick for pick in heir.parts} if heir else {}
            for pick in thing.parts:
                used = {entry.identity for entry in pick.parts} & self.used
                entries = heirs[pick.identity].parts if pick.identity in heirs else []
                if used - {entry.identity for entry in entries}:
                    lost.add(thing.name)
                texts = {entry.identity: entry.name for entry in entries}
                if used and any(texts.get(entry.identity, entry.name) != entry.name for entry in pick.parts):
                    unsure.add(thing.name)
        return lost, unsure


def snapshot(game):
    return copy.deepcopy([thing for things in game.lists.values() for thing in things])


class Patches(SavesCase):
    def test_state_follows_its_owner(self):
        self.checked = self.excused = 0
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.try_seed(seed)
        self.assertGreater(self.checked, 4 * self.excused)

    def try_seed(self, seed):
        rng = random.Random(seed)
        game = Game(rng)
        for _ in range(PATCHES):
            model, old = Model(), snapshot(game)
            before = game.source(model.play(game, rng))
            game.patch()
            lost, unsure = model.carry(old, snapshot(game), [topic.identity for topic in game.topics])
            reports, lines = self.carry(*self.build_all(before, game.source([])), "init play", "init show")
            names = {thing.identity: thing.name for thing in old}
            self.check_reports(reports, lost, unsure, old)
            self.check_future(game, model, [line for line in lines if line != "end"], reports, unsure, names)

    def check_reports(self, reports, lost, unsure, old):
        def reported(name):
            return any(f"{name}`" in report for report in reports)

        for thing in old:
            if thing.name in lost:
                self.assertTrue(reported(thing.name), f"{thing.name} is not in {reports}")
            elif thing.name not in unsure and not (thing.limits and thing.was):
                self.assertFalse(reported(thing.name), f"{thing.name} is in {reports}")

    def check_future(self, game, model, lines, reports, unsure, old_names):
        def starting(word):
            return [line for line in lines if line.startswith(word + " ")]

        fields, rules, _, systems = game.lists.values()
        self.assertEqual(starting("init"),
                         [f"init {each.identity}" for each in systems if each.identity not in model.started])
        self.assertEqual(starting("seen"), [f"seen {each.identity} {CAST}" for each in systems])
        self.assertEqual(starting("field"),
                         [f"field {each.identity} {model.values.get(each.identity, 0)}" for each in fields])
        self.assertEqual(starting("ready"), [
            f"ready {rule.identity} {a} {b} {topic.name}" for rule in rules for a in range(CAST) for b in range(CAST)
            for topic in game.topics if model.is_ready(rule, a=a, b=b, topic=topic.identity)])
        for owner in game.owners():
            name = old_names.get(owner.identity)
            if name in unsure and any(f"`{name}`" in report and "used entries" not in report for report in reports):
                self.excused += 1
                continue
            self.checked += 1
            for pick in owner.parts:
                texts = [entry.name for entry in pick.parts]
                self.assertEqual([line for line in lines if line in texts],
                                 [entry.name for entry in pick.parts if entry.identity not in model.used], owner.name)


if __name__ == "__main__":
    unittest.main(verbosity=2)
