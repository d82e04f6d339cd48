"""The shape of the source tree: small folders, and stages that depend only on earlier ones."""

import re
import unittest
from collections import Counter

from support import ROOT

COMPILER, RUNTIME = ROOT / "compiler", ROOT / "runtime/src"
MOST_C_FILES = 25

# Each may include only those before it. `compile` is compile.c and compile.h.
LAYERS = ["base", "syntax", "format", "lines", "sema", "rules", "lower", "pack", "c", "bindings", "analysis", "talker",
          "compile", "ide", "lsp", "cli"]
# What a program compiles to must not depend on the formatter. Nor may it on its warnings, which come later.
FORBIDDEN = {layer: {"format"} for layer in ("lower", "pack", "bindings", "c")}


def layer_of(path):
    return path.relative_to(COMPILER).parts[0].split(".")[0]


def compiler_sources():
    return sorted(path for path in COMPILER.rglob("*") if path.suffix in (".c", ".h", ".def"))


def included_by(source):
    """The compiler's own files that it includes, looked for as the C compiler would."""
    for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', source.read_text(encoding="utf-8"), re.MULTILINE):
        places = [(folder / name).resolve() for folder in (source.parent, COMPILER)]
        found = next((path for path in places if path.is_file()), None)
        if found and COMPILER in found.parents:
            yield found


class Folders(unittest.TestCase):
    def test_no_folder_is_crowded(self):
        counts = Counter(str(path.parent.relative_to(ROOT)) for top in (COMPILER, RUNTIME) for path in top.rglob("*.c"))
        self.assertEqual({folder: count for folder, count in counts.items() if count > MOST_C_FILES}, {})

    def test_runtime_files_can_be_installed_in_one_folder(self):
        counts = Counter(path.name.lower() for path in RUNTIME.rglob("*.[ch]"))
        self.assertEqual([name for name, count in counts.items() if count > 1], [])

    def test_every_compiler_source_is_in_a_layer(self):
        self.assertEqual({layer_of(source) for source in compiler_sources()} - set(LAYERS), set())

    def test_layers_include_only_earlier_ones(self):
        faults = []
        for source in compiler_sources():
            layer = layer_of(source)
            allowed = set(LAYERS[:LAYERS.index(layer) + 1]) - FORBIDDEN.get(layer, set())
            faults += [f"{source.relative_to(COMPILER)} includes {header.relative_to(COMPILER)}"
                       for header in included_by(source) if layer_of(header) not in allowed]
        self.assertEqual(faults, [])


if __name__ == "__main__":
    unittest.main()
