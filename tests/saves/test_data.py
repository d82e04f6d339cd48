"""A later build reads the entities, singletons and posts of an earlier one, or says which field it cannot."""

import unittest

from saves._builds import SavesCase

NO_SHOW = "export fn show() { }"
NO_PLAY = "export fn play() { }"

OLD = """
enum Mood { calm, wary, angry, bored }
struct Spot { x: f32; y: f32; spare: i32; }
component Health { current: i16; scars: u8; timed shield: u8; timed haste: bool; mood: Mood; }
component Pack { slots: [i32; 2]; trail: [Spot; 3]; grid: [[u8; 2]; 2]; owner: entity; label: string; }
component Curse { timed power: i32; }
component Empty;
component Full { amount: i32; }
component Brave;
component Haunted;
singleton Map { name: string; timed fog: f32; at: Spot; }
singleton Ledger { total: i32; }
event Hit { amount: i8; noise: f32; label: string; }
event Whisper { words: i32; }
event Bell;
query Tabled has (Health | Curse | Brave | Empty | Full);

export fn play() {
    destroy(spawn());
    let a = spawn(Health(current: -300, scars: 2, mood: .angry), Brave, Curse, Empty, Full(amount: 4));
    let b = spawn(Health(current: 7, mood: .wary), Haunted,
                  Pack(slots: [1, 2], trail: [Spot(x: 1, y: 2), Spot(x: 3, y: 4), Spot(x: 5, y: 6)],
                       grid: [[1, 2], [3, 4]], owner: a, label: "rope"));
    spawn(Health(current: 8), Brave, Empty, Full);
    spawn(Curse);
    a.Health.shield = 9 for 2;
    a.Health.haste = true for 1;
    a.Curse.power = 3 for 1;
    Map.name = "marsh";
    Map.fog = 0.5 for 3;
    Map.at = Spot(x: 7, y: 8, spare: 9);
    Ledger.total = 5;
    post(b, Hit(amount: -5, noise: 1, label: "arrow"), after: 1);
    post(Whisper(words: 3), after: 1);
    post(Bell, after: 0.5);
}
""" + NO_SHOW

# Everything is in another order, and something of each kind is new, gone or wider.
CHANGED = """
event Bell;
event Horn;
event Hit { label: string; pierce: i32 = 6; amount: i64; }
singleton Sky { stars: i32 = 12; }
singleton Map { at: Spot; size: i32 = 64; timed fog: f64 = 0.25; name: string; }
component Fresh { value: i32; }
component Brave;
component Full;
component Empty { amount: i32 = 11; }
component Pack { label: string; owner: entity; grid: [[u16; 3]; 1]; trail: [Spot; 2]; slots: [i64; 4]; }
@ordered component Health { mood: Mood; timed shield: u32 = 1; armour: f32 = 1.5; current: f32; }
struct Spot { z: f32 = -1; y: f64; x: f32; }
enum Mood { glad, angry, calm, wary }

system Ears {
    on hit: Hit for e { print("hit", e, hit.amount, hit.pierce, hit.label); }
    on Bell { print("bell"); }
    on Horn { print("horn"); }
}

export fn show() {
    for e has (h: Health) { print(e, h.current, h.shield, remaining(h.shield), h.armour, h.mood, e has Brave); }
    for e has (p: Pack) {
        print(p.label, p.owner, p.slots[0], p.slots[1], p.slots[3], p.grid[0][0], p.grid[0][1], p.grid[0][2]);
        for spot in p.trail { print(spot.x, spot.y, spot.z); }
    }
    print(count(Fresh), count(Full), first(Empty).Empty.amount ?? 0, count(!Health));
    print(Map.name, Map.fog, remaining(Map.fog), Map.size, Map.at.x, Map.at.y, Map.at.z, Sky.stars);
}
""" + NO_PLAY

RENAMED = """
@was("Mood") enum Temper { bored, @was("angry") furious, wary, calm }
@was("Spot") struct Point { @was("y") x: f32; @was("x") y: f32; spare: i32; }
@was("Health") component Vigour {
    @was("current") left: i16; scars: u8; @was("shield") timed ward: u8; timed haste: bool; @was("mood") temper: Temper;
}
component Health { current: i16; }
component Pack { slots: [i32; 2]; trail: [Point; 3]; grid: [[u8; 2]; 2]; owner: entity; label: string; }
component Curse { timed power: i32; }
component Empty;
component Full { amount: i32; }
@was("Brave") component Bold;
@was("Never") component Haunted;
@was("Map") singleton Land { @was("name") title: string; @was("fog") timed mist: f32; at: Point; }
singleton Ledger { total: i32; }
@was("Hit") event Blow { @was("amount") force: i8; noise: f32; label: string; }
event Whisper { words: i32; }
event Bell;

system Ears { on blow: Blow for e { print("blow", e, blow.force); } }

export fn show() {
    let e = first(Vigour, Curse) ?? none;
    if e has Vigour { print(e.Vigour.left, e.Vigour.ward, remaining(e.Vigour.ward), e.Vigour.temper, e has Bold); }
    print(count(Vigour), count(Health), count(Haunted), Land.title, remaining(Land.mist), Land.at.x, Land.at.y);
}
""" + NO_PLAY

# Each is a field's old type, its new type, a value that both hold, and one that only the old one does.
NARROWINGS = [
    ("i32", "i8", "-128", "-129"),
    ("i16", "u8", "255", "256"),
    ("i8", "u64", "127", "-1"),
    ("u64", "i64", "9223372036854775807", "9223372036854775808"),
    ("i32", "f32", "16777216", "16777217"),
    ("i64", "f64", "-1024", "9223372036854775807"),
    ("u64", "f32", "4096", "18446744073709551615"),
    ("f64", "f32", "0.5", "0.1"),
    ("f64", "f32", "-2", "1e300"),
    ("f32", "i32", "-3", "2.5"),
    ("f32", "u8", "200", "-1"),
    ("f64", "i64", "-4096", "9223372036854775808.0"),
    ("f64", "u64", "4096", "18446744073709551616.0"),
    ("f32", "i32", "0", "sqrt(Zero.value - 1)"),
    ("f64", "u32", "1", "(1 / Zero.value) as f64"),
]

OTHER_KINDS = ["i32", "bool", "string", "entity", "pointer", "Side", "Pair", "[i32; 1]"]


class Data(SavesCase):
    def test_what_is_reordered_new_gone_or_wider(self):
        reports, lines = self.carry(*self.build_all(OLD, CHANGED), after="show update 1 update 2 show")
        self.assert_reports(reports, "Curse", "Haunted", "Ledger", "Whisper", "Health.scars", "Health.haste",
                            "Spot.spare", "Hit.noise", "Full.amount", "[Spot; 3]", "[[u8; 2]; 2]")
        unchanged = ["rope entity#1.1 1 2 0 1 2 0", "1 2 -1", "3 4 -1", "0 2 11 1"]
        others = ["entity#2.1 7 0 0 1.5 wary false", "entity#3.1 8 0 0 1.5 calm true"]
        self.assertEqual(lines, [
            "entity#1.1 -300 9 2 1.5 angry true", *others, *unchanged, "marsh 0.5 3 64 7 8 -1 12",
            "bell", "hit entity#2.1 -5 6 arrow",
            "entity#1.1 -300 1 0 1.5 angry true", *others, *unchanged, "marsh 0.25 0 64 7 8 -1 12"])

    def test_was_follows_each_rename(self):
        old, new = self.build_all(OLD, RENAMED)
        shown = ["-300 9 2 furious true", "3 0 1 marsh 3 8 7"]
        self.assertEqual(self.carry(old, new, after="show update 1"), ([], [*shown, "blow entity#2.1 -5"]))
        # A build that keeps its `@was` still reads its own saves.
        self.assertEqual(self.host(new, "load carried save again load again show"), shown)

    def test_a_number_is_carried_only_if_it_fits_exactly(self):
        def components(side):
            return "singleton Zero { value: f32; turn: i32; }" + "".join(
                f"component C{i} {{ field{i}_: {case[side]}; }}" for i, case in enumerate(NARROWINGS))

        # The first turn saves all that fits, and each later one a single value that does not.
        play = "for e has (Kept) { destroy(e); }"
        for i, (_, _, fits, spills) in enumerate(NARROWINGS):
            play += f"if Zero.turn == 0 {{ spawn(Kept, C{i}(field{i}_: {fits})); }}"
            play += f"if Zero.turn == {i + 1} {{ spawn(Kept, C{i}(field{i}_: {spills})); }}"
        show = "".join(f"for e has (c: C{i}) {{ print(c.field{i}_ == {case[2]}); }}"
                       for i, case in enumerate(NARROWINGS))
        old, new = self.build_all(
            f"{components(0)} component Kept; export fn play() {{ {play} Zero.turn += 1; }} {NO_SHOW}",
            f"{components(1)} component Kept; export fn show() {{ {show} }} {NO_PLAY}")
        self.host(old, " ".join(f"play save {turn}" for turn in range(len(NARROWINGS) + 1)))
        self.assertEqual(self.host(new, "load 0 show"), ["true"] * len(NARROWINGS))
        for i, case in enumerate(NARROWINGS):
            with self.subTest(case):
                self.assert_refused(self.host(new, f"load 0 load {i + 1}"), f"field{i}_")

    def test_an_enum_value_that_is_gone(self):
        shared = """
            struct Inner { nested: [Mood; 2]; }
            component Face { look: Mood; inner: Inner; }
            singleton Sky { weather: Mood; turn: i32; }
            event Cry { tone: Mood; }
        """ + NO_SHOW
        old, new = self.build_all(shared + """
            enum Mood { calm, sulky }
            component Dropped;
            export fn play() {
                for e has (Face) { destroy(e); }
                Sky.turn += 1;
                Sky.weather = Sky.turn == 1 ? Mood.sulky : Mood.calm;
                if Sky.turn == 2 { spawn(Face(look: .sulky), Dropped); }
                if Sky.turn == 3 { spawn(Face(inner: Inner(nested: [.calm, .sulky]))); }
                if Sky.turn == 4 { post(Cry(tone: .sulky), after: 1); }
            }""", shared + "enum Mood { glad, calm }" + NO_PLAY)
        self.host(old, "play save weather play save look play save nested play save tone")
        for field in ("weather", "look", "nested", "tone"):
            with self.subTest(field):
                self.assert_refused(self.host(new, f"load {field}"), field, "sulky")

    def test_an_enum_that_outgrows_a_byte(self):
        def program(values, held):
            return f"""enum Item {{ {", ".join(values)} }} singleton Hand {{ held: Item; }}
                       export fn play() {{ Hand.held = .{held}; }} export fn show() {{ print(Hand.held); }}"""

        small, large = self.build_all(program(["axe", "bow"], "bow"),
                                      program([*(f"item{i}" for i in range(300)), "bow", "axe"], "axe"))
        self.assertEqual(self.carry(small, large), ([], ["bow"]))
        self.assertEqual(self.carry(large, small)[1], ["axe"])

    def test_a_field_of_another_kind(self):
        builds = self.build_all(*(f"""enum Side {{ left }} struct Pair {{ a: i32; }} component Box {{ cargo: {kind}; }}
                                      export fn play() {{ spawn(Box); }} {NO_SHOW}""" for kind in OTHER_KINDS))
        for i, build in enumerate(builds):
            self.host(build, f"play save {i}")
        for i, build in enumerate(builds):
            others = [j for j in range(len(builds)) if j != i]
            lines = self.host(build, " ".join(f"load {j}" for j in [i, *others]))
            with self.subTest(OTHER_KINDS[i]):
                self.assertEqual(len(lines), len(others), lines)
                for line in lines:
                    self.assert_refused([line], "cargo")


if __name__ == "__main__":
    unittest.main(verbosity=2)
