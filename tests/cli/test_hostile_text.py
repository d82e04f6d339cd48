"""Sources, query files and scripts as editors and word processors leave them."""

import json
import unittest

from support import TestCase

PROGRAM = """\
// Café barks
ruleset Talker(concept: string, who: string) -> i32 {
    rule Hum when concept == "idle" => 1;
    rule Greet when concept == "idle", who == "Zoë" => 2;
    rule Quote when concept == "idle", who == "“a\u00a0b”" => 3;
}
"""
SCRIPT = """\
// Café barks
criterion Idle concept idle required
criterion Zoe who "Zoë" required
criterion Quoted who "“a\u00a0b”" required
response Hi speak hello
rule Hum {
    criteria Idle
    response Hi
}
rule Greet {
    criteria Idle Zoe
    response Hi
}
rule Quote {
    criteria Idle Quoted
    response Hi
}
"""
QUERIES = 'concept=idle who=Zoë\nconcept=idle    who=Al\nconcept=idle who="“a\u00a0b”"\n'
WINNERS = [["Greet"], ["Hum"], ["Quote"]]
RULES = {"barks.tenet": PROGRAM, "barks.txt": SCRIPT}
HABITS = {
    "clean": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "spaces at the ends of lines": lambda text: text.replace("\n", " \t\n"),
    "no last newline": str.rstrip,
    "all at once": lambda text: "\ufeff" + text.rstrip().replace("\n", "\r\n").replace("    ", "\t"),
}
WIDE = {"utf-16": "UTF-16", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16", "utf-32": "UTF-32", "utf-32-be": "UTF-32"}


class SavedText(TestCase):
    def explain(self, rules, queries, *options, status=0):
        result = self.tenet("explain", rules, "Talker", "--queries", queries, "--format", "json", *options,
                            status=status)
        return [json.loads(line) for line in result.stdout.split("\n") if line]

    def errors(self, name, text):
        return self.tenet("check", self.write(name, text), status=1).stderr

    def test_habits_and_accents_in_paths_change_no_answer(self):
        for name, text in RULES.items():
            for habit, apply in HABITS.items():
                with self.subTest(name=name, habit=habit):
                    # The other engines stop at a byte order mark.
                    engine = ["--engine", "2013"] if name.endswith(".txt") and "\ufeff" in apply(text) else []
                    answers = self.explain(self.write(f"mes règles/é {name}", apply(text)),
                                           self.write("вопросы 1.txt", apply(QUERIES)), *engine)
                    self.assertEqual([[winner["rule"] for winner in answer["winners"]] for answer in answers], WINNERS)

    def test_a_program_under_a_path_with_accents_is_built_and_tested(self):
        self.write("jeu d'été/données.tenet", "const N = 2;")
        self.write("jeu d'été/début.tenet", 'import "données.tenet"; test "deux" { print(N * 21); }')
        self.assertIn("42", self.both_ways("test", "jeu d'été/début.tenet").stdout)

    def test_a_wide_encoding_is_named_once(self):
        self.write("barks.tenet", PROGRAM)
        for encoding, name in WIDE.items():
            with self.subTest(encoding):
                errors = self.errors("wide.tenet", PROGRAM.encode(encoding))
                self.assertEqual(errors.count("error:"), 1)
                self.assertIn(f"this file is {name}; save it as UTF-8", errors)
                [error] = self.explain("barks.tenet", self.write("q.txt", QUERIES.encode(encoding)), status=1)
                self.assertEqual(error["message"], f"this file is {name}; save it as UTF-8")
        self.assertIn("UTF-16", self.errors("wide.txt", SCRIPT.encode("utf-16")))

    def test_windows_1252_is_refused_in_a_program_and_read_in_a_script(self):
        self.assertIn(":1:7: error: invalid UTF-8; save the file as UTF-8",
                      self.errors("old.tenet", PROGRAM.encode("cp1252")))
        answers = self.explain(self.write("old.txt", SCRIPT.encode("cp1252")), self.write("q.txt", QUERIES))
        self.assertEqual([[winner["rule"] for winner in answer["winners"]] for answer in answers], WINNERS)

    def test_pasted_characters_in_a_program(self):
        self.assertIn("not curly quotes", self.errors("a.tenet", PROGRAM.replace('"Zoë"', "“Zoë”")))
        self.assertIn("no-break space", self.errors("a.tenet", PROGRAM.replace("rule Hum", "rule\u00a0Hum")))

    def test_a_byte_order_mark_that_would_stop_the_engine_is_named(self):
        self.assertIn("byte order mark", self.errors("a.txt", "\ufeff" + SCRIPT))

    def test_curly_quotes_in_a_script(self):
        self.write("a.txt", SCRIPT.replace('"Zoë"', "“Zoë”"))
        self.assertIn("a.txt:3:19: warning: Alien Swarm reads the curly quote", self.tenet("check", "a.txt").stderr)

    def test_a_query_that_would_be_misread_is_refused(self):
        queries = "who=Al\u00a0concept=idle\nwho=“Zoë”\n".encode() + "who=Zoë\nconcept=idle\n".encode("latin-1")
        for name, text in RULES.items():
            with self.subTest(name):
                *errors, answer = self.explain(self.write(name, text), self.write("q.txt", queries), status=1)
                self.assertEqual([(error["line"], error["column"]) for error in errors], [(1, 7), (2, 5), (3, 7)])
                for error, words in zip(errors, ["no-break space", "curly quotes", "save the file as UTF-8"]):
                    self.assertIn(words, error["message"])
                self.assertEqual(answer["winners"][0]["rule"], "Hum")


if __name__ == "__main__":
    unittest.main()
