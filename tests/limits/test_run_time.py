"""The limits that a running program meets, each at its last good value and its first bad one."""

import unittest

from support import TestCase, build_hosts, run, run_hosts

PROGRAM = """
module limits;
singleton Tally { runs: i32; }
event Echo { left: i32; }
event Relay { left: i32; }
event Again { left: i32; }
event Flood { count: i32; }
event Drop;

fn descend(left: i32) { Tally.runs += 1; if left > 1 { descend(left - 1); } }
fn relay(left: i32) { Tally.runs += 1; if left > 1 { send(Relay(left: left - 1)); } }
ruleset Ask(left: i32) { rule again { Tally.runs += 1; if left > 1 { match Ask(left - 1); } } }

system Handlers {
    on echo: Echo { Tally.runs += 1; if echo.left > 1 { send(Echo(left: echo.left - 1)); } }
    on it: Relay { Tally.runs += 1; if it.left > 1 { relay(it.left - 1); } }
    on again: Again { Tally.runs += 1; if again.left > 1 { post(Again(left: again.left - 1)); } }
    on flood: Flood { for i in 0..flood.count { post(Drop); } }
    on Drop { Tally.runs += 1; }
}

export fn start(kind: i32, count: i32) {
    if kind == 0 { descend(count); }
    if kind == 1 { send(Echo(left: count)); }
    if kind == 2 { match Ask(count); }
    if kind == 3 { relay(count); }
    if kind == 4 { post(Again(left: count)); }
    if kind == 5 { post(Flood(count: count)); }
}
"""

HOST = r"""
#include <stdio.h>
#include <stdlib.h>
#include "limits_test.h"

int main(int count, char **words) {
    tn_world *w = limits_world_new(NULL);
    for (int i = 2; i < count; i++) {
        limits_Tally_get(w)->runs = 0;
        tn_status status = limits_start(w, atoi(words[1]), atoi(words[i]));
        printf("%s %d\n", status == TN_OK ? "ok" : status == TN_FAULT ? "fault" : "?", (int)limits_Tally_get(w)->runs);
    }
    return tn_world_free(w);
}
"""

CALLS, SENDS, MATCHES, CALLS_AND_SENDS, ROUNDS, ENTRIES = range(6)


class RunTimeLimits(TestCase):
    def test_passing_large_arrays_many_times_takes_no_more_stack(self):
        calls = "total += last(Store.rows[1]);\n" * 200
        self.write("many.tenet", f"""singleton Store {{ rows: [[i64; 7000]; 2]; }}
            fn last(row: [i64; 7000]) -> i64 {{ return row[6999]; }}
            test "sum" {{ Store.rows[1][6999] = 3; var total: i64 = 0; {calls} expect total == 600; }}""")
        self.assertIn("1 passed, 0 failed", self.both_ways("test", "many.tenet").stdout)

    def test_each_from_both_sides(self):
        hosts = build_hosts(self.write("limits_test.tenet", PROGRAM), self.write("host.c", HOST), self.folder, "-O1")
        for kind, limit in (CALLS, 128), (SENDS, 128), (MATCHES, 128), (CALLS_AND_SENDS, 128), (ROUNDS, 1000):
            with self.subTest(kind=kind):
                result = run_hosts(hosts, kind, limit, limit + 1, limit)
                self.assertEqual(result.stdout.splitlines(), [f"ok {limit}", f"fault {limit}", f"ok {limit}"])
                self.assertEqual(result.stderr.count("refilling" if kind == ROUNDS else "nesting limit"), 1)
        with self.subTest("entries"):
            # Interpreted code meets the default step limit first.
            result = run(hosts[0], ENTRIES, 16_000_000, 16_000_001, 3)
            self.assertEqual(result.stdout.splitlines(), ["ok 16000000", "fault 0", "ok 3"])
            self.assertIn("refilling", result.stderr)


if __name__ == "__main__":
    unittest.main()
