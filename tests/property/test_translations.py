"""Edits a program and brings its PO and CSV files up to date, over and over. No translator's work is ever lost."""

import csv
import io
import json
import random
import re
import unittest
from dataclasses import dataclass

from support import TestCase

SEEDS, ROUNDS, IDS = 2, 10, [f"id_{number}" for number in range(8)]
WORDS = ["tide", "é", "船", '"q"', "a,b", "c;d", "\\", "\n", "\t", "=1", "-", "#", "007", "msgid", "<b>"]


@dataclass
class Work:
    text: str
    source: str  # what it was made from
    note: str
    is_marked: bool = False  # an update has seen other source text


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


class Po:
    name = "fr.po"

    @staticmethod
    def translate(contents, key, work):
        blocks = contents.rstrip("\n").split("\n\n")
        at, = (i for i, block in enumerate(blocks) if f'\nmsgctxt "{key}"' in block)
        blocks[at] = f'# {work.note}\nmsgctxt "{key}"\nmsgid {quoted(work.source)}\nmsgstr {quoted(work.text)}'
        return "\n\n".join(blocks) + "\n"

    @staticmethod
    def held(contents):
        """Each id's translation and note."""
        found = {}
        for block in re.sub(r"^#~ ", "", contents, flags=re.MULTILINE).split("\n\n")[1:]:
            text = "".join(map(json.loads, block.split("\nmsgstr ")[1].strip("\n").split("\n")))
            found[re.search(r'msgctxt "(\w+)"', block)[1]] = text, "".join(re.findall(r"^# (.*)", block, re.MULTILINE))
        return found


class Csv:
    name = "all.csv"

    @staticmethod
    def rows(contents):
        return list(csv.DictReader(io.StringIO(contents.lstrip("\ufeff"), newline="")))

    @staticmethod
    def translate(contents, key, work):
        rows = [{**row, "_note": row.get("_note", "")} for row in Csv.rows(contents)]
        row, = (row for row in rows if row["keys"] == key)
        row.update(fr=work.text, _note=work.note, _fr_needs_update="")
        out = io.StringIO()
        writer = csv.DictWriter(out, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        return out.getvalue()

    @staticmethod
    def held(contents):
        """Without the marks that keep a cell as text in a spreadsheet."""
        unguarded = contents.replace("\u2060␉", "\t").replace("\u2060", "")
        return {row["keys"]: (row["fr"], row.get("_note", "")) for row in Csv.rows(unguarded)}


class Updating(TestCase):
    def update(self, form, lines):
        functions = "".join(f"export fn {key}() -> line {{ return {quoted(text)} #{key}; }}\n"
                            for key, text in lines.items())
        self.write("game.tenet", f'import "{form.name}";\n{functions}')
        self.tenet("lines", "game.tenet", "-o", form.name, "--language", "fr")
        return (self.folder / form.name).read_bytes().decode()

    def check_use(self, lines, works):
        """A translation is used only while it has always been that of the line's present text."""
        expected = {key: works[key].text if key in works and not works[key].is_marked else text
                    for key, text in lines.items()}
        checks = "".join(f'expect text({key}(), "fr") == {quoted(text)};\n' for key, text in expected.items())
        self.write("check.tenet", f'import "game.tenet";\ntest "it is said" {{\n{checks}}}\n')
        self.tenet("test", "check.tenet", "-Werror")

    def play(self, form, rng):
        def phrase():
            return " ".join(rng.choices(WORDS, k=rng.randint(1, 4)))

        (self.folder / form.name).unlink(missing_ok=True)
        lines, gone, works = {}, {}, {}
        for turn in range(ROUNDS):
            for key in rng.sample(IDS, 4):
                if key in lines and len(lines) > 1 and rng.random() < 0.5:
                    gone[key] = lines.pop(key)
                else:
                    lines[key] = gone.pop(key) if key in gone and rng.random() < 0.7 else phrase()
            lines = dict(rng.sample(sorted(lines.items()), len(lines)))
            contents = self.update(form, lines)
            self.assertEqual(self.update(form, lines), contents)
            held = form.held(contents)
            for key, work in works.items():
                self.assertEqual(held[key], (work.text, work.note))
                work.is_marked |= lines.get(key, work.source) != work.source
            self.check_use(lines, works)
            for key in rng.sample(sorted(lines), min(2, len(lines))):
                works[key] = Work(f"le {phrase()} {turn}x", lines[key], f"note {turn} on {key}")
                contents = form.translate(contents, key, works[key])
            self.write(form.name, contents)

    def test_no_translation_is_lost(self):
        for form in Po, Csv:
            for seed in range(SEEDS):
                with self.subTest(form.name, seed=seed):
                    self.play(form, random.Random(seed))


if __name__ == "__main__":
    unittest.main()
