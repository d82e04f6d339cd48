"""A fault in the use of a list names the indices that would have been good, in both back ends."""

import unittest

from support import TestCase, both_ways

CASES = [
    ("print(l[n]);", "index 2 is out of range, 0 to 0"),
    ("remove_at(l, -n);", "index -2 is out of range, 0 to 0"),
    ("insert(l, n, 7);", "index 2 is out of range, 0 to 1"),
    ("clear(l); l[n - 2] = 7;", "index 0 is out of range, as the list is empty"),
]


class ListFaults(TestCase):
    def test_the_range_is_that_of_the_call(self):
        body = "\n".join(statement for statement, _ in CASES)
        program = self.write("game.tenet", f"system S {{ init {{ var l: [i32; ..4] = [1]; var n = 2;\n{body} }} }}")
        faults = both_ways("run", program, "-Wno-lost-write", status=1).stderr.splitlines()
        self.assertEqual([line.split(": ")[-1] for line in faults], [message for _, message in CASES])

    def test_only_a_change_that_is_made_makes_a_link(self):
        program = self.write("game.tenet", """
            component Thing;
            relation Owes { gifts: [i32; ..2]; }
            system S { init {
                let a = spawn(Thing);
                a.Owes[a].gifts[1] = 7;
                remove_at(a.Owes[a].gifts, 0);
                pop(a.Owes[a].gifts);
                print(linked(a, Owes, a));
                clear(a.Owes[a].gifts);
                print(linked(a, Owes, a));
            } }""")
        self.assertEqual(both_ways("run", program, status=1).stdout, "false\ntrue\n")


if __name__ == "__main__":
    unittest.main()
