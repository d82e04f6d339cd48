"""The benchmark of games reads an imported script rightly, and both its sides agree with a scan. Nothing is timed."""

import unittest
from pathlib import Path

import game_bench
from support import CFLAGS, TENET, TestCase, run
from tools import read_figures

QUERIES = 200
SCRIPT = """
criterion Hello concept hello required
criterion Bye concept bye required
criterion IsAnn who "ann // when, prefer" required
criterion NotBob who !=bob required weight 2
criterion Wounded health ">0.5,<=30" required
criterion NotGreeted greeted !=1 required weight 0
criterion IsLoud worldloud 1 required
criterion NoAmmo ammo 0 required
criterion IsLucky luck >5
criterion IsDay hour <18
criterion IsLit lamp 1
criterion CanSee { IsDay IsLit } required
response Line print "Hm."
rule Greet {
    criteria Hello NotGreeted NotBob IsLucky
    response Line
    applycontext "greeted:1"
    matchonce
}
rule Groan {
    criteria IsAnn Hello Wounded
    response Line
    applycontext "loud:1"
    applycontexttoworld
}
rule Leave {
    criteria Bye IsLoud NoAmmo CanSee
    response Line
}
"""


class Games(TestCase):
    def test_a_small_game(self):
        scripts = self.folder / "games/A Game/scripts/talker"
        scripts.mkdir(parents=True)
        (scripts / "response_rules.txt").write_text(SCRIPT)
        game, = game_bench.find_games(self.folder / "games")
        bench = game_bench.GameBench(Path(TENET).parents[1], self.folder / "work", game, CFLAGS)
        self.assertGreater(bench.build_whole().object_bytes, 0)

        rules = bench.read_rules()
        self.assertEqual([[(test.fact.type, test.operator, weight) for test, weight in rule.items()]
                          for rule in rules.rules], [
            [("string", "==", 5), ("bool", "==", 0), ("string", "!=", 2)],
            [("string", "==", 5), ("string", "==", 1), ("f32", ">", 1), ("f32", "<=", 0)],
            [("string", "==", 5), ("bool", "==", 1), ("f32?", "==", 1)]])
        self.assertEqual((rules.rules_left_out, rules.criteria_left_out), (0, 1))
        self.assertGreater(bench.seconds_for_plain_ifs(rules), 0)
        for host in bench.build_hosts(rules, QUERIES):
            self.assertGreater(read_figures(run(*host, 0).stdout)["matched"][0], QUERIES / 2)


if __name__ == "__main__":
    unittest.main()
