"""A module's block of texts, at the sizes where its tables change their form."""

import unittest

from support import TestCase, build_hosts, run_hosts

# Prints each literal, and fails if interning its text gives another string.
HOST = """
#include <stdio.h>
#include "game.h"
int main(void) {
    tn_world *w = game_world_new(NULL);
    int strays = 0;
    for (tn_string string = 1; *tn_text(w, string); string++) {
        strays += tn_intern(w, tn_text(w, string)) != string;
        puts(tn_text(w, string));
    }
    tn_world_free(w);
    return strays != 0;
}
"""
LIST_LENGTH = 4096


class Strings(TestCase):
    def check(self, texts):
        lists = [", ".join(f'"{text}"' for text in texts[at:at + LIST_LENGTH])
                 for at in range(0, len(texts), LIST_LENGTH)]
        program = "".join(f"export fn say{i}() -> string {{ return pick [{each}]; }}\n" for i, each in enumerate(lists))
        hosts = build_hosts(self.write("game.tenet", program), self.write("host.c", HOST), self.folder)
        self.assertEqual(sorted(run_hosts(hosts).stdout.split()), sorted(texts))

    def test_the_most_that_have_16_bit_numbers(self):
        self.check([str(i) for i in range(65535)])

    def test_one_more(self):
        self.check([str(i) for i in range(65536)])

    def test_lengths_around_the_longest_c_literal(self):
        self.check([str(i) * length for i, length in enumerate([1, 4093, 4094, 4095, 4096, 1, 9000, 2047, 2047, 1])])


if __name__ == "__main__":
    unittest.main()
