"""A writer's session with the real server, in headless Neovim with the lines that docs/editors.md gives."""

import re
import unittest
from pathlib import Path

from editors._tools import documented, need_neovim, neovim
from support import TestCase, diagnostics, run

# The text before each place of interest has a different length in bytes, UTF-16 units and characters.
WORLD = "/* é😀 */ component Mood { /* ñ🎉 */ anger: i32; joy: i32; }\n"
GAME = """import "world.tenet";
ruleset Bark(who: entity has (Mood)) -> string {
    /* café 😀😀 */ rule rage when who.Mood.anger > 9, who.Mood.anger < 3 => "Grr!";
    /* naïve 🎉 */ rule smile when who.Mood.joy > 0 => "Olé 😀";
}
export fn poke(who: entity has (Mood)) { print("é😀", who.Mood.anger); }
"""


def place(text, piece):
    """Where a piece starts, as Neovim counts: lines from 1, and bytes from 0."""
    lines = text[:text.index(piece)].split("\n")
    return [len(lines), len(lines[-1].encode())]


class Neovim(TestCase):
    def setUp(self):
        super().setUp()
        need_neovim()
        version = tuple(map(int, re.search(r"v(\d+)\.(\d+)", run("nvim", "--version").stdout).groups()))
        self.write("home/.config/nvim/init.lua", documented("lua", "0.11" if version >= (0, 11) else "0.7"))

    def test_a_session(self):
        world = self.write("world.tenet", WORLD)
        game = self.write("game.tenet", GAME)
        self.write("scripts/talker/rules.txt", "rule Hello\n{\n\tcriteria Unheard\n\tresponse Unsaid\n}\n")
        [warning] = diagnostics(game)

        seen = neovim(self.folder, Path(__file__).with_suffix(".lua"))

        line = GAME.split("\n")[warning["line"] - 1]
        start = len(line[:warning["column"] - 1].encode())
        self.assertEqual(seen["opened"], [["WARN", "never-matches", 3, start]])
        self.assertEqual(seen["on_disk_when_fixed"], GAME)
        self.assertEqual(sorted(seen["offered"]), ["anger", "joy"])
        self.assertEqual(seen["jumped_to"], ["world.tenet", *place(WORLD, "anger")])
        self.assertEqual(world.read_text(encoding="utf-8"), WORLD.replace("anger", "fury"))
        self.assertEqual(game.read_text(encoding="utf-8"),
                         GAME.replace("< 3", "< 30").replace("joy", "anger").replace("anger", "fury"))
        self.assertEqual(diagnostics(game), [])
        self.assertIn("Unheard", " ".join(seen["in_script"]))
        self.assertEqual(seen["clients"], 1)

    def test_formatting_ends_a_file_with_one_newline(self):
        cases = {"component A;": "component A;\n", "component  A; // é😀 ": "component A; // é😀\n",
                 "component A;\n\t": "component A;\n", "component A;\n\n\n": "component A;\n",
                 "struct V{x:f32;}": "struct V { x: f32; }\n", "component A;\n\n\n ": "component A;\n",
                 "component A;\r\ncomponent B;": "component A;\r\ncomponent B;\r\n"}
        files = [self.folder / f"{i}.tenet" for i in range(len(cases))]
        for file, text in zip(files, cases):
            file.write_bytes(text.encode())
        seen = neovim(self.folder, Path(__file__).with_name("format_all.lua"))
        self.assertEqual(seen, [file.name for file in files])
        self.assertEqual([file.read_bytes().decode() for file in files], list(cases.values()))


if __name__ == "__main__":
    unittest.main()
