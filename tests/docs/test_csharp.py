"""Compiles and runs the C# of docs/csharp.md, all as one program.

Program.cs runs first. Each block with no file name is then the body of a method that has a new `world`. A comment
after a `Console.WriteLine` is what that prints. The engines' scripts are only compiled, against stand-ins.
"""

import re
import sys
import unittest

from _pages import PageTestCase
from csharp._dotnet import compile_csharp, needs_dotnet, run_csharp
from support import CC, ROOT, TENET_INCLUDE, run

PAGE = ROOT / "docs/csharp.md"
PRINTED = re.compile(r"Console\.WriteLine\(.*; // (.*)")
EXAMPLE = """using System; using System.IO; using System.Linq; using Camp; using Tenet;
static class Line{line} {{ public static void Run() {{
using CampWorld world = CampWorld.Open(File.ReadAllBytes("camp.tpack"));
#line {line} "csharp.md"

{body}}} }}
"""


@needs_dotnet
class Page(PageTestCase):
    def test_the_examples_print_what_their_comments_say(self):
        folder = self.folder / PAGE.stem
        calls, expected = [], []
        for line, language, body, path in self.save_blocks(PAGE):
            if language == "console":
                self.check_session(folder, body)
            elif language == "csharp":
                expected += PRINTED.findall(body)
                if path.suffix != ".cs":
                    self.write(path.with_suffix(".cs"), EXAMPLE.format(line=line, body=body))
                    calls.append(f"Line{line}.Run();\n")
        self.assertGreater(len(calls), 0)
        with open(folder / "Program.cs", "a", encoding="utf-8") as program:
            program.writelines(calls)

        self.tenet("build", folder / "camp.tenet", "-o", folder)
        module = folder / ("libcamp.dylib" if sys.platform == "darwin" else "libcamp.so")
        run(*CC, "-shared", "-fPIC", "-DTN_BUILD_SHARED", "-fvisibility=hidden", f"-I{TENET_INCLUDE}",
            folder / "camp.c", *(ROOT / "runtime/src").rglob("*.c"), "-lm", "-o", module)
        game = compile_csharp(folder / "Page.dll", "-unsafe", *folder.glob("*.cs"), ROOT / "tests/docs/Engines.cs",
                              *(ROOT / "runtime/csharp").glob("*.cs"))
        self.maxDiff = None
        self.assertEqual(run_csharp(game).stdout.splitlines(), expected)


if __name__ == "__main__":
    unittest.main()
