"""tcc folds fewer constants than other compilers do."""

import shutil
import unittest

from support import TENET_INCLUDE, TestCase, run


@unittest.skipUnless(shutil.which("tcc"), "needs tcc")
class Tcc(TestCase):
    def test_minus_infinity_initialises_a_static_object(self):
        self.write("cold.tenet", "singleton Cold { a: f32 = -1.0 / 0.0; b: f64 = -1.0 / 0.0; }")
        self.tenet("build", "cold.tenet", "-o", ".")
        self.assertIn("TN_MINUS_INFINITY", (self.folder / "cold.c").read_text(encoding="utf-8"))
        run("tcc", "-I", TENET_INCLUDE, "-c", "cold.c", cwd=self.folder)


if __name__ == "__main__":
    unittest.main()
