"""Random programs compile without a warning, run clean, and print, fault and save the same: under each C compiler
and optimisation, and interpreted. One that takes its own pack part-way goes on as if it had been saved and loaded.

TENET_PROGRAM_SEEDS=FIRST:END tries other seeds than the usual few. `programs.py SEED` prints one's program.
"""

import os
import re
import unittest

from copies import with_copies
from programs import COMPUTED, FOLDED, generate
from support import CC, CFLAGS, CLANG, TENET_INCLUDE, TENET_LIBRARY, WARNINGS_AS_ERRORS, TestCase, assert_same, run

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

static const char *interruption; /* "nothing", "load" or "reload" */

static void show_save(tn_world *w) {{
    tn_buffer saved;
    printf("save %d ", (int)tn_save(w, &saved));
    for (size_t i = 0; i < saved.size; i++) printf("%02x", ((const unsigned char *)saved.data)[i]);
    puts("");
    tn_buffer_free(w, &saved);
}}

static tn_status load_own_save(tn_world *w) {{
    tn_buffer saved;
    tn_status status = tn_save(w, &saved);
    if (status == TN_OK) status = tn_load(w, saved.data, saved.size);
    tn_buffer_free(w, &saved);
    return status;
}}

static tn_status reload(tn_world *w, const char *path) {{
    static unsigned char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return tn_reload(w, bytes, size);
}}

static void play(tn_world *w, const char *pack) {{
    printf("init %d\\n", (int)tn_init(w));
    for (int i = 0; i < 4; i++) {{
        if (i == 2 && strcmp(interruption, "load") == 0) printf("resume %d\\n", (int)load_own_save(w));
        if (i == 2 && strcmp(interruption, "reload") == 0) printf("resume %d\\n", (int)reload(w, pack));
        printf("update %d\\n", (int)tn_update(w, 0.125));
        show_save(w);
    }}
    printf("free %d\\n", (int)tn_world_free(w));
}}

{functions}

int main(int argc, char **argv) {{
    interruption = argv[argc - 1];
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
        plays.append(f'play(w, "{module}.tpack"); }}')
    return HOST.format(includes="\n".join(f'#include "{program.module}.h"' for program in programs),
                       functions="\n".join(functions), plays="\n".join(plays))


class RandomPrograms(TestCase):
    def link(self, compiler, modules, folder="."):
        run(*compiler, *WARNINGS_AS_ERRORS, "-ffp-contract=off", "-pipe", "-I", TENET_INCLUDE, "-c",
            *(f"{folder}/{module}.c" for module in modules), cwd=self.folder)
        run(*CC, *CFLAGS, "host.o", *(f"{module}.o" for module in modules), TENET_LIBRARY, "-lm", "-o", "host",
            cwd=self.folder)

    def outputs(self, modules, interruption="nothing"):
        """What each program prints in the host that was linked last."""
        result = run(self.folder / "host", interruption, cwd=self.folder, timeout=120)
        self.assertEqual(result.stderr, "")
        pieces = re.split(r"^program (p\d+)\n", result.stdout, flags=re.MULTILINE)
        self.assertEqual(pieces[1::2], modules)
        return dict(zip(modules, pieces[2::2]))

    def compare(self, expected, interruption, how):
        for module, output in self.outputs(list(expected), interruption).items():
            with self.subTest(module):
                assert_same(expected[module], output, f"{module} differs {how}")

    def check(self, programs):
        modules = [program.module for program in programs]
        for module, source, _ in programs:
            name = self.write(f"{module}.tenet", source).name
            self.tenet("build", name, "-o", ".")
            self.tenet("build", name, "-o", "interpreted", "--interpreted")
            self.tenet("pack", name, "-o", f"{module}.tpack")
        self.write("host.c", host_of(programs))
        run(*CC, *CFLAGS, "-I", TENET_INCLUDE, "-c", "host.c", cwd=self.folder)

        self.link(COMPILERS[0], modules)
        expected, loaded = self.outputs(modules), self.outputs(modules, "load")
        for module, output in expected.items():
            both = re.search(f"^{FOLDED}(.*?)\n{COMPUTED}(.*)", output, re.MULTILINE | re.DOTALL)
            self.assertTrue(both and both[2].startswith(both[1] + "\n"), f"{module} folds wrongly:\n{output[:600]}")
            self.assertIn("\nsave 0 ", output)
            self.assertIn("\nresume 0\n", loaded[module])
        self.compare(loaded, "reload", "after taking its own pack")

        self.link(COMPILERS[0], modules, "interpreted")
        self.compare(expected, "nothing", "when interpreted")
        self.compare(loaded, "load", "when interpreted and loaded")
        for compiler in COMPILERS[1:]:
            self.link(compiler, modules)
            self.compare(expected, "nothing", f"under {' '.join(compiler)}")

    def test_programs_agree(self):
        for start in range(0, len(SEEDS), PROGRAMS_PER_EXECUTABLE):
            seeds = SEEDS[start:start + PROGRAMS_PER_EXECUTABLE]
            with self.subTest(seeds=seeds):
                self.check([generate(seed) for seed in seeds])

    def test_programs_with_families_agree(self):
        self.check([with_copies(generate(seed), seed) for seed in SEEDS[::4]])
        self.assertTrue(any("_like_" in path.read_text(encoding="utf-8") for path in self.folder.glob("p*.c")))

    def test_ruleset_that_never_matches_has_no_warning_when_optimised(self):
        program = self.write("never.tenet", "ruleset Never() -> i32 { rule off when false => 1; }")
        self.tenet("build", program, "-o", ".")
        run(*CC, "-O2", *WARNINGS_AS_ERRORS, "-I", TENET_INCLUDE, "-c", "never.c", cwd=self.folder)

    def test_list_of_one_has_no_loop_whose_index_gcc_could_warn_of(self):
        for capacity in (1, 2):
            program = self.write("bag.tenet", f"singleton Bag {{ all: [i16; ..{capacity}]; }}\n"
                                              "export fn put() { insert(Bag.all, 0, 7); remove_at(Bag.all, 0); }")
            self.tenet("build", program, "-o", ".")
            self.assertEqual("while (" in (self.folder / "bag.c").read_text(encoding="utf-8"), capacity > 1)


if __name__ == "__main__":
    unittest.main()
