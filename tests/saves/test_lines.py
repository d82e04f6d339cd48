"""A saved line follows its id into a later build, and its values follow their names."""

import unittest

from saves._builds import PACK, SavesCase

LOG = "singleton Log { said: [line; 3]; } export fn show() { for each in Log.said { print(id(each), each); } }\n"


class Lines(SavesCase):
    def test_values_follow_their_names(self):
        reports, lines = self.carry(*self.build_patch(LOG + """
            -enum Mood { calm, wary, angry }
            +enum Mood { @was("angry") furious, glad, wary, calm }
            const INN: line = "the inn" #inn;
            export fn play() {
                let who = "Ada"; let mood = Mood.wary; let half = 0.5; let is_up = true;
                -let count = -3; let worst = Mood.angry;
                +let count = 9.5; let worst = Mood.calm;
                -Log.said[0] = "{count} {half} {is_up} {who}" #first;
                +Log.said[0] = "{who}: {half}, {count}" #first;
                -Log.said[1] = "{mood} {worst} {INN}" #second;
                +Log.said[1] = "{INN}: {worst}, {mood}" #second;
            }"""))
        self.assertEqual(reports, [])
        self.assertEqual(lines, ["first Ada: 0.5, -3", "second the inn: furious, wary", " "])

    def test_an_enum_value_is_followed_when_a_new_one_takes_its_name(self):
        old, new = self.build_patch(LOG + """
            -enum Mood { calm, sad, cross }
            +@was("Mood") enum Temper { calm, @was("sad", "cross") glum, sad }
            export fn play() {
                -let one = Mood.sad; let other = Mood.cross;
                +let one = Temper.sad; let other = Temper.glum;
                Log.said[0] = "{one} {other}" #mood;
            }""")
        self.assertEqual(self.carry(old, new), ([], ["mood glum glum", " ", " "]))
        self.assertEqual(self.carry(new, new), ([], ["mood sad glum", " ", " "]))

    def test_values_follow_renames_along_their_paths(self):
        old, new = self.build_patch(LOG + """
            -component Npc { name: string; gold: i32; }
            +@was("Npc") component Person { name: string; @was("gold") coins: i32; gold: i32; }
            -singleton Town { left: i32 = 1; right: i32 = 2; }
            +@was("Town") singleton City { @was("right") left: i32 = 3; @was("left") right: i32 = 4; }
            -ruleset Debt(who: entity has (Npc)) -> line { rule only => "{who.Npc.name} {who.Npc.gold}" #owes; }
            +ruleset Debt(@was("who") e: entity has (Person)) -> line {
            +    rule only => "{e.Person.name} {e.Person.coins} {e.Person.gold}" #owes;
            +}
            export fn play() {
                -Log.said[0] = match Debt(spawn(Npc("Ada", 30))) ?? "";
                +Log.said[0] = match Debt(spawn(Person("Bea", 5, 6))) ?? "";
                -Log.said[1] = "{Town.left} {Town.right}" #sides;
                +Log.said[1] = "{City.left} {City.right}" #sides;
            }""")
        reports, lines = self.carry(old, new)
        self.assert_reports(reports, "`{e_Person_gold}`")
        self.assertEqual(lines, ["owes Ada 30 0", "sides 2 1", " "])
        self.assertEqual(self.carry(new, new), ([], ["owes Bea 5 6", "sides 3 4", " "]))

    def test_a_reload_may_undo_or_replace_a_rename(self):
        first, second, third = self.build_all(*(LOG + f"""
            enum Mood {{ calm, {value} }}
            singleton Purse {{ {field}: i32 = 7; }}
            export fn play() {{
                let mood = Mood.{value.split()[-1]};
                Log.said[0] = "{{mood}} {{Purse.{field.split()[-1]}}}" #both;
            }}""" for value, field in (("sad", "gold"), ('@was("sad") glum', '@was("gold") coins'),
                                       ('@was("sad") blue', '@was("gold") cash'))))
        steps = " ".join(f"reload {each.with_name(PACK)} show" for each in (second, third, first))
        lines = [line for line in self.host(first, f"play {steps}") if line.strip()]
        self.assertEqual(lines, ["both glum 7", "both blue 7", "both sad 7"])

    def test_a_number_that_became_an_f32_is_rounded(self):
        self.assertEqual(self.carry(*self.build_patch(LOG + """
            export fn play() {
                -let big = 16777217; let fine: f64 = 0.123456789012;
                +let big: f32 = 0; let fine: f32 = 0;
                Log.said[0] = "{big} {fine}" #both;
            }"""))[1][0], "both 16777216 0.12345679")

    def test_what_is_gone_is_reported_once(self):
        reports, lines = self.carry(*self.build_patch(LOG + """
            export fn play() {
                let count = 4; let who = "Ada"; let why = 1;
                -Log.said = ["Bye." #bye, "Bye." #bye, "{count}" #kept];
                +Log.said[2] = "{count} for [{who}] {why}" #kept;
            }"""))
        self.assertEqual(len(reports), 3, reports)
        self.assert_reports(reports, "dropped the line `bye`", "a value of the line `kept`, or had none, for `{who}`",
                            "`{why}`")
        self.assertEqual(lines, [" ", " ", "kept 4 for [] 0"])

    def test_a_string_that_became_a_line(self):
        text = """
            -singleton Log { said: string; unset: string; }
            +singleton Log { said: line; unset: line; }
            -export fn play() { Log.said = "%s"; }
            +export fn play() { Log.said = "It's open." #open; }
            -export fn show() {}
            +export fn show() { print(id(Log.said), Log.unset == ""); }"""
        self.assertEqual(self.carry(*self.build_patch(text % "It's open.")), ([], ["open true"]))
        self.assert_refused(self.carry(*self.build_patch(text % "Shut."))[0], "Shut.", "Log.said")

    def test_a_pick_knows_a_line_by_its_id(self):
        for order in ("cycle", "shuffle"):
            old, new = self.build_patch(f"""
                fn draw() -> line {{
                    let n = 1;
                    -return pick {order} ["One." #a, "Two {{n}}." #b, "Three." #c, "Four." #d] else "";
                    +return pick {order} ["One." #d, "New." #e, "Wholly other." #b, "{{n}}" #c, "Four." #a] else "";
                }}
                export fn play() {{ for _i in 0..2 {{ print(id(draw())); }} }}
                export fn show() {{ for _i in 0..5 {{ print(id(draw())); }} }}""")
            with self.subTest(order):
                drawn = self.host(old, "play")
                reports, rest = self.carry(old, new)
                self.assertEqual(reports, [])
                self.assertEqual(sorted(drawn + rest), ["", "", *"abcde"])

    def test_equal_worlds_save_equal_bytes(self):
        """The second has its strings and lines in another order, another NaN, and first made other lines."""
        builds = self.build_patch(LOG + """
            +fn other(zero: f64) -> line { let who = "Bea"; let a = 7; return "{a} {who} {zero}" #other; }
            export fn play() {
                var zero = 0.0;
                +Log.said[1] = other(1); Log.said[2] = other(2); Log.said[2] = "";
                -let odd = zero / zero;
                +let odd = -(zero / zero);
                let who = "Ada";
                Log.said[1] = "{who} {odd}" #odd;
            }""")
        for number, build in enumerate(builds):
            self.host(build, f"play save {number}")
        self.assertEqual((self.folder / "0").read_bytes(), (self.folder / "1").read_bytes())


if __name__ == "__main__":
    unittest.main()
