"""Lines in an editor: their placeholders, ids and translations. A `|` in a text marks the cursor."""

import unittest

from lsp._client import Refused, apply_edits
from lsp._served import ServerTest

TYPES = """enum Gender { female, male, other }
component Name { value: string; gender: Gender; title: line; }
singleton Sky { rain: bool; }
const TOWN = "Ely";
"""
HEAD = TYPES + "fn say(who: entity has (Name), n: i32) -> line { return "
FOUND = HEAD + '"{who.Name.value}: {n, plural, other {# {who.Name.gender, select, female {a} other {b}}}}" #found; }\n'
FORMS = ["zero", "one", "two", "few", "many", "other"]


class LinesTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.main = self.write("main.tenet", "")
        self.start()

    def ask(self, method, text, **more):
        self.client.open(self.main, text.replace("|", ""))
        return self.client.ask(method, self.main, text.index("|"), **more)

    def hover(self, text):
        return self.ask("hover", text)["contents"]["value"]

    def renamed(self, text, name):
        """The new text of each file that changes, by name."""
        changes = self.ask("rename", text, newName=name)["changes"]
        files = {path.as_uri(): path for path in self.folder.iterdir()}
        return {files[uri].name: apply_edits(self.client.texts.get(uri) or files[uri].read_bytes().decode(), edits,
                                             self.client.encoding)
                for uri, edits in changes.items()}


class Completion(LinesTest):
    def offers(self, text, **more):
        return [item["label"] for item in self.ask("completion", text, **more)["items"]]

    def test_names_however_much_is_typed(self):
        for rest in ('"{|', '"{|"; }', '"a {|} b" #id; }', '"{w|; }', '"\\u{E9}\\" \'{\' it\'s { w|ho}"; }',
                     '"{n, plural, other {# {|"; }', '"{oops} {|}"; }'):
            self.assertEqual(set(self.offers(HEAD + rest)), {"who", "n", "Gender", "Sky", "TOWN", "now", "dt"}, rest)

    def test_fields(self):
        for end in ("", '"; }', '}"; }', ', select, other {}}"; }'):
            self.assertEqual(self.offers(HEAD + '"{who.|' + end), ["Name"])
            self.assertEqual(self.offers(HEAD + '"{who.Name.g|' + end), ["value", "gender", "title"])

    def test_an_offer_replaces_the_word_so_far(self):
        text = HEAD + '"é {who.Name.va|}"; }'
        edit = self.ask("completion", text)["items"][0]["textEdit"]
        self.assertEqual(apply_edits(text.replace("|", ""), [edit], self.client.encoding), text.replace("|", "lue"))

    def test_kinds_and_cases_suit_the_value(self):
        for typed, offers in (("{n, ", ["plural", "selectordinal"]), ("{Sky.rain, s", ["select"]),
                              ("{who.Name.title, ", []), ("{n, plural, ", FORMS), ("{n, plural, one {'#}'} o", FORMS),
                              ("{n, plural, one {{who.Name.gender, select, male {} ", ["female", "male", "other"]),
                              ("{Sky.rain, select, ", ["true", "false", "other"]), ("{TOWN, select, ", ["other"])):
            self.assertEqual(self.offers(f'{HEAD}"{typed}|"; }}'), offers, typed)

    def test_nothing_in_text_plain_strings_ids_or_a_line_itself(self):
        for rest in ('"a |"; }', '"{n} |"; }', '"\'{|"; }', '"{n, plural, one {|"; }', '"a" #i|; }', '"\\u{|"; }',
                     '"{who.Name.title.|}"; }', 'who.Name.title.|; }', '""; }\nconst S = "{|";', '"' + "{" * 999 + "|"):
            self.assertEqual(self.offers(HEAD + rest), [], rest)

    def test_a_brace_asks_only_in_a_line(self):
        typed = {"triggerKind": 2, "triggerCharacter": "{"}
        self.assertIn("who", self.offers(HEAD + '"{|}"; }', context=typed))
        self.assertEqual(self.offers("fn f() {|}", context=typed), [])

    def test_the_type_the_attribute_and_files_of_translations(self):
        self.assertIn("line", self.offers("component A { b: | }"))
        self.assertIn("language", self.offers("@| module game;"))
        for name in ("fr.po", "all.CSV", "fr.mo"):
            self.write(name, "")
        self.assertEqual(self.offers('import "|'), ["all.CSV", "fr.po"])


class Names(LinesTest):
    def test_definitions(self):
        for use, line, character in (("{w|ho", 4, 7), (".val|ue", 1, 17), ("fem|ale {a", 0, 14)):
            [place] = self.ask("definition", FOUND.replace(use.replace("|", ""), use, 1))
            self.assertEqual(place["range"]["start"], {"line": line, "character": character})

    def test_renaming_reaches_placeholders_and_cases(self):
        for old, new in (("who", "speaker"), ("gender", "sex"), ("female", "woman")):
            self.assertEqual(self.renamed(FOUND.replace(old, "|" + old, 1), new),
                             {"main.tenet": FOUND.replace(old, new)})

    def test_the_case_other_is_no_enum_value(self):
        self.assertEqual(self.renamed(FOUND.replace("other", "|other", 1), "none_given"),
                         {"main.tenet": FOUND.replace("other", "none_given", 1)})

    def test_a_placeholder_that_cannot_be_checked_stops_a_rename(self):
        with self.assertRaisesRegex(Refused, "cannot be checked"):
            self.renamed(FOUND.replace("value", "|value", 1) + 'const B: line = "{lost.value}";', "text")

    def test_hover_on_the_type_and_the_built_ins(self):
        self.assertIn("a player reads", self.hover("component A { b: li|ne; }"))
        self.assertIn("struct line", self.hover("struct line { a: i32; } component A { b: li|ne; }"))
        self.assertIn("Its id", self.hover('const A = i|d("a" #a);'))
        self.assertIn("the line's text", self.hover('test "t" { expect te|xt("a" #a) == "a"; }'))


class Files(LinesTest):
    def test_translations_are_watched(self):
        self.start(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}).settle()
        watchers = self.client.heard[0]["params"]["registrations"][0]["registerOptions"]["watchers"]
        self.assertLessEqual({"**/*.po", "**/*.csv"}, {watcher["globPattern"] for watcher in watchers})

    def test_translations_are_never_taken_for_code(self):
        for name in ("fr.po", "all.csv"):
            path = self.write(name, "const  A=1;")
            self.client.open(path)
            self.assertIsNone(self.client.ask("formatting", path, options={}))
            self.assertIsNone(self.client.ask("documentSymbol", path))
            self.client.change(path, "fn (")
            self.assertEqual(self.shown(), {})


PO = r"""msgid ""
msgstr "Language: fr\nContent-Type: text/plain; charset=UTF-8\n"

# About {n}.
msgctxt "a"
msgid ""
"\"{n}\"\n{g, select, "
"other {x}}"
msgstr "« {n} »\n{g, select, female {n} other {'{n}'}}"

msgctxt "b"
msgid "{n}"
msgstr "{n} !"
"""
CSV = 'keys;de;en;it\r\na;"„{n}""";"""{n}""\n{g, select, other {x}}";{n}\r\nb;{n};{n};\r\n'
TRANSLATED = r"""import "fr.po"; import "all.csv";
enum Gender { female, male }
fn a(n: i32, g: Gender) -> line { return "\"{n}\"\n{g, select, other {x}}" #a; }
fn b(n: i32) -> line { return "{n}" #b; }
test "t" { expect a(1, .male) != b(1); }
"""


class Translations(LinesTest):
    def setUp(self):
        super().setUp()
        self.po, self.csv = self.write("fr.po", PO), self.folder / "all.csv"
        self.csv.write_bytes(CSV.encode())

    def test_hover_gives_each_language(self):
        for place in ('"{n}|" #b', '"{n}" #|b'):
            self.assertEqual(self.hover(TRANSLATED.replace('"{n}" #b', place)),
                             "```text\n#b\nen: {n}\nfr: {n} !\nde: {n}\nit (missing)\n```")

    def test_hover_marks_what_is_stale_and_keeps_text_in_its_block(self):
        self.assertEqual(self.hover(TRANSLATED.replace('"{n}" #b', r'"*a*\n```\r<b>" #|b')).split("\n"),
                         ["```text", "#b", r"en: *a*\n```\r<b>", "fr (stale): {n} !", "de (stale): {n}",
                          "it (missing)", "```"])

    def test_a_rename_carries_the_translations_of_its_own_lines(self):
        files = self.renamed(TRANSLATED.replace("a(n", "a(|n"), "total")
        self.assertEqual(files["fr.po"], PO.replace(r'"{n}\"', r'"{total}\"').replace("« {n}", "« {total}"))
        self.assertEqual(files["all.csv"], CSV.replace("{n}", "{total}", 3))
        for name, text in files.items():
            self.client.open(self.folder / name, text)
        self.assertEqual(self.shown(), {})

    def test_a_rename_reaches_a_case_that_only_a_translation_has(self):
        files = self.renamed(TRANSLATED.replace("female", "|female"), "woman")
        self.assertEqual(files, {"main.tenet": TRANSLATED.replace("female", "woman"),
                                 "fr.po": PO.replace("female", "woman")})

    def test_what_cannot_be_carried_becomes_stale(self):
        self.write("fr.po", PO.replace('msgstr "{n} !"', r'msgstr "{\156} !"'))
        files = self.renamed(TRANSLATED.replace("b(n", "b(|n"), "total")
        self.assertEqual(list(files), ["main.tenet"])
        self.client.change(self.main, files["main.tenet"])
        self.assertEqual(self.shown(), {"fr.po": ["stale-translation"], "all.csv": ["stale-translation"]})

    def test_their_diagnostics_follow_the_editor_and_the_disk(self):
        self.client.open(self.main, TRANSLATED)
        self.assertEqual(self.shown(), {})
        self.client.open(self.po, PO.replace("{n} !", "{m} !"), "po")
        self.assertEqual(self.shown(), {"fr.po": ["translation"]})
        self.client.replace(self.po, "{m}", "{n}")
        self.assertEqual(self.shown(), {})
        self.csv.write_bytes(CSV.replace("b;{n}", "b;{m}").encode())
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.csv.as_uri()}]})
        self.assertEqual(self.shown(), {"all.csv": ["translation"]})


if __name__ == "__main__":
    unittest.main()
