"""The benchmark of choosing builds, and its host's checks pass. Both back ends draw the same rules."""

import unittest
from pathlib import Path

import choosing_bench
from support import CFLAGS, TENET, TENET_LIBRARY, TestCase


class Choosing(TestCase):
    def digest(self, folder, *options):
        results, digest = choosing_bench.measure(Path(TENET).parents[1], self.folder / folder, 2, 1,
                                                 [*CFLAGS, "-O0", TENET_LIBRARY], *options)
        self.assertEqual([len(rounds) for rounds in results.values()], [2] * 3)
        return digest

    def test_both_back_ends_agree(self):
        self.assertEqual(self.digest("compiled"), self.digest("interpreted", "--interpreted"))


if __name__ == "__main__":
    unittest.main()
