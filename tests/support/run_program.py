"""Runs one program's test blocks both ways, and checks that its C is free of warnings, with and without the tests."""

import re
import shlex
import sys
import tempfile
from pathlib import Path

from support import CC, CLANG, TENET_INCLUDE, WARNINGS_AS_ERRORS, run, tenet


def run_tests(program):
    environment = {}
    with tempfile.TemporaryDirectory() as folder:
        if CLANG:
            # Only a C compiler ever sees the tests' C, so this one has clang read it too.
            check = shlex.join([CLANG, "-fsyntax-only", *WARNINGS_AS_ERRORS, "-Wno-unused-command-line-argument"])
            both = Path(folder, "both.sh")
            both.write_text(f'{check} "$@" && exec {shlex.join(CC)} "$@"\n')
            environment["CC"] = shlex.join(["sh", str(both)])
        compiled = tenet("test", "--native", program, env=environment)
    output = compiled.stdout
    interpreted = tenet("test", program, env={"PATH": ""})
    if (interpreted.stdout, interpreted.stderr) != (output, compiled.stderr):
        raise AssertionError(f"{program} gives something else when it is interpreted:\n{interpreted.stdout}")
    if not re.search(r"^[1-9]\d* passed, 0 failed\n\Z", output, re.MULTILINE):
        raise AssertionError(f"{program} ran no test:\n{output}")
    return output


def compile_library(program, *options):
    with tempfile.TemporaryDirectory() as folder:
        tenet("build", program, "-o", folder, "--name", "library", *options)
        # gcc finds an unused function only when it generates code.
        compilers = [[*CC, "-c"]] + ([[CLANG, "-fsyntax-only"]] if CLANG else [])
        for compiler in compilers:
            run(*compiler, *WARNINGS_AS_ERRORS, "-I", TENET_INCLUDE, "library.c", cwd=folder)


if __name__ == "__main__":
    print(run_tests(sys.argv[1]), end="")
    compile_library(sys.argv[1])
    compile_library(sys.argv[1], "--interpreted")
