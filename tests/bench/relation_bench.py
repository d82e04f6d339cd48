"""Times Tenet's relations beside flecs's pairs, and alone with ten times the links.

Each entity has ten distinct random targets, and a link's data is an i32. Everything is done in random order.

    link       makes every link, in a new world with nothing reserved
    look up    `_has`, or with data `_get`, of as many pairs as there are links. Half of them are linked
    visit      lists the other ends of each entity's links, and with data reads each link's
    destroy    one call for each entity, which ends the links from it and to it

flecs's faster way counts for each job. In tables, as by default, targets come from the entity's type and columns, and
sources from ecs_each_id; the tables that linking leaves empty are deleted, untimed. Sparse is DontFragment, with
ecs_get_target, and one query that has the target as a variable.

The sides are built as in world_bench.py, and must compute the same sums, also after half of the entities are destroyed.
Times are the least CPU time of five new processes. Bytes are what linking adds to the memory held from the allocator,
with every list, hash table and spare place. An entity's lists have a fixed cost, so fewer links cost more each.
"""

import sys
from collections import defaultdict

from tools import figure, print_heading, print_row, read_figures, run, speedup
from world_bench import Cost, WorldBench

ENTITIES, LINKS = 10_000, 10
ROUNDS = 5
JOBS = {"link": "link", "look_up": "look up", "targets": "visit targets", "sources": "visit sources",
        "destroy": "destroy"}
KINDS = {"bare": "no data", "data": "with data"}
DATA_BYTES = {"bare": 0, "data": 4}
MOST_BYTES, MOST_GROWTH = 64, 20


class RelationBench(WorldBench):
    def __init__(self, prefix, folder, *cmake_options):
        super().__init__(prefix, folder, "-DPARTS=relations", *cmake_options)

    def run_side(self, name, kind, entities, links):
        """Gives each job's cost for a link, and the results. Bytes are those beyond the link's data."""
        figures = read_figures(run(self.folder / "sides/relations" / name, kind, entities, links))
        figures["bytes"][0] -= DATA_BYTES[kind]
        return {job: figures[job][0] for job in [*JOBS, "bytes"]}, tuple(figures["result"])

    def compare(self, kind, rounds):
        """Gives each library's best way for each job: {"link": {"flecs": Cost(2.5, "tables"), ...}, ...}."""
        samples, outcomes = defaultdict(list), {}
        for _ in range(rounds):
            for name in self.names:
                costs, outcome = self.run_side(name, kind, ENTITIES, LINKS)
                samples[name].append(costs)
                outcomes[outcome] = name
        if len(outcomes) > 1:
            sys.exit(f"the results of relations differ: {outcomes}")
        best = defaultdict(dict)
        for name, runs in samples.items():
            library, _, way = name.partition("-")
            for job in runs[0]:
                cost = Cost(min(costs[job] for costs in runs), way)
                best[job][library] = min(cost, best[job].get(library, cost))
        return best

    def growth(self, kind, entities, links, rounds):
        """Gives how many times as long each of Tenet's jobs takes at this size as at the usual one."""
        runs = [[self.run_side("Tenet", kind, *size)[0] for size in [(ENTITIES, LINKS), (entities, links)]]
                for _ in range(rounds)]
        scale = entities * links / (ENTITIES * LINKS)
        return {job: scale * min(large[job] for _, large in runs) / min(small[job] for small, _ in runs)
                for job in JOBS}


def within(number, most):
    return figure(number) if number <= most else f"**{figure(number)}**"


def print_comparison(results):
    peers = list(results["bare"]["link"])[1:]
    print_heading(f"{ENTITIES:,} entities of {LINKS} links", *(
        title for words in KINDS.values() for title in (words.capitalize(), *(f"Over {peer}" for peer in peers))))
    for job, label in {**JOBS, "bytes": "bytes, beyond the data"}.items():
        cells = []
        for best in results.values():
            own = best[job]["Tenet"].amount
            cells += [within(own, MOST_BYTES) if job == "bytes" else f"{figure(own)} ns",
                      *(f"{speedup(best[job][peer].amount / own)} ({best[job][peer].way})" for peer in peers)]
        print_row(label, *cells)


def report(prefix, folder, rounds):
    bench = RelationBench(prefix, folder)
    print("", *bench.notes, sep="\n", file=sys.stderr)
    print_comparison({kind: bench.compare(kind, rounds) for kind in KINDS})
    print_heading("Time for ten times the links", *JOBS.values())
    for entities, links in (ENTITIES * 10, LINKS), (ENTITIES, LINKS * 10):
        for kind, words in KINDS.items():
            label = f"{entities:,} entities of {links}, {words}"
            growth = bench.growth(kind, entities, links, rounds)
            print_row(label, *(within(ratio, MOST_GROWTH) for ratio in growth.values()))
