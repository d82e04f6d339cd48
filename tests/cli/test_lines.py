"""`tenet lines`, and the PO files that it writes."""

import json
import os
import re
import shutil
import unittest

from support import TestCase, diagnostics, run, tenet

GAME = """\
import "fr.po";
ruleset Talk(n: i32) -> line {
    /// Warm.
    rule some when n > 0,
        n < 9 => "You have {n, plural, one {a coin} other {# coins}}." #some;
    rule odd => "Say \\"hi\\"\\n\\tto a \\\\ and é\\n" #odd;
}
test "its own" { expect text("Only here" #only_here) == "Only here"; let _untagged: line = "Nor this"; }
"""
SOME = "You have {n, plural, one {a coin} other {# coins}}."
HEADER = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"\n'


class LinesCase(TestCase):
    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def update(self, *options, **more):
        return self.tenet("lines", "game.tenet", "-o", "fr.po", *options, **more)

    def updated(self, program, text):
        """Also checks that a second update changes nothing, and that gettext takes the result."""
        self.write("game.tenet", program)
        self.write("fr.po", text)
        self.update("--language", "fr")
        first = self.read("fr.po")
        self.update()
        self.assertEqual(self.read("fr.po"), first)
        if shutil.which("msgfmt"):
            run("msgfmt", self.folder / "fr.po", "-o", os.devnull)
        return first


def one_line(text, tag="a"):
    return f'import "fr.po";\nexport fn f() -> line {{ return "{text}" #{tag}; }}\n'


class Tagging(LinesCase):
    def test_only_ids_are_added_to_every_file(self):
        root = '\ufeffimport "more.tenet";\r\nimport "absent.po";\r\nfn a()->line{return   "Hi";} // "Hi"\r\n' \
               'fn s() -> string { return "Hi"; }\r\ntest "t" { let _x: line = "Hi"; }'
        more = 'component C { timed l: line; }\nfn b(e: entity has (C)) { e.C.l = "Hi"for 2; e.C.l = "Hi" #kept; }\n'
        self.write("game.tenet", root)
        self.write("more.tenet", more)
        self.tenet("lines", "game.tenet", "--tag")
        tagged = self.read("game.tenet"), self.read("more.tenet")
        suffix = tagged[0].split("#a_")[1][:4]
        self.assertEqual(tagged, (root.replace('"Hi";}', f'"Hi" #a_{suffix};}}'),
                                  more.replace('"Hi"for', f'"Hi" #b_{suffix} for')))
        self.tenet("lines", "game.tenet", "--tag")
        self.assertEqual((self.read("game.tenet"), self.read("more.tenet")), tagged)

    def test_a_read_only_file_leaves_all_as_they_were(self):
        root = 'import "more.tenet";\nfn a() -> line { return "A"; }\n'
        more = 'fn b() -> line { return "B"; }\n'
        self.write("game.tenet", root).chmod(0o444)
        self.write("more.tenet", more)
        self.assertIn("read-only", self.tenet("lines", "game.tenet", "--tag", status=1).stderr)
        self.assertEqual((self.read("game.tenet"), self.read("more.tenet")), (root, more))

    def test_exporting_needs_ids(self):
        self.write("game.tenet", 'fn a() -> line { return "A"; }\n')
        self.assertIn("--tag", self.update("--language", "fr", status=1).stderr)
        self.assertFalse((self.folder / "fr.po").exists())
        self.update("--language", "fr", "--tag")
        self.assertRegex(self.read("fr.po"), r'msgctxt "a_[0-9a-f]{4}"')


class Exporting(LinesCase):
    def test_a_new_file_that_the_program_already_imports(self):
        self.write("game.tenet", GAME)
        self.update("--language", "FR")
        self.assertEqual(self.read("fr.po").split("\n\n")[1:], [
            f'#. Talk.some\n#. when n > 0, n < 9\n#. Warm.\n#: game.tenet:5\nmsgctxt "some"\nmsgid "{SOME}"\nmsgstr ""',
            '#. Talk.odd\n#: game.tenet:6\nmsgctxt "odd"\nmsgid ""\n"Say \\"hi\\"\\n"\n"\\tto a \\\\ and é\\n"\n'
            'msgstr ""\n'])
        self.assertEqual(diagnostics(self.folder / "game.tenet"), [])
        first = self.read("fr.po")
        tenet("lines", self.folder / "game.tenet", "-o", self.folder / "fr.po")
        self.assertEqual(self.read("fr.po"), first)

    @unittest.skipUnless(shutil.which("msgmerge"), "needs gettext")
    def test_gettext_takes_it_and_we_take_it_back(self):
        self.write("game.tenet", GAME)
        self.update("--language", "fr")
        template = self.write("template.pot", self.read("fr.po"))
        french = "Vous avez {n, plural, one {une seule pièce} other {# pièces}}, et cette phrase est assez longue."
        path = self.write("fr.po", self.read("fr.po").replace(f'{SOME}"\nmsgstr "', f'{SOME}"\nmsgstr "{french}'))
        ours = self.read("fr.po")
        self.assertEqual(run("msgfmt", "-c", path, "-o", os.devnull).stderr, "")
        run("msgmerge", "-q", "--width=30", path, template, "-o", path)
        self.assertNotEqual(self.read("fr.po"), ours)
        self.write("game.tenet", GAME + 'test "fr" { print(text(match Talk(2), "fr")); }')
        self.assertIn("Vous avez 2 pièces, et cette phrase est assez longue.", self.tenet("test", "game.tenet").stdout)
        self.update()
        self.assertEqual(self.read("fr.po").split("\n\n")[1:], ours.split("\n\n")[1:])

    def test_a_line_changes_twice_goes_and_comes_back(self):
        text = self.updated(one_line("Two"), HEADER + '# Mine\n#, max-length:9\nmsgctxt "a"\nmsgid "One"\nmsgstr "Un"')
        entry = '# Mine\n#. f\n#: game.tenet:2\n#, fuzzy, max-length:9\n#| msgid "One"\nmsgctxt "a"\nmsgid "{}"\n' \
                'msgstr "Un"\n'
        self.assertEqual(text.split("\n\n")[1], entry.format("Two"))
        text = self.updated(one_line("Three"), text)
        self.assertEqual(text.split("\n\n")[1], entry.format("Three"))
        text = self.updated(one_line("Other", "b"), text)
        self.assertEqual(text.split("\n\n")[2], '# Mine\n#, fuzzy, max-length:9\n#~| msgid "One"\n#~ msgctxt "a"\n'
                                                '#~ msgid "Three"\n#~ msgstr "Un"\n')
        self.assertEqual(self.updated(one_line("Three"), text).split("\n\n")[1:], [entry.format("Three")])

    def test_a_line_that_changes_back_loses_our_mark_only(self):
        def entry_after(comments, *texts):
            text = HEADER + f'{comments}msgctxt "a"\nmsgid "{texts[0]}"\nmsgstr "Un"\n'
            for each in texts[1:]:
                text = self.updated(one_line(each), text)
            return text.split("game.tenet:2\n")[1]

        one = 'One\\n\\"1\\"'
        self.assertEqual(entry_after("", one, "Two", "Three", one), entry_after("", one, one))
        self.assertEqual(entry_after('#, fuzzy, x\n#| msgid ""\n#| "O"\n#| "ne"\n', "Two", "One"),
                         '#, x\nmsgctxt "a"\nmsgid "One"\nmsgstr "Un"\n')
        self.assertIn("fuzzy", entry_after("", "One", "Two", "Three", "Two"))
        self.assertIn("fuzzy", entry_after("#, fuzzy\n", "One", "Two", "One"))
        self.assertIn("fuzzy", entry_after('#, fuzzy\n#| msgctxt "b"\n#| msgid "One"\n', "Two", "One"))

    def test_a_comment_on_a_literal_or_an_entry_is_its_note(self):
        self.write("game.tenet", """
            ruleset Talk(b: bool) -> line {
                /// Rule.
                rule r => pick [
                    /// First.
                    "A" #a odds 2,
                    "B" #b, /// Not for the next.
                    "C" #c,
                    /// Both.
                    b ? "D" #d :
                        /// Last.
                        "E" #e,
                    "F" #f,
                ];
            }
            fn g() -> line {
                return
                    /// Alone.
                    "G" #g;
            }""")
        self.update("--language", "fr")
        notes = [[row[3:] for row in entry.split("\n")[1:] if row.startswith("#. ")]
                 for entry in self.read("fr.po").split("\n\n")[1:]]
        self.assertEqual(notes, [["Rule.", "First."], ["Rule."], ["Rule."], ["Rule.", "Both."],
                                 ["Rule.", "Both.", "Last."], ["Rule."], ["Alone."]])

    def test_what_people_and_tools_added_stays(self):
        text = self.updated(one_line("One"), '\ufeff' + (
            '# Title\nmsgid ""\nmsgstr "X-Tool: 1\\nContent-Type: text/plain; charset=CHARSET"\n\n'
            '#: menu.c:1\n#, c-format\nmsgid "Quit"\nmsgstr "Quitter"\n\n'
            '# First\nmsgctxt "a"\nmsgid "One"\nmsgstr "{broken"\n\n'
            '# Second\nmsgctxt "a"\nmsgid "One"\nmsgstr "Une"\n\n'
            'msgctxt "b"\nmsgid "x"\nmsgid_plural "xs"\nmsgstr[0] "seul"\nmsgstr[1] "plusieurs"\n\n'
            '#~ msgid "Old"\n#~ msgstr "Vieux"\n# Last\n').replace("\n", "\r\n"))
        self.assertNotIn("\n", text.replace("\r\n", ""))
        for kept in ("# Title", "X-Tool: 1", "Language: fr", "charset=UTF-8", "#: menu.c:1", "#, c-format", "# First",
                     '\nmsgstr "Quitter"', "# Second", '"{broken"', '"Une"', '"seul"', '"plusieurs"', "Vieux",
                     "# Last"):
            self.assertIn(kept, text)
        self.assertIn('#, fuzzy\r\nmsgctxt "a"', text)

    def test_a_faulty_file_is_left_alone(self):
        self.write("game.tenet", one_line("One"))
        for text, cause in [(HEADER + 'msgctxt "a"\nmsgid "One"\nmsgstr "Un\n', "not closed"),
                            (HEADER.replace("fr", "de"), "is in `de`, not `fr`")]:
            self.write("fr.po", text)
            self.assertIn(cause, self.update("--language", "fr", status=1).stderr)
            self.assertEqual(self.read("fr.po"), text)

    def test_wrong_calls(self):
        self.write("game.tenet", one_line("One"))
        for words, status, cause in [("-o game.tenet", 2, "`.po` or `.csv`"), ("--language fr", 2, "needs `-o"),
                                     ("-o x.po --language français", 2, "a tag such as"),
                                     ("-o x.po", 1, "needs a language"),
                                     ("-o x.po --language fr --language de", 1, "one language")]:
            self.assertIn(cause, self.tenet("lines", "game.tenet", *words.split(), status=status).stderr)
        self.assertEqual(os.listdir(self.folder), ["game.tenet"])


class Only(LinesCase):
    BASE = 'const A = "A" #a; const S = "Shared" #shared; const U: line = "Untagged";\n'

    def setUp(self):
        super().setUp()
        self.write("mod_base.tenet", self.BASE)
        self.write("mod/more.tenet", 'const M: line = "More"; const T = "Shared" #shared;\n')
        self.write("game.tenet", 'import "mod_base.tenet"; import "mod/more.tenet"; const B = "B" #b;\n')

    def test_only_those_files_are_tagged_exported_and_counted(self):
        self.update("--language", "fr", "--tag", "--only", "./mod/")
        self.assertEqual(self.read("mod_base.tenet"), self.BASE)
        self.assertEqual(sorted(re.findall(r'msgid "(.+)"', self.read("fr.po"))), ["More", "Shared"])
        both = "--only", "mod", "--only", self.folder / "game.tenet"
        self.tenet("lines", "game.tenet", "-o", "all.csv", *both)
        self.assertEqual(sorted(row.split(",")[1] for row in self.read("all.csv").splitlines()[1:]),
                         ["B", "More", "Shared"])
        self.assertRegex(self.tenet("lines", "game.tenet", *both).stdout, r"\(source\) +3 \(3\)")

    def test_other_lines_that_a_file_has_stay_in_use(self):
        self.write("fr.po", HEADER + 'msgctxt "a"\nmsgid "A"\nmsgstr "Ah"\n')
        self.update("--only", "game.tenet")
        self.assertIn('\nmsgctxt "a"\nmsgid "A"\nmsgstr "Ah"\n', self.read("fr.po"))
        self.write("all.csv", "keys,en,fr\na,A,Ah\n")
        self.tenet("lines", "game.tenet", "-o", "all.csv", "--only", "game.tenet")
        self.assertEqual([row.split(",")[:3] for row in self.read("all.csv").splitlines()[1:]],
                         [["a", "A", "Ah"], ["b", "B", ""]])
        self.assertNotIn("obsolete", self.read("all.csv"))

    def test_a_path_with_none_of_the_program_is_refused(self):
        self.write("other.tenet", "")
        for path in ("mo", "other.tenet"):
            self.assertIn(f"not `{path}`", self.update("--language", "fr", "--only", path, status=2).stderr)
        self.assertFalse((self.folder / "fr.po").exists())


class Progress(LinesCase):
    def test_counts(self):
        self.write("game.tenet", 'import "fr.po"; import "ca.po";\nconst L = '
                                 '["One" #a, "Two — words" #b, "It\'s three words!" #c, "Four of them here" #d];\n'
                                 'test "t" { expect id("Not counted" #t) == "t"; }')
        self.write("fr.po", HEADER + 'msgctxt "a"\nmsgid "One"\nmsgstr "Un"\nmsgctxt "b"\nmsgid "Was"\nmsgstr "x"\n'
                                     '#, fuzzy\nmsgctxt "c"\nmsgid "It\'s three words!"\nmsgstr "y"\n')
        self.write("ca.po", HEADER.replace("fr", "fr_CA"))
        rows = map(json.loads, self.tenet("lines", "game.tenet", "--format", "json").stdout.splitlines())
        found = {row["language"]: [(row[key]["lines"], row[key]["words"]) for key in ("translated", "stale", "missing")]
                 for row in rows}
        self.assertEqual(found, {"en": [(4, 10), (0, 0), (0, 0)], "fr": [(1, 1), (2, 5), (1, 4)],
                                 "fr-CA": [(1, 1), (0, 0), (3, 9)]})


if __name__ == "__main__":
    unittest.main()
