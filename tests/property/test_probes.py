"""Tries each comparison that can be data, on each type, at the values where its arithmetic could go wrong."""

import math
import re
import unittest
from collections import namedtuple

import support
from portability.targets import POWERPC
from property import rule_sets
from property.rule_sets import OPERATORS, Type

TYPES = [rule_sets.BOOL, rule_sets.I8, rule_sets.U8, rule_sets.I16, Type("u16", [0, 7, 65535], [6, 65534]),
         Type("i32", [-2**31, -1, 0, 2**31 - 3], [2**31 - 2, 2**31 - 1]),
         Type("i32", [-2**31 + 1, 2**31 - 1], [-2**31, 2**31 - 2]),
         Type("u32", [0, 2**31 - 1, 2**31, 2**32 - 1], [1, 2**32 - 2]),
         Type("f32", [-2.5, 0.0, 0.5], rule_sets.ODD_FLOATS + [2.0**-149, -2.0**-149, -2.75]),
         Type("string", ["", "a", "b"], ["other"], is_ordered=False)]
GRID_TYPES = [*TYPES, Type("f64", [-0.5, 0.0, 0.1], rule_sets.ODD_FLOATS + [5e-324, -5e-324, math.nextafter(0.1, 1)])]
# Values with gaps between them, of which lists are made.
LISTED_TYPES = [Type("i8", [-128, -3, -1, 1, 3, 127], [-127, -2, 0, 126]),
                Type("u16", [1, 3, 32, 64, 66], [0, 2, 65, 67]),
                Type("i32", [-2**31, -9, 0, 10**6, 2**31 - 1], [-8, 1, 2**31 - 2]),
                Type("f32", [-2.5, 0.0, 0.5], rule_sets.ODD_FLOATS),
                Type("string", list("abcdefghi"), ["", "other"], is_ordered=False)]
PREFERS = 15  # in one rule, each with a bit of the score to itself
GRID_ROWS = 120
OVER_ZERO = "fn over_zero(x: f32) -> f32 { var zero: f32 = 0; return x / zero; }"

# Where a grid's fact can lie. `N` is the rule set's name, and `T` and `V` are the fact's type and value. Its neighbours
# have all their bits set. The sign is where the plan says that probes read it.
Place = namedtuple("Place", "declarations parameters fact arguments sign")
IN_QUERY = Place("", "a: u8 = 255, x: {T}, b: i8 = -1, c: i8 = -1", "x", "x: {V}", "x in the query")
OPTIONAL = Place("", "x: {T}?", "x", "x: {V}", "x in the query")
MAYBE_HELD = Place("component {N}Held {{ x: {T}; }}", "e: entity = none", "e.{N}Held.x", "e: spawn({N}Held(x: {V}))",
                   "e.{N}Held.x in e.{N}Held")
NARROW_PLACES = [
    Place("", "a: u8 = 255, b: i16 = -1, x: {T}", "x", "x: {V}", "x in the query"),
    Place("@ordered component {N}Body {{ a: [u8; 6] = [255, 255, 255, 255, 255, 255]; x: {T}; b: i8 = -1; }}",
          "e: entity has ({N}Body)", "e.{N}Body.x", "e: spawn({N}Body(x: {V}))", "e.{N}Body.x in e.{N}Body"),
    Place("component {N}Tiny {{ x: {T}; }}",
          "e: entity has ({N}Tiny)", "e.{N}Tiny.x", "e: spawn({N}Tiny(x: {V}))", "e.{N}Tiny.x in e.{N}Tiny"),
    Place("struct {N}Row {{ a: i8 = -1; xs: [{T}; 3]; }} singleton {N}World {{ row: {N}Row; }}"
          "fn {N}_put(x: {T}) -> bool {{ {N}World.row.xs[2] = x; return true; }}",
          "was_put: bool", "{N}World.row.xs[2]", "was_put: {N}_put({V})", "{N}World.row.xs[2] in {N}World"),
]
TINY_QUERY = Place("", "x: {T}", "x", "x: {V}", "x in the query")


def spell(type_, value):
    if type_.name in ("f32", "f64") and not math.isfinite(value):
        return f"over_zero({0 if math.isnan(value) else math.copysign(1, value)})"
    return type_.literal(value)


def criteria_of(type_):
    """Each as its text, and whether it holds for a value, where None is missing."""
    for op in OPERATORS if type_.is_ordered else ["==", "!="]:
        for constant in type_.constants:
            def holds(x, op=op, constant=constant):
                return x is not None and OPERATORS[op](x, constant)
            yield f"x {op} {type_.literal(constant)}", holds
            yield f"!(x {op} {type_.literal(constant)})", lambda x, holds=holds: not holds(x)


def lists_of(type_):
    """As criteria_of."""
    for values in [type_.constants[:count] for count in range(2, len(type_.constants) + 1)] + [type_.constants[::2]]:
        text = f"x in [{', '.join(map(type_.literal, values))}]"
        yield text, lambda x, values=values: x in values
        yield f"!({text})", lambda x, values=values: x not in values


def rule_set_and_test(name, type_, is_optional):
    criteria = list(criteria_of(type_))
    rules, expectations = [], []
    for k, first in enumerate(range(0, len(criteria), PREFERS)):
        weighted = [(text, holds, -2**i if i % 3 == 0 else 2**i)
                    for i, (text, holds) in enumerate(criteria[first:first + PREFERS])]
        rules.append(f"rule r{k} when k == {k} prefer {', '.join(f'{t} weight {w}' for t, _, w in weighted)} {{}}")
        for x in type_.constants + type_.extras + [None] * is_optional:
            argument = "" if x is None else f", x: {spell(type_, x)}"
            score = 1 + sum(weight for _, holds, weight in weighted if holds(x))
            expectations.append(f"expect score({name}(k: {k}{argument})) == {score};")
    return [f"ruleset {name}(k: i32, x: {type_.name}{'?' * is_optional}) {{", *rules, "}",
            f'test "{name}" {{', *expectations, "}"]


def places_of(type_):
    if type_.name in ("bool", "i8", "u8"):
        return [IN_QUERY, OPTIONAL, MAYBE_HELD, *NARROW_PLACES, TINY_QUERY]
    return [IN_QUERY, OPTIONAL, *(NARROW_PLACES if type_.name in ("i16", "u16") else [])]


def grid_and_its_hits(name, type_, place, criteria):
    """A grid with a comparison in each row, a system that prints which match, and what it should print."""
    def fill(text, value=None):
        return text.format(N=name, T=type_.name, V=value)

    rules = [f"rule r{k} when k == {k}, {criteria[k % len(criteria)][0].replace('x ', fill(place.fact) + ' ', 1)} {{}}"
             for k in range(GRID_ROWS)]
    calls, hits = [], []
    for i, x in enumerate(type_.constants + type_.extras + [None] * (place in (OPTIONAL, MAYBE_HELD))):
        arguments = "" if x is None else fill(place.arguments, spell(type_, x))
        calls.append(f"if match {name}(k: k as u8, {arguments}) ?? false {{ print(\"{name}\", {i}, k); }}")
        hits += [f"{name} {i} {k}" for k, (_, holds) in enumerate(criteria) if holds(x)]
    return [fill(place.declarations), f"ruleset {name}(k: u8, {fill(place.parameters)}) {{", *rules, "}",
            f"system Try{name} {{ init {{ for k in 0..{len(criteria)} {{", *calls, "} } }"], hits


def differences_and_their_hits(name, types):
    """The same for `a - b` against constants, where rounding decides: 0.1 + 0.2 - 0.2 is more than 0.1."""
    fit = [rule_sets.single if type_ == "f32" else float for type_ in types]
    criteria = [(text, op, fit[0](limit), is_negated) for op in OPERATORS for limit in (0.0, 0.1, 2.0**24)
                for text, is_negated in ((f"a - b {op} {limit}", False), (f"!(a - b {op} {limit})", True))]
    criteria += [(f"0.1 {op} a - b", mirror, fit[0](0.1), False) for op, mirror in (("<", ">"), (">=", "<="))]
    rules = [f"rule r{k} when k == {k}, {criteria[k % len(criteria)][0]} {{}}" for k in range(GRID_ROWS)]
    pairs = [(0.1, 0.0), (0.1 + 0.2, 0.2), (1.1, 1.0), (2.0**24, -0.5), (2.0**24, -1e-10), (-0.0, 0.0), (0.0, 1e-40),
             (math.inf, math.inf), (1.0, -math.inf), (1.0, math.nan)]
    calls, hits = [], []
    for i, pair in enumerate(pairs):
        a, b = (each(value) for each, value in zip(fit, pair))
        arguments = f"a: {spell(Type(types[0], []), a)}, b: {spell(Type(types[1], []), b)}"
        calls.append(f"if match {name}(k: k, {arguments}) ?? false {{ print(\"{name}\", {i}, k); }}")
        hits += [f"{name} {i} {k}" for k, (_, op, limit, is_negated) in enumerate(criteria)
                 if OPERATORS[op](fit[0](a - b), limit) != is_negated]
    return [f"ruleset {name}(k: i32, a: {types[0]}, b: {types[1]}) {{", *rules, "}",
            f"system Try{name} {{ init {{ for k in 0..{len(criteria)} {{", *calls, "} } }"], hits


class ProbeTest(support.TestCase):
    def outputs(self):
        """What the tests of t.tenet print here, and then on a big-endian target, compiled and interpreted."""
        yield self.both_ways("test", "t.tenet").stdout
        for options in ([], ["--interpreted"]) if POWERPC.is_installed() else []:
            self.tenet("build", "t.tenet", "-o", ".", "--tests", *options)
            yield POWERPC.run(POWERPC.build(self.folder / "big-endian", self.folder / "t.c")).stdout

    def test_probes_agree_with_comparisons(self):
        lines = [OVER_ZERO]
        for i, type_ in enumerate(TYPES):
            lines += rule_set_and_test(f"Given{i}", type_, False) + rule_set_and_test(f"Optional{i}", type_, True)
        self.write("t.tenet", "\n".join(lines) + "\n")
        plan = self.tenet("build", "t.tenet", "--dump", "plan").stdout
        for way in ("bits, less its greatest value, or as missing", "order", "bits", "bits, or as missing"):
            self.assertTrue(f"in C: probes take x by its {way}\n" in plan, f"no probe takes {way}")
        for output in self.outputs():
            self.assertIn(f"{2 * len(TYPES)} passed, 0 failed", output)

    def test_a_grid_reads_each_fact_where_it_lies(self):
        lines, hits, signs = [OVER_ZERO, 'test "init prints" {}'], ["ok    init prints", "1 passed, 0 failed"], []
        cases = [(type_, place, criteria_of) for type_ in GRID_TYPES for place in places_of(type_)
                 if type_.name != "f64" or place is IN_QUERY]
        cases += [(type_, IN_QUERY, lists_of) for type_ in LISTED_TYPES]
        for i, (type_, place, criteria) in enumerate(cases):
            grid, own_hits = grid_and_its_hits(f"G{i}", type_, place, list(criteria(type_)))
            lines += grid
            hits += own_hits
            signs.append((f"G{i}", f"probes read {place.sign}".format(N=f"G{i}")))
        signs += [("G1", "any tests in blocks"), (f"G{len(cases) - 1}", "list tests in blocks")]
        for i, types in enumerate([("f64", "f64"), ("f64", "f32"), ("f32", "f32")]):
            grid, own_hits = differences_and_their_hits(f"D{i}", types)
            lines += grid
            hits += own_hits
            signs.append((f"D{i}", f"{' - '.join(types)} tests in blocks"))
        self.write("t.tenet", "\n".join(lines) + "\n")
        plan = self.tenet("build", "t.tenet", "--dump", "plan").stdout
        plans = dict(re.findall(r"^ruleset (\w+)(\n(?: .*\n)*)", plan, re.MULTILINE))
        self.assertEqual([(name, sign) for name, sign in signs if sign not in plans[name]], [])
        for output in self.outputs():
            self.assertEqual(set(output.splitlines()), set(hits))


if __name__ == "__main__":
    unittest.main()
