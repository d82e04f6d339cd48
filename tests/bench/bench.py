#!/usr/bin/env python3
"""Runs Tenet's benchmarks, and prints their figures as the Markdown tables of docs/performance.md."""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import chart
import choosing_bench
import csharp_bench
import line_bench
import lsp_bench
import maths_bench
import relation_bench
import rule_bench
import rule_shapes
import script_bench
import size_bench
import soak_bench
import translation_bench
import world_bench
from tools import HERE, ROOT

SUITES = ["rules", "choosing", "world", "relations", "scripts", "lines", "maths", "csharp", "soak", "sizes", "lsp",
          "scaling"]
WORLD_JOBS = [*world_bench.JOBS, *world_bench.CHURN_JOBS]


def suite(word):
    if word not in SUITES:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(SUITES)}")
    return word


def count(word):
    if int(word) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(word)


def parse_options():
    parser = argparse.ArgumentParser(
        prog="tests/bench/run", description=__doc__,
        epilog="--shape, --rules, --job, --entities and --units may be repeated. EnTT and flecs are used if CMake "
               "finds them: name where they are installed in the environment's CMAKE_PREFIX_PATH.")
    add = parser.add_argument
    add("suites", nargs="*", type=suite, metavar="SUITE", help=f"{', '.join(SUITES)}; all of them by default")
    add("--build", type=Path, default=ROOT / "build-bench", metavar="DIR",
        help="measure this Release build of the checkout, and not the one in build-bench")
    add("--chart", action="store_true", help="also draw the rules and the world in docs/performance.svg")
    add("--shape", action="append", choices=rule_shapes.SHAPES, help="only this shape of rule set")
    add("--rules", action="append", type=count, metavar="N", help="only sets of this size")
    add("--job", action="append", choices=WORLD_JOBS, help="only this job of the world")
    add("--entities", action="append", type=count, metavar="N", help="only worlds of this size")
    add("--units", action="append", type=count, metavar="N", help="only churn among this many units")
    add("--minutes", type=count, default=soak_bench.MINUTES, metavar="N", help="soak for this much game time")
    add("--rounds", type=count, metavar="N", help="take medians of this many rounds")
    add("--program", type=Path, metavar="FILE", help="edit this program in the language server, and no generated one")
    add("--game", type=Path, metavar="DIR", help="for csharp: a folder that has scripts/talker/ and queries.txt")
    add("--keep", type=Path, metavar="DIR", help="work in this folder, and leave the programs there for a profiler")
    options = parser.parse_args()
    options.suites = options.suites or SUITES
    options.build = options.build.resolve()
    if not (options.build / "bin/tenet").exists():
        parser.error(f"there is no {options.build / 'bin/tenet'}")
    if options.chart and not {"rules", "world"} <= set(options.suites):
        parser.error("the chart needs both rules and world")
    return options


def draw_chart(rule_results, world_results):
    rules, world = defaultdict(dict), defaultdict(dict)
    for r in rule_results:
        rules[r.shape][f"{r.count:,} rules"] = r.interpreter / r.tenet
    for r in world_results:
        for peer in world_bench.peers_of(r):
            world[world_bench.JOBS[r.job]][f"{peer}, {r.count:,}"] = world_bench.speedup_over(peer, r)
    panels = [chart.Panel("Rules: Tenet's speedup over an indexed interpreter", rules),
              chart.Panel("The world: Tenet's speedup over each library, by number of entities", world)]
    return chart.draw([panel for panel in panels if panel.speedups])


def run_suites(options, folder):
    rules = world = misses = []
    if "rules" in options.suites:
        rules = rule_bench.report(options.build, folder, options.shape or rule_shapes.SHAPES,
                                  options.rules or rule_bench.SIZES, options.rounds or rule_bench.ROUNDS)
    if "choosing" in options.suites:
        choosing_bench.report(options.build, folder / "choosing", options.rounds or choosing_bench.ROUNDS)
    if "world" in options.suites:
        world = world_bench.report(options.build, folder / "world", options.job or WORLD_JOBS,
                                   options.entities or world_bench.SIZES, options.units or world_bench.CHURN_SIZES,
                                   options.rounds or world_bench.ROUNDS)
    if options.chart:
        (ROOT / "docs/performance.svg").write_text(draw_chart(rules, world), encoding="utf-8")
    if "relations" in options.suites:
        relation_bench.report(options.build, folder / "relations", options.rounds or relation_bench.ROUNDS)
    if "scripts" in options.suites:
        script_bench.report(options.build, folder / "scripts", options.rounds or script_bench.ROUNDS)
    if "lines" in options.suites:
        line_bench.report(options.build, folder / "lines", options.rounds or line_bench.ROUNDS)
    if "maths" in options.suites:
        maths_bench.report(folder / "maths", options.rounds or maths_bench.ROUNDS)
    if "csharp" in options.suites:
        csharp_bench.report(options.build, folder / "csharp", options.game, options.rounds or csharp_bench.ROUNDS)
    if "soak" in options.suites:
        misses = soak_bench.report(options.build, folder / "soak", options.minutes)
    if "sizes" in options.suites:
        size_bench.report(options.build, folder / "sizes")
    if "lsp" in options.suites:
        lsp_bench.report(options.build, folder / "lsp", options.program, options.shape or lsp_bench.SHAPES,
                         options.rules or lsp_bench.SIZES, options.rounds or lsp_bench.ROUNDS)
    status = 0
    if "scaling" in options.suites:
        misses = misses + translation_bench.report(options.build, folder / "translations",
                                                   options.rounds or translation_bench.ROUNDS)
        print(flush=True)
        status = subprocess.call([sys.executable, HERE / "scaling", options.build])
    sys.exit("grows too much: " + "; ".join(misses) if misses else status)


def main():
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="tenet-bench-") as folder:
        run_suites(options, (options.keep or Path(folder)).resolve())


if __name__ == "__main__":
    main()
