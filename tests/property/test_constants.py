"""Naming a number changes nothing: a random expression gives the same with constants in place of its parts."""

import random
import unittest

from support import TestCase, diagnostics

TYPES = "i8 i16 i32 i64 u8 u16 u32 u64 f32 f64".split()
CASES = 400


def expression(rng, is_float, depth, constants, prefix):
    """The text with literals, and the same with some of its parts added to `constants`."""
    if depth == 0:
        written = named = rng.choice(["0.1", "2.7", "1e-3", "3"] if is_float else ["1", "2", "7", "100", "70_000"])
    else:
        form = rng.choice(["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} % {})", "max({}, {})"])
        parts = [expression(rng, is_float, rng.randrange(depth), constants, prefix) for _ in range(2)]
        written, named = (form.format(*texts) for texts in zip(*parts))
    if rng.random() < 0.4:
        return written, named
    name = f"{prefix}_{len(constants)}"
    constants.append(f"const {name} = {named};")
    return written, name


def case(rng, number):
    """One line, which declares some constants and a test of them."""
    type_ = rng.choice(TYPES)
    constants = []
    written, named = expression(rng, type_[0] == "f" and rng.random() < 0.7, 3, constants, f"C{number}")
    body = f"let a: {type_} = {written}; let b: {type_} = {named}; expect a == b || a != a;"
    return f'{" ".join(constants)} test "{number}" {{ {body} }}'


class RandomConstants(TestCase):
    def test_a_constant_agrees_with_its_literal_unless_something_is_reported(self):
        rng = random.Random(1)
        cases = [case(rng, number) for number in range(CASES)]
        # Warnings come only once there are no errors.
        for expected in "does not fit|needs a type", "overflows|always zero":
            found = diagnostics(self.write("numbers.tenet", "\n".join(cases)))
            for diagnostic in found:
                self.assertRegex(diagnostic["message"], expected)
            reported = {diagnostic["line"] for diagnostic in found}
            cases = [text for line, text in enumerate(cases, 1) if line not in reported]
        self.assertGreater(len(cases), CASES // 2)
        output = self.both_ways("test", self.write("numbers.tenet", "\n".join(cases))).stdout
        self.assertIn(f"{len(cases)} passed, 0 failed", output)


if __name__ == "__main__":
    unittest.main()
