"""The rule benchmark builds, and both its sides agree with a scan. Nothing is timed."""

import unittest
from pathlib import Path

import rule_bench
import rule_shapes
from support import CFLAGS, TENET, TestCase, run
from tools import read_figures

QUERIES = 200


class Rules(TestCase):
    def test_every_shape(self):
        bench = rule_bench.RuleBench(Path(TENET).parents[1], self.folder, CFLAGS)
        for shape in rule_shapes.SHAPES:
            with self.subTest(shape):
                host, *_ = bench.build(shape, 60, QUERIES)
                figures = read_figures(run(*host, 0).stdout)
                self.assertGreater(figures["matched"][0], QUERIES / 2)

        with self.subTest("the check fails when the scan has other rules"):
            program, problem = host
            heading, *lines = problem.read_text().splitlines(keepends=True)
            problem.write_text("".join([heading, *reversed(lines[:60]), *lines[60:]]))
            self.assertIn("Tenet's winners are wrong", run(program, problem, 0, status=None).stderr)


if __name__ == "__main__":
    unittest.main()
