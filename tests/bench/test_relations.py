"""The relations benchmark builds without flecs and gets the right results, in no more memory than its limit."""

import unittest
from pathlib import Path

import relation_bench
from support import TENET, TestCase


def expected_outcome(count, each, has_data):
    """A plain model of what relations/main.c asks."""
    state = 1

    def below(bound):
        nonlocal state
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (state >> 32) * bound >> 32

    def shuffle(length):
        order = [0] * length
        for i in range(length):
            other = below(i + 1)
            order[i], order[other] = order[other], i
        return order

    def visit(alive):
        return [sum(ends[side] + amount for ends, amount in amounts.items() if alive.issuperset(ends))
                for side in (1, 0)]

    amounts = {}
    for i in range(count * each):
        source = target = i // each
        while target == source or (source, target) in amounts:
            target = below(count)
        amounts[source, target] = (i % 100 + 1) * has_data
    shuffle(len(amounts))
    questions = [(source, target if i % 2 else below(count)) for i, (source, target) in enumerate(amounts)]
    shuffle(len(amounts))
    order = shuffle(count)
    found = sum(amounts[ends] or 1 for ends in questions if ends in amounts)
    return found, *visit(set(order)), *visit(set(order[count // 2:]))


class Relations(TestCase):
    def test_every_job(self):
        bench = relation_bench.RelationBench(Path(TENET).parents[1], self.folder, "-DCMAKE_BUILD_TYPE=None",
                                             "-DCMAKE_DISABLE_FIND_PACKAGE_flecs=ON")
        for kind in relation_bench.KINDS:
            for size in (50, 3), (200, 150):
                self.assertEqual(bench.run_side("Tenet", kind, *size)[1], expected_outcome(*size, kind == "data"))
            costs, _ = bench.run_side("Tenet", kind, relation_bench.ENTITIES, relation_bench.LINKS)
            self.assertLessEqual(costs["bytes"], relation_bench.MOST_BYTES)


if __name__ == "__main__":
    unittest.main()
