"""Times Tenet's relations beside flecs's pairs, and alone with ten times the links."""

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


def cell(cost, unit):
    return figure(cost.amount) + unit + (cost.way and f" ({cost.way})")


def print_comparison(results):
    libraries = list(results["bare"]["link"])
    peers = libraries[1:]
    print_heading(f"{ENTITIES:,} entities of {LINKS} links", *libraries, *(f"Speedup over {peer}" for peer in peers))
    for kind, best in results.items():
        for job, label in JOBS.items():
            print_row(f"{label}, {KINDS[kind]}", *(cell(cost, " ns") for cost in best[job].values()),
                      *(speedup(best[job][peer].amount / best[job]["Tenet"].amount) for peer in peers))
    print_heading("Bytes a link, beyond its data", *libraries)
    for kind, best in results.items():
        print_row(KINDS[kind], within(best["bytes"]["Tenet"].amount, MOST_BYTES),
                  *(cell(best["bytes"][peer], "") for peer in peers))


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
