"""Turning warnings on and off, and the SARIF and msvc formats.

With SARIF_SCHEMA set to the path of the 2.1.0 schema, each log is also validated against it. That needs `jsonschema`.
"""

import json
import os
import random
import struct
import unittest
from pathlib import Path

from support import ROOT, TestCase, diagnostics

IDLE = "fn idle() { }\n"
TYPO = """\
ruleset Bark(who: string) -> i32 {
    rule many when who in ["Zoë", "Zoë", "Zoë", "Zoë", "Zoë"] => 1;
    /* 😀 */ rule typo when who == "Zoe" => 2;
}
"""


class Switches(TestCase):
    def found(self, text, *options):
        return [(each["severity"], each["code"]) for each in diagnostics(self.write("game.tenet", text), *options)]

    def test_the_last_switch_counts(self):
        unused, similar = ("warning", "unused"), ("warning", "similar-string")
        self.assertEqual(self.found(IDLE + TYPO), [unused, similar])
        self.assertEqual(self.found(IDLE + TYPO, "-Wno-unused"), [similar])
        self.assertEqual(self.found(IDLE + TYPO, "-Wunused", "-Wno-unused", "-Wno-similar-string"), [])
        self.assertEqual(self.found(IDLE + TYPO, "-Wno-unused", "-Wunused"), [unused, similar])

    def test_each_warning_about_code_has_its_own_switch_and_allowance(self):
        data = "enum Size { small }\ncomponent Bag { gold: i32; }\n"
        for code, text in {
            "lost-write": "export fn f(e: entity has (Bag)) { var bag = e.Bag; bag.gold += 1; }",
            "chance-range": "export fn f() -> bool { return chance(2); }",
            "division-by-zero": "export fn f(n: i32) -> i32 { return n / 0; }",
            "enum-range": "const BIG = 1 as Size;",
            "overflow": "struct S { n: u8 = 200 + 100; }",
            "endless-wait": "export fn f(e: entity) { while e has Bag { remove(e, Bag); } }",
            "repeated-entry": "export fn f() -> i32 { return pick [1, 2, 1]; }",
            "compared-line": 'export fn asks(heard: line) -> bool { return heard == "Who?"; }',
            "trailing-doc": "const REACH = 2; /// Metres.",
        }.items():
            with self.subTest(code):
                self.assertEqual(self.found(data + text), [("warning", code)])
                self.assertEqual(self.found(data + text, f"-Wno-{code}"), [])
                self.assertEqual(self.found(f"{data}@allow({code}) {text}"), [])

    def test_tie_is_off_until_asked_for(self):
        tied = "ruleset Bark() -> i32 { rule a => 1; rule b => 2; }"
        self.assertEqual(self.found(tied), [])
        self.assertEqual(self.found(tied, "-Wtie"), [("warning", "tie")])

    def test_werror_spares_what_is_silenced(self):
        self.assertEqual(self.found(IDLE, "-Werror"), [("error", "unused")])
        self.assertEqual(self.found(IDLE, "-Werror", "-Wno-unused"), [])
        self.assertEqual(self.found("@allow(unused) " + IDLE, "-Werror", "-Wunused"), [])

    def test_a_program_with_errors_gets_no_warnings(self):
        self.assertEqual(self.found(IDLE + "const A = nowhere;"), [("error", "unknown-name")])

    def test_build_warns_as_check_does_and_under_werror_writes_nothing(self):
        self.write("game.tenet", IDLE + TYPO)
        build = ["build", "game.tenet", "-o", "out", "--depfile", "game.d"]
        self.assertIn("error: the function `idle`", self.tenet(*build, "-Werror", status=1).stderr)
        self.assertEqual(os.listdir(self.folder), ["game.tenet"])
        self.assertEqual(self.tenet(*build).stderr, self.tenet("check", "game.tenet").stderr)
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["game.c", "game.h"])

    def test_the_examples_have_no_warnings(self):
        programs = sorted(ROOT.glob("examples/*/*.tenet"))
        self.assertTrue(programs)
        for program in programs:
            self.assertEqual(diagnostics(program, "-I", ROOT / "examples/combat"), [])

    def test_layout_leaves_warnings_out(self):
        self.write("game.tenet", IDLE + "component Tag;")
        self.assertEqual(json.loads(self.tenet("layout", "game.tenet", "--format", "json").stdout)["name"], "Tag")


def is_one_edit(a, b):
    def shortened(text):
        return [text[:i] + text[i + 1:] for i in range(len(text))]
    return a in shortened(b) or b in shortened(a) or (len(a) == len(b) and sum(x != y for x, y in zip(a, b)) == 1)


class SimilarStrings(TestCase):
    def test_against_a_plain_model(self):
        chance = random.Random(1)
        words = sorted({"".join(chance.choices("aAéÉжЖ😀", k=chance.randint(2, 6))) for _ in range(900)})
        chance.shuffle(words)
        common, rare = words[:25], words[25:]
        tests = "".join(f'who == "{word}" ||\n' for word in rare + common * 5)
        found = diagnostics(self.write("game.tenet", f"ruleset R(who: string) {{ rule r when {tests} false {{ }} }}"))
        expected = [line for line, word in enumerate(rare, 1)
                    if any(is_one_edit(word, other) or word.lower() == other.lower() for other in common)]
        self.assertGreater(len(expected), 50)
        self.assertEqual([each["line"] for each in found], expected)


class Formats(TestCase):
    def sarif(self, path, status=0):
        result = self.tenet("check", path, "--format", "sarif", status=status)
        self.assertEqual(result.stderr, "")
        log = json.loads(result.stdout)
        if "SARIF_SCHEMA" in os.environ:
            import jsonschema
            schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text(encoding="utf-8"))
            jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        for rule in run["tool"]["driver"]["rules"]:
            self.assertTrue(all(rule[key]["text"] for key in ["shortDescription", "fullDescription", "help"]))
        for each in run["results"]:
            self.assertRegex(each["partialFingerprints"]["primaryLocationLineHash"], r"^[0-9a-f]+:[1-9]\d*$")
            for location in each["locations"] + each["relatedLocations"]:
                self.assertEqual(len(location["physicalLocation"]["region"]), 4)
            self.assertEqual(run["tool"]["driver"]["rules"][each["ruleIndex"]]["id"], each["ruleId"])
        return run["results"]

    def test_sarif_with_nothing_to_report(self):
        self.assertEqual(self.sarif(self.write("game.tenet", "component Tag;")), [])

    def test_sarif_has_the_place_the_notes_and_the_fix(self):
        self.write("a:b é#%.tenet", TYPO)
        (result,) = self.sarif("a:b é#%.tenet")
        artifact = {"uri": "a%3Ab%20%C3%A9%23%25.tenet"}
        region = {"startLine": 3, "startColumn": 35, "endLine": 3, "endColumn": 40}
        self.assertEqual((result["ruleId"], result["level"]), ("similar-string", "warning"))
        self.assertEqual(result["locations"], [{"physicalLocation": {"artifactLocation": artifact, "region": region}}])
        (note,) = result["relatedLocations"]
        self.assertEqual(note["physicalLocation"]["region"]["startLine"], 2)
        self.assertIn("5 times", note["message"]["text"])
        self.assertEqual(result["fixes"][0]["artifactChanges"], [{
            "artifactLocation": artifact,
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": '"Zoë"'}}]}])

    def test_sarif_of_a_file_that_cannot_be_read(self):
        path = self.folder / "not here.tenet"
        (result,) = self.sarif(path, status=1)
        self.assertEqual(result["level"], "error")
        self.assertEqual(result["locations"], [{"physicalLocation": {
            "artifactLocation": {"uri": path.as_uri()},
            "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}}}])

    def test_sarif_doubles_the_braces_of_messages_but_not_of_fixes(self):
        self.write("game.tenet", TYPO.replace('"Zo', '"{0}Zo'))
        (result,) = self.sarif("game.tenet")
        (fix,) = result["fixes"]
        for message in [result["message"], result["relatedLocations"][0]["message"], fix["description"]]:
            self.assertIn('"{{0}}Zoë"', message["text"])
        self.assertEqual(fix["artifactChanges"][0]["replacements"][0]["insertedContent"], {"text": '"{0}Zoë"'})

    def test_sarif_normalises_uris(self):
        part = self.write("repo/shared/part.tenet", "const A = nothing;")
        outside = self.write("outside.tenet", "const A = nothing;")
        self.write("repo/src/game.tenet", 'import "../shared/./part.tenet";')
        self.write("repo/src/deep/empty.tenet", "")
        (self.folder / "repo/link").symlink_to("src/deep")
        self.folder /= "repo"
        for path, uri in [("./src//game.tenet", "shared/part.tenet"), ("link/../game.tenet", "shared/part.tenet"),
                          ("../repo/shared/part.tenet", "shared/part.tenet"), ("../outside.tenet", outside.as_uri()),
                          (self.folder / "src/game.tenet", part.as_uri()), ("./absent.tenet", "absent.tenet")]:
            (result,) = self.sarif(path, status=1)
            self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"], {"uri": uri}, path)

    def test_sarif_fingerprints_are_those_of_githubs_upload_action(self):
        def line_hash(rest):
            data = (rest.replace("\r\n", "\n").replace(" ", "").replace("\t", "") + "\uffff").encode("utf-16-le")
            units = struct.unpack("<100H", data.ljust(200, b"\0")[:200])
            return f"{sum(unit * 37 ** (99 - i) for i, unit in enumerate(units)) % 2 ** 64:x}"

        repeated = "\tnothing(); // 😀 é" + "-" * 100 + "\r\n"
        last = "nothing(); }\n"
        for top in ["", "\n// A new line moves no fingerprint.\n"]:
            self.write("game.tenet", top + "export fn f() {\n" + repeated * 2 + last)
            self.assertEqual([each["partialFingerprints"]["primaryLocationLineHash"]
                              for each in self.sarif("game.tenet", status=1)],
                             [line_hash(repeated) + ":1", line_hash(repeated) + ":2", line_hash(last) + ":1"])

    def test_sarif_tells_what_json_does(self):
        programs = sorted(ROOT.glob("tests/diagnostics/*/[!_]*.tenet"))
        self.assertTrue(programs)
        for program in programs:
            with self.subTest(program.name):
                self.assertEqual([each["message"]["text"].format() for each in self.sarif(program, status=None)],
                                 [each["message"] for each in diagnostics(program)])

    def test_msvc(self):
        self.write("game.tenet", TYPO)
        result = self.tenet("check", "game.tenet", "--format", "msvc")
        self.assertEqual(result.stdout, "")
        self.assertEqual(result.stderr.splitlines(), [
            'game.tenet(3,35): warning similar-string: `"Zoe"` is used only here; did you mean `"Zoë"`?',
            'game.tenet(2,28): note: `who` is compared with `"Zoë"` 5 times'])
        absent = self.tenet("check", "absent.tenet", "--format", "msvc", status=1)
        self.assertRegex(absent.stderr, r"^absent\.tenet: error import: ")


if __name__ == "__main__":
    unittest.main()
