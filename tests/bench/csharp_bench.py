"""Times a match from C# against the same from C, on a game's imported talker scripts.

Each line of the game's queries.txt has a speaker of its own, and the world's facts keep their defaults. The pack has
the rules' bodies; compiled, every body gives one constant. In a round, both sides start from the same save of one
world, and make the same 65,536 matches in random order. C calls the generated `_match`. Times and ratios are medians.
"""

import os
import re
import shutil
import sys
from statistics import median

from tools import CC, HERE, ROOT, figure, print_heading, print_row, read_figures, run

sys.path.append(str(ROOT / "tests/csharp"))
import _roslyn  # noqa: E402

ROUNDS, CALLS, MOST_RATIO = 21, 65_536, 1.5


def without_bodies(text):
    """Every rule of an imported program gives one constant, which leaves only the matching to time."""
    text = re.sub(r"^fn .*?^}\n", "", text, flags=re.MULTILINE | re.DOTALL)
    head, body = r'^(    rule (?:"[^"\n]*"|//[^\n]*\n|/(?!/)|[^"/{])*?)', r"(?:=> .*?;|{\n.*?^    })"
    return re.sub(head + body, r"\1=> Response();", text, flags=re.MULTILINE | re.DOTALL)


def measure(prefix, folder, text, options, queries, rounds, calls, runtime):
    """Gives the rounds under .NET and under Mono, each as nanoseconds from C# and from C. `options` are for
    `tenet build`, and `runtime` is for the C compiler."""
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "talker.tenet"
    program.write_text(text, encoding="utf-8")
    run(prefix / "bin/tenet", "build", program, *options, "-o", folder)
    run(prefix / "bin/tenet", "bindings", program, "--language", "csharp", "-o", folder / "Talker.cs")
    # The C side calls the program directly, as a host that is linked with it would.
    run(*CC, "-std=c99", "-O2", "-D_POSIX_C_SOURCE=200809L", "-shared", "-fPIC", "-fno-semantic-interposition",
        "-Wl,-Bsymbolic,-u,tn_version", "-I", ROOT / "runtime/include", "-I", folder, folder / "talker.c",
        HERE / "csharp/c_side.c", *runtime, "-lm", "-o", folder / "libtalker.so")
    shutil.copy(prefix / "lib/libtenet_shared.so", folder)
    race = folder / "Race.dll"
    run(*_roslyn.compiler(race), "-unsafe", *_roslyn.LIBRARY, folder / "Talker.cs", HERE / "csharp/Race.cs")
    os.environ["LD_LIBRARY_PATH"] = str(folder)
    results = {}
    for name in [".NET", *["Mono"] * bool(_roslyn.MONO)]:
        figures = read_figures(run(*_roslyn.launcher(race, mono=name == "Mono"), queries, rounds, calls))
        results[name] = list(zip(figures["C#"], figures["C"]))
    return results


def report(prefix, folder, game, rounds):
    if not game or not _roslyn.SDKS:
        print("\nSkipping C#, which needs --games, and a .NET 8 SDK on the PATH.", file=sys.stderr)
        return
    folder.mkdir(parents=True, exist_ok=True)
    run(prefix / "bin/tenet", "import", "talker", game.root, "-o", folder / "imported.tenet")
    text = (folder / "imported.tenet").read_text(encoding="utf-8")
    print_heading(f"A match of {game.name}", "From C#, ns", "From C, ns", "Ratio")
    for case, source, options in (("a pack", text, ["--interpreted"]), ("compiled", without_bodies(text), [])):
        results = measure(prefix, folder / case.split()[-1], source, options, game.queries, rounds, CALLS,
                          [prefix / "lib/libtenet.a"])
        for name, pairs in results.items():
            ratio = median(ours / theirs for ours, theirs in pairs)
            print_row(f"{case}, under {name}", *(figure(median(side)) for side in zip(*pairs)),
                      figure(ratio) if ratio <= MOST_RATIO else f"**{figure(ratio)}**")
