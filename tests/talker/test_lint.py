"""The warnings that need a whole script, and the look-alikes that get none."""

import unittest

from support import TestCase, diagnostics

ROOT = "scripts/talker/root.txt"
PRELUDE = """response Say speak line
criterion Hi concept hi required
criterion Bye concept bye required
criterion Ann who ann required
criterion Bob who bob required
"""


def rule(name, criteria, *lines, response="Say"):
    return "\n".join([f"rule {name} {{", f"criteria {criteria}", *lines, f"response {response}", "}\n"])


def group(name, *lines):
    return "\n".join([f"response {name} {{", *lines, "}\n"])


def speaks(name, criteria, *lines):
    return group(name, *lines) + rule(name, criteria, response=name)


class LintTestCase(TestCase):
    def check(self, text, *arguments):
        return diagnostics(self.write(ROOT, PRELUDE + text), "-Wno-shadowed", "-Wno-never-matches", *arguments)

    def assert_finds(self, text, code, words, *arguments):
        found = self.check(text, *arguments)
        self.assertEqual([each["code"] for each in found], [code], found)
        self.assertIn(words, found[0]["message"])
        return found[0]

    def assert_quiet(self, text, *arguments):
        self.assertEqual(self.check(text, *arguments), [])


class Filing(LintTestCase):
    CASES = [("criterion Any { Hi Bye } required\n" + rule("A", "Any"), "never tried for `bye`"),
             ("criterion MayHi concept hi\n" + rule("A", "MayHi Bye"), "never tried for `bye`"),
             (rule("A", "Ann", "concept !=hi required"), "plain text"),
             (rule("A", "Ann") + rule("B", "Hi"), "no `concept`"),
             ("criterion Cat subject cat required\ncriterion Dog subject dog required\n"
              "criterion Pet { Cat Dog } required\n" + rule("A", "Hi Pet"), "never tried for `dog`")]

    def test_the_engine_is_named(self):
        for text, words in self.CASES:
            for engine, title in [("swarm", "Alien Swarm"), ("mapbase", "Mapbase")]:
                with self.subTest(text, engine=engine):
                    found = self.assert_finds(text, "unfiled-rule", words, "--engine", engine)
                    self.assertIn(title, found["message"])
                    self.assertNotIn("default", found["message"])
            self.assert_finds(text, "unfiled-rule", "only the default, and `--engine 2013`")

    def test_the_2013_engine_tries_every_rule(self):
        for text, _ in self.CASES:
            self.assert_quiet(text, "--engine", "2013")

    def test_a_wildcard_is_filed_as_text(self):
        self.assert_finds(rule("A", "Ann", 'concept "h*" required'), "unfiled-rule", "`h*`", "--engine", "mapbase")

    def test_one_concept_is_enough(self):
        self.assert_quiet(rule("A", "Ann", "concept hi") + rule("B", "Hi Bob", "subject !=cat required"))


class Repeats(LintTestCase):
    def test_a_rule_is_compared_by_meaning(self):
        text = "criterion IsAnn WHO Ann required\n" + rule("A", "Hi Ann") + speaks("B", "IsAnn Hi", "speak LINE")
        self.assert_finds(text, "duplicate-rule", "`B` has the same criteria, responses and contexts as `A`")

    def test_rules_that_differ(self):
        for other in [speaks("B", "Hi Ann", "speak other"), speaks("B", "Hi Ann", "speak line predelay 1"),
                      rule("B", "Hi", "who ann required weight 2"), rule("B", "Hi", "who ann"),
                      rule("B", "Hi Ann", "matchonce"), rule("B", "Hi Ann", 'applycontext "who:bob"')]:
            with self.subTest(other):
                self.assert_quiet(rule("A", "Hi Ann") + other)

    def test_a_criterion_gets_one_warning(self):
        text = rule("A", "Hi Ann Ann Ann") + rule("B", "Bye Ann", "who ann required")
        self.assertEqual(len(self.assert_finds(text, "redundant-criterion", "as `Ann`")["notes"]), 2)

    def test_two_bounds_on_a_key_are_two_tests(self):
        self.assert_quiet(rule("A", "Hi", "health <5", "health <=5", "health >5"))

    def test_an_entry_gets_one_warning(self):
        text = group("A", "speak a", "speak b", "speak A") + group("B", "speak a", "speak a")
        self.assertEqual(len(self.assert_finds(text, "repeated-entry", "`A` has `A` twice")["notes"]), 2)

    def test_repeats_that_are_meant(self):
        for lines in [["sequential", "speak a", "speak b", "speak a"], ["speak a", "speak a predelay 2"],
                      ["speak a", "sentence a"], ["speak a"] + 3 * ["speak quiet"],
                      2 * ["speak a", "speak b", "speak c", "speak d"] + ["speak rare"]]:
            with self.subTest(lines):
                self.assert_quiet(group("A", *lines))


class FollowUps(LintTestCase):
    def ask(self, target, answerer="Bob"):
        return speaks("Ask", "Hi Ann", f"speak a then {target} bye a:1 0") + rule("Answer", f"Bye {answerer}")

    def test_a_target_with_no_rule(self):
        self.assert_finds(self.ask("Ann"), "unanswered-concept", "goes to `ann`")
        self.assert_finds(self.ask("self"), "unanswered-concept", "goes to `ann`")
        named = "criterion Radio name radio required\ncriterion Door name door required\n" + rule("Knock", "Hi Door")
        self.assert_finds(named + self.ask("door", "Radio"), "unanswered-concept", "goes to `door`")

    def test_a_target_that_may_answer(self):
        for target in ["bob", "any", "all", "from", "subject", "stranger"]:
            self.assert_quiet(self.ask(target))
        self.assert_quiet(self.ask("ann") + rule("Anyone", "Bye"))
        self.assert_quiet("criterion Either { Bob Ann } required\n" + self.ask("ann", "Either"))

    def test_a_pattern_may_answer(self):
        ask = speaks("Ask", "Hi", "speak a then any farewell a:1 0")
        options = ["--engine", "mapbase", "-Wno-unfiled-rule"]
        for pattern in ["fare*", "@/f.*l"]:
            self.assert_quiet(ask + rule("A", "Ann", f'concept "{pattern}"'), *options)
        self.assert_finds(ask + rule("A", "Ann", 'concept "good*"'), "unanswered-concept", "`farewell`", *options)


class Contexts(LintTestCase):
    def test_a_guard_that_nothing_raises(self):
        self.assert_finds(rule("A", "Hi", "worldMet !=1"), "unwritten-context", "`worldMet`")

    def test_a_misspelling(self):
        found = self.check(rule("A", "Hi", "worldGreeted !=1", 'applycontext "Greted:1"', "applycontexttoworld"))
        self.assertEqual([each["code"] for each in found], ["unwritten-context", "unread-context"])
        self.assertIn("did you mean `worldGreted`", found[0]["message"])

    def test_the_speakers_for_the_worlds(self):
        text = rule("A", "Hi", "worldmet !=1", 'applycontext "met:1"', "applycontexttoworld")
        self.assert_finds(text + rule("B", "Bye", "met 1"), "unwritten-context", "`met`")

    def test_a_map_may_write_what_a_rule_waits_for(self):
        waits = rule("A", "Hi", "worldalarm 1", "ducking !=1")
        self.assert_quiet(waits)
        own = [rule(f"R{i}", "Bye", f"worldc{i} 1", f'applycontext "c{i}:1"', "applycontexttoworld") for i in range(9)]
        self.assert_finds(waits + "".join(own), "unwritten-context", "`worldalarm`")

    def test_a_follow_up_writes(self):
        self.assert_quiet(speaks("A", "Hi", 'speak a then any hi "a:1,$met:1" 0') + rule("B", "Bye", "worldmet !=1"))

    def test_how_mapbase_reads(self):
        write = 'applycontext "seen:1"'
        for text in [rule("A", "Hi", "enemy_seen 1", write, "applycontexttoenemy"),
                     rule("A", "Hi", "seen 1", write, "applycontexttosquad", "applycontexttoworld"),
                     rule("A", "Hi", write) + speaks("B", "Bye", "speak $seen")]:
            with self.subTest(text):
                self.assert_quiet(text, "--engine", "mapbase")
        self.assert_finds(rule("A", "Hi", "enemy_seen 1", write), "unread-context", "`seen`", "--engine", "swarm")


class Values(LintTestCase):
    def test_stray_marks(self):
        for value, mark in [("dock'", "'"), ("dock.", "."), ("dock ", " "), (";dock", ";")]:
            self.assert_finds(rule("A", "Hi", f'map "{value}"'), "suspicious-value", f"the `{mark}` in")
        for path in ["a.vcd.", "a.vcd.vcd", " a.vcd", "a..vcd"]:
            self.assert_finds(group("A", f'scene "{path}"'), "suspicious-value", f"`{path}`")

    def test_prose_and_paths_that_work(self):
        self.assert_quiet(rule("A", "Hi", 'item "Smith and Co."', 'call "door.open"') +
                          group("G", 'scene "scenes/a"', 'scene "scenes/v1.2/b.VCD"', 'print "Well."'))


class Voices(LintTestCase):
    def cast(self, key, prefix=""):
        return "".join(f"criterion Is{name} {key} {prefix}{name} required\n" +
                       speaks(name, f"Hi Is{name}", *[f'scene "scenes/{name}/{i}.vcd"' for i in range(4)])
                       for name in ["cy", "di", "ed"])

    def test_any_key_may_name_the_speaker(self):
        slip = group("Inner", r'scene "Scenes\Di\0.vcd"') + speaks("Slip", "Bye Iscy", "response Inner")
        for cast in [self.cast("who"), self.cast("role"), self.cast("classname", "npc_")]:
            self.assert_finds(cast + slip, "other-voice", "in the folder of `di`")

    def test_a_key_for_someone_else(self):
        self.assert_quiet(self.cast("who") + "criterion OfDi victim di required\ncriterion OfCy victim cy required\n" +
                          speaks("A", "Bye Iscy OfDi", 'scene "scenes/cy/a.vcd"') +
                          speaks("B", "Bye Isdi OfCy", 'scene "scenes/di/a.vcd"'))

    def test_a_place_with_a_speakers_name(self):
        self.assert_quiet(self.cast("who") + rule("A", "Bye", "who tower required") +
                          speaks("B", "Bye Iscy", 'scene "scenes/tower/cy_up.vcd"'))

    def test_shared_scenes(self):
        self.assert_quiet(self.cast("who") + speaks("A", "Bye Iscy", 'scene "scenes/crowd/a.vcd"'))
        self.assert_quiet(self.cast("who") + speaks("A", "Bye Iscy", 'scene "scenes/ed/wave.vcd"') +
                          rule("B", "Bye Isdi", response="A"))


class Scenes(LintTestCase):
    def missing(self, *paths):
        for name in ["game/Scenes/Ann/Hi.vcd", "game/Scenes/male01/hi.vcd", "game/Scenes/male01/bye.vcd",
                     "mod/scenes/female01/hi.vcd", "outside.vcd"]:
            self.write(name, "")
        folders = [str(self.write(f"{name}/readme", "").parent) for name in ["game", "mod"]]
        text = "".join(group(f"G{i}", f'scene "{path}"', "speak sound") for i, path in enumerate(paths))
        self.assert_quiet(text)
        found = self.check(text, "--assets", folders[0], "--assets", folders[1])
        self.assertLessEqual({each["code"] for each in found}, {"missing-scene"})
        return [each["message"].split("`")[1] for each in found]

    def test_as_the_engine_finds_them(self):
        self.assertEqual(self.missing(r"SCENES\ann\hi.VCD", "scenes//ann/hi", "scenes/ann/../ann/hi.vcd",
                                      "scenes/$gender01/hi.vcd", "$chosen"), [])

    def test_the_folder_may_be_scenes_itself(self):
        scenes = self.write("game/Scenes/hi.vcd", "").parent
        text = group("G", 'scene "scenes/hi.vcd"', 'scene "scenes/ho.vcd"')
        self.assert_finds(text, "missing-scene", "ho.vcd", "--assets", f"{scenes}/")

    def test_a_folder_that_is_not_there(self):
        file = self.write("readme", "")
        for path in (file, file.parent / "gone"):
            self.assert_finds(group("G", 'scene "scenes/hi.vcd"'), "import", "`--assets`", "--assets", str(path))

    def test_each_is_reported_once(self):
        self.assertEqual(self.missing("scenes/ann/Ho.vcd", "scenes/ann/ho.vcd", "scenes/$gender01/bye.vcd",
                                      "../outside.vcd"),
                         ["scenes/ann/Ho.vcd", "scenes/female01/bye.vcd", "../outside.vcd"])


if __name__ == "__main__":
    unittest.main()
