"""Code compiles where the standard headers are those of macOS or of MSVC. Each test imitates what they do."""

import unittest

from portability.targets import generate, skip
from support import CC, CLANG, ROOT, TENET_INCLUDE, TestCase, compile_c, run

VALUES = """DOMAIN SING OVERFLOW UNDERFLOW TLOSS PLOSS X_TLOSS HUGE FP_SNAN FP_QNAN FP_SUPERNORMAL RSIZE_MAX matherr
    wcswcs environ sys_errlist sys_nerr STRUNCATE EOTHER""".split()
ERRORS = "EPERM ENOENT EINTR EIO E2BIG EBADF EAGAIN ENOMEM EFAULT EBUSY EINVAL EPIPE ELOOP ETIME EOVERFLOW".split()
CALLS = "memccpy memcpy memmove memset stpcpy stpncpy strcat strcpy strlcat strlcpy strncat strncpy bcopy bzero".split()

INCLUDES = "".join(f"#include <{name}.h>\n" for name in ["errno", "math", "stddef", "stdlib", "string"])
MACROS = (INCLUDES + "".join(f"#undef {name}\n#define {name} 3\n" for name in VALUES) +
          "".join(f"#undef {name}\n#define {name}(...) __builtin_{name}(__VA_ARGS__)\n" for name in CALLS))
NO_CONSTANT_NAN = INCLUDES + "static inline float made(void) { return nanf(\"\"); }\n#undef NAN\n#define NAN (made())\n"

NANS = """module game;
const ODD: f32 = 0.0 / 0.0;
const WIDE: f64 = 0.0 / 0.0;
const BOTH: [f64; 2] = [WIDE, 1.0 / 0.0];
component Gauge { level: f32 = ODD; depth: f64 = WIDE; }
"""
NAN_HOST = """#include "game.h"
static const double kept[] = {GAME_ODD, GAME_WIDE};
int main(void) {
    game_Gauge gauge = game_Gauge_default();
    return !(isnan(kept[0]) && isnan(kept[1]) && isnan(GAME_BOTH[0]) && isnan(gauge.level) && isnan(gauge.depth));
}
"""


class ForeignHeaders(TestCase):
    def test_their_macros_may_be_names_in_a_program(self):
        names = VALUES + ERRORS
        program = self.write("game.tenet", f"""module game;
            component Odd {{ {" ".join(f"{name}: i32 = 1;" for name in names)} }}
            {" ".join(f"extern fn {name}(n: i32);" for name in CALLS)}
            export fn add_up({", ".join(f"{name}: i32" for name in names)}) -> i32 {{
                {" ".join(f"{name}(1);" for name in CALLS)}
                return {" + ".join(names)};
            }}""")
        host = self.write("host.c", '#include "game.h"\nint main(void) { return game_Odd_default().HUGE_ - 1; }\n')
        inputs = generate(program, self.folder / "out")
        run(compile_c(self.folder / "host", "-include", self.write("macros.h", MACROS), host, *inputs))

    def test_the_runtime_compiles_among_them(self):
        prelude = self.write("macros.h", MACROS + NO_CONSTANT_NAN)
        run(*CC, "-std=c99", "-fsyntax-only", "-include", prelude, "-I", TENET_INCLUDE, *ROOT.glob("runtime/src/*/*.c"))

    def test_a_nan_that_is_no_constant(self):
        inputs = generate(self.write("game.tenet", NANS), self.folder / "out")
        prelude = self.write("nan.h", NO_CONSTANT_NAN)
        run(compile_c(self.folder / "host", "-include", prelude, self.write("host.c", NAN_HOST), *inputs))

    def test_the_nan_that_is_meant_for_msvc(self):
        if not CLANG:
            skip("clang", "clang", is_required_in_ci=True)
        host = self.write("host.c", "#include <tenet/tenet.h>\nstatic const float odd = TN_NAN;\n"
                                    "int main(void) { return odd == odd; }\n")
        as_msvc = ["-ffreestanding", "-U__GNUC__", "-U__clang__", "-D_MSC_VER=1940"]
        run(CLANG, *as_msvc, "-I", TENET_INCLUDE, host, "-o", self.folder / "host")
        run(self.folder / "host")

    def test_no_source_needs_max_align_t(self):
        prelude = self.write("lacking.h", "#include <stddef.h>\n#pragma GCC poison max_align_t\n")
        sources = [*ROOT.glob("compiler/**/*.c"), *ROOT.glob("runtime/src/*/*.c")]
        run(*CC, "-std=c11", "-MM", "-MG", "-include", prelude, "-I", ROOT / "compiler", "-I", TENET_INCLUDE, *sources)


if __name__ == "__main__":
    unittest.main(verbosity=2)
