"""A save in version 1 of the format loads for good."""

import shutil
import unittest

from saves._builds import HERE, SavesCase


class Version1(SavesCase):
    def test_it_goes_on_as_the_world_that_made_it(self):
        host = self.build((HERE / "version1.tenet").read_text(encoding="utf-8"))
        shutil.copy(HERE / "version1.save", self.folder)
        future = "show update 0.5 show update 2 show"
        lines = self.host(host, f"load version1.save {future}")
        self.assertEqual(["init", "tick 1", *lines], self.host(host, f"play update 0.6 play {future}"))
        self.assertIn("entity#2.1 -1 -300 -70000 -5000000000 255 65535 4000000000 18446744073709551615 true", lines)
        self.assertIn("letter entity#1.1 come home 3 4", lines)


if __name__ == "__main__":
    unittest.main(verbosity=2)
