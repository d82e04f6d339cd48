"""Real games' scripts. TENET_TALKER_CORPORA names a folder of NAME/{scripts/talker/,queries.txt,winners.txt}."""

import json
import os
import unittest
from pathlib import Path

from support import diagnostics, tenet

FOLDER = os.environ.get("TENET_TALKER_CORPORA")
ENGINES = {"hl2": "2013", "tf2": "2013"}
DISCARDED = {"hl2": 0, "tf2": 0, "l4d2": 6}


@unittest.skipUnless(FOLDER, "TENET_TALKER_CORPORA is not set")
class Corpora(unittest.TestCase):
    def games(self):
        folders = sorted(path.parent for path in Path(FOLDER).glob("*/queries.txt"))
        self.assertTrue(folders)
        for folder in folders:
            roots = [folder / "scripts/talker" / name for name in ("response_rules.txt", "terror_player.txt")]
            yield folder, next(root for root in roots if root.exists())

    def test_explain_gives_the_winners_and_none_is_called_dead(self):
        for folder, root in self.games():
            with self.subTest(folder.name):
                engine = "--engine=" + ENGINES.get(folder.name, "swarm")
                answers = tenet("explain", root, "Talker", engine, "--queries", folder / "queries.txt", "--format=json")
                found = [sorted(map(place, json.loads(line)["winners"])) for line in answers.stdout.splitlines()]
                expected = [sorted(line.lower().split()) for line in (folder / "winners.txt").read_text().splitlines()]
                self.assertEqual(found, expected)

                warnings = diagnostics(root, engine)
                dead = {place(each) for each in warnings if each["code"] in ("never-matches", "shadowed")}
                self.assertEqual(dead & {winner for winners in expected for winner in winners}, set())
                if folder.name in DISCARDED:
                    self.assertEqual(sum(each["code"] == "discarded-rule" for each in warnings), DISCARDED[folder.name])


def place(entry):
    return f"{Path(entry['file']).name.lower()}:{entry['line']}"


if __name__ == "__main__":
    unittest.main()
