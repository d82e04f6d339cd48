"""Times tn_line_text against an snprintf that writes the same text, with its choices already made."""

from statistics import median

from tools import CC, HERE, ROOT, figure, print_heading, print_row, read_figures, run

ROUNDS, CALLS, MOST_RATIO = 21, 20_000, 2


def measure(prefix, folder, rounds, calls, runtime):
    """Gives each case's rounds, as the nanoseconds of the line and of snprintf. `runtime` is for the C compiler."""
    run(prefix / "bin/tenet", "build", HERE / "lines/sayings.tenet", "-o", folder)
    run(*CC, "-std=c99", "-O2", "-D_POSIX_C_SOURCE=200809L", "-I", ROOT / "runtime/include", "-I", folder,
        folder / "sayings.c", HERE / "lines/line_host.c", *runtime, "-lm", "-o", folder / "host")
    figures = read_figures(run(folder / "host", rounds, calls))
    return {name: list(zip(times[::2], times[1::2])) for name, times in figures.items()}


def report(prefix, folder, rounds):
    print_heading("A line with", "`tn_line_text`, ns", "`snprintf`, ns", "Ratio")
    for name, pairs in measure(prefix, folder, rounds, CALLS, [prefix / "lib/libtenet.a"]).items():
        ratio = median(ours / theirs for ours, theirs in pairs)
        print_row(name, *(figure(median(side)) for side in zip(*pairs)),
                  figure(ratio) if ratio <= MOST_RATIO else f"**{figure(ratio)}**")
