"""The compilers and platforms that generated code is tried on.

Any host runs on any of them. Hosts that run in one folder can hand each other files:

    writer = require(GCC).build(folder / "a", *sources)
    reader = require(WEBASSEMBLY).build(folder / "b", *sources)
    GCC.run(writer, "save", cwd=folder)
    WEBASSEMBLY.run(reader, "load", cwd=folder)
"""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, TENET_INCLUDE, WARNINGS_AS_ERRORS, run, tenet

HERE = Path(__file__).resolve().parent
RUNTIME_SOURCES = sorted((ROOT / "runtime/src").rglob("*.c"))
FLAGS = (*WARNINGS_AS_ERRORS, "-ffp-contract=off")


@functools.lru_cache(maxsize=None)
def wine_environment():
    """Starts a Wine of the tests' own, which ends with them."""
    prefix = tempfile.mkdtemp(prefix="tenet-wine-")
    environment = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
                   "LC_ALL": "C.UTF-8"}
    atexit.register(shutil.rmtree, prefix, ignore_errors=True)
    atexit.register(run, "wineserver", "--kill", env=environment, status=None)
    # Wine's services keep the streams of whatever starts them. So they are started here, and outlast any pause.
    for command in (["wineserver", "-p120"], ["wine", "cmd", "/c", "exit"]):
        subprocess.run(command, env={**os.environ, **environment}, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return environment


@dataclass(frozen=True)
class Target:
    name: str
    packages: str  # Debian's
    compiler: tuple
    runner: tuple = ()
    suffix: str = ""
    is_required_in_ci: bool = False

    @functools.lru_cache(maxsize=None)
    def is_installed(self):
        if not all(shutil.which(command[0]) for command in (self.compiler, self.runner) if command):
            return False
        # A compiler may be there without the target's C library or linker.
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "empty.c").write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
            return run(*self.compiler, "empty.c", cwd=folder, status=None).returncode == 0

    def build(self, folder, *inputs):
        """Compiles C files (and any further flags) with the runtime's sources, and gives the executable."""
        folder.mkdir(parents=True, exist_ok=True)
        executable = folder / ("host" + self.suffix)
        run(*self.compiler, "-I", TENET_INCLUDE, *inputs, *RUNTIME_SOURCES, "-lm", "-o", executable)
        return executable

    def run(self, executable, *arguments, env=None, **options):
        environment = wine_environment() if self.runner == ("wine",) else {}
        return run(*self.runner, executable, *arguments, env={**environment, **(env or {})}, **options)


def native(compiler, level):
    return Target(f"{compiler} {level}", compiler, (compiler, level, *FLAGS), is_required_in_ci=True)


GCC = native("gcc", "-O0")
CLANG = native("clang", "-O0")
TCC = Target("tcc", "tcc", ("tcc", "-std=c99", "-Wall", "-Werror"))
WEBASSEMBLY = Target("WebAssembly", "clang lld wasi-libc libclang-rt-dev-wasm32 nodejs",
                     ("clang", "--target=wasm32-wasi", "-O2", "-Wl,-z,stack-size=1048576", *FLAGS),
                     ("node", "--no-warnings", "--experimental-wasi-unstable-preview1", HERE / "wasi.mjs"),
                     ".wasm", is_required_in_ci=True)
AARCH64 = Target("aarch64", "gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user",
                 ("aarch64-linux-gnu-gcc", "-O2", "-static", *FLAGS), ("qemu-aarch64",))
POWERPC = Target("big-endian PowerPC", "gcc-powerpc-linux-gnu libc6-dev-powerpc-cross qemu-user",
                 ("powerpc-linux-gnu-gcc", "-O2", "-static", *FLAGS), ("qemu-ppc",))
WINDOWS = Target("Windows", "gcc-mingw-w64-x86-64 wine", ("x86_64-w64-mingw32-gcc", "-O2", *FLAGS), ("wine",), ".exe")
TARGETS = (GCC, native("gcc", "-O3"), CLANG, native("clang", "-O3"), TCC, WEBASSEMBLY, AARCH64, POWERPC,
           WINDOWS)


def skip(name, packages, is_required_in_ci):
    reason = f"{name} needs: apt-get install {packages}"
    raise AssertionError(reason) if is_required_in_ci and os.environ.get("CI") == "true" else unittest.SkipTest(reason)


def require(target):
    """Skips the test if the target is not installed, or fails it where CI must have that target."""
    if not target.is_installed():
        skip(target.name, target.packages, target.is_required_in_ci)
    return target


def generate(program, folder, *options):
    """Builds a program, and gives what Target.build needs for it."""
    tenet("build", program, "-o", folder, *options)
    return ["-I", folder, *sorted(folder.glob("*.c"))]
