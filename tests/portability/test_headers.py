"""The runtime's header and generated ones are free of warnings as C and as C++, and ask nothing that MSVC lacks."""

import shutil
import unittest

from portability.targets import HERE, WINDOWS, generate, skip
from support import TENET_INCLUDE, TestCase, run

WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Wconversion", "-Wundef", "-Wcast-qual", "-Werror"]
CXX_STANDARDS = ["c++11", "c++14", "c++17", "c++20"]

# A macro is checked only where it is used.
HOST = """
#include "awkward.h"
#include "harbour.h"
#include "awkward.h"

bool use(tn_world *w);
bool use(tn_world *w) {
    awkward_switch_query query = awkward_switch_default();
    query.concept_ = AWKWARD_FIRST;
    query.this_ = TN_NONE;
    query.not_ = AWKWARD_ON;
    query.float_ = AWKWARD_TINY;
    awkward_union result;
    result.double_ = AWKWARD_HUGE;
    int64_t least = AWKWARD_LEAST;
    uint64_t most = AWKWARD_MOST;
    tn_choice offers[2];
    int32_t which = 0;
    if (awkward_switch_top(w, &query, offers, 2) > 0 && awkward_switch_is_enabled(w, offers[0].rule))
        return awkward_switch_run(w, &query, offers, &result) == awkward_switch_rule_count();
    if (awkward_switch_match_best(w, &query, 1, &which, &result) > 0) return awkward_switch_times(w, 1) > which;
    return awkward_switch_match(w, &query, &result) == AWKWARD_NULL && least && most && tn_text(w, AWKWARD_TITLE);
}
"""

AFTER_WINDOWS_H = """
#include <windows.h>
#include "host.c"
#include "harbour.c"

typedef char has_every_field[sizeof(awkward_Camera) == 12 ? 1 : -1];
char FAR *macros_are_back;
"""


class Headers(TestCase):
    def setUp(self):
        super().setUp()
        generate(HERE / "awkward.tenet", self.folder, "--explain")
        generate(HERE / "harbour.tenet", self.folder)
        self.hosts = [self.write("host.c", HOST), self.write("alone.c", "#include <tenet/tenet.h>\n")]

    def check(self, compiler, *arguments):
        run(compiler, "-fsyntax-only", "-I", TENET_INCLUDE, *arguments)

    def check_standards(self, c_compiler, cxx_compiler, packages):
        if not (shutil.which(c_compiler) and shutil.which(cxx_compiler)):
            skip(cxx_compiler, packages, is_required_in_ci=True)
        self.check(c_compiler, "-std=c99", *WARNINGS, "-Wstrict-prototypes", *self.hosts)
        for standard in CXX_STANDARDS:
            with self.subTest(standard):
                self.check(cxx_compiler, "-x", "c++", f"-std={standard}", *WARNINGS, *self.hosts)

    def test_gcc(self):
        self.check_standards("gcc", "g++", "gcc g++")

    def test_clang(self):
        self.check_standards("clang", "clang++", "clang")

    def test_as_msvc_sees_them(self):
        if not shutil.which("clang"):
            skip("clang", "clang", is_required_in_ci=True)
        msvc = ["--target=x86_64-pc-windows-msvc", "-ffreestanding", "-fms-extensions", *WARNINGS,
                "-Wno-language-extension-token"]
        self.check("clang", *msvc, "-std=c99", *self.hosts)
        self.check("clang", *msvc, "-x", "c++", "-std=c++14", *self.hosts)

    def test_after_windows_h(self):
        compiler = WINDOWS.compiler[0]
        if not shutil.which(compiler):
            skip("<windows.h>", "gcc-mingw-w64-x86-64", is_required_in_ci=False)
        self.check(*WINDOWS.compiler, self.write("windows.c", AFTER_WINDOWS_H))


if __name__ == "__main__":
    unittest.main(verbosity=2)
