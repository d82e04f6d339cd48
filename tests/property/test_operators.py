"""Each operator and conversion, on each type and at its edges, gives the same interpreted as compiled.

The interpreter has instructions of its own for some types and for a constant operand, which random programs seldom
meet at an edge.
"""

import unittest

from support import TestCase

COMPARISONS = [f"{{}} {operator} {{}}" for operator in "== != < <= > >=".split()]
ARITHMETIC = [f"{{}} {operator} {{}}" for operator in "+ - * / %".split()] + ["min({}, {})", "max({}, {})"]
BITS = [f"{{}} {operator} {{}}" for operator in "& | ^ << >>".split()]
INTEGERS = [f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64)]
FLOATS = ["f32", "f64"]
REALS = "0 0.5 -0.5 1.5 -2.5 127.5 -128.9 255.9 65536 2147483648.0 -2147483904.0 4294967296.0 9223372036854775808.0 " \
        "-9.3e18 18446744073709551616.0 3e38 1e-45".split()
VECTORS = ["length(V({}, {}))", "normalize(V({}, {}))", "dot(V({0}, {1}), V({1}, 3))"]


def edges(type_):
    bits = int(type_[1:])
    low, high = (-2**(bits - 1), 2**(bits - 1) - 1) if type_[0] == "i" else (0, 2**bits - 1)
    # The last is rounded wrongly to an f32 by way of an f64.
    near = [low, low + 1, high - 1, high, high // 2 + 1, -1, 0, 1, 2, bits, 2**31 - 1, 2**31, -2**31, -2**31 - 1,
            2**32 - 1, 2**60 + 2**36 + 1]
    return sorted({value for value in near if low <= value <= high})


def shown(forms, *operands):
    return f"print({', '.join(form.format(*operands) for form in forms)});"


def test_of(type_):
    conversions = [f"{{}} as {other}" for other in INTEGERS + FLOATS]
    if type_ in FLOATS:
        values = [*REALS, "-zero", "zero / zero", "1 / zero", "-1 / zero"]
        constants = ["0", "0.5"]
        unary = ["-{}", *(f"{name}({{}})" for name in "abs floor ceil round sqrt sin cos tan exp log sign".split())]
        binary = [*ARITHMETIC, "atan2({}, {})", "pow({}, {})", "lerp({}, {}, 0.3)", "lerp(2, {}, {})"]
        binary += [form.replace("V", f"Pair_{type_}") for form in VECTORS]
        loops = ""
    else:
        values = edges(type_)
        constants = [value for value in values if value in (values[0], values[-1], -1, 0) or abs(value) // 2 in
                     (2**30 - 1, 2**30)]
        unary = ["~{}", "sign({})", "{} as Size", "({} as Size) as u8", *["-{}", "abs({})"] * (type_[0] == "i")]
        binary = ARITHMETIC + BITS
        loops = "".join(f"var {name} = 0; for i in a{dots}b {{ print(i); {name} += 1; if {name} == 3 {{ break; }} }}"
                        for name, dots in (("open", ".."), ("closed", "..=")))
    with_constants = "\n".join(shown(COMPARISONS + ARITHMETIC[:2], "a", f"({constant})") for constant in constants)
    return f"""test "{type_}" {{
        var zero: {type_} = 0;
        let all: [{type_}; {len(values)}] = [{", ".join(map(str, values))}];
        for a in all {{
            {shown(unary + conversions, "a")}
            {with_constants}
            for b in all {{
                {shown(binary + COMPARISONS + [f"!({form})" for form in COMPARISONS], "a", "b")}
                print(clamp(a, b, zero), clamp(zero, a, b), clamp(a, zero, b));
                {loops}
            }}
        }}
    }}"""


class Operators(TestCase):
    def test_both_ways_agree(self):
        types = INTEGERS + FLOATS
        pairs = [f"struct Pair_{type_} {{ x: {type_}; y: {type_}; }}" for type_ in FLOATS]
        self.write("edges.tenet", "\n".join(["enum Size { small, medium, large }", *pairs, *map(test_of, types)]))
        self.assertTrue(self.both_ways("test", "edges.tenet").stdout.endswith(f"\n{len(types)} passed, 0 failed\n"))


if __name__ == "__main__":
    unittest.main()
