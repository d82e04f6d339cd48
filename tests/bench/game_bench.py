"""Measures real games' talker scripts: what a match takes, and what the whole script costs to build.

Matches are of the rules that game_rules.py makes, and are checked and timed as in rule_bench.py, compiled and as a
pack. Each figure is from the middle one of three runs.

The build is of all that `tenet import` writes, with no shards. Its cost is the CPU time of `tenet build` and `cc -O2`,
over that of `cc -O2` for one plain `if` a rule, with the required criteria and no bodies. That is scaled up from an
even sample of 640 rules. The object's size is its code and data. A reload is of the pack into a world that runs it.
"""

import sys
from collections import namedtuple
from statistics import median

from game_rules import GameRules
from rule_bench import QUERIES, SOURCES, RuleBench
from tools import CC, HERE, compile_all, figure, print_heading, print_row, read_figures, run, speedup, usage_of

ROOT_SCRIPTS = "terror_player.txt", "response_rules.txt"
RUNS, SAMPLE = 3, 640

Game = namedtuple("Game", "name root queries")
Build = namedtuple("Build", "importing generating compiling object_bytes packing pack_bytes reload_seconds")


def find_games(folder):
    """A game is named after its folder. The one with the most text comes first."""
    games = []
    for scripts in sorted(folder.glob("*/scripts/talker")):
        root = next((scripts / name for name in ROOT_SCRIPTS if (scripts / name).exists()), None)
        if not root:
            sys.exit(f"{scripts} has no {' or '.join(ROOT_SCRIPTS)}")
        games.append(Game(scripts.parents[1].name, root, scripts.parents[1] / "queries.txt"))
    if not games:
        sys.exit(f"no folder in {folder} has scripts/talker/")
    return sorted(games, key=lambda game: -sum(path.stat().st_size for path in game.root.parent.rglob("*.txt")))


class GameBench:
    def __init__(self, prefix, folder, game, flags=("-O2", "-g1")):
        folder.mkdir(parents=True, exist_ok=True)
        self.prefix, self.folder, self.game = prefix, folder, game
        self.tenet, self.program = prefix / "bin/tenet", folder / "talker.tenet"
        self.cc = RuleBench(prefix, folder, flags).cc

    def link(self, name, *inputs):
        run(*self.cc, *inputs, self.prefix / "lib/libtenet.a", "-lm", "-o", self.folder / name)
        return self.folder / name

    def build_whole(self):
        built, pack = self.folder / "talker.o", self.folder / "talker.tpack"
        importing = usage_of(self.tenet, "import", "talker", self.game.root, "-o", self.program)
        generating = usage_of(self.tenet, "build", self.program, "-o", self.folder)
        compiling = usage_of(*CC, "-O2", "-ffp-contract=off", "-I", self.prefix / "include", "-c",
                             self.folder / "talker.c", "-o", built)
        object_bytes = int(run("size", built).splitlines()[1].split()[3])
        packing = usage_of(self.tenet, "pack", self.program, "-o", pack)
        reloads = read_figures(run(self.link("reload", HERE / "games/reload.c"), pack, pack.stat().st_size))
        return Build(importing, generating, compiling, object_bytes, packing, pack.stat().st_size,
                     min(reloads["seconds"]))

    def read_rules(self):
        rules = GameRules(self.program.read_text(encoding="utf-8"))
        if not rules.rules:
            sys.exit(f"{self.game.root} has no rule that names a concept")
        if rules.rules_left_out or rules.criteria_left_out:
            print(f"{self.game.name}: matches leave out {rules.rules_left_out} rules, and {rules.criteria_left_out} "
                  "criteria of the others.", file=sys.stderr)
        return rules

    def seconds_for_plain_ifs(self, rules):
        count = min(SAMPLE, len(rules.rules))
        source = self.folder / "plain.c"
        source.write_text(rules.plain_ifs([rules.rules[i * len(rules.rules) // count] for i in range(count)]))
        return usage_of(*CC, "-O2", "-c", source, "-o", source.with_suffix(".o")).seconds * len(rules.rules) / count

    def build_hosts(self, rules, queries=QUERIES):
        """Gives the commands of the compiled host and the interpreted one, less their number of rounds."""
        program, problem, values = (self.folder / name for name in ("talk.tenet", "problem.txt", "values.c"))
        program.write_text(rules.program())
        values.write_text(rules.values_in_c())
        rules.write_problem(problem, queries)
        ways = {"compiled": [], "interpreted": ["--interpreted"]}
        for way, options in ways.items():
            run(self.tenet, "build", program, *options, "-o", self.folder / way)
        sources = [SOURCES / "main.c", SOURCES / "problem.c", SOURCES / "interpreter.c", HERE / "games/queries.c"]
        objects = compile_all([*self.cc, f"-DGAME_FACTS={len(rules.facts)}", "-I", HERE / "games",
                               "-I", self.folder / "compiled"], [*sources, values], self.folder)
        return [[self.link(f"{way}/host", *objects, self.folder / way / "talk.c"), problem] for way in ways]


def time_matches(host, rounds):
    """Gives the speedup, and the nanoseconds of Tenet and of the interpreter."""
    runs = []
    for _ in range(RUNS):
        figures = read_figures(run(*host, rounds))
        tenet, interpreter = median(figures["tenet"]), median(figures["interpreter"])
        runs.append((interpreter / tenet, tenet, interpreter))
    return sorted(runs)[RUNS // 2]


def report(prefix, folder, games, rounds):
    if not games:
        print("\nSkipping the real rule sets, which need --games.", file=sys.stderr)
        return
    benches = [GameBench(prefix, folder / game.name, game) for game in games]
    # These come first, while this process is small: see usage_of.
    builds = [bench.build_whole() for bench in benches]
    sets = [bench.read_rules() for bench in benches]

    print_heading("Game", "Rules", "`match`", "Interpreter", "Speedup", "As a pack", "Its speedup")
    for bench, rules in zip(benches, sets):
        (ratio, own, other), (pack_ratio, packed, _) = (time_matches(host, rounds) for host in bench.build_hosts(rules))
        print_row(bench.game.name, f"{len(rules.rules):,}", f"{figure(own)} ns", f"{figure(other)} ns", speedup(ratio),
                  f"{figure(packed)} ns", speedup(pack_ratio))

    print_heading("The whole game", "`import`", "`build`", "`cc -O2`", "Peak memory", "Object", "Cost", "`pack`",
                  "Its size", "Reload")
    for bench, rules, b in zip(benches, sets, builds):
        steps = b.importing, b.generating, b.compiling
        cost = (b.generating.seconds + b.compiling.seconds) / bench.seconds_for_plain_ifs(rules)
        print_row(bench.game.name, *(f"{figure(step.seconds)} s" for step in steps),
                  f"{max(step.bytes for step in steps) / 1e6:,.0f} MB", f"{b.object_bytes / 1e3:,.0f} kB",
                  f"**{figure(cost)}**" if cost >= 1.005 else figure(cost), f"{figure(b.packing.seconds)} s",
                  f"{b.pack_bytes / 1e3:,.0f} kB", f"{figure(b.reload_seconds * 1000)} ms")
