"""Sums gcov's counts over a build folder, and fails if too little is covered.

It reads gcov's JSON because the usual reporters open each source, and give up on an object whose `#line` names they
cannot find. Those objects, of generated code, are where the runtime's inline functions run.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def read_counts(build):
    """Gives whether each line, and each branch, was reached in any object. Keys start with a file and a line."""
    lines, branches = defaultdict(bool), defaultdict(bool)
    objects = [notes for part in ("runtime", "compiler", "tests") for notes in (build / part).rglob("*.gcno")]
    gcov = subprocess.run(["gcov", "--json-format", "--stdout", "--branch-probabilities", *objects],
                          capture_output=True, check=True)
    for report in map(json.loads, gcov.stdout.splitlines()):
        for file in report["files"]:
            path = Path(build, file["file"]).resolve()
            if not path.is_relative_to(ROOT):
                continue
            name = path.relative_to(ROOT).as_posix()
            for line in file["lines"]:
                lines[name, line["line_number"]] |= line["count"] > 0
                for number, branch in enumerate(line["branches"]):
                    branches[name, line["line_number"], line.get("function_name", ""), number] |= branch["count"] > 0
    return lines, branches


def report(counts, folder, unit, least_percent, missed_file):
    reached = {key: is_reached for key, is_reached in counts.items() if key[0].startswith(folder + "/")}
    for name, line in sorted({key[:2] for key, is_reached in reached.items() if not is_reached}):
        text = (ROOT / name).read_text(encoding="utf-8").split("\n")[line - 1]
        print(f"{name}:{line}: {text.strip()}", file=missed_file)
    covered = sum(reached.values())
    percent = 100 * covered / len(reached)
    print(f"{folder}: {covered:,} of {len(reached):,} {unit}, {percent:.1f}% (needs {least_percent}%)")
    return percent >= least_percent


def main(build):
    lines, branches = read_counts(build)
    with open(build / "missed.txt", "w", encoding="utf-8") as missed_file:
        results = [report(branches, "runtime", "branches", 95, missed_file),
                   report(lines, "compiler", "lines", 90, missed_file)]
    print(f"What was missed is in {build / 'missed.txt'}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
