"""`--shards` and `--strip-names`: what they must not change, and what they must keep out."""

import random
import unittest

from support import ROOT, TestCase, compile_c, run


def big_program(topics, edit=lambda rules: None):
    noise = random.Random(5)
    criteria = [f'criterion topic_{i} = topic == "t{i}";' for i in range(topics)]
    criteria += [f'criterion who_{i} = who == "w{i}";' for i in range(8)]
    criteria += [f"criterion near_{i} = range < {i * 10 + 10};" for i in range(12)]
    rules = [f"rule r{i} when topic_{int(noise.random() ** 3 * topics)}, who_{noise.randrange(8)}, "
             f"near_{noise.randrange(12)} => {i};" for i in range(3000)]
    edit(rules)
    return "\n".join(["ruleset Talk(topic: string, who: string, range: i32) -> i32 {", *criteria, *rules, "}"])


SECRETIVE = """module game;
singleton Mood { level: i32; }
ruleset Say(n: i32) -> i32 {
    criterion spoiler_criterion = n * n > 4;
    rule spoiler_rule once when spoiler_criterion || n == 1 { return spoiler_criterion ? Mood.level + 5 : 0; }
}
"""

SECRETIVE_HOST = r"""
#include <stdio.h>
#include "game.h"
int main(void) {
    tn_world *w = game_world_new(NULL);
    int32_t result = 0, rule = game_Say_match(w, &(game_Say_query){3}, &result);
    printf("%d %d [%s]", (int)rule, (int)result, game_Say_rule_name(rule));
    return tn_world_free(w);
}
"""


class Shards(TestCase):
    def generate(self, text):
        self.write("talk.tenet", text)
        self.tenet("build", "talk.tenet", "-o", "out", "--shards", 16)
        return {path.name: path.read_text() for path in (self.folder / "out").iterdir()}

    def test_programs_pass_their_tests_in_shards(self):
        for name in ("ranking", "rule_state", "events"):
            with self.subTest(name):
                self.tenet("build", ROOT / "tests/programs" / f"{name}.tenet", "-o", name, "--shards", 2, "--tests")
                sources = sorted((self.folder / name).glob("*.c"))
                self.assertEqual([path.name for path in sources], [f"{name}.c", f"{name}_1.c", f"{name}_2.c"])
                self.assertRegex(run(compile_c(self.folder / name / "tests", *sources)).stdout, r"\d passed, 0 failed")

    def test_a_tree_is_spread_and_a_small_edit_touches_little(self):
        before = self.check_edits(topics=40, has_grid=False)
        sizes = [len(text) for name, text in before.items() if name.startswith("talk_")]
        self.assertLess(max(sizes), sum(sizes) / 3)

    def test_a_small_edit_touches_little_beside_a_grid(self):
        files = self.check_edits(topics=3000, has_grid=True)
        self.assertTrue(any("tn_offer_leaf" in text for name, text in files.items() if name.startswith("talk_")))

    def check_edits(self, topics, has_grid):
        before = self.generate(big_program(topics))
        self.assertEqual("tn_walk_grid" in before["talk.c"], has_grid)

        def change_result(rules):
            rules[1234] = rules[1234].replace("=> 1234", "=> 7")

        edits = [change_result] + [lambda rules, i=i: rules.append(f"rule added when topic_{i}, who_{i % 8} => 0;")
                                   for i in (0, 1, 5, 39)]
        for edit in edits:
            after = self.generate(big_program(topics, edit))
            changed = {name for name in before if before[name] != after[name]}
            self.assertIn(len(changed), (1, 2), changed)
            self.assertNotIn("talk.h", changed)
        return before

    def test_a_row_in_the_middle_of_a_sheet_touches_little(self):
        def row(name, i):
            return (f"rule {name} cooldown {1 + i % 9} when topic == {i % 300}, weight * {2 + i % 5} > topic, "
                    f'mood > {i % 4} => pick ["{name} a", "{name} b"];\n')

        def generate(rows):
            return self.generate(f"ruleset Talk(topic: i64, mood: i32, weight: i64) -> string {{\n{''.join(rows)}}}")

        # No grid reads an `i64`, so the leaves are code.
        rows = [row(f"row{i}", i) for i in range(900)]
        before = generate(rows)
        self.assertGreater(sum("tn_check_leaf" in text for text in before.values()), 4)
        for place in (3, 450, 700):
            after = generate([*rows[:place], row("added", 7 * place), *rows[place:]])
            self.assertLessEqual(len({name for name in before if before[name] != after[name]}), 3)

    def test_many_small_rulesets_are_spread(self):
        rules = "".join(f"rule r{i} when n == {i} => n * {i};" for i in range(5))
        files = self.generate("".join(f"ruleset R{i}(n: i32) -> i32 {{ {rules} }}" for i in range(100)))
        sizes = [len(text) for name, text in files.items() if name.startswith("talk_")]
        self.assertLess(max(sizes), sum(sizes) / 5)


class StrippedNames(TestCase):
    def build(self, *options):
        self.write("game.tenet", SECRETIVE)
        self.tenet("build", "game.tenet", "-o", ".", *options)
        return compile_c(self.folder / "host", "-g", self.folder / "game.c", self.write("host.c", SECRETIVE_HOST))

    def test_no_name_reaches_the_binary(self):
        host = self.build()
        self.assertEqual(run(host).stdout, "1 5 [spoiler_rule]")
        self.assertIn(b"spoiler_criterion", host.read_bytes())
        host = self.build("--strip-names")
        self.assertEqual(run(host).stdout, "1 5 []")
        self.assertNotIn(b"spoiler", host.read_bytes())


if __name__ == "__main__":
    unittest.main()
