"""What the Python tests share: running `tenet`, compiling C, and a folder to work in. CTest sets the environment."""

import difflib
import itertools
import json
import os
import resource
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TENET = os.environ["TENET"]
TENET_INCLUDE = os.environ["TENET_INCLUDE"]
TENET_LIBRARY = os.environ["TENET_LIBRARY"]
CC = shlex.split(os.environ["CC"])
CFLAGS = shlex.split(os.environ["CFLAGS"])
IS_SANITIZED = any(flag.startswith("-fsanitize") for flag in CFLAGS)
CLANG = shutil.which("clang")
WARNINGS_AS_ERRORS = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]

# A sanitizer's own status is 1, which a test that expects a fault would accept. In the compiler, UBSan stops with an
# illegal instruction, and ASan then shows the stack.
for _variable in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
    os.environ[_variable] = "exitcode=99:handle_sigill=1:" + os.environ.get(_variable, "")


def run(*command, status=0, env=None, **options):
    """Runs a command, with `env` added to the environment, and fails unless it exits with `status` (None for any)."""
    command = [str(word) for word in command]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="surrogateescape",
                            env={**os.environ, **(env or {})}, **options)
    if status is not None and result.returncode != status:
        raise AssertionError(f"{shlex.join(command)} exited with {result.returncode}, not {status}:\n"
                             f"{result.stdout}{result.stderr}")
    return result


def cap_memory(size):
    """For a child process, before it starts. Under ASan, which reserves terabytes of addresses, it does nothing."""
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def tenet(*arguments, **options):
    return run(TENET, *arguments, **options)


def assert_same(expected, actual, what):
    """Fails with the first differences between two texts."""
    if expected != actual:
        sides = expected.split("\n"), actual.split("\n")
        first = max(0, next(i for i, (a, b) in enumerate(itertools.zip_longest(*sides)) if a != b) - 3)
        difference = difflib.unified_diff(*(lines[first:first + 50] for lines in sides), lineterm="")
        raise AssertionError("\n".join([f"{what}, after line {first}:", *difference]))


def agreed(compiled, interpreted):
    """Gives the result of the first run, and fails unless the second has the same output and status."""
    texts = (f"{each.stdout}\nstandard error:\n{each.stderr}\nstatus {each.returncode}"
             for each in (compiled, interpreted))
    assert_same(*texts, f"{shlex.join(interpreted.args)} differs from compiled code")
    return compiled


def both_ways(command, *arguments, env=None, status=0, **options):
    """Runs `tenet test` or `tenet run` compiled, and then interpreted with no C compiler in reach."""
    return agreed(tenet(command, "--native", *arguments, env=env, status=status, **options),
                  tenet(command, *arguments, env={**(env or {}), "CC": "false", "PATH": ""}, status=None, **options))


def diagnostics(path, *arguments, **options):
    """What `tenet check` reports, as dictionaries. Fails if the exit status does not agree with them."""
    result = tenet("check", path, "--format", "json", *arguments, status=None, **options)
    found = [json.loads(line) for line in result.stdout.split("\n") if line]
    has_errors = any(diagnostic["severity"] == "error" for diagnostic in found)
    if result.returncode != int(has_errors) or result.stderr:
        raise AssertionError(f"checking {path} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return found


def compile_c(executable, *inputs):
    """Compiles C files (and any further flags) and links them to the runtime."""
    run(*CC, *CFLAGS, "-ffp-contract=off", "-I", TENET_INCLUDE, *inputs, TENET_LIBRARY, "-lm", "-o", executable)
    return executable


def build_host(program, host, folder, *flags, options=()):
    """Builds a program with `options`, and the C file that hosts it, in `folder`, and gives the executable."""
    tenet("build", program, "-o", folder, *options)
    return compile_c(Path(folder, "host"), "-iquote", folder, Path(folder, Path(program).stem + ".c"), host, *flags)


def build_hosts(program, host, folder, *flags):
    """As build_host, for run_hosts: one executable with the program compiled, and one with it interpreted."""
    return (build_host(program, host, folder, *flags),
            build_host(program, host, Path(folder, "interpreted"), *flags, options=["--interpreted"]))


def run_hosts(hosts, *arguments, status=0, **options):
    compiled, interpreted = hosts
    return agreed(run(compiled, *arguments, status=status, **options),
                  run(interpreted, *arguments, status=None, **options))


class TestCase(unittest.TestCase):
    """Gives each test an empty folder."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tenet-tests-")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def tenet(self, *arguments, **options):
        """Runs `tenet` in the test's folder."""
        return tenet(*arguments, cwd=self.folder, **options)

    def both_ways(self, *arguments, **options):
        return both_ways(*arguments, cwd=self.folder, **options)
