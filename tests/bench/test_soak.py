"""The soak benchmark builds, and its games do what they should. No time is judged."""

import unittest
from pathlib import Path

import soak_bench
from support import CFLAGS, TENET, TestCase

UNITS = 56


class Soak(TestCase):
    def test_both_programs(self):
        bench = soak_bench.SoakBench(Path(TENET).parents[1], self.folder, CFLAGS)
        figures = bench.play("camp", UNITS, 1)
        tally = {name: amounts[0] for name, amounts in figures.items()}
        with self.subTest("each unit that dies is replaced, within 10 to 25 seconds of its birth"):
            self.assertEqual((tally["population"], tally["births"] - tally["deaths"]), (UNITS, UNITS))
            self.assertTrue(UNITS * (60 // 25) <= tally["deaths"] <= UNITS * (60 // 10 + 1), tally)
        with self.subTest("rules run as often as their options allow"):
            self.assertTrue(tally["deaths"] - UNITS <= tally["greetings"] <= tally["births"], tally)
            self.assertTrue(0 < tally["cries"] <= 3 * tally["births"], tally)
        with self.subTest("posts reach only the living, and one reminder is due in the first minute"):
            self.assertTrue(0 < tally["echoes"] < 4 * 60 * 60 / 2, tally)
            self.assertEqual((tally["pensions"], tally["reminders"]), (0, 1))
        with self.subTest("worlds of one age are alike"):
            self.assertEqual([growth.ratio for growth in soak_bench.ageing(figures)][1:], [1, 1])
        with self.subTest("the crowd's host accepts each outcome"):
            self.assertEqual(len(list(bench.crowding(200))), 6)


if __name__ == "__main__":
    unittest.main()
