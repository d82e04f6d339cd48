"""Translations in CSV files, as they go to spreadsheets and come back."""

import csv
import io
import json
import shutil
import unittest

from support import TestCase, diagnostics, run

GUARD = "\u2060"
# Each is a text that a spreadsheet would change, or that CSV must quote.
TEXTS = ["=1+1", "=A1", "+1 gold", "- Who goes there?", "-5", "@guard", "'Tis late", "'=1", "007", "1.50", "1,000",
         "1e5", "12345678901234567890", "(5)", "$5", "50%", "1/2", "3-4", "2024-01-02", "May 3", "3 May 2020", "12:30",
         "3 PM", "Monday, May 3, 2021", "2024-01-02T03:04:05", "true", "False", "#N/A", "\tindented", " 12", "ends ",
         "one\ntwo", "one\r\n\ttwo", 'Say "hi", then; go', "\\n", "été 日本語 🙂"]
IDS = ["mar1", "SEPT2", "TRUE", "e5", *(f"line_{i}" for i in range(4, len(TEXTS)))]


def literal(text):
    return json.dumps(text, ensure_ascii=False)


class Sheets(TestCase):
    def program(self, lines, expected=None):
        """With `expected`, the program imports the sheet, and has a test of each line's French."""
        text = "".join(f"fn say_{id}() -> line {{ return {literal(line)} #{id}; }}\n" for id, line in lines.items())
        if expected is not None:
            checks = "".join(f'expect text(say_{id}(), "fr") == {literal(fr)};\n' for id, fr in expected.items())
            text = f'import "all.csv";\n{text}test "French" {{\n{checks}}}\n'
        return self.write("game.tenet", text)

    def update(self, *options, **keywords):
        return self.tenet("lines", "game.tenet", "-o", "all.csv", *options, **keywords)

    def sheet(self):
        return (self.folder / "all.csv").read_bytes()

    def rows(self, separator=","):
        return list(csv.DictReader(io.StringIO(self.sheet().decode("utf-8-sig"), newline=""), delimiter=separator))

    def save(self, rows, separator=","):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
        self.write("all.csv", text.getvalue())

    def assert_french(self, lines, expected):
        self.assertEqual([each for each in diagnostics(self.program(lines, expected))
                          if "translation" in each["code"]], [])
        self.tenet("test", "game.tenet")

    def translate_every_text(self):
        """Gives the lines and their French, which is the next line's text, typed with no guard."""
        lines = dict(zip(IDS, TEXTS))
        french = dict(zip(IDS, (text.replace("\r", "").replace("#N/A", "#1") for text in TEXTS[1:] + TEXTS[:1])))
        self.program(lines)
        self.update("--language", "fr")
        self.save([{**row, "fr": text} for row, text in zip(self.rows(), french.values())])
        return lines, french

    def test_with_no_language_it_is_a_script_for_voices(self):
        self.write("game.tenet", 'ruleset Greet(n: i32) -> line {\n    /// Warmly.\n'
                                 '    rule many when n > 1 => "Hello, all {n}." #hello;\n}\n')
        self.update()
        self.assertTrue(self.sheet().startswith(b"\xef\xbb\xbfkeys,en,"))
        self.assertEqual(self.rows(), [{"keys": "hello", "en": "Hello, all {n}.", "_line_owner": "Greet.many",
                                        "_line_criteria": "n > 1", "_line_doc": "Warmly.",
                                        "_line_position": "game.tenet:3"}])

    def test_a_translation_outlasts_changes_to_its_line(self):
        self.program({"hello": "Hello", "bye": "Bye"})
        self.update("--language", "fr")
        self.save([{**row, "fr": text, "Notes": "ask"} for row, text in zip(self.rows(), ["Salut", "Adieu"])], ";")
        self.assert_french({"hello": "Hello", "bye": "Bye"}, {"hello": "Salut", "bye": "Adieu"})

        self.program({"hello": "Hi"}, {})
        self.update()
        self.assertEqual([[row[name] for name in ("fr", "_fr_needs_update", "Notes", "_obsolete")]
                          for row in self.rows(";")],
                         [["Salut", "was: Hello", "ask", ""], ["Adieu", "", "ask", "obsolete"]])
        self.assert_french({"hello": "Hi"}, {"hello": "Hi"})

        self.save([{**row, "_fr_needs_update": ""} for row in self.rows(";")], ";")
        self.program({"hello": "Hi", "bye": "Bye"}, {})
        self.update()
        self.assert_french({"hello": "Hi", "bye": "Bye"}, {"hello": "Salut", "bye": "Adieu"})

    def test_a_line_that_changes_back_loses_our_mark_only(self):
        self.write("all.csv", "keys,en,fr,de,_de_needs_update\nhello,Hello,Salut,Hallo,unsure\n")
        for text, marks in [("Hi", "was: Hello"), ("Hey", "was: Hello"), ("Hi", "was: Hello"), ("Hello", "")]:
            self.program({"hello": text})
            self.update()
            self.assertEqual([self.rows()[0][f"_{tag}_needs_update"] for tag in ("fr", "de")], [marks, "unsure"])
        self.assert_french({"hello": "Hello"}, {"hello": "Salut"})

    def test_what_is_misnamed_gets_a_warning(self):
        for sheet, advice in [("keys,en,French\nhello,Hello,Salut", "head it `fr`"),
                              ("keys,en,fr,JP\nhello,Hello,Salut,や", "head it `ja`"),
                              ("keys,en,fr,Simplified Chinese (PRC)\nhello,Hello,,好", "head it `zh-Hans`"),
                              ("keys,en,jp,_jp_needs_update\nhello,Hello,や,", "write `ja`"),
                              ("keys,en,Klingon\nhello,Hello,nuqneH", "has no language"),
                              ("keys,en,fr\nHello,Hello,Salut", "write `hello`"),
                              ("keys,en,fr,German,_French,French notes,English\nhello,Hello,Salut,,a,b,c", None)]:
            with self.subTest(sheet):
                self.write("all.csv", sheet)
                found = [each["message"] for each in diagnostics(self.program({"hello": "Hello"}, {}))
                         if each["code"] == "misnamed-translation"]
                self.assertEqual([advice in each for each in found], [True] if advice else [], found)

    def test_an_ambiguous_sheet_is_refused_and_left_alone(self):
        before = self.write("all.csv", "keys,en,fr\nhello,Hello,Salut\nhello,Hello,Bonjour\n").read_bytes()
        self.program({"hello": "Hello"}, {})
        for result in (self.update(status=1), self.tenet("check", "game.tenet", status=1)):
            self.assertIn("row 3 repeats the key `hello` of row 2", result.stderr)
            self.assertIn("all.csv:3:1", result.stderr)
        self.assertEqual(self.sheet(), before)

    def test_a_text_reads_the_same_with_its_guard_and_without(self):
        lines, french = self.translate_every_text()
        self.assert_french(lines, french)
        self.update()
        self.assertEqual(self.rows()[0]["fr"], GUARD + "=A1")
        self.assertFalse({cell[:1] for row in self.rows() for cell in row.values()} & set("=+-@\t'"))
        self.assert_french(lines, french)

    @unittest.skipUnless(shutil.which("soffice"), "LibreOffice is not installed")
    def test_a_sheet_comes_back_from_libreoffice_unchanged(self):
        lines, french = self.translate_every_text()
        self.program(lines, french)
        self.update()
        rows = self.rows()
        # This row has no guards, to show that LibreOffice does convert.
        self.write("all.csv", self.sheet() + b"# unguarded,=1+1,007\n")
        office = ["soffice", "--headless", f"-env:UserInstallation={(self.folder / 'profile').as_uri()}"]
        # Commas, quotes and UTF-8, in US English; quoted cells, dates and formulas are all converted.
        options = "44,34,76,1,,1033,false,true,true,false,false,0,true"
        for _ in range(2):
            run(*office, f"--infilter=CSV:{options}", "--convert-to", "xlsx", "all.csv", cwd=self.folder)
            (self.folder / "all.csv").unlink()
            run(*office, "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "all.xlsx", cwd=self.folder)
            *returned, unguarded = self.rows()
            self.assertEqual((unguarded["en"], unguarded["fr"]), ("2", "7"))
            self.assertEqual(returned, rows)
        self.assert_french(lines, french)


if __name__ == "__main__":
    unittest.main()
