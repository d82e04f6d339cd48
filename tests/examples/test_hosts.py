"""Runs the examples that take input or write a file."""

import os
import struct
import unittest
from pathlib import Path

from support import TestCase, run

EXAMPLES = Path(os.environ["TENET_BUILD"], "examples")


@unittest.skipUnless(EXAMPLES.is_dir(), "the examples are not built")
class Walkers(TestCase):
    def draw(self, *arguments, **options):
        return run(EXAMPLES / "walkers/walkers", *arguments, cwd=self.folder, timeout=120, **options)

    def test_draws_to_a_file_when_there_is_no_display(self):
        # Starting SDL starts D-Bus, which leaks.
        no_display = {"SDL_VIDEODRIVER": "dummy", "LSAN_OPTIONS": "detect_leaks=0"}
        self.assertIn("walkers.bmp", self.draw(env=no_display).stdout)
        picture = (self.folder / "walkers.bmp").read_bytes()
        self.assertEqual(struct.unpack_from("<2sI4xI4xii", picture), (b"BM", len(picture), 54, 800, -450))
        pixels = [pixel for pixel, in struct.iter_unpack("<I", picture[54:])]
        self.assertGreater(len(set(pixels)), 1000)
        self.assertGreater(pixels.count(pixels[0]), len(pixels) // 2)

    def test_names_a_file_that_it_cannot_write(self):
        self.assertIn("missing/out.bmp", self.draw("missing/out.bmp", status=1).stderr)


@unittest.skipUnless(EXAMPLES.is_dir(), "the examples are not built")
class Hearsay(TestCase):
    def play(self, *commands):
        return run(EXAMPLES / "hearsay/hearsay", "-", input="\n".join(commands)).stdout

    def test_a_command_may_be_put_in_many_ways(self):
        expected = self.play("take flowers", "go bakery", "give flowers Maud")
        self.assertIn("With a W!", expected)
        self.assertEqual(self.play("flo", "bak", "maud flo"), expected)
        self.assertEqual(self.play("Pick the FLOWERS!", "I go to the bakery\r", "hand the baker my flowers."), expected)

    def test_a_mistake_takes_no_time(self):
        output = self.play("", "xyzzy é" * 1000, "go", "green", "take pie", "give wine", "baker", "help", "poll")
        for answer in ["Type help for some", "Go where?", "there already", "no pie here", "no wine to give",
                       "not here", "bribe PERSON"]:
            self.assertIn(answer, output)
        self.assertNotIn("12:15", output)

    def test_doing_nothing_loses(self):
        self.assertIn("With 0 of the votes, you lose", self.play("vote"))


if __name__ == "__main__":
    unittest.main()
