"""What a reload does to the lines that a host has kept, and to the language that it chose."""

import unittest
from pathlib import Path

from support import TestCase, compile_c, run


def program(literal, before="", declarations=""):
    return f"""module game; {declarations}
        singleton Log {{ last: line; }}
        export fn make() -> line {{
            let who = "Ada"; let count = 3; {before}
            let made: line = {literal};
            if Log.last == "" {{ Log.last = made; }}
            return made;
        }}"""


class KeptLines(TestCase):
    def reloaded(self, *programs, language="en"):
        """Gives, for each program, the text of each line kept so far, and of the first that the world stored."""
        host = compile_c(self.folder / "host", Path(__file__).with_name("keeping_host.c"))
        for number, text in enumerate(programs):
            self.tenet("pack", self.write(f"{number}.tenet", text), "-o", f"{number}.tpack")
        output = run(host, language, *(f"{number}.tpack" for number in range(len(programs))), cwd=self.folder).stdout
        return [row.split("|") for row in output.splitlines() if "|" in row]

    def test_text_and_placeholders_change(self):
        rows = self.reloaded(program('"{who} has {count}" #has'),
                             program('"{count} for {who}" #has', declarations='const A: line = "a"; const B = "b";'),
                             program('"{all}/{count}/{who}" #has', "let all = 9;"),
                             program('"Other." #other'),
                             program('"{who} has {count}" #has'))
        self.assertEqual(rows[1], ["3 for Ada"] * 3)
        self.assertEqual(rows[2], ["", "", "9/3/Ada", "0/3/Ada"])
        self.assertEqual(rows[3], ["", "", "", "Other.", "Other."])
        self.assertEqual(rows[4], ["Ada has 3", "Ada has 3", "", "", "Ada has 3", "Ada has 3"])

    def test_an_enum_that_a_pack_added_is_reordered(self):
        rows = self.reloaded(program('""'), *(
            program('"{mood}" #mood', "let mood = Mood.wary;", f"enum Mood {{ {values} }}")
            for values in ("calm, wary, angry", "calm, angry, wary")))
        self.assertEqual(rows[2][1], "")
        self.assertEqual(rows[2][2:], ["wary", "wary"])

    def test_languages_come_and_go(self):
        for tag, text in (("pt", "Aberto"), ("pt-BR", "Aberta"), ("fr", "Ouvert")):
            self.write(f"{tag}.po", f'msgid ""\nmsgstr "Language: {tag}\\n"\n\n'
                                    f'msgctxt "open"\nmsgid "Open"\nmsgstr "{text}"\n')
        rows = self.reloaded(*(program('"Open" #open', declarations="".join(f'import "{tag}.po";' for tag in tags))
                               for tags in (["fr", "pt"], ["pt", "fr"], ["fr"], [], ["pt", "pt-BR"])), language="pt_BR")
        self.assertEqual([set(row) for row in rows], [{"Aberto"}, {"Aberto"}, {"Open"}, {"Open"}, {"Aberta"}])


if __name__ == "__main__":
    unittest.main()
