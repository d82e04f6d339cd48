"""Programs built with one host, and a folder in which they hand each other saves."""

import itertools
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import TestCase, agreed, compile_c, run, tenet

HERE = Path(__file__).resolve().parent
HOST = HERE.parent / "portability/saves_host.c"
PACK = "program.tpack"


def generate(text, folder, *options, module="game"):
    """Gives the C compiler's inputs for a program and its host, and leaves its pack in the folder too."""
    folder.mkdir()
    program = folder / "program.tenet"
    program.write_text(f"module {module};\n{text}", encoding="utf-8")
    tenet("build", program, "-o", folder, *options)
    tenet("pack", program, "-o", folder / PACK, *options)
    return [f"-DMODULE={module}", "-I", folder, folder / "program.c", HOST]


class SavesCase(TestCase):
    numbers = itertools.count()

    def build(self, text, *options, module="game"):
        folder = self.folder / f"build{next(self.numbers)}"
        return compile_c(folder / "host", *generate(text, folder, *options, module=module))

    def build_all(self, *texts):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(self.build, texts))

    def build_patch(self, text):
        """Gives two builds. A line that starts with `-` is only in the first, and one with `+` only in the second."""
        return self.build_all(*(re.sub(rf"(?m)^ *(?:[{other}].*|[-+])", "", text) for other in "+-"))

    def aside(self, executable, *words):
        """Runs a host on a copy of the saves. Gives its result, and the saves that there are then."""
        folder = Path(shutil.copytree(self.folder, self.folder / f"build{next(self.numbers)}",
                                      ignore=shutil.ignore_patterns("build*")))
        result = run(executable, *words, cwd=folder)
        return result, {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    def host(self, executable, commands):
        """Gives the lines that it prints. Also checks that to take its own pack first changes nothing."""
        words = commands.split()
        compiled, saves = self.aside(executable, *words)
        interpreted, own_saves = self.aside(executable, "reload", executable.with_name(PACK), *words)
        agreed(compiled, interpreted)
        self.assertEqual(own_saves, saves)
        return run(executable, *words, cwd=self.folder).stdout.splitlines()

    def carry(self, old, new, before="play", after="show"):
        """Gives what the new build prints while it loads the old one's save, and what it prints after that."""
        self.host(old, f"{before} save carried")
        reports = self.host(new, "load carried")
        return reports, self.host(new, f"load carried {after}")[len(reports):]

    def assert_reports(self, reports, *names):
        """Each name is in a report, and each report has one of the names."""
        for name in names:
            self.assertTrue(any(name in line for line in reports), f"{name} is not in {reports}")
        for line in reports:
            self.assertTrue(any(name in line for name in names) and not line.startswith("refused"), line)

    def assert_refused(self, reports, *names):
        """A load that is refused drops nothing, so that is its only line."""
        self.assertEqual(len(reports), 1, reports)
        for part in ("refused: tn_load: ", *names):
            self.assertIn(part, reports[0])
