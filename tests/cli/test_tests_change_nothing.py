"""A program is stored and ordered in the same way, with its tests or without them."""

import unittest

from support import TestCase

GAME = """
component Body { number: i32; }
component Mood { joy: i32; }
component Cursed;
system Start { init { for i in 0..4 { let e = spawn(Body(i)); if i % 2 == 0 { add(e, Mood(i)); add(e, Cursed); } } } }
system Show { update { for e has (body: Body) { print(body.number); } } }
"""

TESTS = """
fn total_joy() -> i32 {
    var total = 0;
    for e has (mood: Mood, Cursed) { total += mood.joy; }
    return total;
}
test "searches" {
    expect total_joy() == 2 && count(Mood) == 2 && count(Body, !Cursed) == 2 && count(Mood | Body) == 4;
    expect first(Body, !Mood).Body.number == 1;
    for e has (mood: Mood) { mood.joy += 10; }
    expect total_joy() == 22;
    step(1);
}
"""


class Storage(TestCase):
    def test_the_order_of_loops(self):
        self.write("plain.tenet", GAME)
        self.write("tested.tenet", GAME + TESTS)
        order = self.both_ways("run", "plain.tenet", "--frames", 1).stdout.split()
        self.assertEqual(self.both_ways("run", "tested.tenet", "--frames", 1).stdout.split(), order)
        self.assertEqual(self.both_ways("test", "tested.tenet").stdout.splitlines()[:5], [*order, "ok    searches"])
        self.assertEqual(self.tenet("layout", "tested.tenet").stdout, self.tenet("layout", "plain.tenet").stdout)


if __name__ == "__main__":
    unittest.main()
