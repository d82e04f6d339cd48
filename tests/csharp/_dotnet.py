"""Compiles and runs C# for tests, which are skipped where the tools are missing, and fail there in CI."""

import os
import unittest
from pathlib import Path

from csharp._roslyn import DOTNET, LIBRARY, MONO, SDKS, compiler, launcher
from support import run

SHARED_RUNTIME = Path(os.environ["TENET_BUILD"]) / "lib"
IS_CI = os.environ.get("CI") == "true"
NO_SDK = "there is no .NET 8 SDK on the PATH"
needs_dotnet = unittest.skipUnless(SDKS or IS_CI, NO_SDK)


def require(is_there, otherwise):
    if not is_there:
        raise (AssertionError if IS_CI else unittest.SkipTest)(otherwise)


def compile_csharp(output, *arguments):
    require(DOTNET and SDKS, NO_SDK)
    run(*compiler(output), *arguments, env={"DOTNET_TieredPGO": "0"})
    return output


def build_library(folder):
    return compile_csharp(folder / "Tenet.dll", "-t:library", "-unsafe", f"-doc:{folder}/Tenet.xml", *LIBRARY)


def run_csharp(program, *arguments, mono=False):
    """Runs it in its own folder. Native libraries are found there, and in the build tree."""
    require(MONO or not mono, "there is no mono on the PATH")
    return run(*launcher(program, mono), *arguments, cwd=program.parent,
               env={"LD_LIBRARY_PATH": str(SHARED_RUNTIME), "DYLD_LIBRARY_PATH": str(SHARED_RUNTIME)})
