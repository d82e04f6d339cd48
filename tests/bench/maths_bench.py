"""Times the maths functions beside the C library's."""

from statistics import median

from tools import CC, HERE, ROOT, figure, print_heading, print_row, read_figures, run

ROUNDS = 21
MOST_RATIO = 2


def report(folder, rounds):
    folder.mkdir(parents=True, exist_ok=True)
    host = folder / "host"
    run(*CC, "-O2", "-std=c99", "-D_POSIX_C_SOURCE=200809L", "-ffp-contract=off", "-I", ROOT / "runtime/include",
        HERE / "maths/maths_host.c", *sorted(ROOT.glob("runtime/src/maths/*.c")), "-lm", "-o", host)
    times = read_figures("".join(run(host) for _ in range(rounds)))
    print_heading("Function and inputs", "`f32`, ns", "C library, ns", "Ratio", "`f64`, ns", "C library, ns", "Ratio")
    for job in dict.fromkeys(name.split("/")[0] for name in times):
        cells = []
        for type_ in "f32", "f64":
            ours, theirs = times[f"{job}/{type_}/Tenet"], times[f"{job}/{type_}/C"]
            ratio = median(one / other for one, other in zip(ours, theirs))
            cells += [figure(median(ours)), figure(median(theirs)),
                      figure(ratio) if ratio <= MOST_RATIO else f"**{figure(ratio)}**"]
        print_row(job, *cells)
