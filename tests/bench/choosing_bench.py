"""Times `any`, `top` and `@rank(utility)` beside what a host would do without them.

    speakers    400 barks, 40 for each topic, matched with `any(Companion)`. The other side finds the best score in a
                copy of the ruleset that has no `any`, and draws and runs nothing
    top(3)      300 storylets of that shape, with titles, and odds of 1, 2 or 4
    utilities   100 actions, each worth a weight, times a curve of one of 8 inputs, times another; half have a `when`.
                The other side reads the inputs once, and loops over a table with a `switch` on the curve

Each call is for one of 4,096 random scenes, and the host first checks Tenet's choice for every scene against `_winners`
or the loop. The sides take turns, and the figures are medians. The rules are compiled, with no `once` or `cooldown`.
"""

import random
from statistics import median

from tools import CC, HERE, ROOT, figure, print_heading, print_row, read_figures, run

ROUNDS, CALLS = 21, 8192
BARKS, STORYLETS, ACTIONS = 400, 300, 100
JOBS = {"any": ("the best of 16 speakers", "16 calls of `_winners`", 0.5),
        "top": ("`top(3)`", "one `_match`", 3),
        "utility": (f"the best of {ACTIONS} utilities", "a loop in C", 2)}

TOPICS = "idle greet hurt loot enemy victory rest lost trade death".split()
AREAS = "road forest marsh town mine coast ruin pass".split()
WEATHERS = "clear rain fog snow".split()
ROLES = "knight thief healer scout bard smith mage monk".split()
MOODS = "calm glad afraid angry".split()
INPUTS = [*(f"me.Needs.{need}" for need in "hunger thirst fatigue fear anger boredom".split()),
          "me.Companion.health", "Scene.danger"]
CURVES = {"RISING": "{0}", "FALLING": "(1 - {0})", "SQUARE": "({0} * {0})", "HUMP": "(4 * {0} * (1 - {0}))"}


def bound(rng, fact, values):
    return f"{fact} {rng.choice(['<', '>='])} {rng.choice(values)}"


def about_the_world(rng):
    return [f"Scene.area == .{rng.choice(AREAS)}", f"Scene.weather == .{rng.choice(WEATHERS)}",
            bound(rng, "Scene.hour", [6, 9, 12, 18, 21]), bound(rng, "Scene.danger", [0.25, 0.5, 0.75]),
            bound(rng, "Scene.chapter", range(1, 10)), bound(rng, "Scene.gold", range(100, 1000, 100)),
            rng.choice(["", "!"]) + "Scene.is_hunted"]


def about_the_speaker(rng):
    own = "speaker.Companion"
    return [f"{own}.role == .{rng.choice(ROLES)}", f"{own}.mood == .{rng.choice(MOODS)}",
            bound(rng, f"{own}.health", [0.25, 0.5, 0.75]), bound(rng, f"{own}.trust", range(20, 100, 20)),
            rng.choice(["", "!"]) + f"{own}.is_armed"]


def criteria(rng, number, keys):
    """The first rule for each key has no other criterion, so that something always matches."""
    key = [keys[number % len(keys)]]
    if number < len(keys):
        return key[0]
    return ", ".join(key + rng.sample(about_the_world(rng), rng.randint(1, 3))
                     + rng.sample(about_the_speaker(rng), rng.randint(1, 2)))


def extension(name, rules):
    body = "".join(f"    rule r{number} {rule} => {number};\n" for number, rule in enumerate(rules, 1))
    return f"\nextend ruleset {name} {{\n{body}}}\n"


def write_barks(rng):
    rules = [f"when {criteria(rng, i, [f'topic == .{topic}' for topic in TOPICS])}" for i in range(BARKS)]
    return extension("Bark", rules) + extension("Banter", rules)


def write_storylets(rng):
    keys = [f"topic == .{topic}" for topic in TOPICS]
    rules = [f'odds {rng.choice([1, 1, 1, 2, 4])} title "Story {i}" #story_{i} when {criteria(rng, i, keys)}'
             for i in range(STORYLETS)]
    return extension("Story", rules)


def write_actions(rng):
    """Gives the rules, and the same as the host's table."""
    rules, rows = [], []
    for i in range(ACTIONS):
        gate, first, second = rng.sample(range(len(INPUTS)), 3)
        least, weight, curve = i % 2 * rng.choice([0.25, 0.5, 0.75]), rng.randint(128, 256) / 256, rng.choice([*CURVES])
        rules.append(f"utility {weight} * {CURVES[curve].format(INPUTS[first])} * {INPUTS[second]}"
                     + (f" when {INPUTS[gate]} >= {least}" if least else ""))
        rows.append(f"{{{gate}, {first}, {second}, {curve}, {least}, {weight}}},\n")
    table = f'#include "actions.h"\n\nconst action actions[ACTIONS] = {{\n{"".join(rows)}}};\n'
    return extension("Act", rules), table


def measure(prefix, folder, rounds, calls, runtime, *options):
    """Gives each job's rounds, as the nanoseconds of it and of the other way, and a digest of what was chosen.
    `runtime` is for the C compiler, and `options` are for `tenet build`."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(1)
    actions, table = write_actions(rng)
    program = (HERE / "choosing/road.tenet").read_text() + write_barks(rng) + write_storylets(rng) + actions
    (folder / "road.tenet").write_text(program)
    (folder / "actions.c").write_text(table)
    run(prefix / "bin/tenet", "build", folder / "road.tenet", "-o", folder, *options)
    run(*CC, "-std=c99", "-O2", "-ffp-contract=off", "-D_POSIX_C_SOURCE=200809L", "-I", ROOT / "runtime/include",
        "-I", folder, "-I", HERE / "choosing", folder / "road.c", folder / "actions.c", HERE / "choosing/road_host.c",
        *runtime, "-lm", "-o", folder / "host")
    figures = read_figures(run(folder / "host", rounds, calls))
    return {job: list(zip(figures[job][::2], figures[job][1::2])) for job in JOBS}, figures["digest"][0]


def report(prefix, folder, rounds):
    results, _ = measure(prefix, folder, rounds, CALLS, [prefix / "lib/libtenet.a"])
    print_heading("Choosing", "Time, ns", "Beside", "Its time, ns", "Ratio", "At most")
    for job, (name, other, most) in JOBS.items():
        time, other_time = (figure(median(side)) for side in zip(*results[job]))
        ratio = median(ours / theirs for ours, theirs in results[job])
        print_row(name, time, other, other_time, figure(ratio) if ratio <= most else f"**{figure(ratio)}**", str(most))
