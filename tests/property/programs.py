"""Random programs that are well typed and end. `generate(seed)` makes one; `programs.py SEED` prints it."""

import random
import sys
from collections import namedtuple

from programs_expressions import CONSTANT, EFFECTS, PURE, Function, Parameter, Place, Ruleset
from programs_statements import BURN_FUEL, Statements
from programs_values import (BOOL, ENTITY, I32, LINE, NUMBERS, POINTER, STRING, Field, Type, array_of, bare_literal,
                             is_large, list_of, table_of)

# `externs` maps each extern function to the number type that it takes and gives.
Program = namedtuple("Program", "module source externs")

# These start two lines in a row whose rest must be the same.
FOLDED, COMPUTED = "folded:", "computed:"


class Generator(Statements):
    def __init__(self, seed):
        super().__init__(random.Random(seed))
        self.module = f"p{seed}"
        self.declarations = []
        self.externs = {}

    def declare(self, text):
        comment = self.choose("/// Ends */ early, or ??/\n", "/// A path\\\n", "/* caf\u00e9 */ ", "// A note.\n")
        self.declarations.append(comment + text if self.odds(0.15) else text)

    def record(self, keyword, name, types, kind="record", extra=""):
        is_stored = keyword in ("component", "singleton", "relation")
        fields = tuple(Field(self.name(), type_, is_stored and self.odds(0.3)) for type_ in types)
        texts = [f"{'timed ' * is_timed}{field}: {type_.name}{f' = {self.given(type_, 1)}' * self.odds(0.5)};"
                 for field, type_, is_timed in fields]
        attribute = self.choose("", "", "", "@ordered ", "@align(32) ") if is_stored and fields else ""
        if keyword == "relation":
            attribute = "".join(self.some(["@single ", "@cascade "], 0, 2))
        self.declare(f"{attribute}{keyword} {name}" + (f" {{ {extra}{' '.join(texts)} }}" if fields else ";"))
        return Type(name, kind, fields)

    def few_types(self, least, most):
        return [self.any_type() for _ in range(self.random.randint(least, most))]

    def value_types(self):
        self.declare("const NOBODY: entity = none;\nconst NOTHING: pointer = none;")
        self.types = [BOOL, ENTITY] + self.some(NUMBERS, 3, 4) + self.some([STRING, STRING, POINTER], 0, 2)
        self.types += [LINE] * self.odds(0.5)
        if self.odds(0.6):
            values = tuple(self.name() for _ in range(self.choose(1, 2, 3, 4)))
            self.types.append(Type("Mood", "enum", values))
            self.declare(f"enum Mood {{ {', '.join(values)} }}")
        if self.odds(0.4):
            self.types.append(self.record("struct", "Vector", [self.number_type()] * self.choose(1, 2, 3), "vector"))
        if self.odds(0.15):
            large = array_of(self.number_type(), self.choose(70, 255))
            self.declare(f"struct Blank {{ all: {large.name}; }}\nconst BLANK = Blank().all;")
            self.types.append(large)
        enums = [type_ for type_ in self.types if type_.kind == "enum"]
        for number in range(self.choose(2, 3, 4)):
            if self.odds(0.35):
                self.types.append(list_of(self.small_type(), self.choose(1, 2, 4)))
                self.declare(f"struct Holder{len(self.types) - 1} {{ all: {self.types[-1].name}; }}")
            elif enums and self.odds(0.35):
                self.types.append(table_of(self.small_type(), enums[0]))
            elif self.odds(0.5):
                self.types.append(array_of(self.small_type(), self.choose(1, 2, 3)))
            else:
                self.types.append(self.record("struct", f"Shape{number}", self.few_types(1, 3)))

    def data(self):
        name, type_ = self.name(), self.any_type()
        self.declare(f"const {name}: {type_.name} = {self.given(type_, 2)};")
        self.places.append(Place(name, type_))
        self.components = [self.record("component", name, self.few_types(least, most))
                           for name, least, most in (("Body", 1, 3), ("Mind", 1, 2), ("Mark", 0, 0))]
        self.events = [self.record("event", "Signal", self.few_types(0, 2))] if self.odds(0.6) else []
        self.relations = [self.record("relation", name, self.few_types(least, 2))
                          for name, least in (("Bond", 1), ("Tie", 0))[:self.choose(0, 1, 2, 2)]]
        for name in ("Base", "Derived")[:self.choose(0, 0, 1, 2)]:
            parts = [self.literal(part, 1) if self.odds(0.8) or not self.prefabs else "!" + part.name
                     for part in self.some(self.components, 1, 2)]
            self.declare(f"prefab {name}{': Base' * len(self.prefabs)} {{ {', '.join(parts)} }}")
            self.prefabs.append(name)
        if self.odds(0.1):
            self.declare(f"query Walkers has ({self.filter()});")
        world = self.record("singleton", "World", self.few_types(1, 3), extra="fuel: i32 = 40; ")
        self.places += [Place(f"World.{name}", type_, True, is_timed) for name, type_, is_timed in world.members]

    def extern(self):
        name, type_, is_pure = f"host{len(self.externs)}", self.number_type(), self.odds(0.5)
        self.declare(f"extern {'pure ' * is_pure}fn {name}(x: {type_.name}) -> {type_.name};")
        self.externs[name] = type_.name
        self.functions.append(Function(name, [Parameter("x", type_)], type_, is_pure))

    def parameter(self, type_, has_default=False):
        name = self.name()
        with self.scope(level=CONSTANT):
            self.places = []
            default = f" = {self.given(type_, 0)}" if has_default else ""
        self.places.append(Place(name, type_))
        self.parameters_named.add(name)
        return Parameter(name, type_, has_default), f"{name}: {type_.name}{default}"

    def function(self):
        name, result, is_pure = self.name(), self.any_type(), self.odds(0.3)
        with self.scope(level=PURE if is_pure else EFFECTS, exits=[]):
            if is_pure:
                self.places = [place._replace(is_writable=False) for place in self.places]
            pairs = [self.parameter(self.any_type()), self.parameter(self.any_type(), self.odds(0.5))]
            parameters, texts = map(list, zip(*pairs))
            if not is_pure and self.odds(0.2):
                entity, component = self.name(), self.choose(*self.components)
                parameters.insert(0, Parameter(entity, ENTITY, needs=component))
                texts.insert(0, f"{entity}: entity has ({component.name})")
                self.prove(entity, component)
            self.exits = [f"return {self.given(result, 0)};"]
            start = self.shown(f'"{name}"')
            if not is_pure and self.odds(0.3):
                again = self.call_of(Function(name, parameters, result, False), 1)
                start += f"\nif World.fuel > 30 {{ World.fuel -= 1; return {again}; }}"
            body = self.block(0 if is_pure else 1, 1, start, lambda: f"return {self.given(result, 2)};")
        self.declare(f"{'export ' * self.odds(0.2)}fn {name}({', '.join(texts)}) -> {result.name} {body}")
        self.functions.append(Function(name, parameters, result, is_pure))

    def criterion(self, named):
        with self.scope(level=PURE, in_criterion=True):
            fact = self.find(lambda place: place.type.kind in ("integer", "float", "enum", "string", "bool"))
            if named and self.odds(0.3):
                text = self.choose(*named)
            elif fact and self.odds(0.4):
                operator = self.choose("==", "!=", *["<", ">="] * (fact.type in NUMBERS))
                text = f"{fact.text} {operator} {bare_literal(self.random, fact.type)}"
            else:
                text = self.value(BOOL, self.choose(1, 2))
        return text + (f" weight {self.choose(-2, 0, 3)}" if self.odds(0.2) else "")

    def rule(self, name, result, subject, optional, named, rank):
        with self.scope(exits=[]):
            options = self.some(["odds 3"] + ["priority 1"] * ("priority" in rank), 0, 2)
            owners = ["", f" per {subject}"]
            if self.odds(0.25):
                holder = self.name()
                options.append(f"for {holder} has ({self.filter(holder)})")
                owners += [f" per {holder}", f" per ({holder}, {subject})"]
            if self.odds(0.4):
                with self.scope(level=PURE, in_criterion=True):
                    limits = ["once", "cooldown 0.3", f"cooldown (count({self.filter()}) as f64 / 4)"]
                options += [self.choose(*limits) + owner for owner in self.some(owners, 1, 2)]
            with self.scope(level=PURE, in_criterion=True):
                if "utility" in rank and self.odds(0.3):
                    options.append(f"utility (({self.value(self.number_type(), 1)}) as f32)")
                if "odds 3" not in options and self.odds(0.2):
                    options.append(f"odds (count({self.filter()}) + {self.value(I32, 1)})")
                if LINE in self.types and self.odds(0.3):
                    options.append(f"title ({self.given(LINE, 1)})")
            self.random.shuffle(options)
            criteria = [self.criterion(named) for _ in range(self.choose(0, 1, 1, 2))]
            if self.odds(0.3):
                criteria.append(f"{optional.name} != {bare_literal(self.random, optional.type)}")
                self.places.append(Place(optional.name, optional.type))
            if self.odds(0.2):
                component = self.choose(*self.components)
                criteria.append(f"{subject} has {component.name}")
                self.prove(subject, component)
            options += [f"when {', '.join(criteria)}"] if criteria else []
            options += [f"prefer {self.criterion(named)}"] if self.odds(0.25) else []
            if result and self.odds(0.7):
                body = f"=> {self.given(result, 1)};"
            else:
                body = self.block(0, 1, self.shown(f'"{name}"'), lambda: result and f"return {self.given(result, 1)};")
        return " ".join(["rule", name, *options, body])

    def ruleset(self):
        result = self.small_type() if self.odds(0.8) else None
        names = [self.name() for _ in range(self.choose(2, 3, 4))]
        rank = self.some(["score", "priority", "utility", "fresh"], 1, 4) if self.odds(0.4) else None
        with self.scope(level=EFFECTS):
            pairs = [self.parameter(ENTITY), self.parameter(self.any_type(), self.odds(0.5))]
            parameters, texts = map(list, zip(*pairs))
            subject, optional = parameters[0].name, Parameter(self.name(), self.scalar_type(), True)
            if self.odds(0.3):
                texts[0] += " has (Body)"
                self.prove(subject, self.components[0])
            named = [self.name()] if self.odds(0.5) else []
            members = [f"criterion {name} = {self.criterion([])};" for name in named]
            keys = rank or ["score", "priority", "utility"]
            rules = [self.rule(name, result, subject, optional, named, keys) for name in names]
            if self.odds(0.3):
                rules[:2] = [f"when {self.criterion(named)} {{\n{rules[0]}\n{rules[1]}\n}}"]
        if len(rules) > 1 and self.odds(0.2):
            self.declare(f"extend ruleset Choice {{\n{rules.pop()}\n}}")
        head = f"ruleset Choice({', '.join(texts)}, {optional.name}: {optional.type.name}?)"
        head = f"@rank({', '.join(rank)}) {head}" if rank else head
        self.declare(head + (f" -> {result.name}" if result else "") + " {\n" + "\n".join(members + rules) + "\n}")
        self.rulesets.append(Ruleset("Choice", parameters + [optional], result, names))

    def handler(self):
        with self.scope(exits=["return;"]):
            entity = self.name()
            if self.events and self.odds(0.6):
                event = self.name()
                target = self.choose(lambda: "", lambda: f" for {entity} has ({self.filter(entity)})")()
                head = f"on {event}: Signal{target}"
                self.places.append(Place(event, self.events[0], True))
                self.exits.append("cancel;")
            else:
                terms = self.filter(entity)
                moments = ["enter", "exit"] + ["change"] * bool(self.proofs[-1][1].members)
                head = f"on {self.choose(*moments)} for {entity} has ({terms})"
            start = BURN_FUEL + " " + self.shown(f'"{entity}"')
            return f"{head}{self.choose('', ' priority 5', ' priority -1')} {self.block(0, 1, start)}"

    def reactions(self):
        self.systems.append("Reactions")
        with self.scope(level=EFFECTS):
            members = [self.handler() for _ in range(self.choose(1, 2))]
            if self.odds(0.4):
                members.append(f"{self.choose('update every 0.2', 'update', 'init')} {self.block(0)}")
        self.declare(f"system Reactions{self.choose('', ' after Main', ' before Main')} {{\n" + "\n".join(members)
                     + "\n}")

    def folding(self):
        """Prints one expression twice: made of constants, and made of variables that hold them."""
        operands = []
        with self.scope(level=CONSTANT, operands=operands):
            self.places = []
            type_ = self.choose(self.small_type(), *self.some(NUMBERS, 2, 2))
            pieces = self.value(type_, self.choose(2, 3)).split("\0")
        used = [int(number) for number in pieces[1::2]]
        pieces[1::2] = [operands[number][1] for number in used]
        self.declare(f"const FOLDED = {''.join(pieces)};")
        pieces[1::2] = [f"operand{number}" for number in used]
        variables = [f"var operand{number} = {operands[number][1]};" for number in used]
        return "\n".join(variables + [f'print("{FOLDED}", FOLDED);', f'print("{COMPUTED}", {"".join(pieces)});'])

    def uses(self):
        """Shows what each function and ruleset gives, so that none goes unrun."""
        calls = [self.call_of(function, 0) for function in self.functions if not is_large(function.result)]
        for ruleset in self.rulesets:
            calls.append(f"match {self.query(ruleset, 0)} ?? {self.given(ruleset.result or BOOL, 0)}")
            calls.append(f"top({self.choose(1, 2, 5)}, {self.query(ruleset, 0)})")
        calls += [self.saying(LINE, 0) for _ in range(2 * (LINE in self.types))]
        sends = [f"{self.send(event, 0)};" for event in self.events]
        return "\n".join(sends + [self.shown(*filter(None, calls))])

    def beginning(self):
        lines, entities = [self.folding()], []
        for _ in range(3 if self.relations else 2):
            lines.append(self.spawn())
            entities.append(self.proofs[-1][0])
        lines += [self.linking(0, self.random.choices(entities, k=2)) for _ in range(3 * len(self.relations))]
        return "\n".join(lines)

    def main_system(self):
        state, type_ = self.name(), self.choose(I32, self.small_type())
        with self.scope():
            self.places = []
            members = [f"var {state}: {type_.name} = {self.given(type_, 1)};"]
        with self.scope(level=EFFECTS):
            self.places.append(Place(state, type_, True))
            with self.scope():
                members.append(f"init {self.block(0, 1, self.beginning())}")
            with self.scope():
                self.places.append(Place("someone", ENTITY))
                start = "let someone = first(Body) ?? none;"
                if self.relations:
                    start += f" let partner = first({self.ends(0)}) ?? someone;"
                    self.places.append(Place("partner", ENTITY))
                members.append(f"update {self.block(1, self.choose(1, 2), start, self.uses)}")
            shown = [place.text for place in self.places if not is_large(place.type)]
            body = "body" if not is_large(self.components[0]) else "each"
            members.append(f"shutdown {{ {self.shown(*shown)} for each has (body: Body) {{ print({body}); }} }}")
        self.declare("system Main {\n" + "\n".join(members) + "\n}")

    def program(self):
        self.value_types()
        self.data()
        for part, probability in ((self.extern, 0.25), (self.function, 0.8), (self.function, 0.25),
                                  (self.ruleset, 0.5), (self.reactions, 0.5), (self.main_system, 1)):
            if self.odds(probability):
                part()
        self.random.shuffle(self.declarations)
        return Program(self.module, "\n".join([f"module {self.module};", *self.declarations, ""]), self.externs)


def generate(seed):
    return Generator(seed).program()


if __name__ == "__main__":
    sys.stdout.buffer.write(generate(int(sys.argv[1])).source.encode())
