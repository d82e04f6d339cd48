"""Where Source SDK 2013, Alien Swarm and Mapbase read or score a script differently, and how mods lie over games."""

import json
import random
import re
import unittest

from support import TestCase, diagnostics

ROOT = "game/scripts/talker/root.txt"
PRELUDE = "response Say speak line\ncriterion Hi concept hi required\ncriterion Bye concept bye required\n"
ENGINES = ("2013", "swarm", "mapbase")
# These tests are about reading, and not about what is proved of the rules that were read.
ONLY_READING = [f"-Wno-{code}" for code in ("shadowed", "never-matches", "duplicate-rule", "redundant-criterion",
                                            "unfiled-rule", "unread-context", "unwritten-context", "suspicious-value")]


def rule(name, *lines):
    return "\n".join([f"rule {name} {{", *lines, "response Say", "}\n"])


def group(head, *lines):
    return "\n".join([f"response Group {head} {{", *lines, "}\n"]) + rule("R", "criteria Hi", "response Group")


def fits(pattern, text):
    """Mapbase's wildcards, by plain backtracking."""
    if not text or not pattern:
        return pattern.startswith("*") or text == pattern
    if pattern[0] in (text[0], "?"):
        return fits(pattern[1:], text[1:])
    return pattern == "*" or pattern[0] == "*" and any(fits(pattern[1:], text[i:]) for i in range(len(text)))


class EngineTestCase(TestCase):
    def check(self, engine, text):
        options = [f"--engine={engine}"] if engine else []
        return diagnostics(self.write(ROOT, PRELUDE + text), *options, *ONLY_READING)

    def assert_finds(self, text, **expected):
        """Takes `old` for 2013, `swarm` and `mapbase`: each None, or the only finding's code and some of its words."""
        for engine, finding in expected.items():
            with self.subTest(text, engine=engine):
                found = self.check("2013" if engine == "old" else engine, text)
                self.assertEqual([each["code"] for each in found], [finding[0]] if finding else [], found)
                if finding:
                    self.assertIn(finding[1], found[0]["message"])

    def answers(self, engine, text, *queries, options=()):
        self.write(ROOT, PRELUDE + text)
        self.write("queries.txt", "\n".join(queries) + "\n")
        output = self.tenet("explain", ROOT, "Talker", f"--engine={engine}", "--queries=queries.txt", "--format=json",
                            *options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def winners(self, engine, text, *queries, options=()):
        answers = self.answers(engine, text, *queries, options=options)
        return [" ".join(each["rule"] for each in answer["winners"]) for answer in answers]


class Filing(EngineTestCase):
    def test_by_the_first_concept(self):
        text = ("criterion Either { Hi Bye } required weight 2\n" + rule("Both", "criteria Either") +
                rule("Plain", "criteria Bye") + rule("Not", "concept !=hi required weight 3", "a 1 required") +
                rule("None", "b 1 required weight 99"))
        queries = ["concept=HI", "concept=bye", "concept=bye a=1", "concept=hi b=1", "b=1"]
        self.assertEqual(self.winners("2013", text, *queries), ["Both", "Both", "Not", "None", "None"])
        for engine in ("swarm", "mapbase"):
            self.assertEqual(self.winners(engine, text, *queries), ["Both", "Plain", "Plain", "Both", "None"])

    def test_by_a_required_subject_that_starts_with_a_letter(self):
        for first, tried_by in [("ann required", ["2013"]), ("ann", ENGINES), ("_ann required", ENGINES),
                                ("ann* required", ["2013", "mapbase"])]:
            text = (f"criterion A subject {first}\ncriterion B subject bob\ncriterion Either {{ A B }} required\n" +
                    rule("R", "criteria Hi Either"))
            found = [engine for engine in ENGINES if self.winners(engine, text, "concept=hi subject=bob") == ["R"]]
            self.assertEqual(found, list(tried_by), first)

    def test_explain_says_that_a_rule_is_never_tried(self):
        text = rule("Far", "criteria Hi") + "criterion Either { Hi Bye } required\n" + rule("Both", "criteria Either")
        (answer,) = self.answers("swarm", text, "concept=bye")
        both, far = answer["near_misses"]
        self.assertEqual((both["untried"], both["criterion"]),
                         (True, 'never tried: Alien Swarm files it under the concept "hi"'))
        self.assertNotIn("untried", far)


class Words(EngineTestCase):
    def test_bytes_from_128_up(self):
        self.assert_finds("criterion A who zoé\n" + rule("R", "criteria Hi A"), swarm=None, mapbase=None)
        self.assert_finds("criterion A who zéweight 2\n", old=("stray-token", "Source SDK 2013 reads `é` as a space"))
        self.assert_finds(group("", "speak a\u00a0displayfirst"), old=None, swarm=("stray-token", "no-break space"),
                          mapbase=("stray-token", "Mapbase reads"))
        self.assert_finds("criterion A who ann\u00a0\nrequired\n", old=("stray-token", "join the next line"))
        text = rule("R", "criteria Hi", "who zoé required")
        self.assertEqual(self.winners("swarm", text, "concept=hi who=zoé", "concept=hi who=zo"), ["R", ""])
        self.assertEqual(self.winners("2013", text, "concept=hi who=zoé", "concept=hi who=zo"), ["", "R"])

    def test_a_byte_order_mark(self):
        root = self.write(ROOT, "\ufeff// guards\n" + PRELUDE)
        self.assertEqual(diagnostics(root, "--engine=2013"), [])
        for engine in ("swarm", "mapbase"):
            (error,) = diagnostics(root, f"--engine={engine}")
            self.assertEqual(error["severity"], "error")
            self.assertIn("byte order mark", error["message"])
            self.assertNotIn("--engine", error["message"])
        self.assertIn("--engine 2013", diagnostics(root)[0]["message"])

    def test_block_comments(self):
        self.assert_finds("/* old\nwords */\n", old=None, swarm=("syntax", "`/*`"), mapbase=("syntax", "`/*`"))

    def test_escaped_quotes(self):
        self.assert_finds(group("", r'print "say \"hi\" now" odds 5'), mapbase=None,
                          swarm=("unterminated", "only in Mapbase"), old=("unterminated", "Source SDK 2013 ends"))
        self.assert_finds(group("", r'print "a\"'), swarm=None)

    def test_the_end_of_a_group_or_a_file(self):
        hangs = ("unterminated", "for ever")
        self.assert_finds("response A {\nspeak a\n}\n", old=None, swarm=hangs, mapbase=None)
        self.assert_finds("response A speak a\n", old=hangs, swarm=hangs, mapbase=None)
        self.assert_finds("response A {\nspeak a\n}\n}\ncriterion B b 1\n", old=("syntax", "found `}`"),
                          swarm=("stray-token", "`}`"), mapbase=None)
        self.assert_finds("criterion A", swarm=("syntax", "the file ends"), mapbase=("ignored-matcher", "never holds"))


class Weights(EngineTestCase):
    def test_of_a_modifier(self):
        text = rule("A", "criteria Hi", "hurt 1") + rule("B", "criteria Hi", "wet 1 weight 4")
        for engine in ENGINES:
            self.assertEqual(self.winners(engine, text, "concept=hi hurt=1 wet=1"), ["B"])
        (answer,) = self.answers("2013", text, "concept=hi hurt=1 wet=1", options=["--modifier", "Hurt"])
        self.assertEqual([(each["rule"], each["score"]) for each in answer["winners"]], [("A", 10)])
        self.assertIn("--engine 2013", self.tenet("explain", ROOT, "Talker", "--modifier=hurt", status=2).stderr)

    def test_a_mistyped_modifier(self):
        (answer,) = self.answers("2013", rule("A", "criteria Hi", "health 1"), "concept=hi health=1",
                                 options=["--modifier=helth", "--modifier=Health"])
        self.assertEqual(answer["notes"], ["`--modifier`: no criterion reads `helth`; did you mean `health`?"])

    def test_are_half_precision(self):
        for engine in ENGINES:
            for written, kept in [(2049, 2048), (4095, 4094), (1e6, 65504), (1.0009, 1), (0.1, 0.0999755859375)]:
                (answer,) = self.answers(engine, rule("R", f"a 1 weight {written}"), "a=1")
                self.assertAlmostEqual(answer["winners"][0]["score"], kept, 7)
        self.assert_finds("criterion A a 1 weight 99999\n", swarm=("misread-number", "65504"))
        self.assert_finds("criterion A a 1 weight 0.1\n", swarm=None)

    def test_forceweight(self):
        text = rule("A", "criteria Hi", "a 1 weight 9", "forceweight 1") + rule("B", "criteria Hi", "forceweight 2")
        self.assert_finds(text, swarm=("accidental-criterion", "2 rules"))
        (answer,) = self.answers("swarm", text, "concept=hi a=1")
        self.assertEqual(answer["winners"][0]["rule"], "A")
        self.assertEqual(answer["notes"], ["in a game that takes `forceweight` for a rule's score, `B` wins"])
        (answer,) = self.answers("swarm", text.replace("forceweight 1", "forceweight 3"), "concept=hi a=1")
        self.assertEqual(answer["notes"], [])


class Responses(EngineTestCase):
    def test_then(self):
        self.assert_finds(group("", "speak a then any hi a:1 0"), old=("unknown-option", "2013 has no `then`"),
                          swarm=None, mapbase=None)

    def test_parameters_of_a_group(self):
        self.assert_finds(group("speakonce", "speak a"), old=None, swarm=("unknown-option", "Alien Swarm drops"),
                          mapbase=None)
        self.assert_finds("response A {\nspeak a\n}\nspeakonce\n", mapbase=("unknown-option", "entries after it"))

    def test_types(self):
        for kind in ("vscript", "vscript_file"):
            self.assert_finds(group("", f"{kind} a"), swarm=("unknown-option", f"no `{kind}`"), mapbase=None)
        self.assert_finds(group("", "entityio a", "speak b"), old=("unknown-option", "no `entityio`"), swarm=None)
        self.assert_finds(group("", "speek a", "speak b"), old=("unknown-option", "no entry"),
                          swarm=("unknown-option", "`speak`"))


class Redefinition(EngineTestCase):
    def test_which_counts(self):
        text = "criterion A who ann required\n" + rule("R", "criteria Hi A") + "criterion A who bob required\n"
        for engine, winners in [("2013", ["R", ""]), ("swarm", ["R", ""]), ("mapbase", ["", "R"])]:
            self.assertEqual(self.winners(engine, text, "concept=hi who=ann", "concept=hi who=bob"), winners)
        self.assert_finds(text, swarm=("redefined", "Alien Swarm ignores"), mapbase=None)

    def test_a_rule_stays_where_it_was_filed(self):
        text = rule("Early", "criteria Hi") + "criterion Hi concept hey required\n" + rule("Late", "criteria Hi")
        self.assertEqual(self.winners("mapbase", text, "concept=hi", "concept=hey"), ["", "Late"])

    def test_children_may_come_later(self):
        text = "criterion A a 1 required\n" + rule("R", "criteria Hi A") + "criterion B b 1\ncriterion A { B } required"
        self.assertEqual(self.winners("mapbase", text, "concept=hi a=1", "concept=hi b=1"), ["", "R"])

    def test_cycles_and_limits(self):
        self.assert_finds("criterion A { Hi A }\n", old=("used-before-definition", "is skipped"),
                          swarm=("used-before-definition", "without end"))
        self.assert_finds("criterion A { Hi }\ncriterion Hi { A }\n", mapbase=("syntax", "contains itself"))
        for children, count in [("C{0}", 300), ("C{0} C{0}", 16)]:
            leaves = [f"criterion C{i} a 1\n" for i in range(count + 1)]
            links = [f"criterion C{i} {{ {children.format(i + 1)} }}\n" for i in range(count)]
            self.assertEqual([each["code"] for each in self.check("mapbase", "".join(leaves + links))], ["limit"])


class MapbaseMatchers(EngineTestCase):
    def test_what_holds(self):
        for matcher, holding, failing in [
            ("dock_*", ["Dock_1", "dock_"], ["dock"]),
            ("!=*_b?", ["a_b"], ["a_b1"]),
            ("ab*yz", ["abxyz", "ab"], ["abx"]),
            ("???", [], ["abc", "???"]),
            ("&6", ["2", "5.9"], ["9", "word", "1e20"]),
            ("~6", ["9"], ["2"]),
            ("!&[Bits::Low]", ["2"], ["3"]),
            ("*a" * 60 + "b", ["a" * 999 + "b"], ["a" * 999 + "c"]),
        ]:
            text = "enumeration Bits {\nlow 1\n}\n" + rule("R", f'fact "{matcher}" required')
            self.assertEqual(self.winners("mapbase", text, *(f"fact={value}" for value in holding + failing)),
                             ["R"] * len(holding) + [""] * len(failing), matcher)

    def test_wildcards_agree_with_backtracking(self):
        draw = random.Random(1)
        patterns = ["".join(draw.choices("ab**?", k=draw.randint(1, 6))) for _ in range(150)]
        texts = ["".join(draw.choices("aabb*", k=draw.randint(1, 6))) for _ in range(100)]
        script = "".join(rule(f"R{i}", f'fact "{pattern}"') for i, pattern in enumerate(patterns))
        expected = [" ".join(f"R{i}" for i, pattern in enumerate(patterns)
                             if fits(pattern, text) and not pattern.startswith("???")) for text in texts]
        self.assertEqual(self.winners("mapbase", script, *(f"fact={text}" for text in texts)), expected)

    def test_a_regular_expression_is_undecided(self):
        plain = rule("Plain", "criteria Hi", "a 1 weight 3")
        for line, query, winners, undecided in [
            ('map "@/d.*" required', "", ["Plain"], ["R"]),
            ('map "!@/d.*" required', "a=1", ["Plain"], []),
            ('map "@/d.*" weight 4', "a=1", ["Plain"], ["R"]),
            ('map "@/d.*"\nb 1', "b=1", ["R"], []),
            ('map "@/d.*"\nb 1 required', "", ["Plain"], []),
        ]:
            (answer,) = self.answers("mapbase", plain + rule("R", "criteria Hi", line), f"concept=hi {query}")
            self.assertEqual([[each["rule"] for each in answer[kind]] for kind in ("winners", "undecided")],
                             [winners, undecided], line)

    def test_invalid_regular_expressions(self):
        for pattern, words in [("(a", "`(` is never"), ("[a-", "`[` is never"), ("a)", "no `(`"), ("*a", "repeat"),
                               ("a\\", "ends with"), ("([)]", "`(` is never")]:
            self.assert_finds(f'criterion A a "@/{pattern}"\n', mapbase=("ignored-matcher", words))
        for pattern in ("", r"\(a", "[(]", r"[\](]", "(?:a|b)+", "[[:alpha:](]", "[](]", "a]", r"a\\"):
            self.assert_finds(f'criterion A a "@/{pattern}"\n', mapbase=None)

    def test_slips(self):
        self.assert_finds('criterion A a "@/d{1,3}"\n', mapbase=("ignored-matcher", "`3}`, read as the number 3"))
        for sign, words in [("&", "`&0` never holds"), ("~", "`~0` always holds")]:
            self.assert_finds(f'enumeration E {{\nzero 0\n}}\ncriterion A a "{sign}[E::Zero]"\n',
                              mapbase=("ignored-matcher", words))
        self.assert_finds('criterion A a "&1,<4"\n', mapbase=("ignored-matcher", "as `&4`"))
        self.assert_finds('criterion A a "r&d"\n', swarm=None, mapbase=("ignored-matcher", "as `&0`"))
        self.assert_finds('criterion A a "???"\n', mapbase=("ignored-matcher", "no text"))


class Contexts(EngineTestCase):
    def test_operators(self):
        def writes(value):
            return rule("R", "criteria Hi", f'applycontext "a:{value}"')

        as_text = ("malformed-context", "as text")
        self.assert_finds(writes("++1"), old=as_text, swarm=None, mapbase=None)
        self.assert_finds(writes("!"), old=as_text, swarm=None, mapbase=None)
        self.assert_finds(writes("--1"), swarm=None, mapbase=("malformed-context", "write `++-1`"))
        self.assert_finds(writes("++-1"), swarm=None, mapbase=None)
        self.assert_finds(writes("**2"), swarm=as_text, mapbase=None)
        self.assert_finds(writes("/=2"), swarm=as_text, mapbase=None)
        self.assert_finds(writes("*x"), swarm=None, mapbase=("malformed-context", "as `*0`"))
        self.assert_finds(writes("1:.5"), old=None, swarm=("malformed-context", "start with a digit"))

    def test_audiences(self):
        for keyword in ("applyContextToSquad", "applyContextToEnemy"):
            self.assert_finds(rule("R", "criteria Hi", 'applycontext "a:1"', keyword, "matchonce"), mapbase=None,
                              swarm=("accidental-criterion", "only in Mapbase; Alien Swarm"))


class Choosing(EngineTestCase):
    def test_what_only_mapbase_has_chooses_it(self):
        overridden = "criterion A a 1\ncriterion A a 2\n"
        for text in ('criterion B b "x*"\n', 'criterion B b "@/x"\n', 'criterion B b "~4"\n', group("", "vscript a"),
                     group("", r'print "a \"b\""'), rule("R", "criteria Hi", "applyContextToEnemy"),
                     rule("R", "criteria Hi", 'applycontext "a:**2"')):
            found = self.check(None, overridden + text)
            self.assertEqual([(each["code"], each["severity"]) for each in found], [("assumed-engine", "note")], text)
        self.assertEqual([each["code"] for each in self.check(None, overridden)], ["redefined"])

    def test_the_note_fails_nothing_and_can_be_turned_off(self):
        self.write(ROOT, PRELUDE + rule("R", "criteria Hi", 'map "dock_*" required'))
        self.assertIn("note: the script is read as Mapbase's", self.tenet("check", ROOT, "-Werror").stderr)
        self.assertEqual(self.tenet("check", ROOT, "-Wno-assumed-engine").stderr, "")
        result = self.tenet("explain", ROOT, "Talker", "concept=hi", "map=dock_1", "--format=json")
        self.assertEqual(json.loads(result.stdout)["winners"][0]["rule"], "R")
        self.assertIn("[assumed-engine]", result.stderr)

    def test_wrong_calls(self):
        self.assertIn("mapbase", self.tenet("check", ROOT, "--engine=2007", status=2).stderr)
        self.assertIn("is not one", self.tenet("check", "game.tenet", "--engine=swarm", status=2).stderr)


class Mods(EngineTestCase):
    def setUp(self):
        super().setUp()
        self.write(ROOT, PRELUDE + "".join(f'#include "talker/{name}.txt"\n' for name in "abc"))
        for folder, names in [("game", "abc"), ("mod", "ab"), ("patch", "A")]:
            for name in names:
                self.write(f"{folder}/scripts/talker/{name}.txt", rule(folder, "criteria Hi"))

    def read(self, root, *folders):
        """The folder that each include came from, and the codes of any notes."""
        result = self.tenet("explain", root, "Talker", "concept=hi", "--format=json", *(f"-I{f}" for f in folders))
        return [each["rule"] for each in json.loads(result.stdout)["winners"]] + re.findall(r"\[(.*)]", result.stderr)

    def test_lie_over_the_game_the_first_uppermost(self):
        self.assertEqual(self.read(ROOT, "mod/"), ["mod", "mod", "game"])
        self.assertEqual(self.read(ROOT, "patch/scripts", "mod"), ["patch", "mod", "game"])

    def test_a_folder_with_a_root_of_its_own_lies_under(self):
        root = self.write("mod/scripts/talker/root.txt", (self.folder / ROOT).read_text())
        self.assertEqual(self.read(root, "patch", "game"), ["patch", "mod", "game", "assumed-order"])
        self.assertEqual(self.read(root, "mod", "patch", "game"), ["mod", "mod", "game", "unused-folder"])
        self.assertEqual(self.read(ROOT, "mod", "game"), ["mod", "mod", "game"])

    def test_the_talker_folder_stands_for_its_mod(self):
        for folder in ("mod/scripts/talker", "mod/scripts/talker/", "mod/scripts/talker/."):
            self.assertEqual(self.read(ROOT, folder), ["mod", "mod", "game"])

    def test_a_folder_that_supplies_nothing(self):
        self.write("loose/a.txt", "")
        self.assertEqual(self.read(ROOT, "loose", "mod"), ["mod", "mod", "game", "unused-folder"])
        self.assertIn("from `loose`", self.tenet("check", ROOT, "-Iloose", "-Werror", *ONLY_READING).stderr)

    def test_a_folder_that_is_not_there(self):
        self.assertIn("`nod`", self.tenet("check", ROOT, "-I", "nod", status=1).stderr)

    def test_mapbase_includes_from_beside_the_script_of_a_map(self):
        root = self.write("mod/maps/dock_talker.txt", '#include "more.txt"\n')
        self.write("mod/maps/more.txt", PRELUDE)
        self.assertEqual(diagnostics(root, "--engine=mapbase"), [])
        self.assertEqual([each["code"] for each in diagnostics(root, "--engine=swarm")], ["missing-include"])


if __name__ == "__main__":
    unittest.main()
