"""History and stored choices follow their rules into a later build, and through a reload."""

import shutil
import unittest

from saves._builds import HERE, PACK, SavesCase

PROGRAM = """
component Pin { one: choice; }
@loose component Stack { all: [choice; ..3]; }
struct Pair { both: [choice; 2]; }
singleton Journal { pair: Pair; usual: choice = %(Quest)s.%(heist)s; }
relation Offered { what: choice; }
event Remind { what: choice; }
%(rules)s

fn tell(place: string, c: choice) {
    print(place, c == %(Quest)s.%(heist)s, c == none, run(c, %(Quest)s()) ?? "-", c.title);
}
system Diary { on remind: Remind { tell("post", remind.what); } }

export fn play() {
    let offers = top(3, %(Quest)s());
    let e = spawn(Pin(one: offers[0]), Stack(all: offers));
    Journal.pair.both = [offers[1], %(Quest)s.%(heist)s];
    e.Offered[e].what = offers[0];
    post(Remind(what: offers[0]), after: 1);
}
export fn show() {
    for e has (pin: Pin, stack: Stack) {
        tell("component", pin.one);
        for c in stack.all { tell("list", c); }
        tell("link", e.Offered[e].what ?? none);
    }
    for c in Journal.pair.both { tell("array", c); }
    tell("default", Journal.usual);
    print(times(%(Quest)s.%(heist)s), since(%(Quest)s.%(heist)s) ?? -1);
}
"""
HEIST = 'rule heist priority 2 title "Rob" #rob => "heist";'
ERRAND = 'rule errand priority 1 title "Fetch" #fetch => "errand";'
BEG = 'rule beg => "beg";'


def program(*rules, head="ruleset Quest", **names):
    text = f"{head}() -> string {{ {' '.join(rules)} }}"
    return PROGRAM % {"Quest": "Quest", "heist": "heist", "rules": text, **names}


def shown(errand="false false errand Fetch"):
    heist = "true false heist Rob"
    return [f"component {heist}", f"list {heist}", f"list {errand}", "list false false beg ", f"link {heist}",
            f"array {errand}", f"array {heist}", f"default {heist}", "5 0", f"post {heist}"]


FIRST = program(HEIST, ERRAND, BEG)
RENAMED = '@was("heist") ' + HEIST.replace("rule heist", "rule raid")
LATER = {
    "reordered": program('rule novel priority -1 => "novel";', BEG, ERRAND, HEIST,
                         head="ruleset Other() { rule heist {} } ruleset Quest"),
    "a renamed rule, whose name another takes": program('rule heist priority -1 => "impostor";', BEG, RENAMED, ERRAND,
                                                        heist="raid"),
    "a renamed ruleset": program(BEG, RENAMED, ERRAND, head='@was("Quest") ruleset Job', Quest="Job", heist="raid"),
}


class Choices(SavesCase):
    def test_they_follow_their_rules(self):
        first, removed, *builds = self.build_all(FIRST, program(BEG, HEIST), *LATER.values())
        stripped = self.build(FIRST, "--strip-names")
        future = "show update 1"
        for name, later in zip(["stripped", *LATER], [stripped, *builds]):
            with self.subTest(name):
                self.assertEqual(self.carry(first, later, after=future), ([], shown()))
                self.host(later, "load carried save again")
                self.assertEqual(self.host(later, f"load again {future}"), shown())
                self.assertEqual(self.carry(stripped, later, after=future), ([], shown()))
        with self.subTest("removed"):
            reports, lines = self.carry(first, removed, after=future)
            self.assert_reports(reports, "Quest.errand", "`fetch`")
            self.assertEqual(lines, shown(errand="false true - "))

    def test_they_follow_through_reloads_and_back(self):
        first = self.build(FIRST)

        def pack(name, text):
            path = self.write(f"{name}.tenet", f"module game;\n{text}")
            self.tenet("pack", path, "-o", f"{name}.tpack")
            return f"reload {name}.tpack"

        for name, text in LATER.items():
            with self.subTest(name):
                reload = pack("later", text)
                self.assertEqual(self.host(first, f"play {reload} show update 1"), shown())
                back = self.host(first, f"play {reload} reload {first.with_name(PACK)} show update 1")
                self.assertEqual([line for line in back if "dropped" not in line], shown())
        lines = self.host(first, f"play {pack('later', program(BEG, HEIST))} show update 1")
        self.assert_reports(lines[:2], "Quest.errand", "`fetch`")
        self.assertEqual(lines[2:], shown(errand="false true - "))


class History(SavesCase):
    def test_it_follows_a_rename_and_keeps_its_order(self):
        old, new = self.build_patch("""
            @rank(fresh) ruleset Idle(wanted: i32 = 0) -> i32 {
            -   rule a when wanted in [0, 1] => 1;
                rule b when wanted in [0, 2] => 2;
                rule c when wanted in [0, 3] => 3;
            +   @was("a") rule d when wanted in [0, 1] => 1;
            +   rule e when wanted == 0 => 4;
            }
            export fn play() { for wanted in [2, 3, 1, 2] { match Idle(wanted: wanted); } }
            export fn show() {
            +   print(times(Idle.d), times(Idle.b), since(Idle.d) ?? -1, since(Idle.e) ?? -1);
                for _ in 0..5 { print(match Idle() ?? 0); }
            }""")
        self.assertEqual(self.carry(old, new, "update 1 play update 2"), ([], ["1 2 2 -1", "4", "3", "1", "2", "4"]))

    def test_in_older_formats_a_rule_that_is_spent_or_cooling_ran_once_at_the_time_of_the_save(self):
        text = (HERE / "version1.tenet").read_text(encoding="utf-8").split("export fn show")[0]
        prints = (f"print(times(Talk.{rule}), since(Talk.{rule}) ?? -1);" for rule in ("intro", "nod", "sigh", "list"))
        host = self.build(f"{text} export fn show() {{ enable(Clock, false); {' '.join(prints)} }}")
        for save in "version1.save", "version2_rules.save":
            shutil.copy(HERE / save, self.folder)
            self.assertEqual(self.host(host, f"load {save} show update 3 save again load again show"),
                             ["1 0"] * 3 + ["0 -1"] + ["1 3"] * 3 + ["0 -1"])


if __name__ == "__main__":
    unittest.main(verbosity=2)
