"""Hosts in C#, each with a pack and with a compiled module, under .NET and under Mono."""

import sys
import tempfile
import unittest
from pathlib import Path

from _dotnet import build_library, compile_csharp, needs_dotnet, run_csharp
from portability.test_simulation import PINNED
from support import CC, ROOT, TENET_INCLUDE, run, tenet

HOSTS = ROOT / "tests/csharp/hosts"
TOUR, HARBOUR = HOSTS / "tour.tenet", ROOT / "tests/portability/harbour.tenet"
# The packs of the tour, each with its edit.
EDITS = {"tour": ("", ""),
         "reworded": ("Go away.", "Leave."),
         "grown": ("event Ping;", "component First { x: i32; } event Pong; event Ping; ruleset Extra() { rule a {} }"),
         "new_field": ("ticks: i32;", "ticks: i32; extra: i32;"),
         "dropped_field": (" armour: f64 = 0.5;", ""),
         "moved_field": ("alive: bool = true; hp: i32 = 10;", "hp: i32 = 10; alive: bool = true;"),
         "retyped": ("armour: f64", "armour: f32"),
         "moved_value": ("calm, angry", "angry, calm"),
         "longer_list": ("[i32; ..4]", "[i32; ..5]"),
         "untimed": ("timed cross", "cross"),
         "realigned": ("@align(64)", "@align(16)"),
         "no_event": ("event Ping;", ""),
         "new_fact": ("range: f32?", "range: f32?, late: bool"),
         "new_result": ('say() { print("hello"); }', "say() -> i32 { return 1; }"),
         "other_query": ("(Health, !Frozen)", "(Name, !Frozen)")}


@needs_dotnet
class Hosts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory(prefix="tenet-tests-")
        cls.addClassCleanup(temporary.cleanup)
        folder = Path(temporary.name)
        for name, edit in EDITS.items():
            (folder / "tour.tenet").write_text(TOUR.read_text(encoding="utf-8").replace(*edit), encoding="utf-8")
            tenet("pack", "tour.tenet", "-o", f"{name}.tpack", cwd=folder)
        tenet("pack", HARBOUR, "-o", folder / "harbour.tpack")
        bindings = ["bindings", "--language", "csharp", "--library", "rules"]
        for program in (TOUR, HARBOUR):
            tenet("build", program, "--explain", "-o", folder)
            tenet(*bindings, program, "-o", folder / f"{program.stem}.cs")
        # The namespaces of these two cannot have their modules' names.
        for name, text in (("game", ""), ("player", "struct Player { friend: entity; }")):
            (folder / f"{name}.tenet").write_text(f"module {name}; {text}")
            tenet(*bindings, folder / f"{name}.tenet", "-o", folder / f"{name}.cs")

        # No sanitizer can be loaded into .NET, so the module is built from the runtime's sources.
        run(*CC, "-shared", "-fPIC", "-DTN_BUILD_SHARED", "-fvisibility=hidden", "-ffp-contract=off",
            f"-I{TENET_INCLUDE}", *folder.glob("*.c"), *(ROOT / "runtime/src").rglob("*.c"), "-lm",
            "-o", folder / ("librules.dylib" if sys.platform == "darwin" else "librules.so"))
        cls.host = compile_csharp(folder / "Host.dll", f"-r:{build_library(folder)}", *folder.glob("*.cs"),
                                  *HOSTS.glob("*.cs"))

    def test_the_tour_under_dotnet(self):
        self.assertEqual(run_csharp(self.host, "tour").stdout, "[hello]\n")

    def test_the_tour_under_mono(self):
        self.assertEqual(run_csharp(self.host, "tour", mono=True).stdout, "[hello]\n")

    def test_the_simulation_gives_the_pinned_hash_under_dotnet(self):
        self.assertEqual(run_csharp(self.host, "harbour").stdout, PINNED * 3)

    def test_the_simulation_gives_the_pinned_hash_under_mono(self):
        self.assertEqual(run_csharp(self.host, "harbour", mono=True).stdout, PINNED * 3)


if __name__ == "__main__":
    unittest.main(verbosity=2)
