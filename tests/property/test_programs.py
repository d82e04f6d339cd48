"""Random programs compile without a warning, run clean, and print the same under each C compiler and optimisation.

TENET_PROGRAM_SEEDS=FIRST:END tries other seeds than the usual few. `programs.py SEED` prints one's program.
"""

import difflib
import os
import re
import unittest

from programs import COMPUTED, FOLDED, generate
from support import CC, CFLAGS, CLANG, TENET_INCLUDE, TENET_LIBRARY, WARNINGS_AS_ERRORS, TestCase, run

SEEDS = range(*map(int, os.environ.get("TENET_PROGRAM_SEEDS", "0:8").split(":")))
PROGRAMS_PER_EXECUTABLE = 25

# Only the first has the build's sanitizers, which would keep the optimiser from much of its work.
COMPILERS = [[*CC, *CFLAGS, "-O0"], [*CC, "-O2"]] + ([[CLANG, "-O0"], [CLANG, "-O2"]] if CLANG else [])

HOST = """\
#include <stdio.h>
#include <string.h>
{includes}

static void show_fault(void *user, tn_status status, const char *message) {{
    (void)user;
    printf("fault %d: %s\\n", (int)status, message);
}}

static void play(tn_world *w) {{
    printf("init %d\\n", (int)tn_init(w));
    for (int i = 0; i < 4; i++) printf("update %d\\n", (int)tn_update(w, 0.125));
    printf("free %d\\n", (int)tn_world_free(w));
}}

{functions}

int main(void) {{
    tn_config config = {{0}};
    config.error = show_fault;
{plays}
    return 0;
}}
"""


def c_type(name):
    return {"f32": "float", "f64": "double"}.get(name) or f"{'u' * (name[0] == 'u')}int{name[1:]}_t"


def host_of(programs):
    functions, plays = [], []
    for module, _, externs in programs:
        plays.append(f'{{ puts("program {module}"); fflush(stdout); tn_world *w = {module}_world_new(&config);')
        for name, type_ in externs.items():
            functions.append(f"static {c_type(type_)} {module}_host(tn_world *w, {c_type(type_)} x) "
                             f"{{ (void)w; return x / 2; }}")
            plays.append(f"{module}_bind(w, &({module}_externs){{.{name} = {module}_host}});")
        plays.append("play(w); }")
    return HOST.format(includes="\n".join(f'#include "{program.module}.h"' for program in programs),
                       functions="\n".join(functions), plays="\n".join(plays))


class RandomPrograms(TestCase):
    def outputs(self, compiler, modules):
        """What each program prints when this compiler has built it."""
        run(*compiler, *WARNINGS_AS_ERRORS, "-ffp-contract=off", "-pipe", "-I", TENET_INCLUDE, "-c",
            *(f"{module}.c" for module in modules), cwd=self.folder)
        run(*CC, *CFLAGS, "host.o", *(f"{module}.o" for module in modules), TENET_LIBRARY, "-lm", "-o", "host",
            cwd=self.folder)
        result = run(self.folder / "host", timeout=120)
        self.assertEqual(result.stderr, "")
        pieces = re.split(r"^program (p\d+)\n", result.stdout, flags=re.MULTILINE)
        self.assertEqual(pieces[1::2], modules)
        return pieces[2::2]

    def check(self, programs):
        modules = [program.module for program in programs]
        for module, source, _ in programs:
            self.tenet("build", self.write(f"{module}.tenet", source).name, "-o", ".")
        self.write("host.c", host_of(programs))
        run(*CC, *CFLAGS, "-I", TENET_INCLUDE, "-c", "host.c", cwd=self.folder)

        expected = self.outputs(COMPILERS[0], modules)
        for module, output in zip(modules, expected):
            both = re.search(f"^{FOLDED}(.*?)\n{COMPUTED}(.*)", output, re.MULTILINE | re.DOTALL)
            self.assertTrue(both and both[2].startswith(both[1] + "\n"), f"{module} folds wrongly:\n{output[:600]}")
        for compiler in COMPILERS[1:]:
            for module, one, other in zip(modules, expected, self.outputs(compiler, modules)):
                if one != other:
                    difference = difflib.unified_diff(one.split("\n"), other.split("\n"), lineterm="")
                    self.fail("\n".join([f"{module} differs under {' '.join(compiler)}:", *difference]))

    def test_programs_agree(self):
        for start in range(0, len(SEEDS), PROGRAMS_PER_EXECUTABLE):
            seeds = SEEDS[start:start + PROGRAMS_PER_EXECUTABLE]
            with self.subTest(seeds=seeds):
                self.check([generate(seed) for seed in seeds])

    def test_ruleset_that_never_matches_has_no_warning_when_optimised(self):
        program = self.write("never.tenet", "ruleset Never() -> i32 { rule off when false => 1; }")
        self.tenet("build", program, "-o", ".")
        run(*CC, "-O2", *WARNINGS_AS_ERRORS, "-I", TENET_INCLUDE, "-c", "never.c", cwd=self.folder)


if __name__ == "__main__":
    unittest.main()
