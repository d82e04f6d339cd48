"""Imported PO files: which translation is used, and what is said of the rest, and where."""

import unittest

from support import TestCase, diagnostics

LINES = """\
enum Mood { calm, cross }
export fn plain() -> line { return "Hello" #plain; }
export fn got(item: string) -> line { return "Got {item}" #got; }
export fn cats(n: i32) -> line { return "{n} cats" #cats; }
export fn steered(mood: Mood) -> line { return "{mood, select, calm {Hi} other {Go}}" #steered; }
@allow(stale-translation, incomplete-translation, untranslated)
export fn excused(n: i32) -> line { return "{n}" #excused; }
"""
SOURCES = {"plain": "Hello", "got": "Got {item}", "cats": "{n} cats", "excused": "{n}",
           "steered": "{mood, select, calm {Hi} other {Go}}"}


def header(language="fr", charset="UTF-8"):
    return f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n"Content-Type: text/plain; charset={charset}\\n"\n\n'


def entry(name, text, source=None):
    return f'msgctxt "{name}"\nmsgid "{source or SOURCES[name]}"\nmsgstr "{text}"\n\n'


class Translations(TestCase):
    def program(self, *files, more=""):
        for number, text in enumerate(files):
            self.write(f"{number}.Po", text)
        return self.write("game.tenet", "".join(f'import "{n}.Po";' for n in range(len(files))) + "\n" + LINES + more)

    def expect(self, text, code, message, at):
        """The file gets just that diagnostic, which starts at the last place where the file has `at`."""
        found = diagnostics(self.program(text))
        self.assertEqual([each["code"] for each in found], [code], found)
        self.assertIn(message, found[0]["message"])
        text = text.decode("latin-1") if isinstance(text, bytes) else text
        before = text[:text.rindex(at) if at else 0].split("\n")
        self.assertEqual((found[0]["line"], found[0]["column"]), (len(before), len(before[-1]) + 1), message)

    def said(self, files, *calls):
        test = "".join(f'print(text({call}, "{language}"));' for call, language in calls)
        self.program(*files, more=f'test "t" {{ {test} }}')
        return self.tenet("test", "game.tenet", "-Werror").stdout.split("\n")[:len(calls)]

    def test_faulty_files(self):
        hello = entry("plain", "Salut")
        for text, message, at in [
            ("", "does not name its language", ""),
            (hello, "does not name its language", ""),
            (header("French (France)"), "not a language's tag; write `fr`", "French"),
            ((header(charset="ISO-8859-1") + entry("plain", "Été")).encode("latin-1"), "`ISO-8859-1`", "ISO"),
            ((header() + entry("plain", "Un été")).encode("latin-1"), "not valid UTF-8", "été"),
            (header().encode("utf-16"), "UTF-16", ""),
            (header() + header("de"), "second header", '""\nmsgstr'),
            (header() + entry("plain", 'a "b" c'), "a quote inside", 'b"'),
            (header() + entry("plain", "a\nb"), "not closed", '"a\n'),
            (header() + entry("plain", "a\\qb"), "no such escape", "\\q"),
            (header() + entry("plain", "a\\0b"), "NUL", "\\0"),
            (header() + entry("plain", "a\\370b"), "not valid UTF-8", "\\370"),
            (header() + hello.replace('"Salut"', "“Salut”"), "straight double quotes", "“"),
            (header() + "\u00a0" + hello, "U+00A0", "\u00a0"),
            (header() + "<<<<<<< ours\n" + hello, "merge conflict", "<<<<<<<"),
            (header() + "#~ " + hello, "every line", '"Hello"'),
            (header() + hello + entry("plain", "Bonjour"), "twice", '"Bonjour'),
            (header() + 'msgid "Hello"\nmsgstr "Salut"\n', "`msgctxt`", '"Hello"'),
            (header() + 'msgctxt "cats"\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\n', "`msgid_plural`", '"b"'),
        ]:
            with self.subTest(message):
                self.expect(text, "translation", message, at)

    def test_faulty_patterns(self):
        for name, text, message, at in [
            ("got", 'é\\t\\"\\303\\251 "\n  "{objet}', "no placeholder `objet`", "objet"),
            ("got", "Voici {item", "never closed", "{item"),
            ("cats", "{n,\u00a0plural, other {#}}", "no-break space (U+00A0)", "\u00a0"),
            ("cats", "{n, plural, other\u202f{#}}", "no-break space (U+202F)", "\u202f"),
            ("cats", "{n、plural、other {#}}", "write `,`", "、p"),
            ("cats", "{n，plural, other {#}}", "write `,`", "，"),
            ("cats", "{n, plural, other ｛#}}", "write `{`", "｛"),
            ("cats", "{n, plural, other {#｝}", "write `}`", "｝"),
            ("got", "{item｝", "write `}`", "｝"),
            ("cats", "{n, plural, one {plus d'# x} other {#}}", "apostrophe begins quoted text", "'"),
            ("cats", "{n, plural, one {d'# x} other {l'autre}}", "apostrophe begins quoted text", "'#"),
            ("got", "{item, plural, other {#}}", "needs an integer", "item"),
            ("steered", "{mood, select, calme {a} other {b}}", "did you mean `calm`", "calme"),
            ("plain", "x" * (64 * 1024 + 1), "64 KiB", '"x'),
            ("cats", "{n, plural, other {" * 33 + "}}" * 33, "32 deep", "{n,"),
        ]:
            with self.subTest(message):
                self.expect(header() + entry(name, text), "translation", message, at)

    def test_warnings(self):
        self.expect(header() + entry("plain", "Salut", "Hi"), "stale-translation", "`plain`", '"Salut')
        for language, name, text, message, at in [
            ("fr", "got", "Voici l'{item}", "apostrophe", "'"),
            ("fr", "got", "{item} d'{item}", "apostrophe begins quoted text", "'"),
            ("fr", "got", "l'{item} d'or", "apostrophe before `{`", "'{"),
            ("ja", "got", "は｛item｝", "full-width brace", "｛"),
            ("ja", "cats", "{n, plural, other {＃枚}}", "full-width number sign", "＃"),
            ("fr", "cats", "{n, plural, one {un} other {des}}", "never shows `n`", '"{n, '),
            ("fr", "cats", "{n, plural, =1 {un} other {#}}", "`one` (as for 0)", "n, plural"),
            ("ru", "cats", "{n, plural, =1 {#} few {#} many {#} other {#}}", "`one` (as for 21)", "n, plural"),
            ("en", "cats", "{n, selectordinal, one {#} two {#} other {#}}", "`few` (as for 3)", "n, select"),
            ("tlh", "cats", "{n, plural, one {#} other {#}}", "no plural rules for `tlh`", "one"),
        ]:
            with self.subTest(message):
                self.expect(header(language) + entry(name, text), "incomplete-translation", message, at)

    def test_misnamed(self):
        self.expect(header("jp_JP") + entry("plain", "や"), "misnamed-translation", "write `ja`", "jp")
        self.expect(header() + entry("Plain", "Salut", "Hello"), "misnamed-translation", "write `plain`", '"Salut')

    def test_what_gets_no_message(self):
        for text in [entry("cats", "{n, plural, one {# chat} other {# chats}}") + entry("steered", "Bon"),
                     entry("cats", "{n, plural, =0 {aucun} =1 {un} other {#}}") + entry("gone", "{", "Gone"),
                     entry("got", "｛{item}｝\u00a0: '{item}' '{"),
                     entry("excused", "x") + entry("plain", "a") * 2 + entry("plain", "b", "Hi"),
                     entry("excused", "x", "y") + "#, fuzzy\n" + entry("plain", "{", "Hi")]:
            self.assertEqual(diagnostics(self.program(header() + text)), [])

    def test_untranslated(self):
        french = header() + entry("plain", "a") + entry("got", "{item}") + entry("cats", "{n}")
        root = self.program(french, header("fr_CA") + entry("steered", "b"), header("en_GB"),
                            more='test "t" { expect id("x" #x) == "x"; }')
        self.assertEqual(diagnostics(root), [])
        self.assertEqual([each["message"] for each in diagnostics(root, "-Wuntranslated")],
                         ["`steered` is not translated into `fr`"])

    def test_later_files_win_and_languages_fall_back(self):
        files = [header("pt_BR") + entry("plain", "Oi"),
                 header("pt") + entry("plain", "Olá") + entry("got", "1 {item}") + entry("cats", "{n} gatos"),
                 header("pt") + entry("got", "2 {item}") + entry("cats", "") + "#, fuzzy\n" + entry("plain", "No"),
                 header("en") + entry("steered", "Mended")]
        calls = "plain()", 'got("x")', "cats(3)", "steered(.calm)"
        self.assertEqual(self.said(files, *((call, "pt-BR") for call in calls), ("plain()", "pt")),
                         ["Oi", "2 x", "3 gatos", "Mended", "Olá"])

    def test_ways_of_saving_a_file(self):
        plain = header() + entry("plain", 'É \\"x\\"')
        for text in [plain, "\ufeff" + plain.replace("\n", "\r\n"), plain.replace("\n", "\r"), plain.rstrip(),
                     plain.replace("\n\n", "\n").replace("\n", " \t\n  "), plain.replace("Language", "language"),
                     plain.replace("É", '"\n"\\303""\\x89\\\n'), plain.replace("UTF-8", "utf8"),
                     plain.replace("msgctxt", '#, no-fuzzy\n#| msgid "Hi"\n#\nmsgctxt'),
                     plain + '#, fuzzy\n#~| msgid "a"\n#~ msgctxt "plain"\n#~ msgid "Hello"\n#~ msgstr "Old"\n']:
            self.assertEqual(self.said([text], ("plain()", "fr")), ['É "x"'], text)

    def test_a_file_of_translations_is_a_source(self):
        self.program(header())
        self.tenet("pack", "game.tenet", "-o", "game.tpack", "--depfile", "game.d")
        self.assertIn("0.Po", (self.folder / "game.d").read_text())
        self.assertIn("part of the program", self.tenet("pack", "game.tenet", "-o", "0.Po", status=2).stderr)
        self.assertIn("the program that imports it", self.tenet("check", "0.Po", status=1).stderr)
        self.assertIn("a file of translations", self.tenet("fmt", "game.tenet", "0.Po", status=2).stderr)

    def test_a_missing_file_hides_no_other_error(self):
        root = self.write("game.tenet", 'import "fr.po";\nconst A: i32 = nowhere;')
        self.assertEqual([each["code"] for each in diagnostics(root)], ["import", "unknown-name"])

    def test_the_most_languages(self):
        files = [header(f"fr-x{number}") for number in range(1000)]
        self.assertEqual(diagnostics(self.program(*files[1:])), [])
        self.assertEqual([each["code"] for each in diagnostics(self.program(*files))], ["limit"])


if __name__ == "__main__":
    unittest.main()
