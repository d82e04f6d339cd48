"""Random expressions. Each has exactly the type that is asked for, whatever its context."""

import re
from collections import namedtuple
from contextlib import contextmanager

from programs_values import (BOOL, COMPOUNDS, ENTITY, F32, F64, I32, INTEGERS, NAMES, NUMBERS, SEQUENCES, U8,
                             bare_literal, is_large, typed_literal, widens)

Place = namedtuple("Place", "text type is_writable is_timed", defaults=[False, False])
# `needs` is the component that an entity must be proved to have.
Parameter = namedtuple("Parameter", "name type is_optional needs", defaults=[False, None])
Function = namedtuple("Function", "name parameters result is_pure")
Ruleset = namedtuple("Ruleset", "name parameters result rules")

# What an expression may do: each level allows all that those before it do.
CONSTANT, PURE, EFFECTS = range(3)


class Expressions:
    def __init__(self, random):
        self.random = random
        self.names = random.sample(NAMES, len(NAMES))
        self.serial = 0
        self.types = []  # a few for each program, so that its values often meet
        self.components, self.events, self.functions, self.rulesets = [], [], [], []
        self.relations, self.places, self.proofs = [], [], []
        self.level = CONSTANT
        self.in_criterion = False
        self.parameters_named = set()
        self.operands = None  # while it is a list, scalar constants are collected there

    def name(self):
        self.serial += 1
        return self.names.pop() if self.names and self.odds(0.6) else f"n{self.serial}"

    def odds(self, probability):
        return self.random.random() < probability

    def choose(self, *options):
        return self.random.choice(options)

    def some(self, options, least, most):
        return self.random.sample(options, min(len(options), self.random.randint(least, most)))

    def any_type(self):
        return self.choose(*self.types)

    def small_type(self):
        return self.choose(*(type_ for type_ in self.types if not is_large(type_)))

    def number_type(self, among=NUMBERS):
        used = [type_ for type_ in self.types if type_ in among]
        return self.choose(*(used if used and self.odds(0.7) else among))

    @contextmanager
    def scope(self, **changes):
        """Forgets the names and proofs that are added inside it, and undoes `changes`."""
        changes.update(places=list(self.places), proofs=list(self.proofs))
        before = {name: getattr(self, name) for name in changes}
        vars(self).update(changes)
        yield
        vars(self).update(before)

    def prove(self, entity, component):
        self.proofs.append((entity, component))
        if component.members:
            self.places.append(Place(f"{entity}.{component.name}", component, True))

    def parts(self, place):
        """A place and all that lies within it, with `@N@` for an index below N, or a value of the enum N."""
        yield place
        if place.type.kind in SEQUENCES:
            element, *_, bound = place.type.members
            # A constant index past the end of a constant list is refused.
            if place.type.kind != "list" or (place.is_writable and self.level > CONSTANT):
                yield from self.parts(Place(f"{place.text}[@{getattr(bound, 'name', bound)}@]", element,
                                            place.is_writable))
        elif place.type.kind in ("record", "vector"):
            for name, type_, is_timed in place.type.members:
                is_stored = place.is_writable and (place.text == "World" or "." in place.text)
                yield from self.parts(Place(f"{place.text}.{name}", type_, place.is_writable, is_timed and is_stored))

    def links(self):
        """The data of a link of each relation, between entities that are at hand."""
        ends = [place.text for place in self.places if place.type == ENTITY]
        return [Place(f"{self.choose(*ends)}.{relation.name}[{self.choose(*ends)}]", relation, self.level == EFFECTS)
                for relation in self.relations if relation.members and ends and self.level > CONSTANT]

    def ends(self, depth):
        entity, relation = self.value(ENTITY, depth), self.choose(*self.relations).name
        return self.choose(f"targets({entity}, {relation})", f"sources({relation}, {entity})")

    def find(self, is_wanted, depth=0, roots=None):
        """A random place that `is_wanted` accepts, or None."""
        found = [part for root in roots or self.places + self.links() for part in self.parts(root) if is_wanted(part)]
        if not found:
            return None
        place = self.choose(*found)
        pieces = place.text.split("@")
        pieces[1::2] = [self.index(int(bound), depth) if bound.isdigit() else self.key(bound, depth)
                        for bound in pieces[1::2]]
        return place._replace(text="".join(pieces))

    def key(self, name, depth):
        enum = next(type_ for type_ in self.types if type_.name == name)
        return self.given(enum, depth - 1) if depth > 0 and self.level > CONSTANT else bare_literal(self.random, enum)

    def index(self, length, depth):
        if self.level == CONSTANT or depth <= 0 or self.odds(0.4):
            return str(self.random.randrange(length))
        if self.odds(0.2):
            # Often out of range. Reading the world keeps it from being a constant, which would be refused.
            integer = self.number_type(INTEGERS)
            return f"World.fuel as {integer.name} & {self.value(integer, depth - 1)}"
        return f"{self.value(U8, depth - 1)} % {length}"

    def literal(self, type_, depth=0):
        if type_.kind == "array":
            element, length = type_.members
            if length > 4:
                return "BLANK"
            return "[" + ", ".join(self.value(element, depth - 1) for _ in range(length)) + self.choose("]", ",]")
        if type_.kind == "table":
            element, _, enum = type_.members
            pairs = [f"{enum.name}.{key}: {self.value(element, depth - 1)}" for key in self.some(enum.members, 1, 3)]
            return f"[{', '.join(pairs)}]"
        if type_.kind == "list":
            # A literal is a list only where one is needed, as in the field of this struct.
            element, capacity = type_.members
            items = [self.given(element, depth - 1) for _ in range(self.random.randint(0, capacity))]
            return f"Holder{self.types.index(type_)}([{', '.join(items)}]).all"
        if type_.kind in ("record", "vector"):
            fields = self.some(type_.members, 0, 2)
            return f"{type_.name}({', '.join(f'{f.name}: {self.given(f.type, depth - 1)}' for f in fields)})"
        text = typed_literal(self.random, type_)
        if self.operands is None:
            return text
        self.operands.append((type_, text))
        return f"\0{len(self.operands) - 1}\0"

    def given(self, type_, depth):
        """A value for a context that knows its type, so it may be a bare literal or a narrower number."""
        if type_.kind not in COMPOUNDS and self.odds(0.25):
            return bare_literal(self.random, type_)
        narrower = [number for number in NUMBERS if type_ in NUMBERS and widens(number, type_)]
        return self.value(self.choose(*narrower) if narrower and self.odds(0.15) else type_, depth)

    def value(self, type_, depth):
        if depth > 0:
            makers = {"integer": [self.arithmetic] * 4 + [self.conversion, self.builtin],
                      "float": [self.arithmetic] * 3 + [self.conversion, self.builtin, self.float_function],
                      "bool": [self.comparison] * 3 + [self.logic, self.membership, self.entity_test],
                      "vector": [self.vector_arithmetic] * 3, "enum": [self.conversion],
                      "line": [self.saying] * 4}.get(type_.kind, [self.literal])
            makers += [self.conditional, self.call, self.call, self.fallback, self.from_world, self.pick]
            for maker in self.random.sample(makers, 3):
                text = maker(type_, depth - 1)
                if text:
                    return text
        place = self.odds(0.8) and self.find(lambda place: place.type == type_, depth)
        return place.text if place else self.literal(type_, depth)

    def saying(self, _type, _depth):
        """A line with placeholders, which are names or paths of fields."""
        parts = []
        for _ in range(self.choose(1, 2, 3)):
            place = self.find(lambda place: place.type.kind in ("integer", "float", "bool", "string", "enum")
                              and re.fullmatch(r"[\w.]+", place.text))
            if place:
                choices = {"integer": [", plural, =0 {none} one {# thing} other {# things}",
                                       ", selectordinal, two {#nd} other {#th}"],
                           "bool": [", select, true {yes} other {no}"], "string": [", select, a {A} other {?}"]}
                parts.append("{" + place.text + self.choose("", *choices.get(place.type.kind, [])) + "}")
        return parts and f'("{" ".join(parts)}" #made_{self.random.getrandbits(48):x})'

    def arithmetic(self, type_, depth):
        left = self.value(type_, depth)
        if self.odds(0.15):
            return f"({self.choose('-', '~') if type_ in INTEGERS else '-'}{left})" if type_.name[0] != "u" \
                else f"(~{left})"
        if type_ in INTEGERS and self.odds(0.2):
            return f"({left} {self.choose('<<', '>>')} {self.value(self.number_type(INTEGERS), depth)})"
        operators = self.choose("+-", "*/%", "&|^" if type_ in INTEGERS else "*/")
        # One operator throughout a bit chain, whose operators do not bind alike.
        operators = self.choose(*operators) if "&" in operators else operators
        links = [f" {self.choose(*operators)} {self.given(type_, depth)}" for _ in range(self.choose(1, 1, 2))]
        return f"({left}{''.join(links)})"

    def vector_arithmetic(self, type_, depth):
        element = type_.members[0].type
        if element.kind == "float" and self.odds(0.3):
            if self.odds(0.5):
                return f"normalize({self.value(type_, depth)})"
            return f"lerp({self.value(type_, depth)}, {self.value(type_, depth)}, {self.given(element, depth)})"
        operator = self.choose(*"+-*/")
        right = self.value(type_, depth) if operator in "+-" else self.given(element, depth)
        return f"({self.value(type_, depth)} {operator} {right})"

    def conversion(self, type_, depth):
        sources = INTEGERS if type_.kind == "enum" else NUMBERS
        if type_ in INTEGERS:
            sources = sources + [BOOL] + [other for other in self.types if other.kind == "enum"]
        return f"({self.value(self.choose(*sources), depth)} as {type_.name})"

    def builtin(self, type_, depth):
        name, count = self.choose(("min", 2), ("max", 2), ("max", 3), ("clamp", 3), ("abs", 1), ("sign", 1),
                                  ("random", 2))
        if name == "random" and self.level < EFFECTS:
            return None
        arguments = [self.value(type_, depth)] + [self.given(type_, depth) for _ in range(count - 1)]
        return f"{name}({', '.join(arguments)})"

    def float_function(self, type_, depth):
        operand = self.value(type_, depth)
        if self.odds(0.6):
            return f"{self.choose(*'floor ceil round sqrt sin cos tan exp log'.split())}({operand})"
        vectors = [other for other in self.types if other.kind == "vector" and other.members[0].type == type_]
        if vectors and self.odds(0.6):
            vector = self.choose(*vectors)
            name, count = self.choose(("length", 1), ("dot", 2))
            return f"{name}({', '.join(self.value(vector, depth) for _ in range(count))})"
        name, count = self.choose(("atan2", 1), ("pow", 1), ("lerp", 2))
        return f"{name}({operand}, {', '.join(self.given(type_, depth) for _ in range(count))})"

    def scalar_type(self):
        return self.choose(*(type_ for type_ in self.types if type_.kind not in COMPOUNDS))

    def comparison(self, _, depth):
        type_ = self.scalar_type()
        operator = self.choose("==", "!=", *["<", "<=", ">", ">="] * (type_ in NUMBERS or type_.kind == "enum"))
        left = self.in_criterion and self.odds(0.4) and self.missing(type_, depth) or self.value(type_, depth)
        return f"({left} {operator} {self.given(type_, depth)})"

    def logic(self, _, depth):
        if self.odds(0.3):
            return f"(!{self.value(BOOL, depth)})"
        return "(" + self.choose(" && ", " || ").join(self.value(BOOL, depth) for _ in range(self.choose(2, 3))) + ")"

    def membership(self, _, depth):
        type_ = self.scalar_type()
        array = self.find(lambda place: place.type.kind in SEQUENCES and place.type.members[0] == type_, depth)
        left, one, other = self.value(type_, depth), self.given(type_, depth), self.given(type_, 0)
        if array and self.odds(0.7):
            return self.choose(f"({left} in {array.text})", f"overlaps({array.text}, [{left}, {one}])")
        if type_ in NUMBERS and self.odds(0.5):
            return f"({left} in {one} {self.choose('..', '..=')} {other})"
        return f"({left} in [{one}, {other}])"

    def filter(self, entity=None):
        """A filter's terms. Given the entity that passes it, it adds what the filter binds and proves to the scope."""
        required, *others = self.some(self.components, 1, 3)
        terms = [required.name]
        if entity:
            self.places.append(Place(entity, ENTITY))
            self.prove(entity, required)
            if required.members and self.odds(0.5):
                self.places.append(Place(self.name(), required, True))
                terms = [f"{self.places[-1].text}: {required.name}"]
        if len(others) == 2:
            terms.append(" | ".join(other.name for other in others))
        elif others and self.odds(0.6):
            terms.append("!" + others[0].name)
        return ", ".join(terms)

    def entity_test(self, _, depth):
        if self.level == CONSTANT:
            return None
        if (self.level == EFFECTS or self.in_criterion) and self.odds(0.3):
            return f"chance({self.choose('0.5', '0.9', '0', '1')})"
        entity = self.value(ENTITY, depth)
        if self.relations and self.odds(0.5):
            return f"linked({entity}, {self.choose(*self.relations).name}, {self.value(ENTITY, depth)})"
        return self.choose(f"alive({entity})", f"({entity} has ({self.filter()}))")

    def conditional(self, type_, depth):
        return f"({self.value(BOOL, depth)} ? {self.value(type_, depth)} : {self.given(type_, depth)})"

    def arguments(self, parameters, depth, by_position=0):
        """The text between a call's brackets, or None if a parameter needs a proof that is not at hand."""
        texts = []
        for position, (name, type_, is_optional, needs) in enumerate(parameters):
            proved = [entity for entity, component in self.proofs if component == needs]
            if needs and not proved:
                return None
            if position < by_position or not is_optional or self.odds(0.6):
                text = self.choose(*proved) if needs else self.given(type_, depth)
                texts.append(text if position < by_position else f"{name}: {text}")
        return ", ".join(texts[:by_position] + self.some(texts[by_position:], len(texts), len(texts)))

    def call_of(self, function, depth):
        arguments = self.arguments(function.parameters, depth, self.random.randint(0, len(function.parameters)))
        return None if arguments is None else f"{function.name}({arguments})"

    def call(self, type_, depth):
        found = [function for function in self.functions
                 if function.result == type_ and self.level >= (PURE if function.is_pure else EFFECTS)]
        return self.call_of(self.choose(*found), depth) if found else None

    def crowd(self, depth):
        if self.relations and self.odds(0.3):
            return self.ends(0)
        several = self.find(lambda place: place.type.kind in ("list", "array") and place.type.members[0] == ENTITY)
        return self.choose(self.filter(), several.text if several else f"[{self.given(ENTITY, depth)}, NOBODY]")

    def query(self, ruleset, depth, may_have_any=True):
        subject, *others = ruleset.parameters
        if not may_have_any or self.odds(0.7):
            return f"{ruleset.name}({self.arguments(ruleset.parameters, depth)})"
        arguments = [f"{subject.name}: any({self.crowd(depth)})"]
        arguments += [f"{each.name}: {self.given(each.type, depth)}" for each in others[:self.choose(1, 2)]]
        return f"{ruleset.name}({', '.join(arguments)})"

    def some_rule(self, ruleset):
        return f"{ruleset.name}.{self.choose(*ruleset.rules)}"

    def send(self, event, depth):
        target = f"{self.value(ENTITY, depth)}, " if self.odds(0.8) else ""
        return f"send({target}{self.literal(event, depth + 1)})"

    def changeable_list(self, depth):
        return self.find(lambda place: place.type.kind == "list" and place.is_writable, depth)

    def missing(self, type_, depth):
        """What may be missing, or None if nothing at hand has that type."""
        if self.level == CONSTANT:
            return None
        entity = self.choose(f"first({self.filter()})", self.value(ENTITY, depth))
        roots = [Place(f"{entity}.{component.name}", component) for component in self.components if component.members]
        roots.append(Place(f"first({self.filter()})", ENTITY))
        if self.relations:
            roots.append(Place(f"first({self.ends(0)})", ENTITY))
        roots += [Place(f"first({self.filter()}).{relation.name}[{entity}]", relation)
                  for relation in self.relations if relation.members]
        searched = self.find(lambda place: place.type.kind in SEQUENCES and place.type.members[0].kind not in COMPOUNDS)
        if searched:
            element, *_, bound = searched.type.members
            roots.append(Place(f"index_of({searched.text}, {self.given(element, 0)})",
                               bound if searched.type.kind == "table" else I32))
        popped = self.level == EFFECTS and self.changeable_list(0)
        if popped:
            roots.append(Place(f"pop({popped.text})", popped.type.members[0]))
        if self.level == EFFECTS:
            roots += [Place(self.send(event, depth), event) for event in self.events]
            for ruleset in self.rulesets:
                roots.append(Place(f"(match {self.query(ruleset, depth)})", ruleset.result or BOOL))
                roots.append(Place(f"score({self.query(ruleset, depth)})", I32))
                roots.append(Place(f"since({self.some_rule(ruleset)})", F64))
                choice = self.choose(self.some_rule(ruleset), f"top(2, {self.query(ruleset, 0)})[1] ?? none")
                roots.append(Place(f"run({choice}, {self.query(ruleset, depth, False)})", ruleset.result or BOOL))
        place = self.find(lambda place: place.type == type_, depth, roots)
        if place and type_ in NUMBERS and self.odds(0.3):
            return f"({place.text} {self.choose(*'+*/')} {self.given(type_, depth)})"
        return place and place.text

    def fallback(self, type_, depth):
        left = self.missing(type_, depth) or self.odds(0.2) and self.value(type_, depth)
        return left and f"({left} ?? {self.given(type_, depth)})"

    def from_world(self, type_, depth):
        if self.level == CONSTANT:
            return None
        if type_ == I32:
            if self.relations and self.odds(0.3):
                return f"len({self.ends(depth)})"
            if self.rulesets and self.odds(0.3):
                return f"times({self.some_rule(self.choose(*self.rulesets))})"
            array = self.find(lambda place: place.type.kind in SEQUENCES)
            return f"len({array.text})" if array and self.odds(0.5) else f"count({self.filter()})"
        timed = type_ == F64 and self.find(lambda place: place.is_timed, depth)
        return f"remaining({timed.text})" if timed else {F32: "dt", F64: "now"}.get(type_)

    def pick(self, type_, depth):
        if self.level < EFFECTS or self.odds(0.4):
            return None
        mode = self.choose("", "shuffle ", "cycle ")
        entries = [self.value(type_, depth)] + [self.given(type_, 0) for _ in range(self.choose(0, 1, 2))]
        if not mode:
            entries[0] += self.choose("", " odds 3")
        last = f" else {self.given(type_, 0)}" if mode and self.odds(0.4) else ""
        keys = [place.text for place in self.places if place.text.isidentifier() and place.text in self.parameters_named
                and place.type.kind in ("integer", "enum", "string", "bool", "entity")]
        if mode and keys and self.odds(0.5):
            mode += f"per ({', '.join(self.some(keys, 1, 2))}) "
        return f"(pick {mode}[{', '.join(entries)}]{last})"
