"""The C# library and bindings: one host that uses everything, and the bindings of every program that is at hand."""

import sys
import unittest

from _dotnet import build_library, compile_csharp, needs_dotnet, run_csharp
from support import CC, ROOT, TENET_INCLUDE, TestCase, run

TOUR = ROOT / "tests/csharp/tour"
EDITS = {"tour": ("", ""), "reworded": ("Go away.", "Leave."), "new_field": ("ticks: i32;", "ticks: i32; extra: i32;"),
         "retyped": ("armour: f64", "armour: f32")}


@needs_dotnet
class Tour(TestCase):
    def test_a_pack_and_a_compiled_module(self):
        program = TOUR / "tour.tenet"
        for name, edit in EDITS.items():
            self.write("tour.tenet", program.read_text().replace(*edit))
            self.tenet("pack", "tour.tenet", "-o", f"{name}.tpack")
        self.tenet("build", program, "--explain", "-o", ".")
        # No sanitizer can be loaded into .NET, so the module is built from the runtime's sources.
        module = self.folder / ("librules.dylib" if sys.platform == "darwin" else "librules.so")
        run(*CC, "-shared", "-fPIC", "-DTN_BUILD_SHARED", "-fvisibility=hidden", f"-I{TENET_INCLUDE}",
            self.folder / "tour.c", *(ROOT / "runtime/src").rglob("*.c"), "-lm", "-o", module)
        self.tenet("bindings", program, "--language", "csharp", "--library", "rules", "-o", "Bindings.cs")
        host = compile_csharp(self.folder / "Host.dll", f"-r:{build_library(self.folder)}",
                              self.folder / "Bindings.cs", TOUR / "Tour.cs")
        self.assertEqual(run_csharp(host, self.folder).stdout, "[hello]\n")

    def test_every_program_compiles_with_no_warning_and_opens(self):
        programs = [*ROOT.glob("tests/programs/*.tenet"), *ROOT.glob("examples/*/*.tenet"), *TOUR.glob("*.tenet")]
        for number, program in enumerate(sorted(programs)):
            self.tenet("bindings", program, "--language", "csharp", "--namespace", f"Programs.P{number}",
                       "-o", f"{program.stem}{number}.cs")
            self.tenet("pack", program, "-o", f"{number}.tpack")
        host = compile_csharp(self.folder / "All.dll", f"-r:{build_library(self.folder)}",
                              f"-doc:{self.folder}/All.xml", TOUR / "OpenAll.cs", *self.folder.glob("*.cs"))
        self.assertEqual(run_csharp(host, self.folder).stdout, f"{len(programs)}\n")


if __name__ == "__main__":
    unittest.main(verbosity=2)
