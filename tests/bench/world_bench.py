"""Times Tenet's world beside EnTT and flecs."""

import os
import sys
from collections import namedtuple
from statistics import median

from tools import HERE, figure, print_heading, print_row, read_figures, run, speedup

SIZES = [10_000, 1_000_000]
ROUNDS = 7
WORK = 1_000_000
JOBS = {"iterate": "iterate", "iterate_archetypes": "iterate, 64 archetypes", "create": "create",
        "create_first": "create, in a new world", "spawn_many": "spawn in bulk", "destroy": "destroy", "get": "get",
        "add_remove": "add and remove", "add_remove_looped": "add and remove, looped over", "event": "event"}
CHURN_SIZES = [1000]
CHURN_FRAMES = 1200
CHURN_JOBS = {"churn": "churn", "churn_joined": "churn, with joins", "churn_hosted": "churn, with joins, from the host"}
# In other jobs, the sparse way is the same program as the other.
SPARSE_JOBS = {"iterate_archetypes", "add_remove", "add_remove_looped", "event", *CHURN_JOBS}

# `costs` has each library's best way: {"EnTT": Cost(2.5, "view"), ...}. `outcome` is what every side computed.
Result = namedtuple("Result", "job count costs outcome")
Cost = namedtuple("Cost", "amount way")


class WorldBench:
    def __init__(self, prefix, folder, *cmake_options):
        cmake = os.environ.get("CMAKE", "cmake")
        log = run(cmake, "-S", HERE, "-B", folder, f"-DTENET_EXECUTABLE={prefix / 'bin/tenet'}",
                  "-DCMAKE_BUILD_TYPE=Release", *cmake_options)
        self.notes = [line.split(": ", 1)[1] for line in log.splitlines() if line.startswith("-- Peer: ")]
        run(cmake, "--build", folder, "--parallel", os.cpu_count())
        self.folder = folder
        self.names = (folder / "sides.txt").read_text().split()

    def measure(self, job, count, rounds, work=WORK):
        """The sides take turns, so that a busy moment does not fall on one of them alone."""
        sides = self.folder / "sides" / ("churn" if job in CHURN_JOBS else "world")
        samples = {sides / name: [] for name in self.names if name != "flecs-sparse" or job in SPARSE_JOBS}
        outcomes = {}
        for _ in range(rounds):
            for side, amounts in samples.items():
                figures = read_figures(run(side, job, count, work))
                amounts += figures["cost"]
                outcomes[tuple(figures["result"])] = side.name
        if len(outcomes) > 1:
            sys.exit(f"the results of {job} differ: {outcomes}")
        costs = {}
        for side, amounts in samples.items():
            library, _, way = side.name.partition("-")
            cost = Cost(median(amounts), way)
            costs[library] = min(cost, costs.get(library, cost))
        return Result(job, count, costs, *outcomes)


def peers_of(result):
    return [library for library in result.costs if library != "Tenet"]


def speedup_over(peer, result):
    return result.costs[peer].amount / result.costs["Tenet"].amount


def print_times(result, heading, is_first):
    peers = peers_of(result)
    if is_first:
        print_heading(heading, *result.costs, *(f"Speedup over {peer}" for peer in peers))
    scale, unit = (1000, "µs") if result.job in CHURN_JOBS else (1, "ns")
    print_row({**JOBS, **CHURN_JOBS}[result.job],
              *(f"{figure(c.amount / scale)} {unit}" + (c.way and f" ({c.way})") for c in result.costs.values()),
              *(speedup(speedup_over(peer, result)) for peer in peers))


def report(prefix, folder, jobs, sizes, churn_sizes, rounds):
    """Gives the results of all but churn."""
    bench = WorldBench(prefix, folder)
    print("", *bench.notes, sep="\n", file=sys.stderr)
    results = []
    for count in sizes:
        for i, job in enumerate(job for job in jobs if job in JOBS):
            results.append(bench.measure(job, count, rounds))
            print_times(results[-1], f"{count:,} entities", is_first=i == 0)
    if results:
        memory = bench.measure("memory", max(sizes), rounds=1)
        print_heading(f"{memory.count:,} entities with 16 bytes of data", *memory.costs)
        print_row("bytes an entity", *(figure(cost.amount) for cost in memory.costs.values()))
    for count in churn_sizes:
        for i, job in enumerate(job for job in jobs if job in CHURN_JOBS):
            print_times(bench.measure(job, count, rounds, CHURN_FRAMES), f"A frame of {count:,} units", is_first=i == 0)
    return results
