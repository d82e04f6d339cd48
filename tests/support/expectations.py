"""Compares a program's diagnostics with the `// error[code]: part of the message` comments in its files."""

import re
from collections import namedtuple
from pathlib import Path

from support import diagnostics

Expectation = namedtuple("Expectation", "file line severity code message")

MARKER = re.compile(r"(?://\s*|(?<=\s))(error|warning)\[([a-z-]+)\]:?")
IMPORT = re.compile(r'^\s*import\s+"([^"]+)"', re.MULTILINE)


def read(path):
    return path.read_text(encoding="utf-8-sig", errors="replace")


def files_of(root):
    files = [root.resolve()]
    for file in files:
        for name in IMPORT.findall(read(file)):
            imported = (file.parent / name).resolve()
            if imported.is_file() and imported not in files:
                files.append(imported)
    return files


def expectations_in(file):
    for number, line in enumerate(read(file).split("\n"), 1):
        start = re.search(r"//\s*(error|warning)\[", line)
        parts = MARKER.split(line[start.start():])[1:] if start else []
        for severity, code, message in zip(parts[0::3], parts[1::3], parts[2::3]):
            yield Expectation(file, number, severity, code, message.strip())


def meets(diagnostic, expectation):
    found = Path(diagnostic["file"]).resolve(), diagnostic["line"], diagnostic["severity"], diagnostic["code"]
    messages = [diagnostic["message"], *(note["message"] for note in diagnostic["notes"])]
    return found == expectation[:4] and any(expectation.message in message for message in messages)


def mismatches(root, counts_warnings=False):
    """A line for each expectation that is not met, and for each diagnostic that is not expected."""
    expected = [expectation for file in files_of(root) for expectation in expectations_in(file)]
    found = diagnostics(root)
    if not counts_warnings and not any(expectation.severity == "warning" for expectation in expected):
        found = [diagnostic for diagnostic in found if diagnostic["severity"] != "warning"]

    lines = []
    # The most particular go first, so that a vague one does not take their diagnostic.
    for expectation in sorted(expected, key=lambda expectation: -len(expectation.message)):
        match = next((diagnostic for diagnostic in found if meets(diagnostic, expectation)), None)
        if match:
            found.remove(match)
        else:
            lines.append("{}:{}: missing {}[{}]: {}".format(*expectation))
    lines += ["{file}:{line}: unexpected {severity}[{code}]: {message}".format(**diagnostic) for diagnostic in found]
    return sorted(lines)
