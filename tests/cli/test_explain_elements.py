"""An explanation shows an element's value, or the index that is out of range, from facts and in a running program."""

import json
import unittest

from support import TestCase

DECLARATIONS = """const PRICES = [10, 20, 30];
struct Spot { x: i32 = 4; }
component Pack { slots: [u8; 3] = [4, 5, 6]; }
singleton Map { grid: [[i32; 2]; 3]; spots: [Spot; 2]; owners: [entity; 2]; }
fn twice(n: i32) -> i32 { return n * 2; }
"""

# A criterion that is false, the facts of the query, and what is shown.
CASES = [
    ("PRICES[i] == 0", {"i": 1}, "PRICES[i] = 20, i = 1"),
    ("PRICES[i] == 0", {"i": 3}, "PRICES[i] is missing (index 3 is out of range, 0 to 2), i = 3"),
    ("PRICES[i - 1] == 0", {"i": 0}, "PRICES[i - 1] is missing (index -1 is out of range, 0 to 2), i = 0"),
    ("PRICES[maybe] == 0", {}, "PRICES[maybe] is missing, maybe is missing"),
    ("PRICES[maybe ?? i] == 0", {"i": 9},
     "PRICES[maybe ?? i] is missing (index 9 is out of range, 0 to 2), maybe is missing, i = 9"),
    ("e.Pack.slots[i] == 0", {"i": 7}, "e.Pack.slots[i] is missing, i = 7"),
    ("Map.spots[i].x == 0", {"i": 1}, "Map.spots[i].x = 4, i = 1"),
    ("Map.spots[i].x == 0", {"i": 2}, "Map.spots[i].x is missing (index 2 is out of range, 0 to 1), i = 2"),
    ("Map.grid[i][j] == 1", {"i": 5, "j": 6},
     "Map.grid[i][j] is missing (index 5 is out of range, 0 to 2), i = 5, j = 6"),
    ("Map.grid[i][j] == 1", {"i": 2, "j": 6},
     "Map.grid[i][j] is missing (index 6 is out of range, 0 to 1), i = 2, j = 6"),
    ("1 in Map.grid[i]", {"i": 0}, "Map.grid[i] is present, i = 0"),
    ("1 in Map.grid[i]", {"i": 4}, "Map.grid[i] is missing (index 4 is out of range, 0 to 2), i = 4"),
    ("Map.owners[i] has Pack", {"i": 2}, "Map.owners[i].Pack is missing (index 2 is out of range, 0 to 1), i = 2"),
    ("PRICES[PRICES[i]] == 0", {"i": 0},
     "PRICES[PRICES[i]] is missing (index 10 is out of range, 0 to 2), PRICES[i] = 10, i = 0"),
    ("[i, j][i] == 5", {"i": 1, "j": 2}, "[i, j][i] = 2, i = 1, j = 2"),
    ("j == 1 && PRICES[twice(i)] == 0", {"i": 1}, "j = 0, i = 1"),
]


class Elements(TestCase):
    def setUp(self):
        super().setUp()
        text = DECLARATIONS
        for number, (criterion, facts, _) in enumerate(CASES):
            arguments = ", ".join(f"{name}: {value}" for name, value in facts.items())
            text += (f"ruleset R{number}(e: entity, i: i32, j: i32, maybe: i32?) {{ rule r when {criterion} {{}} }}\n"
                     f'test "{number}" {{ explain R{number}({arguments}); }}\n')
        self.write("game.tenet", text)

    def test_from_facts(self):
        for number, (criterion, facts, shown) in enumerate(CASES):
            words = [f"{name}={value}" for name, value in facts.items()]
            answer = json.loads(self.tenet("explain", "game.tenet", f"R{number}", "--format", "json", *words).stdout)
            self.assertEqual(answer["near_misses"][0]["facts"], shown, criterion)

    def test_in_a_running_program(self):
        lines = self.tenet("test", "game.tenet").stdout.splitlines()
        self.assertEqual([line.split("` is false: ")[1] for line in lines if "` is false" in line],
                         [shown for _, _, shown in CASES])

    def test_a_fact_with_an_index_out_of_range(self):
        message = self.tenet("explain", "game.tenet", "R0", "e.Pack.slots[12]=1", status=1).stderr
        self.assertIn("`e.Pack.slots` takes an index from `[0]` to `[2]`, not `[12]`", message)


if __name__ == "__main__":
    unittest.main()
