"""The tables and polynomials of the maths are those that runtime/derive_maths.py derives."""

import runpy
import unittest

from support import ROOT


class Constants(unittest.TestCase):
    def test_the_headers_are_up_to_date(self):
        derived = dict(runpy.run_path(str(ROOT / "runtime/derive_maths.py"))["headers"]())
        self.assertEqual(derived, {path: path.read_text() for path in ROOT.glob("runtime/src/maths/*_constants.h")})


if __name__ == "__main__":
    unittest.main()
