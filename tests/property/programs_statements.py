"""Random statements. Every loop is bounded, and all that could feed itself burns the world's fuel."""

from programs_expressions import EFFECTS, Expressions, Place
from programs_values import BOOL, ENTITY, I32, INTEGERS, SEQUENCES, is_large

BURN_FUEL = "if World.fuel <= 0 { return; } World.fuel -= 1;"


class Statements(Expressions):
    def __init__(self, random):
        super().__init__(random)
        self.prefabs, self.systems = [], []
        self.exits = []  # the statements that may leave the current block

    def block(self, depth, count=1, start="", end=""):
        with self.scope():
            lines = [start] + [self.statement(depth) for _ in range(count)] + [end() if callable(end) else end]
        return "{\n" + "".join(f"    {line}\n" for line in "\n".join(filter(None, lines)).split("\n")) + "}"

    def statement(self, depth):
        makers = [self.declaration, self.assignment, self.assignment, self.early_exit, self.list_change]
        if self.level == EFFECTS:
            makers += [self.assignment, self.printing, self.structural, self.signal, self.switch, self.call_statement]
            makers += [self.linking] * 2
        if depth > 0:
            makers += [self.branch, self.proof, self.loop, self.loop]
        while True:
            text = self.choose(*makers)(depth - 1)
            if text:
                return text

    def shown(self, *values):
        return f"print({', '.join(values)});" if self.level == EFFECTS else ""

    def declaration(self, _):
        name, type_, is_variable = self.name(), self.any_type(), self.odds(0.6)
        endings = [f" = {self.value(type_, 2)}", f": {type_.name} = {self.given(type_, 2)}"]
        ending = self.choose(*endings, *[f": {type_.name}"] * is_variable)
        self.places.append(Place(name, type_, is_variable))
        is_shown = not is_large(type_) and self.odds(0.6)
        return f"{'var' if is_variable else 'let'} {name}{ending}; {self.shown(name) if is_shown else ''}".strip()

    def assignment(self, _):
        needs_timed = self.odds(0.2)
        place = self.find(lambda place: place.is_writable and place.text not in ("World", "World.fuel")
                          and place.is_timed >= needs_timed, 2)
        if not place:
            return None
        if needs_timed:
            return f"{place.text} = {self.given(place.type, 1)} for {self.choose('0', '0.1', '0.3', 'dt', '1e9')};"
        operators = {"integer": "+ - * / % & | ^ << >>", "float": "+ - * / %", "vector": "+ -"}.get(place.type.kind, "")
        operator = self.choose(*operators.split()) if operators and self.odds(0.6) else ""
        right = self.value(place.type, 1) if operator in ("<<", ">>") else self.given(place.type, self.choose(1, 2))
        return f"{place.text} {operator}= {right};"

    def list_change(self, _):
        place = self.changeable_list(1)
        if not place:
            return None
        item, index = self.given(place.type.members[0], 1), self.choose("0", f"{self.value(I32, 1)} & 1")
        return self.choose(*[f"push({place.text}, {item});"] * 3, f"insert({place.text}, {index}, {item});",
                           f"remove_at({place.text}, {index});", f"pop({place.text});", f"clear({place.text});")

    def linking(self, _, ends=None):
        if not self.relations:
            return None
        relation = self.choose(*self.relations)
        source, target = ends or (self.value(ENTITY, self.choose(0, 1)), self.value(ENTITY, 0))
        if ends or self.odds(0.7):
            return f"link({source}, {self.choose(relation.name, self.literal(relation, 1))}, {target});"
        return f"unlink({source}, {relation.name}, {target});"

    def early_exit(self, _):
        return self.exits and f"if {self.value(BOOL, 1)} {{ {self.choose(*self.exits)} }}"

    def printing(self, _):
        return self.shown(self.value(self.small_type(), 2))

    def call_statement(self, _):
        call = self.functions and self.call_of(self.choose(*self.functions), 1)
        return call and call + ";"

    def spawn(self):
        components = self.some(self.components, 1, 3)
        name, parts = self.name(), self.some(self.prefabs, 0, 1) + [self.literal(part, 1) for part in components]
        self.places.append(Place(name, ENTITY))
        for component in components:
            self.prove(name, component)
        return f"let {name} = spawn({', '.join(parts)});"

    def structural(self, _):
        if self.odds(0.2):
            with self.scope():
                return f"if World.fuel > 0 {self.block(0, start='World.fuel -= 1; ' + self.spawn())}"
        entity, component = self.value(ENTITY, 0), self.choose(*self.components)
        adding = f"add({entity}, {self.literal(component, 2)});"
        return self.choose(adding, adding, f"remove({entity}, {component.name});", f"destroy({entity});")

    def signal(self, _):
        if self.rulesets and self.odds(0.5):
            return f"match {self.query(self.choose(*self.rulesets), 1)};"
        if not self.events:
            return None
        if self.odds(0.15):
            return f"unpost({f'{self.value(ENTITY, 0)}, ' * self.odds(0.8)}{self.choose(*self.events).name});"
        send = self.send(self.choose(*self.events), 0)
        return self.choose(f"{send};", f"post{send[4:]};", f"post{send[4:-1]}, after: 0.2);")

    def switch(self, _):
        rules = [f"{ruleset.name}.{rule}" for ruleset in self.rulesets for rule in ruleset.rules]
        if rules and self.odds(0.4):
            return f"reset({self.choose(self.choose(*rules), self.choose(*self.rulesets).name)});"
        targets = rules + self.systems
        return targets and self.odds(0.5) and f"enable({self.choose(*targets)}, {self.value(BOOL, 1)});"

    def branch(self, depth):
        text = " else ".join(f"if {self.value(BOOL, 2)} {self.block(depth)}" for _ in range(self.choose(1, 1, 2)))
        return text + (f" else {self.block(depth)}" if self.odds(0.4) else "")

    def proof(self, depth):
        name, type_, component = self.name(), self.any_type(), self.choose(*self.components)
        missing = self.missing(type_, 1)
        if missing and self.odds(0.6):
            with self.scope():
                self.places.append(Place(name, type_))
                text = f"if let {name} = {missing} {self.block(depth)}"
            return text + (f" else {self.block(depth)}" if self.odds(0.3) else "")
        start = f"let {name} = {self.value(ENTITY, 1)};\n"
        self.places.append(Place(name, ENTITY))
        if self.exits and self.odds(0.3):
            self.prove(name, component)
            return f"{start}if !({name} has {component.name}) {{ {self.choose(*self.exits)} }}"
        with self.scope():
            self.prove(name, component)
            return f"{start}if {name} has {component.name} && {self.value(BOOL, 1)} {self.block(depth)}"

    def loop(self, depth):
        name, start = self.name(), ""
        kind = self.choose("while", "range", "array", "array", "enum", "links", "entities", "entities")
        enums = [type_ for type_ in self.types if type_.kind == "enum"]
        array = self.find(lambda place: place.type.kind in SEQUENCES and not is_large(place.type), 1)
        with self.scope(exits=self.exits + ["break;", "continue;"]):
            if kind == "while":
                head, start = f"var {name} = 0;\nwhile {name} < 3 && {self.value(BOOL, 1)}", f"{name} += 1;"
                self.places.append(Place(name, I32))
            elif kind == "array" and array:
                head = f"for {name} in {array.text}"
                self.places.append(Place(name, array.type.members[0]))
            elif kind == "enum" and enums:
                head = f"for {name} in {enums[0].name}"
                self.places.append(Place(name, enums[0]))
            elif kind == "links" and self.relations:
                head = f"for {name} in {self.ends(0)}"
                self.places.append(Place(name, ENTITY))
            elif kind == "entities":
                head = f"for {name} has ({self.filter(name)})"
            else:
                integer = self.number_type(INTEGERS)
                head = f"for {name} in ({self.value(integer, 1)} & 1) .. {self.choose(2, 3)}"
                self.places.append(Place(name, integer))
            return f"{head} {self.block(depth, self.choose(1, 2), start)}"
