"""A later build reads the tables, lists and links of an earlier one, or says which field it cannot."""

import unittest

from saves._builds import SavesCase

TABLES = """
-enum Faction { crown, guild, cult, mob }
+enum Faction { @was("cult") sect, navy, guild, crown }
struct Terms { tax: i32 = 3; }
-singleton Standing { with: [i16; Faction]; old: [i32; 2]; grid: [[u8; Faction]; Faction]; deals: [Terms; Faction]; }
+singleton Standing {
+    with: [i64; Faction] = [.navy: 70, .crown: 9];
+    old: [i32; Faction] = [.crown: 8];
+    grid: [[u8; Faction]; Faction] = [.guild: [.navy: 6]];
+    deals: [Terms; Faction];
+}
component Spy { reports: [[i32; Faction]; ..2]; }

export fn play() {
-    Standing.with = [.crown: 1, .guild: 2, .cult: 3, .mob: 4];
-    Standing.old = [5, 6];
-    Standing.grid[.guild][.cult] = 7;
-    Standing.deals[.crown].tax = 20;
-    spawn(Spy([[.crown: 1], [.cult: 2]]));
}
export fn show() {
+    for f in Faction { print(f, Standing.with[f], Standing.old[f], Standing.grid[.guild][f], Standing.deals[f].tax); }
+    for e has (s: Spy) { print(len(s.reports), s.reports[0][.crown], s.reports[1][.sect], s.reports[1][.navy]); }
}
"""

LISTS = """
-enum Item { rope, lamp, gone }
+enum Item { lamp, rope }
-struct Slot { item: Item; }
+struct Slot { wear: i32 = 5; item: Item; }
-component Bag { longer: [i8; ..2]; shorter: [Item; ..9]; array: [string; 2]; slots: [Slot; ..3]; }
+component Bag { longer: [i32; ..4] = [9, 9, 9]; shorter: [Item; ..2]; array: [string; ..3]; slots: [Slot; ..3];
+                fresh: [i32; ..2] = [4]; }

export fn play() {
-    let e = spawn(Bag(longer: [-1], shorter: [.rope, .lamp, .gone], array: ["a", "b"], slots: [Slot(.lamp)]));
-    pop(e.Bag.shorter);
}
export fn show() {
+    for e has (b: Bag) {
+        print(b.longer, b.shorter, b.array, len(b.slots), b.slots[0].wear, b.slots[0].item, b.fresh);
+    }
}
"""

LINKS = """
component Tag { n: i32; }
-relation Likes { amount: i8; spite: i32; timed cross: bool; timed glad: bool; }
+@was("Likes") relation Loves { glad: bool; @was("cross") timed sore: bool; trust: i32 = 4; amount: f64; }
-relation Fears { timed dread: i32; }
-relation Aims { at: i32; }
+@single relation Aims { at: i32; }
-relation PartOf;
+@cascade relation PartOf { weight: i32 = 2; }
+relation Fresh;
singleton Cast { all: [entity; 3]; }

export fn play() {
-    Cast.all = [spawn(Tag(1)), spawn(Tag(2)), spawn(Tag(3))];
-    let a = Cast.all[0];
-    for i in [2, 1] {
-        link(a, Likes(amount: i as i8, spite: 1), Cast.all[i]);
-        a.Likes[Cast.all[i]].cross = true for i;
-        a.Likes[Cast.all[i]].glad = true for 1;
-        a.Fears[Cast.all[i]].dread = 1 for 1;
-        a.Aims[Cast.all[i]].at = i;
-    }
-    link(a, PartOf, Cast.all[1]);
}
export fn show() {
+    let a = Cast.all[0];
+    for b in targets(a, Loves) {
+        print(b.Tag.n ?? 0, a.Loves[b].amount, a.Loves[b].trust, a.Loves[b].sore, a.Loves[b].glad);
+    }
+    for b in targets(a, Aims) { print(b.Tag.n ?? 0, a.Aims[b].at, a.PartOf[b].weight); }
+    destroy(Cast.all[1]);
+    print(alive(a));
}
"""

BASE = """
enum Faction { crown }
singleton Standing { with: [i32; Faction] = [.crown: 1]; }
export fn play() { for f in Faction { Standing.with[f] += 10 * (f as i32 + 1); } }
export fn show() { for f in Faction { print(f, Standing.with[f]); } }
"""


def holder(type_, value=None):
    play = f"Hold.all = {value};" if value else ""
    return ("enum A { x, y } enum B { x, y }\n"
            f"singleton Hold {{ all: {type_}; }} export fn play() {{ {play} }} export fn show() {{ }}")


class Lists(SavesCase):
    def test_a_table_goes_by_the_names_of_its_enum(self):
        reports, shown = self.carry(*self.build_patch(TABLES))
        self.assert_reports(reports, "`Faction.mob`")
        self.assertEqual(shown, ["sect 3 5 7 3", "navy 70 6 6 3", "guild 2 0 0 3", "crown 1 8 0 20", "2 1 2 0"])

    def test_a_list_takes_what_it_has_room_for(self):
        reports, shown = self.carry(*self.build_patch(LISTS))
        self.assertEqual((reports, shown), ([], ['[-1] [rope, lamp] ["a", "b"] 1 5 lamp [4]']))

    def test_what_does_not_fit_is_refused_by_name(self):
        array, list_, table, short, other = self.build_all(
            holder("[i32; 3]", "[1, 2, 3]"), holder("[i32; ..4]", "[1, 2, 3]"), holder("[i32; A]", "[.y: 1]"),
            holder("[i32; ..2]"), holder("[i32; B]"))
        for old, new in (array, short), (list_, short), (list_, array), (table, other):
            self.host(old, "play save carried")
            self.assert_refused(self.host(new, "load carried"), "`Hold.all`")
        self.assert_reports(self.carry(array, table)[0], "`Hold.all`")

    def test_links_keep_their_order_data_and_expiries(self):
        old, new = self.build_patch(LINKS)
        reports, shown = self.carry(old, new, after="update 1.5 show")
        self.assert_reports(reports, "`Fears`", "`Likes.spite`", "`Loves.glad`", "`Aims`")
        self.assertEqual(shown, ["3 2 4 true true", "2 1 4 false true", "2 1 2", "false"])

    def test_a_build_with_no_relations_drops_them_all(self):
        show = "component Tag; export fn show() { print(count(!Tag)); }"
        old, new = self.build_all("relation Likes; export fn play() { link(spawn(), Likes, spawn()); }" + show,
                                  "export fn play() { spawn(); }" + show)
        self.assertEqual(self.carry(old, new), (["tn_load: dropped the relation `Likes`"], ["2"]))
        self.assertEqual(self.carry(new, old), ([], ["1"]))

    def test_two_mods_each_add_a_value(self):
        self.write("base.tenet", BASE)
        for name in "navy", "cult":
            self.write(f"{name}.tenet", f'import "base.tenet"; extend enum Faction {{ {name} }}')
        one, both = self.build_all('import "../navy.tenet";', 'import "../cult.tenet"; import "../navy.tenet";')
        self.assertEqual(self.carry(one, both), ([], ["crown 11", "cult 0", "navy 20"]))
        reports, shown = self.carry(both, one)
        self.assert_reports(reports, "`Faction.cult`")
        self.assertEqual(shown, ["crown 11", "navy 30"])


if __name__ == "__main__":
    unittest.main()
