#!/usr/bin/env python3
"""Derives the tables and polynomials in src/maths/*_constants.h. Run it, with no arguments, to write them again."""

import math
from decimal import Decimal as D
from decimal import getcontext, localcontext
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "src/maths"
getcontext().prec = 60


def atan(x):
    """By Euler's series, to the precision in force."""
    total, term, n = D(0), x / (1 + x * x), 0
    while total + term != total:
        n += 2
        total, term = total + term, term * n / (n + 1) * x * x / (1 + x * x)
    return total


def pi():
    return 16 * atan(D(1) / 5) - 4 * atan(D(1) / 239)


def solve(rows):
    """Gauss-Jordan elimination. Each row ends with its right-hand side."""
    for i in range(len(rows)):
        rows[i:] = sorted(rows[i:], key=lambda row: -abs(row[i]))
        pivot = [cell / rows[i][i] for cell in rows[i]]
        rows = [pivot if j == i else [a - row[i] * b for a, b in zip(row, pivot)] for j, row in enumerate(rows)]
    return [row[-1] for row in rows]


def horner(coefficients, x):
    total = D(0)
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total


def minimax(taylor, low, high, count):
    """The `count` coefficients that stray least from a power series between two bounds, by Remez's exchange."""
    series = [taylor(n) for n in range(30)]
    grid = [D(low) + (D(high) - D(low)) * i / 600 for i in range(601)]
    values = [horner(series, x) for x in grid]
    points = [round(300 - 300 * math.cos(math.pi * i / count)) for i in range(count + 1)]
    for _ in range(6):
        *fit, _ = solve([[grid[at] ** n if n else D(1) for n in range(count)] + [D(-1) ** i, values[at]]
                         for i, at in enumerate(points)])
        errors = [horner(fit, x) - value for x, value in zip(grid, values)]
        points = [0]
        for at, error in enumerate(errors):
            if (error > 0) != (errors[points[-1]] > 0):
                points.append(at)
            elif abs(error) > abs(errors[points[-1]]):
                points[-1] = at
        assert len(points) == count + 1, "the error does not alternate"
    return fit


def split(x, *places):
    """Parts that add up to x: one cut off at each binary place, and then the rest."""
    parts = []
    for place in places:
        parts.append(D(math.floor(x * 2**place) / 2**place))
        x -= parts[-1]
    return [*parts, x]


def literal(value):
    return "{" + ", ".join(map(literal, value)) + "}" if isinstance(value, list) else float(value).hex()


def define(comment, declarator, value, kind="double", spell=literal):
    text = "{\n" + "".join(f"    {spell(each)},\n" for each in value) + "}" if isinstance(value, list) else spell(value)
    return f"/* {comment} */\nstatic const {kind} {declarator} = {text};\n"


def exponential():
    step = D(2).ln() / 64
    reach = step * D("0.51")

    def taylor(n):
        return D(1) / math.factorial(n + 2)

    yield define("64 / ln 2", "steps_per_unit", 1 / step)
    yield define("ln 2 / 64, in parts", "step[2]", split(step, 41))
    yield define("(exp(r) - 1 - r) / r^2, in powers of r", "exp_wide[5]", minimax(taylor, -reach, reach, 5))
    yield define("The same, for f32", "exp_narrow[2]", minimax(taylor, -reach, reach, 2))
    yield define("2^(i / 64), in parts", "powers[64][2]", [split((step * i).exp(), 52) for i in range(64)])


def logarithm():
    rows, reach = [], D(0)
    for i in range(128):
        # Interval 64 is around 1. Those below it are half as wide as those above.
        low, high = (1 + D(2 * (i - 64) + side) / (512 if 2 * (i - 64) + side < 0 else 256) for side in (-1, 1))
        grain = 128 if i <= 64 else 256
        inverse = D(round(2 / (low + high) * grain)) / grain
        reach = max(reach, abs(low * inverse - 1), abs(high * inverse - 1))
        rows.append([inverse, *split((1 / inverse).ln(), 42)])
    assert reach < D(1) / 128, "z * inverse - 1 would not be exact"

    def taylor(n):
        return D(-1) ** n / (n + 3)

    yield define("ln 2, in parts", "ln2[2]", split(D(2).ln(), 42))
    yield define("(log(1 + r) - r + r^2 / 2) / r^3, in powers of r", "log_wide[7]", minimax(taylor, -reach, reach, 7))
    yield define("(log(1 + r) - r) / r^2, for f32", "log_narrow[3]",
                 minimax(lambda n: taylor(n - 1), -reach, reach, 3))
    yield define("For each interval: a short number near its inverse, and minus the logarithm of that, in parts",
                 "intervals[128][3]", rows)


def trigonometry():
    def sine(n):
        return -D(-1) ** n / math.factorial(2 * n + 3)

    def cosine(n):
        return D(-1) ** n / math.factorial(2 * n + 4)

    with localcontext() as context:
        context.prec = 420
        bits = int(2 ** (32 * 38) / (2 * pi()))
    yield define("2 / pi", "quarters_per_radian", 2 / pi())
    yield define("pi / 2, in parts", "quarter[3]", split(pi() / 2, 32, 65))
    yield define("2 pi, in parts", "turn[2]", split(2 * pi(), 23))
    yield define("(sin(r) - r) / r^3 up to pi / 4, in powers of r^2", "sin_wide[7]", minimax(sine, 0, "0.617", 7))
    yield define("The same up to pi / 2, for f32", "sin_narrow[5]", minimax(sine, 0, "2.468", 5))
    yield define("(cos(r) - 1 + r^2 / 2) / r^4 up to pi / 4, in powers of r^2", "cos_wide[6]",
                 minimax(cosine, 0, "0.617", 6))
    yield define("The same, for f32", "cos_narrow[3]", minimax(cosine, 0, "0.617", 3))
    yield define("The bits of 1 / (2 pi), from 64 places before the point", "turns_per_radian[40]",
                 [bits >> 32 * i & 0xFFFFFFFF for i in reversed(range(40))], "uint32_t", "0x{:08x}".format)


def arctangent():
    yield define("0, pi / 2 and pi, in parts", "axes[3][2]", [split(pi() / 2 * i, 50) for i in range(3)])
    yield define("(atan(u) - u) / u^3 up to 1 / 64, in powers of u^2", "atan_wide[4]",
                 minimax(lambda n: -D(-1) ** n / (2 * n + 3), 0, D(1) / 64**2, 4))
    yield define("atan(i / 32), in parts", "angles[33][2]", [split(atan(D(i) / 32), 50) for i in range(33)])


def headers():
    """Gives each file's path and text."""
    for name, family in ("exp", exponential), ("log", logarithm), ("sin", trigonometry), ("atan", arctangent):
        yield FOLDER / f"{name}_constants.h", "\n".join([
            "/* Written by `python3 runtime/derive_maths.py`. */\n/* clang-format off */\n"
            f"#ifndef TENET_{name.upper()}_CONSTANTS_H\n#define TENET_{name.upper()}_CONSTANTS_H\n",
            *["#include <stdint.h>\n"] * (name == "sin"), *family(), "#endif\n"])


if __name__ == "__main__":
    for path, text in headers():
        path.write_text(text, encoding="utf-8")
