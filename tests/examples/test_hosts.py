"""Runs the examples that take input, write a file, or are hosted in another language."""

import os
import struct
import sys
import unittest
from pathlib import Path

from support import ROOT, TestCase, run, tenet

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

    def test_the_villagers_speak_french(self):
        game = EXAMPLES / "hearsay/hearsay"
        self.assertIn("Est-ce un shilling que j’entends tinter", run(game, "-", "fr_CA", input="inn\ngorse").stdout)
        self.assertIn("no lines in the language `de`", run(game, "de", status=1).stderr)

    def test_doing_nothing_loses(self):
        self.assertIn("With 0 of the votes, you lose", self.play("vote"))


@unittest.skipUnless(EXAMPLES.is_dir(), "the examples are not built")
class Combat(TestCase):
    def fight(self, pack, **options):
        return run(EXAMPLES / "combat/combat", pack, cwd=self.folder, **options)

    def test_the_mod_turns_the_fight(self):
        self.assertRegex(self.fight(EXAMPLES / "combat_mod/armor.tpack").stdout, "(?s)" + ".*".join([
            "the troll hits Ash for 4", "the whelp staggers, but stays up", "the whelp falls",
            "the armor of Ash breaks", "the troll hits Ash for 9", "the troll falls", "The wardens hold the bridge"]))

    def test_says_why_it_cannot_use_a_file(self):
        tenet("pack", ROOT / "examples/reload/lighthouse.tenet", "-o", self.folder / "other.tpack")
        self.write("empty.tpack", "")
        for name, cause in [("missing.tpack", "missing.tpack: "), (".", ".: "), ("empty.tpack", "tn_reload: "),
                            ("other.tpack", "the module `lighthouse`")]:
            result = self.fight(name, status=1)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.stdout, "")


@unittest.skipUnless((EXAMPLES / "cpp/cpp").is_file(), "the C++ example is not built")
class Cpp(TestCase):
    def test_a_week_in_the_garden(self):
        output = run(EXAMPLES / "cpp/cpp").stdout
        self.assertIn("Day 2 brings sun.\n  The fern is watered just in time.\n", output)
        self.assertIn("Day 5 brings sun.\n  The thyme wilts.\n  The bean wilts.\n", output)
        self.assertTrue(output.endswith("After 10 mm of rain:\n  The fern is 18 cm tall.\n"), output)


@unittest.skipUnless((EXAMPLES / "python/toll.so").is_file(), "the Python example is not built")
class Python(TestCase):
    def test_the_extern_and_the_listener_are_called(self):
        result = run(sys.executable, ROOT / "examples/python/main.py", EXAMPLES / "python/toll.so")
        self.assertEqual(result.stderr, "")
        self.assertEqual(result.stdout.splitlines(), [
            "Friday:", "  The pilgrim pays 1.", "  The farmer pays 2.", "  The draper pays 20.",
            "Saturday:", "  The pilgrim pays 1.", "  The farmer is waved through.", "  The draper pays 20.",
            "The till holds 44."])


if __name__ == "__main__":
    unittest.main()
