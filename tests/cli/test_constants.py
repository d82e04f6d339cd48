"""What the header and `tenet explain` make of a constant with no type."""

import re
import unittest

from support import TestCase


class UntypedConstants(TestCase):
    def test_a_macro_has_the_true_value_in_the_usual_type_if_that_holds_it(self):
        cases = {
            "SIDES": ("9", "9"),
            "HALF": ("SIDES / 2", "4"),
            "MASK": ("~4", "(-5)"),
            "TENTH": ("0.1", "0.1f"),
            "ROOT": ("sqrt(SIDES)", "3.0"),
            "MONTH": ("30 * 24 * 60 * 60 * 1000", "INT64_C(2592000000)"),
            "SECONDS": ("MONTH / 1000", "2592000"),
            "DEBT": ("-5_000_000_000", "(-INT64_C(5000000000))"),
            "FLAG": ("1 << 40", "INT64_C(1099511627776)"),
            "TOP": ("1 << 63", "UINT64_C(9223372036854775808)"),
            "VAST": ("1e30 * 1e10", "1e+40"),
            "TINY": ("1e-60", "1e-60"),
        }
        self.write("game.tenet", "".join(f"const {name} = {text};\n" for name, (text, _) in cases.items()))
        self.assertEqual(self.tenet("build", "game.tenet", "-o", "out").stderr, "")
        macros = dict(re.findall(r"^#define GAME_(\w+) (.*)$", (self.folder / "out/game.h").read_text(), re.MULTILINE))
        self.assertEqual({name: macros[name] for name in cases}, {name: macro for name, (_, macro) in cases.items()})

    def test_explain_compares_in_the_type_of_the_fact(self):
        self.write("game.tenet", """
            const TENTH = 0.1;
            const MONTH = 30 * 24 * 60 * 60 * 1000;
            ruleset R(rate: f64, ms: i64) { rule due when rate == TENTH, ms == MONTH {} }
        """)
        answer = self.tenet("explain", "game.tenet", "R", "rate=0.1", "ms=2592000000", "--format", "json").stdout
        self.assertRegex(answer, r'"winners":\[\{[^}]*"rule":"due"')


if __name__ == "__main__":
    unittest.main()
