"""Random patterns that Tenet accepts are accepted by ICU too, and give the same text, compiled and interpreted.

ICU groups digits and has a minus sign for each locale, so counts stay below 1,000, and only English has negative ones.
PATTERN_SEED chooses other patterns."""

import os
import random
import shutil
import unittest
from pathlib import Path

from support import TestCase, diagnostics, run

# The rules of these for such counts are the same in every CLDR from 42 on.
LOCALES = ["en", "fr", "ru", "pl", "ar", "cy", "pt-PT", "ja"]
PATTERNS, VALUES = 50, 3
SIGNATURE = "n: i32, bag: Bag, who: string, mood: Mood, is_up: bool"
TEXTS = ["a", " ", "it's", "''", "'{'", "'}'", "'#'", "'{a''b}'", "'{''}'", "'|' ", "|", "#", "\u2019", "\u00e9",
         "\u77e2", "\U0001F3F9", "\n", "\t", '"', "\\", "%s", "[b]", ",", "=1", "other", "\u200f"]
MARKS = ["'", "'", "'''", "'{", "'}", "'#", "{", "}", "#", ",", "=", " ", "0", "-", "\u00a0", "\u2014", "\u200e"]
SPACES = ["", "", "", " ", " ", "  ", "\n", "\t", "\r\n", "\u200e", "\u200f", "\u2028", "\u0085"]
NAMES = ["Ada", "Zo\u00eb", "\u77e2", "7", "other", "", "{n} '#'"]
KEYS = {"who": NAMES[:4], "mood": ["calm", "wary"], "is_up": ["true", "false"]}
COUNT_KEYS = ["zero", "one", "two", "few", "many", "=0", "=1", "=02", "=-1", "=21"]


def choice(rng, depth):
    name = rng.choice(["n", "bag.count", *KEYS] + ["n"] * 2)
    kind = "select" if name in KEYS else rng.choice(["plural", "plural", "selectordinal", "Plural"])
    keys = ["other"] + [key for key in KEYS.get(name, COUNT_KEYS) if rng.random() < 0.6 / (1 + depth)]
    rng.shuffle(keys)
    cases = [word for key in keys for word in (key, "{" + pattern(rng, depth + 1) + "}")]
    return rng.choice(SPACES).join(["{", name, ",", kind, ",", *cases, "}"])


def pattern(rng, depth=0):
    def part():
        roll = rng.random()
        if roll < (0.5, 0.15, 0.1, 0)[depth]:
            return choice(rng, depth)
        if roll > 0.8:
            return rng.choice(SPACES).join(["{", rng.choice(["n", "bag.count", *KEYS]), "}"])
        return rng.choice(TEXTS)
    return "".join(part() for _ in range(rng.randint(not depth, 3)))


def damaged(rng, text):
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(MARKS) + text[at + rng.choice([0, 0, 1]):]


def literal(text):
    return '"' + "".join(c if " " <= c <= "~" and c not in '"\\' else f"\\u{{{ord(c):x}}}" for c in text) + '"'


def functions(locale, patterns):
    """Pattern N is on line N + 2."""
    head = f'@language("{locale}") module game; enum Mood {{ calm, wary, angry }} struct Bag {{ count: u16; }}\n'
    return head + "".join(f"fn say{number}({SIGNATURE}) -> line {{ return {literal(text)}; }}\n"
                          for number, text in enumerate(patterns))


def has_icu():
    return shutil.which("c++") and shutil.which("pkg-config") and not run(
        "pkg-config", "--exists", "icu-i18n", status=None).returncode


@unittest.skipUnless(has_icu() or os.environ.get("CI"), "this needs c++, pkg-config and ICU (libicu-dev)")
class Patterns(TestCase):
    def accepted(self, locale, patterns):
        while True:
            found = diagnostics(self.write("game.tenet", functions(locale, patterns)), "-Wno-unused")
            refused = {each["line"] - 2 for each in found if each["severity"] == "error"}
            if not refused:
                return patterns
            self.assertTrue(refused & set(range(len(patterns))), found)
            patterns = [text for number, text in enumerate(patterns) if number not in refused]

    def compare(self, icu, rng, locale):
        whole = [pattern(rng) for _ in range(PATTERNS)]
        patterns = self.accepted(locale, whole + [damaged(rng, text) for text in whole] + [
            f"{{who, select, a{mark}b {{x}} other {{y}}}}" for mark in "\u00ab\u00aa\u2014\u2192\u3001\u3005\u200e"])
        # Two pieces can join to start a quotation, which swallows a brace.
        self.assertGreater(len(set(whole) & set(patterns)), 0.85 * len(set(whole)))
        counts = [0, 1, 2, 3, 5, 6, 11, 12, 21, 22, 100, 101, 111]
        cases = [(number, rng.choice(counts + [-1, -2] * (locale == "en")), rng.choice([*counts, rng.randrange(1000)]),
                  rng.choice(NAMES), rng.choice(["calm", "wary", "angry"]), rng.choice(["true", "false"]))
                 for number in range(len(patterns)) for _ in range(VALUES)]
        fields = [field for number, *values in cases
                  for field in (locale.replace("-", "_"), patterns[number].replace("bag.", "bag_"), *values)]
        # Through files, since `run` would change the line ends.
        self.write("fields", "".join(f"{field}\0" for field in fields))
        run("sh", "-c", '"$0" <fields >answers', icu, cwd=self.folder)
        answers = (self.folder / "answers").read_bytes().decode().split("\0")[:-1]
        self.assertEqual(len(answers), len(cases))
        tests = ""
        for (number, n, count, who, mood, is_up), answer in zip(cases, answers):
            self.assertEqual(answer[0], "+", f"{answer} for {patterns[number]!r}")
            # A placeholder that a quotation made into text keeps its dot.
            tests += (f"expect text(say{number}({n}, Bag({count}), {literal(who)}, .{mood}, {is_up})) == "
                      f"{literal(answer[1:].replace('bag_', 'bag.'))};\n")
        self.write("game.tenet", functions(locale, patterns) + f'test "as ICU" {{\n{tests}}}\n')
        self.assertIn("1 passed", self.both_ways("test", "game.tenet", "-Wno-unused").stdout)

    def test_against_icu(self):
        icu = self.folder / "icu_format"
        flags = run("pkg-config", "--cflags", "--libs", "icu-i18n", "icu-uc").stdout.split()
        run("c++", "-std=c++17", Path(__file__).with_name("icu_format.cpp"), *flags, "-o", icu)
        for locale in LOCALES:
            with self.subTest(locale):
                self.compare(icu, random.Random(locale + os.environ.get("PATTERN_SEED", "")), locale)


if __name__ == "__main__":
    unittest.main()
