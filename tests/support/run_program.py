"""Runs one program's test blocks both ways, which must print the same and leave worlds that save the same bytes. Checks
that its C is free of warnings, with and without the tests."""

import re
import shlex
import sys
import tempfile
from pathlib import Path

from support import CC, CLANG, TENET_INCLUDE, WARNINGS_AS_ERRORS, assert_same, both_ways, compile_c, run, tenet


def run_tests(program, folder):
    runner, compiled_saves, interpreted_saves = folder / "runner.o", folder / "compiled.txt", folder / "interpreted.txt"
    run(*CC, *WARNINGS_AS_ERRORS, "-I", TENET_INCLUDE, "-c", Path(__file__).with_name("saving_runner.c"), "-o", runner)
    # gcc remarks on each over-aligned argument that its ancient versions passed it in another way.
    script = f'exec {shlex.join([*CC, "-Wno-psabi", str(runner)])} "$@"\n'
    if CLANG:
        # Only a C compiler ever sees the tests' C, so this one has clang read it too.
        check = shlex.join([CLANG, "-fsyntax-only", *WARNINGS_AS_ERRORS, "-Wno-unused-command-line-argument"])
        script = f'{check} "$@" && {script}'
    compiler = folder / "compiler.sh"
    compiler.write_text(script)
    environment = {"CC": shlex.join(["sh", str(compiler)]), "TENET_SAVES": str(compiled_saves)}
    compiled = both_ways("test", program, env=environment)
    if not re.search(r"^[1-9]\d* passed, 0 failed\n\Z", compiled.stdout, re.MULTILINE):
        raise AssertionError(f"{program} ran no test:\n{compiled.stdout}")

    tenet("build", program, "-o", folder, "--name", "packed", "--tests", "--interpreted")
    packed = compile_c(folder / "packed", folder / "packed.c", runner)
    assert_same(compiled.stdout, run(packed, env={"TENET_SAVES": str(interpreted_saves)}).stdout, "the output differs")
    assert_same(compiled_saves.read_text(), interpreted_saves.read_text(), "the saves differ")
    return compiled.stdout


def compile_library(program, *options):
    with tempfile.TemporaryDirectory() as folder:
        tenet("build", program, "-o", folder, "--name", "library", *options)
        # gcc finds an unused function only when it generates code.
        compilers = [[*CC, "-c"]] + ([[CLANG, "-fsyntax-only"]] if CLANG else [])
        for compiler in compilers:
            run(*compiler, *WARNINGS_AS_ERRORS, "-I", TENET_INCLUDE, "library.c", cwd=folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        print(run_tests(sys.argv[1], Path(name)), end="")
    compile_library(sys.argv[1])
    compile_library(sys.argv[1], "--interpreted")
