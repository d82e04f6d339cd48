"""What a mod leaves of the C interface, and mods at scale."""

import unittest

from support import TestCase, build_host, diagnostics, run

GAME = """
module game;
export fn lives() -> i32 { return 3; }
ruleset Say(n: i32) { rule one when n == 1 { } rule two when n == 2 { } }
"""

MOD = """
import "game.tenet";
override fn lives() -> i32 { return 9; }
extend ruleset Say { rule three when n == 3 { } override rule one when n == -1 { } }
"""

HOST = """
#include <stdio.h>
#include "mod.h"
int main(void) {
    tn_world *world = game_world_new(NULL);
    int32_t lives = 0;
    game_lives(world, &lives);
    printf("%d %s %s %s", (int)lives, game_Say_rule_name(1), game_Say_rule_name(2), game_Say_rule_name(3));
    return tn_world_free(world);
}
"""


class Mods(TestCase):
    def test_the_prefix_exports_and_rule_ids_stay(self):
        self.write("game.tenet", GAME)
        host = build_host(self.write("mod.tenet", MOD), self.write("host.c", HOST), self.folder)
        self.assertEqual(run(host).stdout, "9 one two three")

    def test_many_mods_of_one_name(self):
        count = 1000
        self.write("game.tenet", "const N = 0;")
        for i in range(count):
            self.write(f"{i}.tenet", f'import "game.tenet"; override const N = {i};')
        imports = "".join(f'import "{i}.tenet";\n' for i in range(count))
        self.assertEqual(len(diagnostics(self.write("all.tenet", imports))), count - 1)
        self.assertEqual(diagnostics(self.write("all.tenet", imports + "override const N = -1;")), [])


if __name__ == "__main__":
    unittest.main()
