"""The bindings of every program at hand, and of random ones, compile with no warning and fit the program's pack.

TENET_PROGRAM_SEEDS=FIRST:END tries other seeds than the usual ones.
"""

import os
import sys
import unittest
from xml.etree import ElementTree

import _names
from _dotnet import build_library, compile_csharp, needs_dotnet, run_csharp
from support import ROOT, TestCase

sys.path.append(str(ROOT / "tests/property"))
import programs  # noqa: E402

SEEDS = range(*map(int, os.environ.get("TENET_PROGRAM_SEEDS", "0:24").split(":")))
OPEN_ALL = ROOT / "tests/csharp/programs/OpenAll.cs"
DOC = '</summary> & <b> ]]> */ "$Entity" $.Mood \\u0041 #if \U0001F600'


def programs_at_hand():
    """All but those that have mistakes on purpose, and one that imports a file that its own test writes."""
    paths = {*ROOT.glob("tests/**/*.tenet"), *ROOT.glob("examples/*/*.tenet")}
    for pattern in ("diagnostics/**/*", "format/**/*", "package/game/game.tenet"):
        paths -= set((ROOT / "tests").glob(pattern))
    return sorted(paths)


@needs_dotnet
class Programs(TestCase):
    def test_all_compile_and_open(self):
        pool = _names.words()
        paths = [self.write("doc.tenet", f"/// {DOC}\n///\n/// a\u2028class B\u0085class C\nstruct A {{ x: i32; }}")]
        paths += [self.write("words.tenet", _names.with_every_word(pool)), *programs_at_hand()]
        paths += [self.write(f"p{seed}.tenet", programs.generate(seed).source) for seed in SEEDS]
        paths += [self.write(f"n{seed}.tenet", _names.generate(seed, pool)) for seed in SEEDS[::2]]
        for number, path in enumerate(paths):
            self.tenet("bindings", path, "--language", "csharp", "--namespace", f"Programs.P{number}",
                       "-o", f"{path.stem}_{number}.cs")
            self.tenet("pack", path, "-o", f"P{number}.tpack")
        host = compile_csharp(self.folder / "All.dll", f"-r:{build_library(self.folder)}",
                              f"-doc:{self.folder}/All.xml", OPEN_ALL, *self.folder.glob("*.cs"))

        summary = ElementTree.parse(self.folder / "All.xml").find("*/member[@name='T:Programs.P0.A']/summary")
        self.assertEqual(summary.text.split(), f"{DOC} a class B class C".split())
        for name in (".NET", "Mono"):
            with self.subTest(name):
                self.assertEqual(run_csharp(host, mono=name == "Mono").stdout, f"{len(paths)}\n")


if __name__ == "__main__":
    unittest.main(verbosity=2)
