"""The benchmark of C# builds, and its two sides find the same winners, which its host checks."""

import unittest
from pathlib import Path

import csharp_bench
from csharp._dotnet import needs_dotnet
from support import ROOT, TENET, TestCase


@needs_dotnet
class CSharp(TestCase):
    def test_both_sides_agree(self):
        text = csharp_bench.without_bodies((ROOT / "tests/bench/csharp/talker.tenet").read_text())
        self.assertEqual(text.count("=> Response();"), 2)
        queries = self.write("queries.txt", "concept=hello\nconcept=hello hurt=1 health=5 ammo=2\n")
        # No sanitizer can be loaded into .NET, so the runtime is built from its sources.
        runtime = ["-O0", *(ROOT / "runtime/src").rglob("*.c")]
        results = csharp_bench.measure(Path(TENET).parents[1], self.folder, text, [], queries, 2, 10, runtime)
        self.assertEqual(len(results[".NET"]), 2)


if __name__ == "__main__":
    unittest.main()
