"""The world benchmark builds without its peers and gets the right results, and the chart shows them."""

import math
import unittest
from pathlib import Path

import world_bench
from support import TENET, TestCase

COUNT = 200
UNITS, FRAMES = 60, 150


def expected_outcomes():
    """Entity i is placed at x = i, and a step adds 1.5 to x + y. Each job has a pass to warm up, and then one more."""
    placed = sum(range(COUNT))
    iterated = sum(int(i + 17 * 1.5) for i in range(COUNT))
    marks = sum(bin(i % 64).count("1") for i in range(COUNT))
    blows = [10 - (i % 5 + 1) * (i % 2) for i in range(COUNT) if i % 16 != 3]
    return {"iterate": (iterated,), "iterate_archetypes": (marks, iterated), "get": (2 * placed,),
            **dict.fromkeys(["create", "create_first", "spawn_many", "destroy"], (COUNT,)),
            **dict.fromkeys(["add_remove", "add_remove_looped"], (placed,)),
            "event": (2 * len(blows), COUNT * 1_000_000 - 2 * sum(blows))}


def expected_churn(is_joined):
    """A plain model of the game that churn/side.h describes."""
    dice = 0

    def roll(sides):
        nonlocal dice
        dice = (dice * 747796405 + 2891336453) % 2**32
        return dice * sides >> 32

    health, warded, frames_left = [0] * UNITS, [False] * UNITS, {}
    hits = range(math.ceil(UNITS / 56))
    for _ in range(4 * FRAMES):
        health = [points + 1 for points in health]
        for (unit, kind), frames in frames_left.items():
            if frames and not warded[unit]:
                health[unit] -= (kind + 1) * is_joined
                frames_left[unit, kind] -= 1
        for _ in hits:
            unit, kind = roll(UNITS), roll(20)
            frames_left[unit, kind] = 60 + roll(240)
        for _ in hits if is_joined else []:
            unit = roll(UNITS)
            warded[unit] = roll(8) == 0
    digest = 0
    for unit in range(UNITS):
        for number in health[unit], *(frames_left.get((unit, kind), 0) for kind in range(20)):
            digest = (digest * 31 + number) % 2**32
    return sum(map(bool, frames_left.values())), digest


class World(TestCase):
    def test_every_job(self):
        world = world_bench.WorldBench(Path(TENET).parents[1], self.folder, "-DCMAKE_BUILD_TYPE=None",
                                       "-DCMAKE_DISABLE_FIND_PACKAGE_EnTT=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_flecs=ON")
        self.assertEqual([note.split(",")[0] for note in world.notes], ["EnTT is skipped", "flecs is skipped"])
        outcomes = {job: world.measure(job, COUNT, rounds=1, work=0).outcome for job in world_bench.JOBS}
        self.assertEqual(outcomes, expected_outcomes())
        for job in world_bench.CHURN_JOBS:
            outcome = world.measure(job, UNITS, rounds=1, work=FRAMES).outcome
            self.assertEqual(outcome, expected_churn(job != "churn"), job)


if __name__ == "__main__":
    unittest.main()
