"""Response-rule scripts are read as the engine reads them, and what it would misread is reported."""

import json
import os
import random
import unittest

from support import TestCase, diagnostics

ROOT = "scripts/talker/root.txt"
PRELUDE = "response Say speak line\ncriterion IsAnn who ann\n"


def rule(name, *lines):
    return "\n".join([f"rule {name} {{", *lines, "response Say", "}\n"])


def group(*lines):
    return "\n".join(["response Group {", *lines, "}\n"])


class ScriptTestCase(TestCase):
    def check(self, text, *options):
        return diagnostics(self.write(ROOT, text), *options)

    def assert_finds(self, *cases, options=()):
        """Each case is a script, then the code, the line and some words of the only thing found in it."""
        for text, code, line, words in cases:
            with self.subTest(text):
                found = self.check(PRELUDE + text, *options)
                self.assertEqual([(each["code"], each["line"] - 2) for each in found], [(code, line)], found)
                self.assertIn(words, found[0]["message"])

    def winners(self, text, *queries):
        """For each query, the names of the winning rules, joined by spaces."""
        self.write(ROOT, PRELUDE.encode() + (text if isinstance(text, bytes) else text.encode()))
        self.write("queries.txt", "\n".join(queries) + "\n")
        output = self.tenet("explain", ROOT, "Talker", "--queries", "queries.txt", "--format", "json").stdout
        return [" ".join(winner["rule"] for winner in json.loads(line)["winners"]) for line in output.splitlines()]


class Tokens(ScriptTestCase):
    def test_case_quotes_comments_and_line_ends_change_nothing(self):
        text = b'// caf\xe9 "\r\n"CRITERIA" Hurt "Health" "<5" "Required" // x\r\nRULE A{\r\n"criteria" HURT \r\n'
        text += b"Response SAY\r\n}"
        self.assertEqual(self.winners(text, "health=1", "health=9"), ["A", ""])
        self.assertEqual(self.check(PRELUDE.encode() + text), [])

    def test_windows_1252_becomes_utf_8(self):
        found = self.check(b'rule A {\ncriteria "caf\xe9\x80"\n}\n')
        self.assertIn("`café€`", found[0]["message"])

    def test_slips(self):
        self.assert_finds(
            (group("speak don't"), "stray-token", 2, "`'`"),
            (group("speak “a”"), "stray-token", 2, "curly quote"),
            (group("speak a delay 1// why not"), "stray-token", 2, "starts no comment"),
            ("criterion A when 12:30\n", "stray-token", 1, "`:`"),
            ('""\nnonsense', "stray-token", 1, "end of the file"),
            (group('speak "a', 'speak "b"'), "unterminated", 2, "on line 5"),
            ('response A speak "a\nrule', "unterminated", 1, "never closed"),
            ('criterion A who" ann\n', "unterminated", 1, "opens no string"),
            ("// note\rrule A\n", "unterminated", 1, "carriage return"),
            ("rule A {\ncriteria IsAnn\n", "unterminated", 1, "no `}`"),
            ("response A {\nspeak a\n" + rule("B", "criteria IsAnn"), "unterminated", 3, "lacks its `}`"))

    def test_where_the_engine_stops(self):
        self.assert_finds(
            ("rlue A {\nresponse Say\n}\n" + rule("B", "criteria IsAnn"), "syntax", 1, "found `rlue`"),
            ("rule A { criteria IsAnn }\n" + rule("B", "criteria IsAnn"), "syntax", 1, "not closed"),
            ("response A {\nspeak a\n", "syntax", 1, "no `}`"),
            ("criterion A { IsAnn\n", "syntax", 1, "never closed"),
            ("criterion A", "syntax", 1, "the file ends"))

    def test_an_open_rule_shows_where_its_brace_went(self):
        for lines, cause, line, note in [
            ("applyContextToSquad\nresponse Say\n}", "`applyContextToSquad`, a keyword only", 4, "value of `Say`"),
            ("response Say\napplyContextToEnemy\n}", "`applyContextToEnemy`, a keyword only", 4, "value of `apply"),
            ("who ann requried\n}", "would hang", 3, "value of `requried`"),
            ("applycontext\n}", "would hang", 3, "value of `applycontext`"),
            ("who ann }\nx", "would hang", 2, "a criterion's key"),
        ]:
            with self.subTest(lines):
                found = self.check(f"{PRELUDE}rule A {{\n{lines}\n" + rule("B", "criteria IsAnn"), "--engine=swarm")
                (error,) = [each for each in found if each["severity"] == "error"]
                self.assertIn(cause, error["message"])
                self.assertEqual([each["line"] - 2 for each in error["notes"]], [line])
                self.assertIn(note, error["notes"][0]["message"])

    def test_other_encodings(self):
        for data, words in [(PRELUDE.encode("utf-16"), "UTF-16"), (PRELUDE.encode("utf-16-be"), "UTF-16"),
                            (bytes(range(256)), "binary"), (b"// one\r// two\r", "CR alone")]:
            (found,) = self.check(data)
            self.assertEqual(found["severity"], "error")
            self.assertIn(words, found["message"])

    def test_any_words_get_an_answer(self):
        words = ('rule response criterion criteria enumeration #include { } { } \n \n \n \n " "" \' : A Say IsAnn '
                 'weight required then fire nodelay speak applycontext a:1 "a:++1:2," ">1,<" [a::b] 1e99 é').split(" ")
        draw = random.Random(1)
        for _ in range(40):
            start = draw.choice(["rule A {\n", "response A ", "criterion A "])
            self.check(PRELUDE + start + " ".join(draw.choices(words, k=draw.randrange(16))) + "\n}\n")


class Includes(ScriptTestCase):
    def test_are_read_once_in_any_case_with_either_slash(self):
        self.write("scripts/talker/Sub/More.TXT", '#include "talker/root.txt"\n' + rule("A", "criteria IsAnn"))
        text = '#include "TALKER\\sub\\more.txt"\n#include "talker/sub/../sub/More.TXT"\n'
        self.assertEqual(self.winners(text, "who=ann"), ["A"])

    def test_a_root_may_be_a_bare_name_in_any_folder(self):
        self.write("mod/speech/root.txt", '#include "speech/more.txt"\n')
        self.write("mod/speech/more.txt", "rule A {\nresponse Gone\n}\n")
        (found,) = diagnostics("root.txt", cwd=self.folder / "mod/speech")
        self.assertEqual((found["code"], found["file"]), ("discarded-rule", "more.txt"))

    def test_missing_or_outside(self):
        outside = self.write("outside.txt", "nonsense")
        self.assert_finds(
            ('#include "talker/gone.txt"\n', "missing-include", 1, "cannot find"),
            ('#include "talker"\n', "missing-include", 1, "cannot read"),
            ('#include "talker/../../outside.txt"\n', "missing-include", 1, "outside the"),
            (f'#include "{outside}"\n', "missing-include", 1, "outside the"))

    @unittest.skipIf(os.name == "nt", "needs symbolic links")
    def test_links_do_not_lead_outside(self):
        self.write(ROOT, "")
        (self.folder / "scripts/file.txt").symlink_to(self.write("scripts2/outside.txt", "nonsense"))
        (self.folder / "scripts/folder").symlink_to(self.folder / "scripts2")
        self.assert_finds(('#include "file.txt"\n', "missing-include", 1, "outside the"),
                          ('#include "folder/outside.txt"\n', "missing-include", 1, "outside the"))

    def test_depth_is_limited(self):
        for i in range(210):
            self.write(f"scripts/{i}.txt", f"#include {i + 1}.txt\n")
        self.assertEqual([found["code"] for found in self.check("#include 0.txt")], ["limit"])


class Matchers(ScriptTestCase):
    def test_what_holds(self):
        enumeration = "enumeration Mood {\ncalm 0\nangry 2\nangry 3\n}\n"
        # None is a missing fact.
        for matcher, holding, failing in [
            (">1,<=3", ["1.5", "3"], ["1", "4", None]),
            ("=>2", ["2"], ["1"]),
            ("<1,7", ["0", "word", None], ["7"]),
            ("!=1", ["2", None], ["1.0"]),
            ("!=0", ["1"], ["0", "word", None]),
            ("0", ["0.0", "word"], ["1", None]),
            ("", ["0"], ["1", None]),
            ("2fort", ["2", "2way"], ["fort"]),
            ("0.0", ["0.0"], ["0"]),
            ("16777217", ["16777216"], ["16777218"]),
            ("infected", ["Infected"], ["inf"]),
            ("0x10", ["0x10"], ["16"]),
            ("ann,bob", ["BOB"], ["ann", None]),
            ("!ann", ["bob", None], ["Ann"]),
            ("[Mood::Angry]", ["2", "[mood::angry]"], ["3"]),
            ("[Mood::Calm]", ["0.000000"], ["0", "[mood::calm]"]),
        ]:
            with self.subTest(matcher):
                queries = ["other=1" if value is None else f"fact={value}" for value in holding + failing]
                text = enumeration + rule("A", f'fact "{matcher}"') + rule("B", "other 2")
                self.assertEqual(self.winners(text, *queries), ["A"] * len(holding) + [""] * len(failing))

    def test_slips(self):
        self.assert_finds(*[(f'criterion A fact "{matcher}"\n', code, 1, words) for matcher, code, words in [
            ("2fort", "misread-number", "the number 2"),
            ("0.0", "misread-number", "write `0`"),
            ("", "misread-number", "empty value"),
            (">low", "misread-number", "read as 0"),
            ("ann,bob", "ignored-matcher", "`ann` is ignored"),
            (">1,!=3", "ignored-matcher", "`!=3` is ignored"),
            (">1,>2", "ignored-matcher", "replaces the lower"),
            ("!>1", "ignored-matcher", "the `!`"),
            ("<>1", "ignored-matcher", "the `<`"),
            ("hello!", "ignored-matcher", "`!=hello`"),
            ("!= ann", "stray-token", "the space"),
            ("dock_*", "ignored-matcher", "a wildcard only in Mapbase"),
            ("!=c?m1", "ignored-matcher", "a wildcard only in Mapbase"),
            ("@/a{1,2}", "ignored-matcher", "a regular expression only in Mapbase"),
            ("&4", "ignored-matcher", "a test of bits only in Mapbase"),
            ("!&4", "ignored-matcher", "a test of bits only in Mapbase"),
            ("[Mood::Sad]", "undefined-name", "no enumeration value")]], options=["--engine=swarm"])
        self.assertEqual(self.check("criterion A name @guard\ncriterion B name r&d\n"), [])

    def test_spaces_in_a_matcher(self):
        self.assert_finds(*[(f"criterion A {line}\ncriterion B m x\n", "replaced-key", 1, words) for line, words in [
            ("health < 30 required", 'write "<30" without the space'),
            ("health < 30 required", "drops `health` for a new key, `30`, with the matcher `required`"),
            ("who = ann required", 'write "=ann"'),
            ("health > 1, <= 5 required", 'write ">1,<=5"'),
            ("health >= 30", "swallows line 4")]])


class CriteriaAndRules(ScriptTestCase):
    def test_weights(self):
        text = (rule("Concept", "concept hi") + rule("Twice", "criteria IsAnn IsAnn", "map dock weight 3.5",
                                                     "concept hi weight 0") +
                rule("Faint", "mood calm weight 0.0005") + rule("Strict", "who ann weight 9", "mood sad required"))
        self.assertEqual(
            self.winners(text, "concept=hi who=ann", "concept=hi who=ann map=dock", "mood=calm", "who=ann mood=sad"),
            ["Concept", "Twice", "", "Strict"])

    def test_composites(self):
        text = ("criterion AtDock map dock required\ncriterion Either { IsAnn AtDock } required weight 2\n" +
                rule("A", "criteria Either", "mood calm") + rule("B", "mood calm weight 4"))
        self.assertEqual(self.winners(text, "who=ann", "who=ann mood=calm", "who=ann map=dock mood=calm", "map=sea"),
                         ["A", "B", "A", ""])

    def test_the_first_definition_the_last_pair_and_both_namesakes_count(self):
        text = "criterion IsAnn who bob\n" + rule("A", "criteria IsAnn") + rule("A", "who eve map dock")
        self.assertEqual(self.winners(text, "who=bob", "who=eve", "who=ann map=dock"), ["", "", "A A"])

    def test_a_discarded_rule_never_wins(self):
        text = rule("A", "criteria IsAnn Gone") + rule("B", "criteria IsAnn", "forceweight 9")
        self.assertEqual(self.winners(text, "who=ann"), ["B"])

    def test_slips(self):
        self.assert_finds(
            (rule("A", "criteria IsAnne"), "discarded-rule", 1, "did you mean `IsAnn`"),
            (rule("A", "criteria Isn't"), "discarded-rule", 1, "stray `'`"),
            (rule("A", "criteria Say"), "discarded-rule", 1, "is a response"),
            (rule("A", "response Late") + "response Late speak a\n", "discarded-rule", 1, "before it is defined"),
            (rule("A", "criteria IsAnn", "forceweight 5"), "accidental-criterion", 3, "`forceweight`"),
            (rule("A", "critera IsAnn"), "accidental-criterion", 2, "did you mean `criteria`"),
            (rule("A", "IsAnn IsAnn"), "accidental-criterion", 2, "put `criteria` before"),
            (rule("A", "criteria IsAnn", "weight 5"), "accidental-criterion", 3, "no key"),
            ("criterion A who ann map dock\n", "replaced-key", 1, "replace the key `who`"),
            ("criterion A who ann wieght 2\n", "replaced-key", 1, "did you mean `weight`"),
            ("criterion A who ann requried\ncriterion B map dock\n", "swallowed-token", 1,
             "swallows line 4, starting with its `criterion`; did you mean `required`?"),
            ("criterion A who ann requried weight 2\n\ncriterion B map dock\n", "swallowed-token", 1, "line 5"),
            (rule("A", "applyContextToAll", "matchonce"), "accidental-criterion", 2, "swallows line 5"),
            ("criterion A who required\n", "swallowed-token", 1, "no matcher"),
            ("criterion A who ann weight high\n", "misread-number", 1, "as 0"),
            ("criterion A { IsAnn IsBob }\n", "undefined-name", 1, "no criterion `IsBob`"),
            ("criterion A { A }\n", "used-before-definition", 1, "`A`"),
            ('criterion A mood "[M::a]"\nenumeration M { a 1 }\n', "used-before-definition", 1, "`[M::a]`"),
            ('criterion ISANN "Who" "=Ann"\ncriterion IsAnn who bob\n', "redefined", 2, "another matcher"),
            ("enumeration M {\na 1\na 1\na 2\n}\n", "redefined", 4, "already 1"),
            ('response SAY speak "Line"\nresponse Say speak other\n', "redefined", 2, "differently"))

    def test_composites_are_limited(self):
        for children, count in [("C{0}", 300), ("C{0} C{0}", 16)]:
            lines = [f"criterion C{i + 1} {{ {children.format(i)} }}\n" for i in range(count)]
            found = self.check("criterion C0 who ann\n" + "".join(lines))
            self.assertEqual([each["code"] for each in found], ["limit"])


class Contexts(ScriptTestCase):
    def test_those_that_are_read(self):
        text = (rule("A", "a 1", "b 1", 'applycontext "A:++1,b:!:2.5"') +
                rule("B", "worldc 1", 'applycontext "c:--2:0"', "applycontexttoworld", "matchonce"))
        self.assertEqual(self.check(PRELUDE + text), [])

    def test_slips(self):
        self.assert_finds(*[(rule("A", "a 1", *lines), code, 3, words) for code, words, *lines in [
            ("unread-context", "`b`", 'applycontext "b:1,B:2"'),
            ("unread-context", "`worlda`", 'applycontext "a:1"', "applycontexttoworld"),
            ("malformed-context", "no `:`", 'applycontext "a"'),
            ("malformed-context", "no `:`", "applycontext a:1"),
            ("malformed-context", "no value", 'applycontext "a:"'),
            ("malformed-context", "` a`", 'applycontext "a:1, a:2"'),
            ("malformed-context", "put a comma", 'applycontext "a:1:5b:1"'),
            ("malformed-context", "start with a digit", 'applycontext "a:1:.5"'),
            ("malformed-context", "whole number", 'applycontext "a:++"')]])


class Responses(ScriptTestCase):
    def test_every_type_and_option(self):
        text = ('response All {\npermitrepeats\nsequential\nnorepeat\nspeak z predelay "1,2" odds 50 speakonce\n'
                "speak a weight 2 displayfirst delay 1 respeakdelay 2 weapondelay 3 soundlevel SNDLVL_NORM\n"
                "sentence b displaylast defaultdelay noscene stop_on_nonidle nodelay 0\n"
                "scene c fire door Open 1.5 then any Reply a:1,b:2 -0.5\nprint d\nentityio e\nresponse Later\n}\n"
                "response Later { }\n" + rule("A", "concept reply"))
        self.assertEqual(self.check(PRELUDE + text), [])

    def test_slips(self):
        answer = rule("A", "concept Reply")
        self.assert_finds(
            (group("speak a wieght 2"), "unknown-option", 2, "did you mean `weight`"),
            (group("say"), "unknown-option", 2, "says nothing"),
            (group("speek a"), "unknown-option", 2, "the type `speak`"),
            ("response A sequential {\nspeak a\n}\n", "unknown-option", 1, "inside the group's braces"),
            (group("speak a nodelay speakonce"), "swallowed-token", 2, "`speakonce`"),
            (group("speak a then any Reply a:1 2 odds 5") + answer, "swallowed-token", 2, "the delay as 5"),
            (group("speak a odds 0.5"), "misread-number", 2, "read as 0"),
            (group("speak a delay 1-2"), "misread-number", 2, "a range"),
            (group("response Gone"), "undefined-name", 2, "no response `Gone`"),
            (group("response B") + "response B {\nresponse Group\n}\n", "response-cycle", 5, "leads back"),
            (rule("A", "who ann", "response"), "empty-response", 3, "names no response"),
            ("rule A {\ncriteria IsAnn\n}\n", "empty-response", 1, "has no response"),
            (group() + rule("A", "who ann", "response Group"), "empty-response", 1, "rule `A`"),
            (group("speak a then any Replly a:1 0", "speak b then any REPLLY a:1 0") + answer,
             "unanswered-concept", 2, "did you mean `Reply`"))


if __name__ == "__main__":
    unittest.main()
