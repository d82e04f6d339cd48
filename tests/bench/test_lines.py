"""The benchmark of lines builds, and its two sides write the same text, which its host checks."""

import unittest
from pathlib import Path

import line_bench
from support import CFLAGS, TENET, TENET_LIBRARY, TestCase


class Lines(TestCase):
    def test_both_sides_agree(self):
        results = line_bench.measure(Path(TENET).parents[1], self.folder, 2, 1, [*CFLAGS, TENET_LIBRARY])
        self.assertEqual([len(rounds) for rounds in results.values()], [2] * 9)


if __name__ == "__main__":
    unittest.main()
