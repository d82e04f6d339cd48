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
PERS = ["", "a", "b"]
WORDS = "ash bell crow dusk elm fog gate hill inn jar kiln loom mill net oak pike quay rye sedge tarn".split()


@dataclass
class Thing:
    """`name` is an entry's text, or a `pick`'s number. `parts` are a function's or system's picks, or their entries."""
    identity: int
    name: str
    was: list = field(default_factory=list)
    parts: list = field(default_factory=list)
    limit: str = ""
    per: str = ""

    def head(self):
        return "@was({}) ".format(", ".join(f'"{name}"' for name in self.was)) if self.was else ""


class Game:
    """A program, which patches change."""

    def __init__(self, rng):
        self.rng = rng
        self.numbers = itertools.count(1)
        self.lists = {kind: [self.new(kind) for _ in range(6)] for kind in ("field", "rule", "fn", "system")}

    def new(self, kind):
        number = next(self.numbers)
        thing = Thing(number, f"{kind}{number}")
        if kind == "entry":
            thing.name = self.sentence()
        elif kind == "pick":
            thing.parts = [self.new("entry") for _ in range(self.rng.randint(1, 5))]
        elif kind == "rule":
            thing.limit, thing.per = self.rng.choice(["once", "cooldown 99"]), self.rng.choice(PERS)
        elif kind != "field":
            thing.parts = [self.new("pick") for _ in range(self.rng.randint(1, 3))]
        return thing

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
            rule.per = self.rng.choice(PERS)
            if self.rng.random() < 0.2:
                rule.limit = self.rng.choice(["once", "cooldown 99"])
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
                 "ruleset Act(which: i32, a: entity, b: entity) {"]
        lines += [f"{rule.head()}rule {rule.name} {rule.limit} {rule.per and 'per ' + rule.per} "
                  f"when which == {rule.identity} {{}}" for rule in rules]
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
        lines += [f'for a in 0..{CAST} {{ for b in 0..{CAST} {{ if let _s = score(Act({rule.identity}, Cast.all[a], '
                  f'Cast.all[b])) {{ print("ready {rule.identity}", a, b); }} }} }}' for rule in rules]
        lines += [f"for _i in 0..{len(pick.parts)} {{ draw({pick.identity}); }}"
                  for owner in self.owners() for pick in owner.parts]
        return "\n".join([*lines, "}"])


class Model:
    """The state of a world, by identity."""

    def __init__(self):
        self.values, self.marks, self.used, self.started = {}, {}, set(), set()

    def is_ready(self, rule, a, b):
        return {"": None, "a": a, "b": b}[rule.per] not in self.marks.get(rule.identity, set())

    def play(self, game, rng):
        """Gives statements, and does what they will."""
        code = [f"if count(Member) == 0 {{ for i in 0..{CAST} {{ Cast.all[i] = spawn(Member); }} }}"]
        for each in game.lists["field"]:
            self.values[each.identity] = rng.randint(1, 999)
            code.append(f"Data.{each.name} = {self.values[each.identity]};")
        for rule in game.lists["rule"]:
            a, b = rng.randrange(CAST), rng.randrange(CAST)
            if rng.random() < 0.6:
                code.append(f"match Act({rule.identity}, Cast.all[{a}], Cast.all[{b}]);")
                self.marks.setdefault(rule.identity, set()).add({"": None, "a": a, "b": b}[rule.per])
        for pick in (pick for owner in game.owners() for pick in owner.parts):
            for entry in [entry for entry in pick.parts if entry.identity not in self.used][:rng.randint(0, 2)]:
                code.append(f"draw({pick.identity});")
                self.used.add(entry.identity)
        self.started = {system.identity for system in game.lists["system"]}
        return code

    def carry(self, old, new):
        """Gives the names that must be reported, and the owners whose picks may be guessed at."""
        later = {thing.identity: thing for thing in new}
        lost, unsure = set(), set()
        for thing in old:
            heir = later.get(thing.identity)
            marks = self.marks.get(thing.identity)
            if not heir and (not thing.limit or marks) and not thing.name.startswith("fn"):
                lost.add(thing.name)
            if heir and marks:
                if heir.limit != thing.limit or (thing.per and heir.per and heir.per != thing.per):
                    lost.add(thing.name)
                    marks.clear()
                elif heir.per != thing.per:
                    self.marks[thing.identity] = set(range(CAST)) if heir.per else {None}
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
            lost, unsure = model.carry(old, snapshot(game))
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
            elif thing.name not in unsure and not (thing.limit and thing.was):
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
        self.assertEqual(starting("ready"), [f"ready {rule.identity} {a} {b}" for rule in rules for a in range(CAST)
                                             for b in range(CAST) if model.is_ready(rule, a, b)])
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
