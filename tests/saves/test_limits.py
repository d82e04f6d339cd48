"""What a patch does to the state of the wider limits, and of a `pick` with a `per`."""

import unittest

from saves._builds import SavesCase


class Limits(SavesCase):
    def test_parts_and_their_values_are_followed(self):
        reports, lines = self.carry(*self.build_patch("""
            -enum Topic { war, rain, gone }
            +enum Subject { other }
            +@was("Topic") enum Theme { @was("rain") weather, fresh, war }
            -ruleset Talk(topic: Topic, word: string, n: i16) { rule say once per (topic, word, n) {} }
            +ruleset Talk(n: i8, @was("topic") theme: Theme, word: string) { rule say once per (n, word, theme) {} }
            -ruleset Count(n: i8) { rule up once per n {} }
            +ruleset Count(n: u64) { rule up once per n {} }
            -ruleset Swap(topic: Topic) { rule kind once per topic {} }
            +ruleset Swap(topic: Subject) { rule kind once per topic {} }
            export fn play() {
            -   match Talk(.rain, "wet", -5); match Talk(.war, "", 127);
            -   match Talk(.gone, "wet", 1); match Talk(.war, "wet", 257);
            -   match Count(-1); match Count(7); match Swap(.war);
            }
            +fn ask(n: i8, theme: Theme, word: string) { print(match Talk(n, theme, word) ?? false); }
            export fn show() {
            +   ask(-5, .weather, "wet"); ask(127, .war, ""); print(match Count(7) ?? false);
            +   ask(-5, .weather, "dry"); ask(1, .war, "wet"); print(match Count(18446744073709551615) ?? false);
            +   print(match Swap(.other) ?? false);
            }"""))
        self.assertEqual(lines, ["false"] * 3 + ["true"] * 4)
        self.assert_reports(reports, "`Talk.say` for values", "`Count.up` for values", "`Swap.kind`, which now has")

    def test_a_limit_that_gains_or_loses_parts_or_neighbours(self):
        """The rule ran with 1 and true. Each case says with which arguments it is ready after the patch."""
        every = ["1 true", "1 false", "2 true", "2 false"]
        cases = {
            "loses_part": ("once per (n, loud)", "once per n", every[2:]),
            "gains_bool": ("once", "once per loud", []),
            "gains_integer": ("once", "once per n", every),
            "gains_part": ("once per n", "once per (n, loud)", every),
            "gains_neighbour": ("cooldown 50 per n", "cooldown 50 cooldown 50 per n", every[2:]),
            "loses_neighbour": ("cooldown 50 per (n, loud) cooldown 0 per n", "cooldown 50 per n", every),
            "becomes_computed": ("cooldown 50 per n", "cooldown n - 1 per n", every[2:]),
            "endless": ("cooldown exp(n as f64 * 1000) per loud", "cooldown n per loud", every[1::2]),
        }
        text = "ruleset Talk(case: string, n: i32, loud: bool) {\n"
        for name, (old, new, _) in cases.items():
            text += f'-rule {name} {old} when case == "{name}" {{}}\n+rule {name} {new} when case == "{name}" {{}}\n'
        text += f"""}}
            const CASES = [{", ".join(f'"{name}"' for name in cases)}];
            export fn play() {{ for case in CASES {{ match Talk(case, 1, true); }} }}
            export fn show() {{
                for case in CASES {{ for n in 1..=2 {{ for loud in [true, false] {{
                    if let _score = score(Talk(case, n, loud)) {{ print(case, n, loud); }}
                }} }} }}
            }}"""
        reports, lines = self.carry(*self.build_patch(text))
        self.assertEqual(lines, [f"{name} {ready}" for name, case in cases.items() for ready in case[2]])
        self.assert_reports(reports, "gains_integer", "gains_part", "loses_neighbour")

    def test_a_pick_follows_its_entries_for_each_value(self):
        reports, lines = self.carry(*self.build_patch("""
            -enum Mood { calm, cross, livid }
            +enum Mood { @was("cross", "livid") angry, calm }
            singleton Cast { ann: entity; bob: entity; }
            -fn greet(e: entity, mood: Mood) { print(pick cycle per (e, mood) ["one", "two", "three"]); }
            +fn greet(who: entity, mood: Mood) { print(pick cycle per (mood, who) ["one", "new", "three", "two"]); }
            -fn gains(n: i32) { print(pick cycle ["a", "b"]); }
            +fn gains(n: i32) { print(pick cycle per n ["a", "b"]); }
            -fn loses(n: i32) { print(pick cycle per n ["c", "d"]); }
            +fn loses(n: i32) { print(pick cycle ["c", "d"]); }
            export fn play() {
                Cast.ann = spawn(); Cast.bob = spawn();
            -   greet(Cast.ann, .calm); greet(Cast.ann, .calm); greet(Cast.bob, .cross); greet(Cast.bob, .livid);
                gains(1); loses(1);
            }
            export fn show() {
            +   for _i in 0..3 { greet(Cast.ann, .calm); }
            +   greet(Cast.ann, .angry);
            +   for _i in 0..4 { greet(Cast.bob, .angry); }
                gains(1); loses(1);
            }"""))
        self.assertEqual(lines, "new three one one new three two one a c".split())
        self.assert_reports(reports, "`gains`", "`loses`")


if __name__ == "__main__":
    unittest.main(verbosity=2)
