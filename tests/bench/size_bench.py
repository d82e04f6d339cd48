"""Measures the runtime's source, its code, and the memory of its worlds. Nothing here is timed.

Lines are those of runtime/, headers included, without blanks and comments. Code is machine code and constants, at -Os
and without unwind tables.
"""

import re
from collections import namedtuple
from itertools import chain

from tools import CC, HERE, ROOT, compile_all, figure, print_heading, print_row, read_figures, run

MOST_CODE, MOST_EMPTY_WORLD, MOST_FOR_AN_ENTITY = 40 * 1024, 8 * 1024, 40
MOST_FOR_PACKS = 64 * 1024
CORE, SAVING, NAMED, PACKS, TOOLING = ("the core", "saving and loading", "by name", "packs",
                                       "`tenet test` and `--explain`")

# A part of the language that a program may do without. It has its own limit, and counts towards no other.
Feature = namedtuple("Feature", "patterns most_code")
FEATURES = {
    "lines": Feature(["src/lines/*", "src/packs/read_lines.c", "include/tenet/lines.h"], 6 * 1024),
    "maths": Feature(["src/maths/*"], 12 * 1024),
    "contests": Feature(["src/choosing/*", "include/tenet/choosing.h"], 8 * 1024),
    "limits": Feature(["src/limits/*", "include/tenet/ledgers.h"], 8 * 1024),
    "relations": Feature(["src/relations/*", "include/tenet/links.h"], 8 * 1024),
}
PARTS = CORE, SAVING, NAMED, PACKS, *FEATURES, TOOLING


def part_of(path):
    for name, feature in FEATURES.items():
        if any(path.match(pattern) for pattern in feature.patterns):
            return name
    if path.name.startswith(("save", "load")):
        return SAVING
    if path.stem == "named":
        return NAMED
    if "test" in path.stem and path.stem != "translate_tests" or path.name.startswith("explain"):
        return TOOLING
    return PACKS if "packs" in path.parts or path.stem == "pack_format" else CORE


def runtime_files(part, pattern="*.[ch]"):
    return [path for path in sorted((ROOT / "runtime").rglob(pattern)) if part_of(path) == part]


def count_lines(paths):
    """Gives all the lines, and those with something besides comments."""
    text = "".join(path.read_text() for path in paths)
    literal_or_comment = r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|/\*.*?\*/|//[^\n]*"""
    code = re.sub(literal_or_comment, lambda found: found[1] or "\n" * found[0].count("\n"), text, flags=re.DOTALL)
    return text.count("\n"), sum(1 for line in code.splitlines() if line.strip())


def code_bytes(objects):
    """Machine code and constants."""
    return sum(int(line.split()[0]) for line in run("size", *objects).splitlines()[1:])


def defined_names(path):
    return {line.split()[-1] for line in run("nm", "-g", "--defined-only", path).splitlines()}


class SizeBench:
    def __init__(self, prefix, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.tenet = prefix / "bin/tenet"
        self.folder = folder
        self.cc = [*CC, "-std=c99", "-Os", "-fno-asynchronous-unwind-tables", "-ffp-contract=off",
                   "-I", ROOT / "runtime/include"]
        self.objects = {part: compile_all(self.cc, runtime_files(part, "*.c"), folder) for part in PARTS}
        self.library = folder / "libtenet.a"
        self.library.unlink(missing_ok=True)
        run("ar", "rcs", self.library, *chain(*self.objects.values()))

    def compile(self, program, *hosts):
        folder = self.folder / program.stem
        run(self.tenet, "build", program, "-o", folder)
        return compile_all([*self.cc, "-D_POSIX_C_SOURCE=200809L"], [folder / f"{program.stem}.c", *hosts], folder)

    def build(self, program, *hosts):
        host = self.folder / program.stem / "host"
        run(*self.cc, *self.compile(program, *hosts), self.library, "-lm", "-o", host)
        return host

    def linked_code_bytes(self, *more):
        """What the largest example takes from the library, if it calls `more` too: whole objects, with no unused
        function dropped, less those of FEATURES. Leaves all their names in `symbols`."""
        example = ROOT / "examples/hearsay"
        objects = self.compile(example / "hearsay.tenet", *example.glob("*.c"))
        linked = self.link(objects, *more)
        return code_bytes([linked]) - code_bytes(objects + [each for name in FEATURES for each in self.linked(name)])

    def link(self, objects, *more):
        linked = self.folder / "linked.o"
        run(*CC, "-r", "-nostdlib", *(f"-Wl,-u,{name}" for name in more), *objects, self.library, "-o", linked)
        self.symbols = defined_names(linked)
        return linked

    def linked(self, part):
        """Those of its objects that the last link took."""
        return [each for each in self.objects[part] if defined_names(each) & self.symbols]

    def bytes_for_packs(self):
        """What that example gains by running a pack from the start; and, if it can save and load, by reloading. A pack
        may use any of the core, as compiled code may, so that is counted on neither side."""
        saving = "tn_save", "tn_load"
        return (self.beyond_the_core("tn_world_open") - self.beyond_the_core(),
                self.beyond_the_core("tn_reload", *saving) - self.beyond_the_core(*saving))

    def beyond_the_core(self, *more):
        return self.linked_code_bytes(*more) - code_bytes(self.linked(CORE))

    def all_bytes_with_packs(self):
        """All that the example takes from the library when it runs a pack, FEATURES included."""
        self.linked_code_bytes("tn_world_open")
        return code_bytes([each for part in PARTS for each in self.linked(part)])

    def empty_world_bytes(self):
        return int(run(self.build(ROOT / "examples/combat/combat.tenet", HERE / "sizes/empty_world.c")))

    def bytes_for_an_entity(self):
        host = self.build(HERE / "world/arena.tenet", HERE / "world/main.c", HERE / "world/tenet_side.c",
                          HERE / "counted.c")
        return read_figures(run(host, "memory", 1_000_000, 0))["cost"][0]


def within(size, most):
    """The cells of a size and of its limit, if it has one."""
    return f"**{figure(size)}**" if most and size > most else figure(size), f"{most:,}" if most else ""


def report(prefix, folder):
    bench = SizeBench(prefix, folder)
    rows = {part: (count_lines(runtime_files(part))[1], code_bytes(bench.objects[part])) for part in PARTS}
    rows["all"] = tuple(map(sum, zip(*rows.values())))
    print_heading("The runtime", "Lines of code", "Bytes of code", "At most")
    for part, (lines, size) in rows.items():
        print_row(part, f"{lines:,}", *within(size, part in FEATURES and FEATURES[part].most_code))

    opening, reloading = bench.bytes_for_packs()
    print_heading("Size", "Bytes", "At most")
    for name, size, most in [("the runtime's code in `examples/hearsay`", bench.linked_code_bytes(), MOST_CODE),
                             ("the interpreter, as `tn_world_open` adds it", opening, MOST_FOR_PACKS),
                             ("what `tn_reload` adds beside saving and loading", reloading, MOST_FOR_PACKS),
                             ("that example with the interpreter, and every part that a pack may use",
                              bench.all_bytes_with_packs(), None),
                             ("an empty world of `examples/combat`", bench.empty_world_bytes(), MOST_EMPTY_WORLD),
                             ("each of a million entities with 16 bytes of data", bench.bytes_for_an_entity(),
                              MOST_FOR_AN_ENTITY)]:
        print_row(name, *within(size, most))
