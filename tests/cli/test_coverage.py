"""`tenet coverage` and `tenet test --coverage`."""

import json
import os
import shutil
import unittest

from saves._builds import HERE, SavesCase
from support import run

GAME = """component Pack { coins: i32; }
ruleset Bark(mood: i32) -> i32 {
    rule hum when mood == 0 => 0;
    rule sing once per mood cooldown 9 when mood == 1 => pick cycle per mood [1, 2];
    rule weep when mood == 2 => 2;
    rule odd when mood > 5, mood < 2 => 3;
    rule meek priority -1 when mood == 0 => 4;
}
export fn play() {
    spawn(Pack(coins: 3));
    for mood in [0, 0, 1] { match Bark(mood: mood); }
}
export fn show() { match Bark(mood: 0); }
"""
TESTED = """import "more.tenet";
ruleset Bark(mood: i32) -> i32 {
    rule hum when mood == 0 => 0;
    rule sing when mood == 1 => 1; rule weep when mood == 2 => 2;
}
system Leaving { shutdown { match Farewell(); } }
test "hums" { for _ in 0..3 { match Bark(mood: 0); } }
test "sings, and fails" { expect match Bark(mood: 1) == 7; }
test "only asks" { expect Bark(mood: 2) picks weep; }
"""
MORE = "ruleset Farewell() { rule wave {} }\n"


class Case(SavesCase):
    def counts(self, program, *saves):
        self.write("later.tenet", program)
        result = self.tenet("coverage", "later.tenet", "--format", "json", *saves)
        self.assertEqual(result.stderr, "")
        rows = map(json.loads, result.stdout.splitlines())
        return {f"{row['ruleset']}.{row['rule']}": row["times"] for row in rows if row["times"]}


class Saves(Case):
    def test_saves_add_up(self):
        run(self.build(GAME), *"play save a show show save b".split(), cwd=self.folder)
        run(self.build(GAME, "--strip-names"), *"show save c".split(), cwd=self.folder)
        self.write("game.tenet", GAME)
        self.assertEqual(self.tenet("coverage", "game.tenet", "a", "b", "c", "./a").stdout, """\
2 of 5 rules ran, in 3 saves

Never ran:
  Bark.weep  game.tenet:5:10
  Bark.odd  game.tenet:6:10  dead: never-matches
  Bark.meek  game.tenet:7:10  dead: shadowed

Ran most:
  7  Bark.hum  game.tenet:3:10
  2  Bark.sing  game.tenet:4:10
""")
        rows = self.tenet("--format=json", "coverage", "game.tenet", "a", "b", "c").stdout.splitlines()
        place = {"ruleset": "Bark", "file": "game.tenet", "column": 10}
        self.assertEqual(json.loads(rows[1]), dict(place, rule="sing", line=4, times=2, saves=2, dead=None))
        self.assertEqual(json.loads(rows[4]), dict(place, rule="meek", line=7, times=0, saves=0, dead="shadowed"))
        self.assertIn("FNDA:7,Bark.hum\n", self.tenet("--format", "lcov", "coverage", "game.tenet", *"abc").stdout)

        with self.subTest("a later build, which could not load them"):
            later = """component Pack { coins: string; }
                ruleset First() { rule hum {} }
                @was("Bark") ruleset Say(mood: i32) -> i32 { rule hum => 0; @was("hum") rule drone => 1; }
                export fn play() {} export fn show() {}"""
            self.assert_refused(self.host(self.build(later), "load a"), "coins")
            self.assertEqual(self.counts(later, "a", "c"), {"Say.drone": 3})
        with self.subTest("bad files"):
            self.check_bad_files((self.folder / "a").read_bytes())

    def check_bad_files(self, good):
        flipped = bytearray(good)
        flipped[-9] ^= 1
        reasons = {"flipped": "checksum", "short": "cut short", "empty": "cut short", "text": "not a Tenet save",
                   "absent": "No such file", "folder": "not an ordinary file"}
        for name, content in ("flipped", bytes(flipped)), ("short", good[:-1]), ("empty", b""), ("text", GAME):
            self.write(name, content)
        (self.folder / "folder").mkdir()
        result = self.tenet("coverage", "game.tenet", "a", *reasons, status=1)
        self.assertEqual(result.stdout, "")
        self.assertEqual(len(result.stderr.splitlines()), len(reasons))
        for line, (name, reason) in zip(result.stderr.splitlines(), reasons.items()):
            self.assertRegex(line, f"^tenet: error: .*`{name}`: .*{reason}")

        self.write("other.tenet", "ruleset Loot() { rule hum {} }")
        self.assertIn("`a`: the save is from another program",
                      self.tenet("coverage", "other.tenet", "a", status=1).stderr)
        self.write("other.tenet", "ruleset Bark() { rule growl {} }")
        self.assertIn("warning: `a` may be from another program", self.tenet("coverage", "other.tenet", "a").stderr)

    def test_in_older_formats_a_rule_that_is_spent_or_cooling_has_run_once(self):
        text = (HERE / "version1.tenet").read_text(encoding="utf-8")
        ran = {"Talk.intro": 1, "Talk.nod": 1, "Talk.sigh": 1}
        bare = "component Person { name: i32; } ruleset Talk() { rule intro {} rule nod {} rule sigh {} rule list {} }"
        for save in "version1.save", "version2_rules.save":
            for program in text, bare:
                self.assertEqual(self.counts(program, HERE / save), ran)

    def test_wrong_calls(self):
        self.write("game.tenet", GAME)
        for words, message in [("coverage game.tenet", "needs one or more saves"),
                               ("coverage game.tenet a --format sarif", "takes text, json or lcov, not `sarif`"),
                               ("check game.tenet --format lcov", "takes text, json, sarif or msvc, not `lcov`"),
                               ("test --coverage other.tenet game.tenet", "named like a source")]:
            self.assertIn(message, self.tenet(*words.split(), status=2).stderr)
        self.write("broken.tenet", "ruleset {")
        result = self.tenet("coverage", "broken.tenet", "a", "--format", "lcov", status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("broken.tenet:1:", result.stderr)


class Tests(Case):
    def trace(self, folder, *options, status=1):
        self.write(f"{folder}/more.tenet", MORE)
        program = self.write(f"{folder}/game.tenet", TESTED).relative_to(self.folder)
        self.tenet("test", program, "--coverage", "out/rules.info", *options, status=status)
        return (self.folder / "out/rules.info").read_text(encoding="utf-8")

    def test_both_ways_count_every_test_and_its_shutdown(self):
        folder = "é, 100%s <b>"
        game = [f"TN:\nSF:{self.folder}/{folder}/game.tenet", "FN:3,Bark.hum", "FN:4,Bark.sing", "FN:4,Bark.weep",
                "FNDA:3,Bark.hum", "FNDA:1,Bark.sing", "FNDA:0,Bark.weep", "FNF:3", "FNH:2", "DA:3,3", "DA:4,0", "LH:1",
                "LF:2\n"]
        more = [f"TN:\nSF:{self.folder}/{folder}/more.tenet", "FN:1,Farewell.wave", "FNDA:3,Farewell.wave", "FNF:1",
                "FNH:1", "DA:1,3", "LH:1", "LF:1\n"]
        for way in [], ["--native"]:
            sections = self.trace(folder, *way).split("end_of_record\n")
            self.assertCountEqual(sections, [*map("\n".join, (game, more)), ""])
            (self.folder / "out/rules.info").unlink()
            self.assertIn("FNDA:0,Bark.sing\n", self.trace(folder, "--filter", "hums", *way, status=0))

    def test_a_path_cannot_add_records(self):
        program = self.write("a\nDA:9,9/game.tenet", MORE)
        self.assertIn("line break", self.tenet("test", program, "--coverage", "rules.info", status=1).stderr)
        self.assertFalse((self.folder / "rules.info").exists())

    def test_a_source_is_not_overwritten_through_a_link(self):
        program = self.write("game.tenet", MORE)
        (self.folder / "rules.info").symlink_to(program)
        self.assertIn("part of the program", self.tenet("test", program, "--coverage", "rules.info", status=2).stderr)
        self.assertEqual(program.read_text(), MORE)

    @unittest.skipUnless(shutil.which("genhtml") or os.environ.get("CI"), "needs genhtml, from lcov")
    def test_genhtml_renders_it(self):
        self.write("src/more.tenet", MORE)
        self.write("src/game.tenet", TESTED.replace("; rule weep", ";\n    rule weep"))
        self.tenet("test", "src/game.tenet", "--coverage", "rules.info", status=1)
        self.assertIn("75.0% (3 of 4 lines)", run("genhtml", "rules.info", "-o", "html", cwd=self.folder).stdout)
        page = next(self.folder.glob("html/**/game.tenet.gcov.html")).read_text(encoding="utf-8")
        self.assertRegex(page, r" 3 : +rule hum when")
        self.assertRegex(page, r" 0 : +rule weep when")


if __name__ == "__main__":
    unittest.main(verbosity=2)
