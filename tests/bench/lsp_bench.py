"""Times the language server's diagnostics beside `tenet check`, and counts the checks that bursts of edits cost.

An edit of the last line first makes an error and then mends it, which runs the rule warnings too. Times are medians by
the clock. A burst is 100 edits, 0, 2 or 10 ms apart; abandoned checks count, and each figure is the worst of three
bursts. Their cost is the time of all the checks of a burst, over that of one `tenet check`. "Sent whole" is from a
client that sends the whole text with each edit. The files of tests have one line each, and `check` is of the game
alone.
"""

import re
import shutil
import subprocess
import sys
import time
from collections import namedtuple
from pathlib import Path
from statistics import median

import many_files
import rule_shapes
from tools import HERE, figure, print_heading, print_row, run

sys.path.insert(0, str(HERE.parent))
from lsp._client import PATIENCE, Client, position_at  # noqa: E402

SHAPES = ["grid", "entities", "prefers", "one-concept"]
SIZES = [9000]
ROUNDS = 15
BURST = 100
TEST_FILES = 30
PARTS = 1000
GAPS = [0, 2, 10]  # in milliseconds

# What is typed at the end of the program, in place of the last thing typed.
FAULTY, SOUND = "const TYPED = mistake;", "const TYPED = 1234567;"

Race = namedtuple("Race", "server check")
Burst = namedtuple("Burst", "checks work")


def milliseconds_of(action, *arguments, **options):
    start = time.perf_counter()
    action(*arguments, **options)
    return (time.perf_counter() - start) * 1000


class Session:
    def __init__(self, tenet, program, folder, sends_whole):
        self.tenet, self.program, self.sends_whole = tenet, program, sends_whole
        self.text = program.read_text(encoding="utf-8") + "\n"
        self.copy = folder / "edited.tenet"
        start = position_at(self.text, len(self.text))
        self.span = {"start": start, "end": {**start, "character": len(SOUND)}}
        self.client = Client(executable=tenet)
        self.client.initialize(program.parent, trace="messages")
        self.client.open(program, self.text + SOUND)
        self.client.diagnostics(program)

    def edit(self, typed):
        change = {"text": self.text + typed} if self.sends_whole else {"range": self.span, "text": typed}
        return self.client.change_message(self.program, change)

    def until_published(self, message, is_faulty):
        """Stops when the diagnostics have come, before the time that Python takes to decode them."""
        marker = b'"version":%d' % self.client.versions[self.program.as_uri()]
        self.client.write(message)
        while marker not in (body := self.client.incoming.get(timeout=PATIENCE)):
            pass
        assert (b"unknown name `mistake`" in body) == is_faulty

    def race(self, typed, other, rounds):
        """The two take turns, so that a change in the machine's load falls on both."""
        self.copy.write_text(self.text + typed, encoding="utf-8")
        command = [self.tenet, "check", self.copy, "-I", self.program.parent]
        server, check = [], []
        for _ in range(rounds):
            self.client.write(self.edit(other))
            self.client.diagnostics(self.program)
            server.append(milliseconds_of(self.until_published, self.edit(typed), typed == FAULTY))
            check.append(milliseconds_of(subprocess.run, command, capture_output=True))
        return Race(median(server), median(check))

    def burst(self, gap):
        """Gives the checks begun, abandoned ones too, and their milliseconds in all."""
        self.client.settle()
        self.client.heard.clear()
        for message in [self.edit(f"const TYPED = {1000000 + i};") for i in range(BURST)]:
            self.client.write(message)
            time.sleep(gap / 1000)
        self.client.diagnostics(self.program)
        times = [float(m["params"]["message"].split()[-2]) for m in self.client.heard if m["method"] == "$/logTrace"]
        return Burst(len(times), sum(times))


def measure(tenet, name, program, folder, rounds, sends_whole=False):
    session = Session(tenet, program, folder, sends_whole)
    with session.client:
        races = [session.race(FAULTY, SOUND, rounds), session.race(SOUND, FAULTY, rounds)]
        bursts = [max(session.burst(gap) for _ in range(3)) for gap in GAPS]
    cells = [cell for race in races
             for cell in (f"{figure(race.server)} ms", f"{figure(race.check)} ms", figure(race.server / race.check))]
    print_row(name, *cells, ", ".join(str(burst.checks) for burst in bursts),
              figure(max(burst.work for burst in bursts) / races[1].check))


def measure_with_tests(tenet, program, folder, rounds):
    tests = [program.with_name(f"test{i}.tenet") for i in range(TEST_FILES)]
    for i, path in enumerate(tests):
        path.write_text(f'import "{program.name}"; test "{i}" {{ expect TYPED != {i}; }}\n')
    measure(tenet, f"the same, imported by {TEST_FILES} files of tests", program, folder, rounds)
    for path in tests:
        path.unlink()


def peak_memory(client):
    status = Path(f"/proc/{client.process.pid}/status")
    if not status.exists():
        return "unknown"
    kibibytes = int(re.search(r"VmHWM:\s*(\d+)", status.read_text()).group(1))
    return f"{figure(kibibytes * 1024 / 1e6)} MB"


def report_memory(tenet, folder):
    folder.mkdir(exist_ok=True)
    root = many_files.write(PARTS, folder)
    print_heading(f"A program of {PARTS:,} two-line files", "The server's peak memory")
    with Client(executable=tenet) as client:
        client.initialize(folder)
        for name, paths in ("with its root open", [root]), ("with all open", sorted(folder.iterdir())):
            for path in paths:
                client.open(path)
            assert not client.settle()
            print_row(name, peak_memory(client))


def report(build, folder, program, game, shapes, sizes, rounds):
    print_heading("Program", "To an error", "`check`", "Ratio", "To its mending", "`check`", "Ratio",
                  "Checks in a burst", "Their cost")
    sources = folder / "sources"
    sources.mkdir(parents=True, exist_ok=True)
    if program:
        measure(build / "bin/tenet", program.name, program.resolve(), folder, rounds)
        return
    shutil.copy(HERE / "rules/talk.tenet", sources)
    for shape in shapes:
        for count in sizes:
            rule_shapes.write(shape, count, 0, sources / "set.tenet", folder / "problem.txt")
            measure(build / "bin/tenet", f"{shape}, {count:,} rules", sources / "set.tenet", folder, rounds)
            if shape == shapes[0]:
                measure(build / "bin/tenet", "the same, sent whole", sources / "set.tenet", folder, rounds, True)
                measure_with_tests(build / "bin/tenet", sources / "set.tenet", folder, rounds)
    if game:
        imported = folder / "game/talker.tenet"
        imported.parent.mkdir(exist_ok=True)
        run(build / "bin/tenet", "import", "talker", game.root, "-o", imported)
        measure(build / "bin/tenet", f"{game.name}, imported", imported, folder, rounds)
    report_memory(build / "bin/tenet", folder / "parts")
