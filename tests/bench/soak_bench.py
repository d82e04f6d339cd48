"""Measures whether a world's costs follow what is alive in it, and not its age or its past.

soak/camp.tenet plays at 60 updates a second. Each unit lives for 10 to 25 seconds and is replaced, and has the statuses
of world_bench.py's churn, with joins. A frame has four matches, with `once per`, `cooldown per` and each kind of
`pick`, and one rule is `reset` every five seconds. Timed fields and delayed posts often outlast their units, some by
hours. So that the machine's drift cancels, the old world is timed beside one that is a minute old: they take 15 turns
of 300 frames, and the ratio is the median of those of their CPU times. Memory is what a world holds from its allocator.

In soak/crowd.tenet, a phase is a tag that a loop names, and the queue of changes is most of what the phases add. Times
there are the least of five new processes.
"""

from collections import namedtuple
from statistics import median

from tools import CC, HERE, figure, print_heading, print_row, read_figures, run

MINUTES = 600
UNITS = 1000
CROWD = 100_000
ROUNDS = 5
MOST_AGEING = 1.25

Growth = namedtuple("Growth", "name unit before after ratio most")
UNIT_SIZES = {"ns": 1, "µs": 1e3, "kB": 1e3, "MB": 1e6}


def growth(name, unit, before, after, most):
    return Growth(name, unit, before, after, after / before, most)


def ageing(figures):
    young, old = figures["young frame"], figures["old frame"]
    ratio = median(after / before for before, after in zip(young, old))
    yield Growth("a frame", "µs", median(young), median(old), ratio, MOST_AGEING)
    yield growth("memory held", "kB", *figures["young memory"], *figures["old memory"], MOST_AGEING)
    yield growth("a save", "kB", *figures["young save"], *figures["old save"], MOST_AGEING)


class SoakBench:
    def __init__(self, prefix, folder, flags=("-O2", "-g1")):
        self.folder = folder
        for name in "camp", "crowd":
            run(prefix / "bin/tenet", "build", HERE / f"soak/{name}.tenet", "-o", folder)
            run(*CC, *flags, "-std=c99", "-D_POSIX_C_SOURCE=200809L", "-ffp-contract=off", "-I", prefix / "include",
                "-I", folder, folder / f"{name}.c", HERE / f"soak/{name}_host.c", prefix / "lib/libtenet.a", "-lm",
                "-o", folder / name)

    def play(self, program, *arguments):
        return read_figures(run(self.folder / program, *arguments))

    def least_costs(self, case, *counts):
        """The sizes take turns, so that a busy moment does not fall on one of them alone."""
        rounds = [[self.play("crowd", case, count)["cost"][0] for count in counts] for _ in range(ROUNDS)]
        return [min(costs) for costs in zip(*rounds)]

    def crowding(self, count):
        held = self.play("crowd", "phases", count)
        few = count // 100
        yield growth(f"memory of {count:,} entities, in the first and the last of 16 phases", "MB",
                     *held["first"], *held["last"], 3)
        yield growth("the same, two seconds after the last", "MB", *held["first"], *held["later"], 1.5)
        yield growth(f"`reset`, beside {few:,} and {count:,} entities that have spent another rule", "ns",
                     *self.least_costs("reset_beside", few, count), 2)
        yield growth(f"`reset`, of a rule that {few:,} and {count:,} entities once spent", "ns",
                     *self.least_costs("reset_after", few, count), 2)
        for many in count // 10, count:
            yield growth(f"destroying the `first` until none is left, of {many // 10:,} and {many:,}", "µs",
                         *self.least_costs("disperse", many // 10, many), 20)


def print_table(headings, growths):
    """Gives the names of those that are over their limits."""
    print_heading(*headings, "Ratio", "At most")
    for g in growths:
        amounts = (f"{figure(amount / UNIT_SIZES[g.unit])} {g.unit}" for amount in (g.before, g.after))
        print_row(g.name, *amounts, f"**{g.ratio:,.2f}**" if g.ratio > g.most else f"{g.ratio:.2f}", str(g.most))
        if g.ratio > g.most:
            yield g.name


def report(prefix, folder, minutes):
    """Gives the names of the rows that are over their limits."""
    bench = SoakBench(prefix, folder)
    aged = ageing(bench.play("camp", UNITS, minutes))
    return [*print_table([f"{UNITS:,} units", "After a minute", f"After {minutes:,} minutes"], aged),
            *print_table(["A crowd", "First", "Second"], bench.crowding(CROWD))]
