"""What the command prints: diagnostics as text and as JSON, and layouts."""

import json
import os
import re
import unittest

from support import TENET, TestCase, diagnostics, run

WRONG = "const A: i32 = nowhere;"


class Diagnostics(TestCase):
    def report(self, text, *options):
        self.write("game.tenet", text)
        result = self.tenet("check", "game.tenet", *options, status=1)
        self.assertEqual(result.stdout, "")
        return result.stderr.split("\n")

    def test_a_good_program_gets_silence_and_no_files(self):
        self.write("game.tenet", "component Frozen;")
        result = self.tenet("check", "game.tenet")
        self.assertEqual(result.stdout + result.stderr, "")
        self.assertEqual(os.listdir(self.folder), ["game.tenet"])

    def test_text(self):
        heading, line, caret = self.report(f"\n{WRONG}\n")[:3]
        self.assertRegex(heading, r"^game\.tenet:2:16: error: .*nowhere.* \[unknown-name\]$")
        self.assertEqual(line, WRONG)
        self.assertEqual(caret, " " * 15 + "^~~~~~~")

    def test_the_caret_lines_up_after_tabs_accents_and_wide_characters(self):
        heading, _, caret = self.report(f"\t/* é e\u0301 漢 😀 */\t{WRONG}")[:3]
        self.assertIn(":1:32:", heading)
        self.assertEqual(caret, "\t" + " " * 15 + "\t" + " " * 15 + "^~~~~~~")

    def test_an_error_at_the_end_of_the_file_has_a_caret(self):
        self.assertIn("^", self.report("component Health {")[2])

    def test_a_long_line_is_clipped_around_the_caret(self):
        filler = f"/* {'é' * 5000} */"
        heading, line, caret = self.report(filler + WRONG + filler)[:3]
        self.assertIn(":1:5022:", heading)
        self.assertRegex(line, r"^\.\.\.é+ \*/const.*é\.\.\.$")
        self.assertLess(len(line), 220)
        self.assertEqual(caret.index("^"), line.index("nowhere"))

    def test_columns_on_a_line_with_many_errors(self):
        text = "".join(f"/* é */ const A{i}: i32 = nowhere;" for i in range(50))
        found = diagnostics(self.write("game.tenet", text))
        self.assertEqual([(each["column"] - 1, each["end_column"] - 1) for each in found],
                         [match.span() for match in re.finditer("nowhere", text)])

    def test_control_characters_do_not_reach_the_terminal(self):
        report = "\n".join(self.report(WRONG.encode() + b" // \x1b[2J \xff \0"))
        self.assertIn("// \ufffd[2J \ufffd \ufffd", report)
        self.assertNotIn("\x1b", report)

    def test_a_note_has_its_own_line(self):
        lines = self.report("component A;\ncomponent A;\n")
        self.assertRegex(lines[0], r"^game\.tenet:2:11: error: .* \[duplicate-name\]$")
        self.assertRegex(lines[3], r"^game\.tenet:1:11: note: ")
        self.assertEqual(lines[4:6], ["component A;", " " * 10 + "^"])

    def test_color(self):
        plain = self.report(WRONG)
        self.assertNotIn("\x1b", "".join(plain))
        for options in [["--color=never"], ["--color", "auto"]]:
            self.assertEqual(self.report(WRONG, *options), plain)
        for options in [["--color"], ["--color=always"], ["--color", "always"]]:
            colored = self.report(WRONG, *options)
            self.assertNotEqual(colored, plain)
            self.assertEqual([re.sub(r"\x1b\[[\d;]*m", "", line) for line in colored], plain)

    def test_json(self):
        self.write("game.tenet", "component Ab;\ncomponent Ab;\n")
        [found] = diagnostics("game.tenet", cwd=self.folder)
        self.assertIn("Ab", found.pop("message"))
        self.assertTrue(found["notes"][0].pop("message"))
        self.assertEqual(found, {"severity": "error", "code": "duplicate-name", "file": "game.tenet", "line": 2,
                                 "column": 11, "end_line": 2, "end_column": 13,
                                 "notes": [{"file": "game.tenet", "line": 1, "column": 11}]})

    def test_json_survives_any_path(self):
        for name, shown in [('a "b" \\ é.tenet', 'a "b" \\ é.tenet'), ("caf\udce9.tenet", "caf\ufffd.tenet")]:
            try:
                self.write(name, WRONG)
            except OSError:
                self.skipTest("this file system takes only UTF-8 names")
            self.assertEqual(diagnostics(name, cwd=self.folder)[0]["file"], shown)

    def test_imports_come_first_and_then_position(self):
        self.write("first.tenet", f"\n\n\n{WRONG}")
        self.write("game.tenet", 'import "first.tenet";\nexport fn f() { lost(); }\ncomponent B;\ncomponent B;')
        self.assertEqual([(each["file"], each["line"]) for each in diagnostics("game.tenet", cwd=self.folder)],
                         [("first.tenet", 4), ("game.tenet", 2), ("game.tenet", 4)])

    def test_every_command_reports_the_same(self):
        expected = "\n".join(self.report(WRONG))
        for command in [["build", "-o", "out"], ["test"], ["run"], ["layout"]]:
            self.assertEqual(self.tenet(*command, "game.tenet", status=1).stderr, expected)

    def test_a_bom_and_crlf_change_nothing(self):
        text = f"{WRONG}\ncomponent B;\ncomponent B;\n"
        self.assertEqual(self.report("\ufeff" + text.replace("\n", "\r\n")), self.report(text))

    def test_a_root_that_cannot_be_read(self):
        (self.folder / "folder.tenet").mkdir()
        os.truncate(self.write("huge.tenet", ""), 64 * 1024 * 1024 + 1)
        for name, code in [("absent.tenet", "import"), ("folder.tenet", "import"), ("huge.tenet", "limit")]:
            self.assertRegex(self.tenet("check", name, status=1).stderr, rf"^{name}: error: .* \[{code}\]\n")
            [found] = diagnostics(name, cwd=self.folder)
            self.assertEqual((found["file"], found["line"], found["code"]), (name, 0, code))

    def test_a_program_from_a_pipe(self):
        self.assertEqual(diagnostics("/dev/stdin", input="\n" * 100000 + WRONG)[0]["line"], 100001)

    def test_import_folders_are_searched_in_order(self):
        self.write("game.tenet", 'import "part.tenet";')
        self.write("good/part.tenet", "component Frozen;")
        self.write("bad/part.tenet", WRONG)
        self.assertIn("[import]", self.tenet("check", "game.tenet", status=1).stderr)
        self.tenet("check", "game.tenet", "-I", "good", "-Ibad")
        self.assertIn("bad/part.tenet:1:", self.tenet("check", "game.tenet", "-Ibad", "-Igood", status=1).stderr)

    def test_a_file_reached_by_two_paths_is_read_once(self):
        self.write("game.tenet", 'import "part.tenet"; import "./part.tenet"; import "link.tenet";')
        (self.folder / "link.tenet").symlink_to(self.write("part.tenet", "component Frozen;"))
        self.tenet("check", "game.tenet")


class Layout(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", """
            struct Pair { a: u8; b: i32; }
            component Mixed { flag: bool; time: f64; small: u16; }
            component Frozen;
        """)

    def test_text(self):
        self.assertEqual(self.tenet("layout", "game.tenet").stdout.split("\n"), [
            "struct Pair: 8 bytes, aligned to 4, 0 saved by packing",
            "  offset   size  field",
            "       0      1  a: u8",
            "       1      3  (padding)",
            "       4      4  b: i32",
            "",
            "component Mixed: 16 bytes, loose, aligned to 8, 8 saved by packing",
            "  offset   size  field",
            "       0      8  time: f64",
            "       8      2  small: u16",
            "      10      1  flag: bool",
            "      11      5  (padding)",
            "",
            "component Frozen: 0 bytes, loose, a tag",
            "",
        ])

    def test_json(self):
        _, mixed, frozen = map(json.loads, self.tenet("layout", "game.tenet", "--format=json").stdout.splitlines())
        self.assertEqual(mixed.pop("fields")[1], {"name": "small", "type": "u16", "offset": 8, "size": 2,
                                                  "timed": False})
        self.assertEqual(mixed, {"kind": "component", "name": "Mixed", "size": 16, "alignment": 8, "saved": 8,
                                 "loose": True})
        self.assertEqual((frozen["size"], frozen["fields"]), (0, []))

    def test_which_components_are_loose(self):
        tags = "Built Counted Asked Added Removed BuiltAndRemoved HostsOwn ForTests Done".split()
        data = "Body Speed Poison Left Right Spawned".split()
        self.write("game.tenet", "".join(f"component {name};" for name in tags) +
                   "".join(f"component {name} {{ a: i32; }}" for name in data) + """
            component Wide { a: [u8; 17]; }
            @loose component Shield { a: i32; }
            prefab P { Shield, Built, BuiltAndRemoved, Body, Speed }
            query Hosted has (Left, Right, HostsOwn);
            export fn f(e: entity) -> i32 {
                spawn(Counted, Asked, Spawned, Wide, Added);
                add(e, Added); add(e, Poison);
                remove(e, Removed); remove(e, BuiltAndRemoved); remove(e, Speed); remove(e, Poison);
                for each has (Body, Speed, Added, !Removed) { }
                for each has (Body, Poison, Shield) { }
                add(first(Body, !Done) ?? none, Done);
                return e has Asked ? count(Counted) : 0;
            }
            test "has no say" { remove(spawn(P, ForTests), Built); expect count(ForTests) == 1; }""")
        found = map(json.loads, self.tenet("layout", "game.tenet", "--format=json").stdout.splitlines())
        self.assertEqual([each["name"] for each in found if not each["loose"]],
                         ["Built", "Counted", "Done", "Body", "Speed", "Left", "Right", "Wide"])

    def test_any_and_options_are_searches(self):
        self.write("game.tenet", """
            component Speaker; component Rival; component Unsought;
            ruleset Bark(who: entity) { rule boast utility count(Rival) as f32 {} }
            export fn f() { spawn(Speaker, Rival, Unsought); match Bark(who: any(Speaker)); }""")
        found = map(json.loads, self.tenet("layout", "game.tenet", "--format=json").stdout.splitlines())
        self.assertEqual([each["name"] for each in found if each["loose"]], ["Unsought"])

    def test_few_components_are_put_in_tables_on_a_guess(self):
        self.write("game.tenet", "".join(f"component C{i} {{ a: i32; }} query Q{i} has (Hub, C{i});"
                                         for i in range(9)) + "component Hub { a: i32; }")
        found = map(json.loads, self.tenet("layout", "game.tenet", "--format=json").stdout.splitlines())
        self.assertEqual([each["name"] for each in found if not each["loose"]], ["C0", "C1", "C2", "Hub"])

    def test_relations_lists_and_tables(self):
        self.write("game.tenet", "enum Side { a, b } relation Owes { by: [u8; Side]; gifts: [u16; ..2]; }"
                                 "@single @cascade relation PartOf;")
        self.assertEqual(self.tenet("layout", "game.tenet").stdout.split("\n"), [
            "relation Owes: 12 bytes, aligned to 4, 0 saved by packing",
            "  offset   size  field",
            "       0      8  gifts: [u16; ..2]",
            "       8      2  by: [u8; Side]",
            "      10      2  (padding)",
            "",
            "relation PartOf: 0 bytes, single, cascades, no fields",
            "",
        ])
        found = map(json.loads, self.tenet("layout", "game.tenet", "--format=json").stdout.splitlines())
        self.assertEqual([(each["kind"], each["single"], each["cascade"]) for each in found],
                         [("relation", False, False), ("relation", True, True)])

    def test_events_and_the_variables_of_systems(self):
        self.write("game.tenet", "event Hit { a: u8; b: i32; } system Clock { var ticks: i64; } system Idle { }")
        lines = self.tenet("layout", "game.tenet", "--format=json").stdout.splitlines()
        self.assertEqual([(found["kind"], found["name"], found["size"]) for found in map(json.loads, lines)],
                         [("system", "Clock", 8), ("event", "Hit", 8)])

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_a_failed_write_is_an_error(self):
        result = run("sh", "-c", '"$0" layout game.tenet >/dev/full', TENET, cwd=self.folder, status=1)
        self.assertIn("cannot write to standard output", result.stderr)


if __name__ == "__main__":
    unittest.main()
