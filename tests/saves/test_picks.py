"""A `pick`'s state follows its contents into a later build."""

import unittest

from saves._builds import SavesCase


def entries(words):
    return ", ".join(f'"{word}"' for word in words.split("|"))


class Picks(SavesCase):
    def test_entries(self):
        """Each case is the old entries, how many are drawn, the new entries, those still to come, and the report."""
        long, other = "The bridge is out, so take the ford", "Mind the wolves at night"
        cases = {
            "inserted": ("a|b|c", 2, "new|a|mid|b|c", "new|mid|c", None),
            "reordered": ("a|b|c", 2, "c|b|a", "c", None),
            "reworded": ("a|b|c", 2, "a|B!|C!", "C!", None),
            "reworded_after_an_insertion": ("a|b|c|d", 2, "new|a|B!|c|d", "new|c|d", None),
            "reworded_among_reordered": ("a|b|c", 2, "c|B!|a", "c", None),
            "removed_unused": ("a|b|c", 1, "a|c", "c", None),
            "removed_used": ("a|b|c", 2, "b|c|new", "c|new", "dropped used entries"),
            "repeated": ("a|a|a", 2, "a|b|a|a", "b|a", None),
            "all_reworded": ("a|b", 1, "x|y", "y", "guess"),
            "replaced": ("a|b", 2, "x|y|z", "x|y|z", "dropped the state"),
            "inserted_above_reworded": (f"{long}|b", 1, f"{other}|{long}!|b", f"{other}|b", "guess"),
            "inserted_below_reworded": (f"{long}|b", 1, f"{long}!|{other}|b", f"{other}|b", "guess"),
        }
        text = play = show = ""
        for name, (old, drawn, new, _, _) in cases.items():
            # The case's name in each entry keeps one case from being taken for another that has moved.
            old, new = (words.replace("|", f" {name}|") + f" {name}" for words in (old, new))
            text += f"-fn {name}() -> string {{ return pick cycle [{entries(old)}] else \"end\"; }}\n"
            text += f"+fn {name}() -> string {{ return pick cycle [{entries(new)}] else \"end\"; }}\n"
            play += f"{name}(); " * drawn
            show += f'for _i in 0..6 {{ let said = {name}(); if said != "end" {{ print(said); }} }}'
        text += f"export fn play() {{ {play} }} export fn show() {{ {show} }}"
        reports, lines = self.carry(*self.build_patch(text))
        for name, (_, _, _, to_come, report) in cases.items():
            with self.subTest(name):
                said = [line[:-len(name) - 1] for line in lines if line.endswith(f" {name}")]
                self.assertEqual("|".join(said), to_come)
                own = [line for line in reports if f"`{name}`" in line]
                self.assertEqual([report in line for line in own], [True] if report else [], own)

    def test_handlers_are_reordered_and_picks_added(self):
        reports, lines = self.carry(*self.build_patch("""
            event Open; event Knock; event Kick;
            system Door {
            +   on Kick { print("kick", pick cycle [true] else false); }
            +   on Knock { print("knock", pick cycle [true] else false); }
                on Open {
            +       print(pick cycle ["creak", "groan"] else "silence");
                    print("open", pick cycle [true] else false, pick cycle ["gold", "silver"] else "dust");
                }
            -   on Knock { print("knock", pick cycle [true] else false); }
            }
            export fn play() { send(Open); }
            export fn show() { send(Kick); send(Knock); send(Open); }"""))
        self.assertEqual((reports, lines), ([], ["kick true", "knock true", "creak", "open false silver"]))

    def test_equal_picks_are_told_apart_by_their_conditions(self):
        reports, lines = self.carry(*self.build_patch("""
            fn is_first(town: i32) -> bool {
            +   if town == 0 { return pick cycle [true] else false; }
                if town == 1 { return pick cycle [true] else false; }
                if town == 2 { return pick cycle [true] else false; }
                return false;
            }
            export fn play() { is_first(1); }
            export fn show() { print(is_first(0), is_first(1), is_first(2)); }"""))
        self.assertEqual((reports, lines), ([], ["true false true"]))

    def test_twins_that_nothing_tells_apart_are_reported(self):
        reports, _ = self.carry(*self.build_patch("""
            export fn play() {
            +   print(pick cycle [1, 2]);
                print(pick cycle [1, 2]);
            }
            export fn show() { }"""))
        self.assert_reports(reports, "guess what became of the entries of a `pick` in `play`")

    def test_a_pick_that_moves_to_another_owner(self):
        reports, lines = self.carry(*self.build_patch("""
            +fn prize() -> string { return pick cycle ["ring", "cloak"] else "coins"; }
            ruleset Chest() -> string {
            -   rule open => pick cycle ["ring", "cloak"] else "coins";
            +   rule open => pick cycle ["dust", "moths"] else prize();
            }
            export fn play() { match Chest(); }
            export fn show() { for _i in 0..4 { print(match Chest() ?? ""); } }"""))
        self.assert_reports(reports, "moved there the state of a `pick` in `Chest.open`")
        self.assertEqual(lines, ["dust", "moths", "cloak", "coins"])

    def test_entries_follow_renamed_enum_values(self):
        old, new = self.build_patch("""
            -enum Gift { sword, shield, ring }
            +enum Gift { @was("sword") blade, @was("ring") shield, @was("shield") ring, sword }
            -fn gift() -> Gift { return pick cycle [Gift.sword, Gift.shield, Gift.ring]; }
            +fn gift() -> Gift { return pick cycle [Gift.sword, Gift.ring, Gift.blade, Gift.shield]; }
            export fn play() { gift(); gift(); }
            export fn show() { print(gift(), gift()); }""")
        self.assertEqual(self.carry(old, new), ([], ["sword shield"]))
        self.assertEqual(self.carry(new, new), ([], ["blade shield"]))

    def test_a_dropped_pick_names_its_rule(self):
        reports, _ = self.carry(*self.build_patch("""
            ruleset Chest() -> string {
            -   rule open => pick shuffle ["ring", "cloak"];
            +   rule open => "ring";
            }
            export fn play() { match Chest(); }
            export fn show() { }"""))
        self.assert_reports(reports, "dropped the state of a `pick` in `Chest.open`")


if __name__ == "__main__":
    unittest.main(verbosity=2)
