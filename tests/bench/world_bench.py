"""Times Tenet's world beside EnTT and flecs.

An entity has a position and a velocity of two floats each. The jobs:

    iterate          adds each velocity to its position; for Tenet, a whole tn_update
    64 archetypes    the same, spread evenly over the combinations of six tags. Those are loose, so Tenet has one table
    create           one call for each entity, in a world that has held as many before
    in a new world   the same, while storage grows, with nothing reserved; one cold pass
    spawn in bulk    makes them all at once and gets their handles, in a world that has held as many before
    destroy          one call for each, in the order of creation
    get              reads each position by its handle, in random order
    add and remove   adds a 4-byte component to each, and then removes it from each. No loop names it
    looped over      the same, with a component that a loop names
    event            sends damage to each in random order: a tag cancels it, armour lessens it, and health takes it

Each peer is built in two ways, and the faster counts for each job:

    EnTT    a view, with signals compiled out; an owning group. Storage is looked up once a pass, `get` is unchecked,
            bulk spawning is range `create` and `insert`, and only the pools in use exist
    flecs   components in tables; DontFragment components and tags. Both have ecs_mini, low ids and a cached query,
            `get` is unchecked, and spawning is ecs_new_w_table or ecs_bulk_init and then writes to the columns

The peers' events are hand-written component tests, with no dispatcher or observer. Every side, and Tenet's runtime, is
built with -O2 -DNDEBUG and link-time optimisation. A round runs each side in turn, in a new process: one pass to warm
up, and then passes over a million entities in all (16 million to iterate). The figures are medians of CPU time, and all
sides must compute the same results. Memory is what a library holds from its allocator after the entities are made one
at a time, without the host's array of handles. It includes spare capacity, which is near its least at a million.

In churn, each unit has health and about three of twenty statuses. In a frame every unit heals, every status counts down
and is removed at zero, and 18 units in 1,000 get a random status for 60 to 299 frames. A round plays 3,600 frames, so
that combinations pile up, and then times 1,200. Every side must end with the same health and statuses on every unit.

    churn            a loop for each status, which names nothing else; for Tenet, systems in one tn_update
    with joins       each also takes from the unit's health, and leaves out the one unit in eight that has a tag, which
                     about four in 1,000 gain or lose in a frame
    from the host    the same, but Tenet has only `query` declarations: C iterates them, and sets, adds and removes

There EnTT's group is one for each join, which owns its status. flecs's tables have cached queries, and empty ones are
deleted in every frame; its DontFragment statuses are joined by hand. Its removals follow each loop, without the queue.

The peers on the page were installed like this, flecs from a checkout of its tag v4.1.6:

    micromamba create -p ~/peers/entt -c conda-forge entt=3.16.0
    cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG -DFLECS_DISABLE_COUNTERS" \\
        -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DFLECS_SHARED=OFF -DFLECS_PIC=OFF \\
        -DCMAKE_INSTALL_PREFIX="$HOME/peers/flecs"
    cmake --build build --target install
"""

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


def cells(result):
    """Tenet's time, and its speedup over each peer's faster way."""
    scale, unit = (1000, "µs") if result.job in CHURN_JOBS else (1, "ns")
    return [f"{figure(result.costs['Tenet'].amount / scale)} {unit}",
            *(f"{speedup(speedup_over(peer, result))} ({result.costs[peer].way})" for peer in peers_of(result))]


def print_jobs(bench, heading, labels, counts, noun, rounds, work):
    """A row for each job, with columns for each count."""
    for i, (job, label) in enumerate(labels.items()):
        results = [bench.measure(job, count, rounds, work) for count in counts]
        if i == 0:
            print_heading(heading, *(title for r in results
                                     for title in (f"{r.count:,} {noun}", *(f"Over {peer}" for peer in peers_of(r)))))
        print_row(label, *(cell for result in results for cell in cells(result)))


def report(prefix, folder, jobs, sizes, churn_sizes, rounds):
    bench = WorldBench(prefix, folder)
    print("", *bench.notes, sep="\n", file=sys.stderr)
    plain, churning = ({job: labels[job] for job in jobs if job in labels} for labels in (JOBS, CHURN_JOBS))
    print_jobs(bench, "For each entity", plain, sizes, "entities", rounds, WORK)
    if plain:
        memory = bench.measure("memory", max(sizes), rounds=1)
        print_heading(f"{memory.count:,} entities with 16 bytes of data", *memory.costs)
        print_row("bytes an entity", *(figure(cost.amount) for cost in memory.costs.values()))
    print_jobs(bench, "A frame", churning, churn_sizes, "units", rounds, CHURN_FRAMES)
