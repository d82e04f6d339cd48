#!/usr/bin/env python3
"""Runs Tenet's benchmarks, and prints their figures as the Markdown tables of docs/performance.md.
tests/bench/update_page.py reads that output, and puts the tables in the page."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import choosing_bench
import csharp_bench
import game_bench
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

SUITES = ["games", "rules", "choosing", "world", "relations", "scripts", "lines", "maths", "csharp", "soak", "sizes",
          "lsp", "scaling"]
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
    add("--shape", action="append", choices=rule_shapes.SHAPES, help="only this shape of rule set")
    add("--rules", action="append", type=count, metavar="N", help="only sets of this size")
    add("--job", action="append", choices=WORLD_JOBS, help="only this job of the world")
    add("--entities", action="append", type=count, metavar="N", help="only worlds of this size")
    add("--units", action="append", type=count, metavar="N", help="only churn among this many units")
    add("--minutes", type=count, default=soak_bench.MINUTES, metavar="N", help="soak for this much game time")
    add("--rounds", type=count, metavar="N", help="take medians of this many rounds")
    add("--program", type=Path, metavar="FILE", help="edit this program in the language server, and no generated one")
    add("--games", type=Path, metavar="DIR",
        help="a folder with one for each game, which has scripts/talker/. csharp and lsp take the largest, and csharp "
             "needs its queries.txt, with a line of KEY=VALUE words for each query")
    add("--keep", type=Path, metavar="DIR", help="work in this folder, and leave the programs there for a profiler")
    options = parser.parse_args()
    options.suites = options.suites or SUITES
    options.build = options.build.resolve()
    if not (options.build / "bin/tenet").exists():
        parser.error(f"there is no {options.build / 'bin/tenet'}")
    if options.games and not options.games.is_dir():
        parser.error(f"there is no folder {options.games}")
    return options


def run_suites(options, folder):
    misses = []
    games = game_bench.find_games(options.games) if options.games else []
    largest = games[0] if games else None
    if "games" in options.suites:
        game_bench.report(options.build, folder / "games", games, options.rounds or rule_bench.ROUNDS)
    if "rules" in options.suites:
        rule_bench.report(options.build, folder, options.shape or rule_shapes.SHAPES,
                          options.rules or rule_bench.SIZES, options.rounds or rule_bench.ROUNDS)
    if "choosing" in options.suites:
        choosing_bench.report(options.build, folder / "choosing", options.rounds or choosing_bench.ROUNDS)
    if "world" in options.suites:
        world_bench.report(options.build, folder / "world", options.job or WORLD_JOBS,
                           options.entities or world_bench.SIZES, options.units or world_bench.CHURN_SIZES,
                           options.rounds or world_bench.ROUNDS)
    if "relations" in options.suites:
        relation_bench.report(options.build, folder / "relations", options.rounds or relation_bench.ROUNDS)
    if "scripts" in options.suites:
        script_bench.report(options.build, folder / "scripts", options.rounds or script_bench.ROUNDS)
    if "lines" in options.suites:
        line_bench.report(options.build, folder / "lines", options.rounds or line_bench.ROUNDS)
    if "maths" in options.suites:
        maths_bench.report(folder / "maths", options.rounds or maths_bench.ROUNDS)
    if "csharp" in options.suites:
        csharp_bench.report(options.build, folder / "csharp", largest, options.rounds or csharp_bench.ROUNDS)
    if "soak" in options.suites:
        misses = soak_bench.report(options.build, folder / "soak", options.minutes)
    if "sizes" in options.suites:
        size_bench.report(options.build, folder / "sizes")
    if "lsp" in options.suites:
        lsp_bench.report(options.build, folder / "lsp", options.program, largest, options.shape or lsp_bench.SHAPES,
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
