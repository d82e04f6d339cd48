"""`-Wnever-written`: each way to read a field for a rule, and each way to write one."""

import re
import unittest

from support import TestCase, diagnostics

DATA = """\
struct Mood { anger: f32; joy: f32; }
component Mind { timed calm: bool; age: i32; mood: Mood; past: [Mood; ..4]; marks: [i32; 2]; }
singleton Sky { rain: bool; wind: i32; }
relation Likes { amount: i32; gifts: [i32; ..4]; }
event Poke { mind: Mind; }
"""
EVERY_FIELD = ["Mind.calm", "Mind.age", "Mind.mood", "Mind.past", "Mind.marks", "Sky.rain", "Sky.wind", "Likes.amount",
               "Likes.gifts"]
READS_ALL = """\
ruleset Bark(e: entity has (m: Mind)) -> i32 {
    rule all when m.calm, m.age > 1, m.mood.anger > 0, m.past[0].joy > 0, m.marks[1] > 0, Sky.rain, Sky.wind > 0,
        e.Likes[e].amount > 0, len(e.Likes[e].gifts) > 0 => 1;
}
"""
MIND = EVERY_FIELD[:5]


def in_function(code):
    return f"export fn f(e: entity has (m: Mind), given: Mind) {{ {code} }}"


class NeverWritten(TestCase):
    def warnings(self, text, data=DATA):
        found = diagnostics(self.write("game.tenet", data + text), "-Wnever-written", "-Wno-unused", "-Wno-lost-write")
        self.assertEqual([each for each in found if each["code"] != "never-written"], [])
        return found

    def listed(self, text, data=DATA):
        return [re.search("`(.*?)`", each["message"])[1] for each in self.warnings(text, data)]

    def test_it_is_off_until_asked_for(self):
        self.assertEqual(diagnostics(self.write("game.tenet", DATA + READS_ALL)), [])
        self.assertEqual(self.listed(READS_ALL), EVERY_FIELD)

    def test_writes(self):
        for text, written in [
            (in_function("m.age += 1; Sky.rain = true; m.marks[0] = 1;"), ["Mind.age", "Sky.rain", "Mind.marks"]),
            (in_function("m.calm = true for 2; e.Likes[e].amount = 1;"), ["Mind.calm", "Likes.amount"]),
            (in_function("m.mood.anger = 1; push(m.past, Mood());"), ["Mind.mood", "Mind.past"]),
            (in_function("m.mood *= 2.0; if let _x = pop(e.Likes[e].gifts) { }"), ["Mind.mood", "Likes.gifts"]),
            (in_function("e.Mind = given;"), MIND),
            (in_function("add(e, given);"), MIND),
            (in_function("spawn(given);"), MIND),
            (in_function("e.Mind = Mind(age: 2); Sky = Sky(wind: 1);"), ["Mind.age", "Sky.wind"]),
            (in_function("spawn(Mind(age: m.age)); add(e, Mind(calm: true));"), ["Mind.age", "Mind.calm"]),
            (in_function("link(e, Likes(amount: 1), e);"), ["Likes.amount"]),
            (in_function("spawn(Mind); add(e, Mind); link(e, Likes, e); remove(e, Mind);"), []),
            (in_function("var copy = given; copy.age = 1; push(copy.past, Mood());"), []),
            (in_function("send(Poke(mind: Mind(age: 1)));"), []),
            ("prefab Elder { Mind(age: 80) }", ["Mind.age"]),
            ("fn gust() { Sky.wind = 3; } system Weather { update { gust(); } }", ["Sky.wind"]),
            ("system Pokes { on poke: Poke for e has (Mind) { e.Mind = poke.mind; } }", MIND),
            ("ruleset Turn() { rule wet { Sky.rain = true; } }", ["Sky.rain"]),
        ]:
            with self.subTest(text):
                self.assertEqual(self.listed(READS_ALL + text), [name for name in EVERY_FIELD if name not in written])

    def test_the_fields_of_a_struct_are_told_apart(self):
        listed = self.listed(READS_ALL + in_function("m.mood.joy = 1; m.past[0].anger = 1;"))
        self.assertEqual(listed[2:4], ["Mind.mood.anger", "Mind.past.joy"])

    def test_a_write_that_no_game_runs_is_only_noted(self):
        reader = "ruleset Bark() -> i32 { rule wet when Sky.rain => 1; rule dry when !Sky.rain => 2; }\n"
        for writer in ['test "t" { Sky.rain = true; }', 'fn pour() { Sky.rain = true; } test "t" { pour(); }',
                       "fn pour() { Sky.rain = true; }"]:
            with self.subTest(writer):
                [warning] = self.warnings(reader + writer)
                self.assertEqual([warning["line"], *(note["line"] for note in warning["notes"])], [3, 6, 7])

    def test_reads(self):
        functions = """fn wet() -> bool { return Sky.rain; }
                       fn grim(n: i32) -> bool { return n > 0 ? grim(n - 1) : wet(); }
                       fn old(mind: Mind) -> bool { return mind.age > 60; }"""
        for rules, read in [
            ("rule a when grim(2) => 1;", ["Sky.rain"]),
            ("rule a when old(e.Mind) => 1;", ["Mind.age"]),
            ("criterion x = Sky.rain; criterion y = !x; criterion idle = Sky.wind > 0; rule a when y => 1;",
             ["Sky.rain"]),
            ("when Sky.rain { rule a prefer Sky.wind > 0 => 1; }", ["Sky.rain", "Sky.wind"]),
            ("rule a odds Sky.wind utility e.Mind.mood.joy => 1;", ["Mind.mood", "Sky.wind"]),
            ("rule a when remaining(e.Mind.calm) > 1 => 1;", ["Mind.calm"]),
            ("rule a for h has (Mind) when h.Mind.age > 1 => 1;", ["Mind.age"]),
            ("rule a when given.age > 1, old(given) => Sky.wind;", []),
            ("@allow(never-written) rule a when wet() => 1; rule b when Sky.wind > 0 => 2;", ["Sky.wind"]),
            ("@allow(never-written) criterion x = Sky.rain; rule a when x => 1;", []),
        ]:
            with self.subTest(rules):
                ruleset = f"ruleset Bark(e: entity has (Mind), given: Mind) -> i32 {{ {rules} }}"
                self.assertEqual(self.listed(functions + ruleset), read)

    def test_allow_on_the_data_or_on_a_function(self):
        data = DATA.replace("component", "@allow(never-written) component")
        data = data.replace("rain", "@allow(never-written) rain")
        self.assertEqual(self.listed(READS_ALL, data), EVERY_FIELD[6:])
        self.assertEqual(self.listed("""@allow(never-written) fn wet() -> bool { return Sky.rain; }
                                        ruleset Bark() -> i32 { rule a when wet() => 1; }"""), [])


if __name__ == "__main__":
    unittest.main()
