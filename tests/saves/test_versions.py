"""A save in each version of the format loads for good."""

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


class Version2(SavesCase):
    def test_components_may_enter_and_leave_the_tables(self):
        text = (HERE / "version2.tenet").read_text(encoding="utf-8")
        loose, tabled = self.build_all(text, text + "query Charmed has (Charm, Marked);")
        shutil.copy(HERE / "version2.save", self.folder)
        future = "show update 3 show"
        third, second = "entity#3.1 3 4  false", "entity#2.1 2 -1 nobody false"
        lines = [third, "entity#1.1 1 7 witch true", second, third, "entity#1.1 1 0 witch true", second]
        self.assertEqual(self.host(loose, f"load version2.save {future}"), lines)
        self.assertCountEqual(self.host(tabled, f"load version2.save {future}"), lines)
        self.assertCountEqual(self.carry(tabled, loose, after=future)[1], lines)

    def test_a_loose_component_that_becomes_a_tag_reports_its_fields(self):
        host = self.build("component Body { size: i32; } component Charm; component Marked;"
                          "export fn play() { } export fn show() { }")
        shutil.copy(HERE / "version2.save", self.folder)
        self.assert_reports(self.host(host, "load version2.save"), "Charm.power", "Charm.maker")


class Version3(SavesCase):
    def test_it_goes_on_as_the_world_that_made_it(self):
        host = self.build((HERE / "version3.tenet").read_text(encoding="utf-8"))
        shutil.copy(HERE / "version3.save", self.folder)
        future = "show update 0.5 show update 2 show"
        lines = self.host(host, f"load version3.save save loaded {future}")
        self.assertEqual(["tick 1", *lines], self.host(host, f"play update 0.6 play save played {future}"))
        self.assertEqual((self.folder / "loaded").read_bytes(), (self.folder / "played").read_bytes())
        self.assertEqual(lines[:14], [
            "ann [lamp, key] [.crown: 0, .guild: 80, .cult: -50] Ann: 3 rats in the mill, 0.25 for guild",
            "likes entity#3.1 2 0",
            "likes entity#2.1 7 1.4",
            "poster entity#3.1 40 true",
            "offer Ann robs the bank none entity#1.1 false",
            "offer Bring him in entity#3.1 entity#1.1 true",
            "offer Sit none entity#1.1 false",
            "history 2 0.6 1 false",
            "once - - count",
            "nod - nod nod",
            "sigh - -",
            "picks c a ten fog",
            "quest 500 40",
            "people 2"])
        self.assertIn("letter entity#2.1 Come home, Bob [rope]", lines)


if __name__ == "__main__":
    unittest.main(verbosity=2)
