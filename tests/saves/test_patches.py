"""What a patch does to systems, to `once` and `cooldown`, to renamed things and to transient data."""

import unittest

from saves._builds import SavesCase

LAMPS = """
    component Lamp; component Broken;
    singleton Street { lit: i32; }
    system Town {
        init { spawn(Lamp); spawn(Lamp); spawn(Lamp); spawn(Lamp, Broken); print("town"); }
        on enter for e has (Lamp) { print("town sees", e); }
    +   load { print("town loads at", now); }
    }
    +system Lighting {
    +   init { print("lighting"); spawn(Lamp); print(Street.lit); add(first(Lamp, !Broken) ?? none, Broken); }
    +   on enter for e has (Lamp, !Broken) { Street.lit += 1; }
    +   on exit for e has (Lamp, !Broken) { Street.lit -= 1; }
    +   load { print("lighting loads with", Street.lit); }
    +   shutdown { print("lighting ends"); }
    +}
    export fn play() { destroy(first(Lamp, !Broken) ?? none); spawn(Lamp); }
    export fn show() { print(count(Lamp, !Broken), "working,", Street.lit, "lit"); }
"""


class Systems(SavesCase):
    def test_a_new_system_starts_once_and_sees_each_entity_once(self):
        old, new = self.build_patch(LAMPS)
        self.host(old, "update 2 save old")
        started = ["lighting", "town sees entity#4.1", "1", "town loads at 2", "lighting loads with 3"]
        ended = ["3 working, 3 lit", "lighting ends"]
        self.assertEqual(self.host(new, "load old update 1 update 1 show"), started + ended)
        self.assertEqual(self.host(new, "load old init init show"), started + ended)
        with self.subTest("it is still new in a save made before it started"):
            self.assertEqual(self.host(new, "load old save middle"), [])
            self.assertEqual(self.host(new, "load middle init show"), started + ended)
        with self.subTest("what the host does before it starts is not counted twice"):
            self.assertEqual(self.host(new, "load old play init show")[-2:], ended)
        with self.subTest("later loads run only the `load` blocks"):
            self.host(new, "load old init save new")
            self.assertEqual(self.host(new, "load new init load new init show"), started[-2:] * 2 + ended)

    def test_a_save_from_before_init(self):
        old, new = self.build_patch(LAMPS)
        self.host(old, "play save old")
        lines = self.host(new, "load old init show")
        self.assertEqual([line for line in lines if line in ("town", "lighting")], ["town", "lighting"])
        self.assertEqual(lines[-2], "4 working, 4 lit")

    def test_a_new_game_runs_no_load_block(self):
        self.assertNotIn("loads", " ".join(self.host(self.build_patch(LAMPS)[1], "update 1")))


class Limits(SavesCase):
    def test_a_limit_that_changes(self):
        """Ann has spoken to Bob. Each case says who is heard after the patch, as speaker and listener."""
        pairs = ["ann bob", "bob ann", "cy cy"]
        cases = {
            "gains_per": ("once", "once per speaker", ["cy cy"], None),
            "loses_per": ("once per speaker", "once", [], None),
            "keeps_per": ("once per speaker", "once per speaker", pairs[1:], None),
            "other_per": ("once per speaker", "once per listener", pairs, "another `per`"),
            "cooldown_gains_per": ("cooldown 50", "cooldown 50 per listener", ["cy cy"], None),
            "cooldown_loses_per": ("cooldown 50 per listener", "cooldown 50", [], None),
            "cooldown_other_per": ("cooldown 50 per listener", "cooldown 50 per speaker", pairs, "another `per`"),
            "shortened": ("cooldown 50", "cooldown 1", pairs[:1], None),
            "lengthened": ("cooldown 0.5", "cooldown 50", pairs[:1], None),
            "not_short_enough": ("cooldown 50", "cooldown 1.5", [], None),
            "becomes_cooldown": ("once", "cooldown 50", pairs[:1], "no longer"),
            "becomes_once": ("cooldown 50", "once", pairs[:1], "no longer"),
        }
        text = """
            singleton Cast { ann: entity; bob: entity; }
            -ruleset Talk(case: string, speaker: entity, listener: entity) {
            +ruleset Talk(listener: entity, case: string, speaker: entity) {
        """
        for name, (old, new, _, _) in cases.items():
            text += f'-rule {name} {old} when case == "{name}" {{}}\n+rule {name} {new} when case == "{name}" {{}}\n'
        text += f"""}}
            const CASES = [{", ".join(f'"{name}"' for name in cases)}];
            fn say(case: string, speaker: entity, listener: entity, names: string) {{
                if match Talk(case: case, speaker: speaker, listener: listener) ?? false {{ print(case, names); }}
            }}
            export fn play() {{
                Cast.ann = spawn();
                Cast.bob = spawn();
                for case in CASES {{ say(case, Cast.ann, Cast.bob, ""); }}
            }}
            export fn show() {{
                let cy = spawn();
                for case in CASES {{
                    say(case, Cast.ann, Cast.bob, "ann bob");
                    say(case, Cast.bob, Cast.ann, "bob ann");
                    say(case, cy, cy, "cy cy");
                }}
            }}"""
        reports, lines = self.carry(*self.build_patch(text), after="update 1 show")
        for name, (_, _, heard, report) in cases.items():
            with self.subTest(name):
                self.assertEqual([line.split(" ", 1)[1] for line in lines if line.split()[0] == name], heard)
                own = [line for line in reports if f"`Talk.{name}`" in line]
                self.assertEqual([report in line for line in own], [True] if report else [], own)

    def test_a_renamed_parameter_or_holder_keeps_its_marks(self):
        reports, lines = self.carry(*self.build_patch("""
            component Sign;
            -ruleset Meet(speaker: entity) { rule hello once per speaker {} rule read once per s for s has (Sign) {} }
            +ruleset Meet(@was("speaker") who: entity) {
            +   rule hello once per who {} rule read once per n for n has (Sign) {} }
            export fn play() { let e = spawn(Sign); match Meet(e); match Meet(e); }
            export fn show() { print(match Meet(first(Sign) ?? none) ?? false); }"""))
        self.assertEqual((reports, lines), ([], ["false"]))


class Names(SavesCase):
    def test_every_former_name_is_followed(self):
        def program(fields, rule, values, play):
            return f"""enum Tool {{ {values} }}
                       singleton Purse {{ {fields} tools: [Tool; 2]; }}
                       ruleset Pay() {{ {rule} once {{}} }}
                       export fn play() {{ {play} match Pay(); }}
                       export fn show() {{ print(Purse, match Pay() ?? false); }}"""

        first, second, third = self.build_all(
            program("gold: i32;", "rule wage", "hoe, axe, hatchet", "Purse.gold = 1; Purse.tools = [.axe, .hatchet];"),
            program('@was("gold") silver: i32; gold: i32;', '@was("wage") rule fee', "hoe, axe, hatchet",
                    "Purse.silver = 2; Purse.gold = 3; Purse.tools = [.hatchet, .hoe];"),
            program('gold: i32; @was("gold", "silver") coins: i32;', '@was("wage", "fee") rule tip',
                    '@was("axe", "hatchet") blade, hoe', ""))
        self.assertEqual(self.carry(first, third), ([], ["Purse(gold: 0, coins: 1, tools: [blade, blade]) false"]))
        self.assertEqual(self.carry(second, third), ([], ["Purse(gold: 3, coins: 2, tools: [blade, hoe]) false"]))

    def test_an_enum_value_is_retired_into_another(self):
        self.assertEqual(self.carry(*self.build_patch("""
            -enum Weapon { bow, axe, sword }
            +enum Weapon { bow, @was("axe") sword }
            singleton Rack { arms: [Weapon; 3]; }
            -export fn play() { Rack.arms = [.axe, .sword, .bow]; }
            +export fn play() { }
            export fn show() { print(Rack.arms); }""")), ([], ["[sword, sword, bow]"]))

    def test_a_field_whose_type_became_another(self):
        def program(types, held):
            return f"""{types} singleton Hand {{ held: {held}; }}
                       export fn play() {{ }} export fn show() {{ print("kept"); }}"""

        for one, other in (("enum A { x }", "enum B { x }"), ("struct A { x: i32; }", "struct B { x: i32; }")):
            old, swapped, renamed, usurped = self.build_all(
                program(one + other, "[A; 2]"), program(one + other, "[B; 2]"), program(f'@was("A") {other}', "[B; 2]"),
                program(f'@was("A") {other} {one}', "[A; 2]"))
            self.assert_refused(self.carry(old, swapped)[0], "Hand.held", "`A`", "`B`")
            self.assertEqual(self.carry(old, renamed), ([], ["kept"]))
            self.assert_refused(self.carry(old, usurped)[0], "Hand.held")

    def test_each_loss_is_reported_by_name(self):
        reports, _ = self.carry(*self.build_patch("""
            -singleton Lamp { timed oil: i32; timed wick: i32; near: [i32; 3]; far: [i32; 3]; }
            +singleton Lamp { oil: i32; wick: i32; near: [i32; 2]; far: [i32; 2]; }
            -export fn play() { Lamp.oil = 1 for 5; Lamp.wick = 1 for 5; }
            +export fn play() { }
            export fn show() { }"""))
        self.assert_reports(reports, "Lamp.oil", "Lamp.wick", "Lamp.near", "Lamp.far")


class Transient(SavesCase):
    def test_it_loads_as_the_default_of_the_build(self):
        old, new = self.build_patch("""
            struct Route { @transient hops: i32; goal: i32; }
            -@transient component Path { timed steps: i32 = 1; label: string; }
            +@transient component Path { timed steps: f32 = 2; label: string; }
            component Body { @transient timed seen: bool; timed hurt: i32; route: Route = Route(hops: 4); }
            -@transient singleton Tuning { reach: i32 = 5; }
            +@transient singleton Tuning { reach: i32 = 6; }
            -singleton Game { cache: i32; }
            +singleton Game { @transient cache: i32 = -1; }
            event Ping { @transient sent: i32 = 8; kept: i32; }
            system Clock { @transient var frames = 0; on ping: Ping { frames += 1; print(ping, frames); } }
            export fn play() {
                let e = spawn(Path(label: "a secret"), Body(route: Route(hops: 9, goal: 7)));
                e.Path.steps = 3 for 10;
                e.Body.seen = true for 10;
                e.Body.hurt = 1 for 10;
                Tuning.reach = 0;
                Game.cache = 3;
                send(Ping);
                post(Ping(sent: 1, kept: 2), after: 1);
            }
            export fn show() {
                for e has (path: Path, body: Body) {
                    print(path, body, remaining(path.steps), remaining(body.seen), remaining(body.hurt));
                }
                print(Tuning.reach, Game.cache);
            }""")
        reports, lines = self.carry(old, new, after="update 1 show")
        self.assert_reports(reports, "`Game.cache`, which is now transient")
        self.assertEqual(lines, ["Ping(sent: 8, kept: 2) 1",
                                 'Path(steps: 2, label: "") '
                                 'Body(seen: false, hurt: 1, route: Route(hops: 4, goal: 7)) 0 0 9',
                                 "6 -1"])
        self.assertNotIn(b"a secret", (self.folder / "carried").read_bytes())


if __name__ == "__main__":
    unittest.main(verbosity=2)
