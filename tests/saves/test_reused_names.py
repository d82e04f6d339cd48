"""A thing that has taken another's former name is never mistaken for it, and a reload can undo such a rename."""

import unittest

from saves._builds import PACK, SavesCase

LOG = "singleton Log { said: [line; 2]; }\nexport fn show() { print(Log.said[0], Log.said[1]); }\n"


class SavedWithoutTheRenamedThing(SavesCase):
    def test_a_transient_field(self):
        build = self.build("""
            singleton S { @was("a") @transient b: i32 = 1; a: i32 = 2; }
            export fn play() { S.a = 20; S.b = 10; }
            export fn show() { print(S.a, S.b); }""")
        self.assertEqual(self.carry(build, build), ([], ["20 1"]))

    def test_a_system_that_had_no_variables(self):
        old, new = self.build_patch("""
            -@was("A") system B { update { print("b"); } }
            +@was("A") system B { var n: i32; update { print("b", n); } }
            system A { var n: i32; update { n += 1; print("a", n); } }
            export fn play() {}
            export fn show() {}""")
        reports, lines = self.carry(old, new, before="update 1 update 1", after="update 1")
        self.assertEqual((reports, sorted(lines)), ([], ["a 3", "b 0"]))

    def test_a_value_that_a_line_lacked(self):
        reports, lines = self.carry(*self.build_patch(LOG + """
            singleton S { @was("a") b: i32 = 1; a: i32 = 2; }
            -export fn play() { Log.said[0] = "a is {S.a}" #sum; }
            +export fn play() { Log.said[0] = "a is {S.a} and b is {S.b}" #sum; }"""))
        self.assert_reports(reports, "`{S_b}`")
        self.assertEqual(lines, ["a is 2 and b is 0 "])

    def test_a_limit_that_a_rule_lacked(self):
        self.assertEqual(self.carry(*self.build_patch("""
            singleton Cast { ada: entity; bea: entity; }
            ruleset Talk(@was("a") b: entity, a: entity) -> string {
                -rule nod once per a => "nod";
                +rule nod once per b once per a => "nod";
            }
            export fn play() { Cast.ada = spawn(); Cast.bea = spawn(); match Talk(b: Cast.bea, a: Cast.ada); }
            export fn show() {
                print(match Talk(b: spawn(), a: Cast.ada) ?? "spent", match Talk(b: Cast.ada, a: spawn()) ?? "spent");
            }""")), ([], ["spent nod"]))


class SharedIds(SavesCase):
    def test_a_rename_is_followed_whichever_literal_has_it(self):
        carried = self.carry(*self.build_patch(LOG + """
            -ruleset First(gold: i32) -> line { rule only => "Pay {gold}." #pay; }
            +ruleset First(coins: i32) -> line { rule only => "Pay {coins}." #pay; }
            -ruleset Second(gold: i32) -> line { rule only => "Pay {gold}." #pay; }
            +ruleset Second(@was("gold") coins: i32) -> line { rule only => "Pay {coins}." #pay; }
            export fn play() { Log.said = [match First(3) ?? "", match Second(4) ?? ""]; }"""))
        self.assertEqual(carried, ([], ["Pay 3. Pay 4."]))


class Undoing(SavesCase):
    def there_and_back(self, patch):
        """Gives what is shown after a reload of the patch, and then after one of the host's own program."""
        old, new = self.build_patch(patch)
        return self.host(old, f"play reload {new.with_name(PACK)} show reload {old.with_name(PACK)} show")

    def test_a_swap(self):
        self.assertEqual(self.there_and_back("""
            -system S { var a: i32; var b: i32; on Set { a = 1; b = 2; } on Show { print(a, b); } }
            +system S { @was("b") var a: i32; @was("a") var b: i32; on Set { a = 1; b = 2; } on Show { print(a, b); } }
            event Set; event Show;
            export fn play() { send(Set); }
            export fn show() { send(Show); }"""), ["2 1", "1 2"])

    def test_a_chain(self):
        self.assertEqual(self.there_and_back("""
            -system S { var a: i32; var b: i32; on Set { a = 1; b = 2; } on Show { print(a, b); } }
            +system S { @was("a") var b: i32; @was("b") var c: i32; on Set { b = 1; c = 2; } on Show { print(b, c); } }
            event Set; event Show;
            export fn play() { send(Set); }
            export fn show() { send(Show); }"""), ["1 2", "1 2"])

    def test_a_components_name_taken_by_a_new_one(self):
        lines = self.there_and_back("""
            -component Hp { n: i32; }
            +@was("Hp") component Health { n: i32; }
            +component Hp { n: i32; }
            -export fn play() { spawn(Hp(7)); }
            +export fn play() {}
            -export fn show() { for e has (Hp) { print("own", e.Hp.n); } }
            +export fn show() { for e has (Health) { print("renamed", e.Health.n); add(e, Hp(1)); } }""")
        self.assertEqual([line for line in lines if "dropped" not in line], ["renamed 7", "own 7"])

    def test_two_things_that_took_names_from_one_are_not_each_other(self):
        first, second, third = self.build_all(*(f"""
            event Show;
            system S {{ @was("a", "b") var c: i32; {variable} on Show {{ {body} }} }}
            export fn play() {{}}
            export fn show() {{ send(Show); }}""" for variable, body in (
                ("", "c += 1;"), ("var a: i32;", "a += 5; print(a, c);"), ("var b: i32;", "print(b, c);"))))
        lines = self.host(first, f"show reload {second.with_name(PACK)} show reload {third.with_name(PACK)} show")
        self.assertEqual(lines, ["5 1", "tn_reload: dropped the field `S.a`", "0 1"])


if __name__ == "__main__":
    unittest.main()
