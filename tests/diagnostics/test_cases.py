"""Checks every program in this folder against the comments in it. Files that start with `_` are only imported."""

import unittest
from pathlib import Path

from support import TestCase
from support.expectations import mismatches


class Cases(TestCase):
    def test_each_program_gets_the_diagnostics_that_it_expects(self):
        programs = sorted(Path(__file__).parent.rglob("[!_]*.tenet"))
        self.assertTrue(programs)
        lines = [line for program in programs for line in mismatches(program)]
        if lines:
            self.fail("\n" + "\n".join(lines))

    def test_the_comparison_itself(self):
        wrong = "const A: i32 = nowhere;"
        for text, count in [
            (f"{wrong} // error[unknown-name]: nowhere", 0),
            (wrong, 1),
            (f"{wrong} // error[unknown-name]: elsewhere", 2),
            (f"{wrong} // error[type]: nowhere", 2),
            (f"{wrong}\n// error[unknown-name]: nowhere", 2),
            (f"{wrong} // error[unknown-name]: nowhere // error[unknown-name]: nowhere", 1),
        ]:
            with self.subTest(text):
                self.assertEqual(len(mismatches(self.write("case.tenet", text))), count)


if __name__ == "__main__":
    unittest.main()
