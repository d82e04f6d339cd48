"""What the benchmarks share: running programs, and printing tables."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict, namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CC = shlex.split(os.environ.get("CC", "cc"))

Usage = namedtuple("Usage", "seconds bytes")


def run(*command):
    """Gives what a command prints, or exits with that if it fails."""
    command = [str(word) for word in command]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{shlex.join(command)} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def usage_of(*command):
    """Gives a command's CPU time and peak resident size, or exits with what it printed if it fails. That size is never
    less than this process's own peak, which a child inherits."""
    command = [str(word) for word in command]
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{shlex.join(command)} exited with {process.returncode}:\n{output.read()}")
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def compile_all(cc, sources, folder):
    """Compiles on every core, with `folder` on the include path, and gives the objects, which it puts there."""
    objects = [folder / f"{source.stem}.o" for source in sources]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda source, to: run(*cc, "-I", folder, "-c", source, "-o", to), sources, objects))
    return objects


def read_figures(output):
    """Gathers lines of a name and then a number into a list for each name."""
    figures = defaultdict(list)
    for line in output.splitlines():
        name, number = line.rsplit(" ", 1)
        figures[name].append(float(number))
    return dict(figures)


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*cells):
    """Starts a Markdown table whose first column is text, and whose others are numbers."""
    print()
    print_row(*cells)
    print_row("---", *["--:"] * (len(cells) - 1))


def figure(number):
    """Two or three digits, or as many as the whole part has."""
    return f"{number:,.{0 if number >= 99.5 else 1 if number >= 1.995 else 2}f}"


def speedup(ratio):
    """A loss is in bold."""
    text = figure(ratio)
    return f"**{text}**" if float(text.replace(",", "")) < 1 else text
