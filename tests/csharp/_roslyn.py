"""The commands that compile and run C#. They call the SDK's compiler itself, which is quicker than `dotnet build`."""

import json
import re
import shutil
import subprocess
from pathlib import Path

DOTNET, MONO = shutil.which("dotnet"), shutil.which("mono")
SDKS = re.findall(r"^(8\.\S+) \[(.*)\]$", subprocess.check_output([DOTNET, "--list-sdks"], text=True),
                  re.MULTILINE) if DOTNET else []
LIBRARY = sorted(Path(__file__).resolve().parents[2].glob("runtime/csharp/*.cs"))


def compiler(output):
    """As C# 9 against .NET Standard 2.1, which is what Unity has. Any warning is an error."""
    version, sdks = SDKS[-1]
    standard = next(Path(sdks).parent.glob("packs/NETStandard.Library.Ref/*/ref/netstandard2.1/netstandard.dll"))
    return [DOTNET, Path(sdks) / version / "Roslyn/bincore/csc.dll", "-nologo", "-langversion:9", "-warn:9999",
            "-warnaserror", "-optimize", f"-r:{standard}", f"-out:{output}"]


def launcher(program, mono):
    """Also writes the file that .NET needs beside a program."""
    options = {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
               "configProperties": {"System.Globalization.Invariant": True}}
    program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))
    return [MONO if mono else DOTNET, program]
