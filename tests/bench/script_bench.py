"""Times interpreted systems, calls and events beside the same in Lua 5.4, and beside compiled code."""

import shutil
import sys
from collections import namedtuple
from statistics import median

from tools import CC, HERE, figure, print_heading, print_row, read_figures, run, speedup

LUA = shutil.which("lua5.4")
FRAMES = 200
ROUNDS = 9

# What a job is called in the table, and how many of those one frame has.
Job = namedtuple("Job", "title count")
JOBS = {
    "moving": Job("a system that moves an entity", 10_000),
    "healing": Job("a system that branches on one", 10_000),
    "calling": Job("a call", 10_000),
    "recursing": Job("a recursive call", 8_361),
    "sending": Job("an event with two handlers", 10_000),
}


class ScriptBench:
    def __init__(self, prefix, folder, flags=("-O2",)):
        self.commands = {"Lua": [LUA, HERE / "scripts/drill.lua"]} if LUA else {}
        for way, options in ("compiled", []), ("interpreted", ["--interpreted"]):
            run(prefix / "bin/tenet", "build", HERE / "scripts/drill.tenet", *options, "-o", folder / way)
            run(*CC, *flags, "-std=c99", "-D_POSIX_C_SOURCE=200809L", "-ffp-contract=off", "-I", prefix / "include",
                "-I", folder / way, folder / way / "drill.c", HERE / "scripts/drill_host.c", prefix / "lib/libtenet.a",
                "-lm", "-o", folder / way / "drill")
            self.commands[way] = [folder / way / "drill"]

    def play(self, job, frames):
        """Gives the time of each way. They must all get one result."""
        figures = {way: read_figures(run(*command, job, frames)) for way, command in self.commands.items()}
        if len({each["result"][0] for each in figures.values()}) != 1:
            sys.exit(f"the results of {job} differ: {figures}")
        return {way: each["time"][0] for way, each in figures.items()}


def report(prefix, folder, rounds):
    if not LUA:
        sys.exit("the scripts suite needs lua5.4")
    bench = ScriptBench(prefix, folder)
    print_heading("Job", "Compiled, ns", "Interpreted, ns", "Lua 5.4, ns", "Speedup over Lua")
    for name, job in JOBS.items():
        times = [bench.play(name, FRAMES) for _ in range(rounds)]
        costs = [median(each[way] for each in times) / FRAMES / job.count for way in ("compiled", "interpreted", "Lua")]
        print_row(job.title, *map(figure, costs), speedup(median(each["Lua"] / each["interpreted"] for each in times)))
