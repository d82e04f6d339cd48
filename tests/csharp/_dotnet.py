"""Compiles and runs C#. It calls the SDK's compiler itself, which is much quicker than `dotnet build`."""

import json
import os
import re
import shutil
import unittest
from pathlib import Path

from support import ROOT, run

DOTNET = shutil.which("dotnet")
SDKS = re.findall(r"^(8\.\S+) \[(.*)\]$", run(DOTNET, "--list-sdks").stdout, re.MULTILINE) if DOTNET else []
SHARED_RUNTIME = Path(os.environ["TENET_BUILD"]) / "lib"
needs_dotnet = unittest.skipUnless(SDKS, "there is no .NET 8 SDK on the PATH")


def compile_csharp(output, *arguments):
    """As C# 9 against .NET Standard 2.1, which is what Unity has. Any warning is an error."""
    version, sdks = SDKS[-1]
    standard = next(Path(sdks).parent.glob("packs/NETStandard.Library.Ref/*/ref/netstandard2.1/netstandard.dll"))
    run(DOTNET, Path(sdks) / version / "Roslyn/bincore/csc.dll", "-nologo", "-langversion:9", "-warn:9999",
        "-warnaserror", "-optimize", f"-r:{standard}", f"-out:{output}", *arguments)
    return output


def build_library(folder):
    return compile_csharp(folder / "Tenet.dll", "-t:library", "-unsafe", f"-doc:{folder}/Tenet.xml",
                          *sorted((ROOT / "runtime/csharp").glob("*.cs")))


def run_csharp(program, *arguments):
    """Native libraries are found beside the program, and in the build tree."""
    options = {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
               "configProperties": {"System.Globalization.Invariant": True}}
    program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))
    return run(DOTNET, program, *arguments,
               env={"LD_LIBRARY_PATH": str(SHARED_RUNTIME), "DYLD_LIBRARY_PATH": str(SHARED_RUNTIME)})
