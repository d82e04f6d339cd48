"""The world benchmark builds without its peers and gets the right results, and the chart shows them."""

import unittest
from pathlib import Path
from xml.etree import ElementTree

import bench
import chart
import rule_bench
import world_bench
from support import TENET, TestCase
from world_bench import Cost

COUNT = 200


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


class World(TestCase):
    def test_every_job(self):
        world = world_bench.WorldBench(Path(TENET).parents[1], self.folder, "-DCMAKE_BUILD_TYPE=None",
                                       "-DCMAKE_DISABLE_FIND_PACKAGE_EnTT=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_flecs=ON")
        self.assertEqual([note.split(",")[0] for note in world.notes], ["EnTT is skipped", "flecs is skipped"])
        outcomes = {job: world.measure(job, COUNT, rounds=1, work=0).outcome for job in world_bench.JOBS}
        self.assertEqual(outcomes, expected_outcomes())

    def test_chart(self):
        rules = [rule_bench.Result("grid", 100, tenet=10, interpreter=40, tenet_seconds=0, cc_seconds=0)]
        world = [world_bench.Result("get", 1000, {"Tenet": Cost(4, ""), "EnTT": Cost(2, "view")}, ())]
        svg = ElementTree.fromstring(bench.draw_chart(rules, world))
        self.assertEqual([bar.get("fill") for bar in svg.findall("{*}rect")], [chart.WIN, chart.LOSS])
        self.assertLessEqual({"4.0×", "0.50×", "EnTT, 1,000"}, {label.text for label in svg.findall("{*}text")})


if __name__ == "__main__":
    unittest.main()
