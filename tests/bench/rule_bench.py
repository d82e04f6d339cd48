"""Times compiled rule sets beside an indexed interpreter, rules/interpreter.c. rule_shapes.py describes the sets.

Both sides' winners and matches are first checked against a scan of all the rules. In a round, each side then answers
queries in random order for at least 10 ms of CPU time, and the figures are medians. The interpreter reads entities'
facts from a plain array, where Tenet checks each handle. Both are compiled at -O2, without link-time optimisation. A
set gets a shard for each 5,000 rules, and build times are CPU times, summed over the shards.
"""

import resource
from collections import namedtuple
from statistics import median

import rule_shapes
from tools import CC, HERE, compile_all, figure, print_heading, print_row, read_figures, run, speedup

SIZES = [100, 1000, 10_000, 100_000]
ROUNDS = 15
QUERIES = 4096
RULES_IN_A_SHARD = 5000
SOURCES = HERE / "rules"

Result = namedtuple("Result", "shape count tenet interpreter tenet_seconds cc_seconds")


def cpu_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class RuleBench:
    def __init__(self, prefix, folder, flags=("-O2", "-g1")):
        self.prefix = prefix
        self.folder = folder
        self.cc = [*CC, *flags, "-std=c99", "-D_POSIX_C_SOURCE=200809L", "-ffp-contract=off", "-I", prefix / "include"]
        self.host_objects = None

    def build(self, shape, count, queries=QUERIES):
        """Gives the host's command, less its number of rounds, and the CPU seconds of Tenet and of the C compiler."""
        folder = self.folder / f"{shape}-{count}"
        folder.mkdir(parents=True, exist_ok=True)
        rule_shapes.write(shape, count, queries, folder / "set.tenet", folder / "problem.txt")
        shards = count // RULES_IN_A_SHARD

        start = cpu_seconds_of_children()
        run(self.prefix / "bin/tenet", "build", folder / "set.tenet", "-I", SOURCES, "--name", "talk", "-o", folder,
            *(["--shards", shards] if shards else []))
        generated = cpu_seconds_of_children()
        sources = [folder / "talk.c", *(folder / f"talk_{i + 1}.c" for i in range(shards))]
        objects = compile_all(self.cc, sources, folder)
        compiled = cpu_seconds_of_children()

        # Rules change nothing in the header that the host uses, so it is compiled once.
        self.host_objects = self.host_objects or compile_all(self.cc, sorted(SOURCES.glob("*.c")), folder)
        run(*self.cc, *self.host_objects, *objects, self.prefix / "lib/libtenet.a", "-lm", "-o", folder / "host")
        return [folder / "host", folder / "problem.txt"], generated - start, compiled - generated

    def measure(self, shape, count, rounds):
        host, *seconds = self.build(shape, count)
        figures = read_figures(run(*host, rounds))
        return Result(shape, count, median(figures["tenet"]), median(figures["interpreter"]), *seconds)


def report(prefix, folder, shapes, sizes, rounds):
    bench = RuleBench(prefix, folder)
    columns = [f"{count:,} rules" for count in sizes]
    print_heading("`match`, and its speedup", *columns)
    results = {}
    for shape in shapes:
        results[shape] = [bench.measure(shape, count, rounds) for count in sizes]
        print_row(shape, *(f"{figure(r.tenet)} ns, {speedup(r.interpreter / r.tenet)}" for r in results[shape]))
    print_heading("`tenet build` + `cc -O2`, seconds", *columns)
    for shape, row in results.items():
        print_row(shape, *(f"{r.tenet_seconds:.2f} + {r.cc_seconds:.2f}" for r in row))
