"""Runs an example's host, whose output must hold each line of a file, in order."""

import subprocess
import sys
from pathlib import Path

from support import run

if __name__ == "__main__":
    output = run(sys.argv[1], stdin=subprocess.DEVNULL).stdout
    remaining = iter(output.splitlines())
    for wanted in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines():
        if not any(wanted in line for line in remaining):
            sys.exit(f"{output}\nThis is missing, or out of order: {wanted}")
