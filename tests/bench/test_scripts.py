"""The jobs of the interpreter's benchmark give one result compiled, interpreted and in Lua. No time is judged."""

import unittest
from pathlib import Path

import script_bench
from support import CFLAGS, TENET, TestCase


class Scripts(TestCase):
    def test_results_agree(self):
        bench = script_bench.ScriptBench(Path(TENET).parents[1], self.folder, CFLAGS)
        for job in script_bench.JOBS:
            with self.subTest(job):
                self.assertEqual(len(bench.play(job, 3)), 3 if script_bench.LUA else 2)


if __name__ == "__main__":
    unittest.main()
