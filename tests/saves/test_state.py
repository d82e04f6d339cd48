"""A later build goes on with the systems, rules, picks and streams of an earlier one."""

import unittest

from saves._builds import SavesCase

PLAY = """
export fn play() {
    let e = spawn(Voice);
    for topic in 0..4 { match Talk(who: e, topic: topic); }
    enable(Talk.muted, false);
    enable(Idle, false);
    match Loot();
    greeting();
    random(0, 10);
}
"""

SHOW = """
export fn show() {
    let e = first(Voice) ?? none;
    let stranger = spawn();
    for topic in 0..5 {
        print(match Talk(who: e, topic: topic) ?? "nothing", match Talk(who: stranger, topic: topic) ?? "nothing");
    }
    print(greeting(), match Loot() ?? 0, random(0, 1000000));
}
"""

OLD = """
component Voice;
fn greeting() -> string { return pick cycle ["hi", "hello", "hey"]; }

ruleset Talk(who: entity, topic: i32) -> string {
    rule intro once when topic == 0 => "intro";
    rule nod once per who when topic == 1 => "nod";
    rule sigh cooldown 2 per who when topic == 2 => "sigh";
    rule list when topic == 3 => pick cycle ["a", "b", "c", "d"];
    rule muted when topic == 4 => "muted";
}
ruleset Loot() -> i32 { rule coins => random(0, 1000000); }

system Clock {
    var ticks: i16;
    update every 1 { ticks += 1; print("tick", ticks); }
    update every 0.4 { print("tock"); }
}
system Idle { update { print("idle"); } }
""" + PLAY + SHOW

# The same in another order, among newcomers that print nothing.
REORDERED = """
system Extra { var unused: i32 = 1; update every 0.3 { unused += 1; } }
system Idle { update { print("idle"); } }
system Clock {
    var added: i32 = 5;
    var ticks: i64;
    update every 0.4 { print("tock"); }
    update every 1 { ticks += (added - 4) as i64; print("tick", ticks); }
}

export fn other() -> i32 { return pick cycle [1, 2]; }
ruleset Other() -> i32 { rule only once => pick shuffle [1, 2]; }
ruleset Loot() -> i32 { rule coins => random(0, 1000000); }
ruleset Talk(topic: i32, who: entity) -> string {
    rule muted when topic == 4 => "muted";
    rule added once when topic == 9 => pick cycle ["x", "y"];
    rule list when topic == 3 => pick cycle ["a", "b", "c", "d"];
    rule sigh cooldown 2 per who when topic == 2 => "sigh";
    rule nod once per who when topic == 1 => "nod";
    rule intro once when topic == 0 => "intro";
}

fn greeting() -> string { return pick cycle ["hi", "hello", "hey"]; }
component Added;
component Voice;
""" + PLAY + SHOW

BEFORE = "play update 1.5"
AFTER = "show update 0.5 show update 0.6 show"


def renamed(text, declarations):
    for declaration, new in declarations.items():
        keyword, old = declaration.split()
        text = text.replace(declaration, f"\0{keyword} {old}").replace(old, new).replace("\0", f'@was("{old}") ')
    return text


class State(SavesCase):
    @classmethod
    def setUpClass(cls):
        cls.owner = SavesCase()
        cls.owner.setUp()
        cls.addClassCleanup(cls.owner.doCleanups)
        cls.old = cls.owner.build(OLD)
        cls.future = cls.owner.host(cls.old, f"{BEFORE} {AFTER}")[len(cls.owner.host(cls.old, BEFORE)):]

    def check_same_future(self, old, new):
        self.assertEqual(self.carry(old, new, BEFORE, AFTER), ([], self.future))

    def test_the_future_depends_on_the_past(self):
        self.assertEqual(self.future[:5], ["nothing nothing", "nothing nod", "nothing sigh", "b c", "nothing nothing"])
        self.assertRegex(self.future[5], "^hello ")
        self.assertEqual(self.future[6:9], ["tock", "tock", "tick 2"])

    def test_another_order_and_module_name(self):
        self.check_same_future(self.old, self.build(REORDERED, module="sequel"))

    def test_stripped_names_on_either_side(self):
        stripped = self.build(REORDERED, "--strip-names")
        self.check_same_future(self.old, stripped)
        self.assertEqual(self.carry(stripped, self.old, BEFORE, AFTER)[1], self.future)

    def test_was_follows_each_rename(self):
        text = renamed(OLD, {"ruleset Talk": "Chat", "ruleset Loot": "Spoils", "system Clock": "Timer",
                             "system Idle": "Lazy", "var ticks": "beats", "fn greeting": "salute"})
        for rule in ("intro", "nod", "sigh", "list", "muted"):
            text = text.replace(f"rule {rule}", f'@was("{rule}") rule new_{rule}').replace(f".{rule}", f".new_{rule}")
        self.check_same_future(self.old, self.build(text))

    def test_what_is_gone_is_reported(self):
        new = self.build("""
            component Voice;
            ruleset Talk(who: entity, topic: i32) -> string {
                rule nod once per who when topic == 1 => "nod";
                rule fresh once when topic == 0 => "fresh";
            }
            system Clock { update every 1 { print("tick"); } }
            export fn play() { }
            export fn show() {
                for topic in 0..2 { print(match Talk(who: first(Voice) ?? none, topic: topic) ?? "nothing"); }
            }""")
        reports, lines = self.carry(self.old, new, BEFORE, "show update 0.5")
        self.assert_reports(reports, "intro", "sigh", "list", "muted", "Loot", "Idle", "Clock", "greeting", "0.4")
        self.assertEqual(lines, ["fresh", "nothing", "tick"])

    def test_a_pick_whose_entries_change(self):
        def program(mode, count):
            entries = ", ".join(map(str, range(count)))
            return f"""fn draw() -> i32 {{ return pick {mode} [{entries}]; }}
                       export fn play() {{ for i in 0..35 {{ draw(); }} }}
                       export fn show() {{ for i in 0..{count * 3} {{ print(draw()); }} }}"""

        cases = [("shuffle", 40), ("shuffle", 3), ("cycle", 37), ("cycle", 2)]
        builds = self.build_all(*(program(*case) for case in cases))
        for old in builds:
            for new, (_, count) in zip(builds, cases):
                self.assertEqual(set(self.carry(old, new)[1]), set(map(str, range(count))))

    def test_a_shuffle_that_became_a_cycle_survives_another_save(self):
        def program(mode):
            return f"""fn draw() -> i32 {{ return pick {mode} [{", ".join(map(str, range(12)))}]; }}
                       export fn play() {{ for i in 0..5 {{ draw(); }} }}
                       export fn show() {{ print(draw()); }}"""

        old, new = self.build_all(program("shuffle"), program("cycle"))
        self.host(old, "play save first")
        drawn = self.host(old, "load first" + " show" * 7)
        self.assertEqual(self.host(new, "load first play save second load second show show"),
                         sorted(drawn, key=int)[5:])

    def test_a_field_that_stops_or_starts_being_timed(self):
        def program(first, second):
            return f"""singleton Lamp {{ timed {first}: i32; {second}: i32; }}
                       export fn play() {{ Lamp.{first} = 1 for 1; Lamp.{second} = 2; }}
                       export fn show() {{ print(Lamp.{second}, Lamp.{first}, remaining(Lamp.{first})); }}"""

        reports, lines = self.carry(*self.build_all(program("oil", "wick"), program("wick", "oil")),
                                    after="update 2 show")
        self.assert_reports(reports, "oil")
        self.assertEqual(lines, ["1 2 0"])


if __name__ == "__main__":
    unittest.main(verbosity=2)
