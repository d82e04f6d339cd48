"""Each target writes the same save, compiled and from one pack, and goes on from another's exactly as that one does."""

import itertools
import unittest
from concurrent.futures import ThreadPoolExecutor

from portability.targets import GCC, WEBASSEMBLY, require
from saves._builds import PACK, generate
from support import ROOT, TestCase

PROGRAM = 'import "saves.tenet"; export fn play() { for i in 0..5 { stir(); } }'
ROUNDS = "play update 0.33 ".split() * 12


class Saves(TestCase):
    targets = [GCC, WEBASSEMBLY]

    def test_saves_pass_between_targets(self):
        sources = generate(PROGRAM, self.folder / "program", "-I", ROOT / "tests/host")
        with ThreadPoolExecutor(2) as pool:
            hosts = list(pool.map(lambda target: require(target).build(self.folder / target.name, *sources),
                                  self.targets))

        players = list(itertools.product(zip(self.targets, hosts), [[], ["reload", f"program/{PACK}"]]))

        def play(number, *commands):
            (target, host), start = players[number]
            return target.run(host, *start, *commands, cwd=self.folder).stdout

        first = play(0, *ROUNDS, "show", *ROUNDS, "show")
        for writer, ((target, _), start) in enumerate(players):
            past = play(writer, *ROUNDS, "save", f"{writer}.save")
            whole = play(writer, *ROUNDS, "show", *ROUNDS, "show")
            future = play((writer + 1) % len(players), "load", f"{writer}.save", "show", *ROUNDS, "show")
            with self.subTest(target.name, is_interpreted=bool(start)):
                self.assertEqual(whole, first)
                # The shorter run ends with its `shutdown` block.
                self.assertEqual(past.replace("dusk\n", "") + future, whole)
                self.assertEqual((self.folder / f"{writer}.save").read_bytes(), (self.folder / "0.save").read_bytes())


if __name__ == "__main__":
    unittest.main(verbosity=2)
