"""Makes the NuGet package and the Unity package in a folder. `run` installs the tools, and then calls this."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import native
import upm

HERE = Path(__file__).resolve().parent


def read_version():
    header = (HERE.parent / "include/tenet/tenet.h").read_text(encoding="utf-8")
    return ".".join(re.findall(r"^#define TN_VERSION_(?:MAJOR|MINOR|PATCH) +(\d+)", header, re.MULTILINE))


def write_nuget(folder, version, libraries, scratch):
    for platform, library in libraries.items():
        place = scratch / "runtimes" / platform / "native"
        place.mkdir(parents=True)
        (place / native.file_name(platform)).write_bytes(library)
    # MSBuild takes properties from the environment too, where a comma in a path does not split it.
    properties = {"ArtifactsPath": str(scratch / "dotnet"), "NativeLibraries": str(scratch / "runtimes"),
                  "DirectoryBuildPropsPath": str(HERE / "nuget/package.props")}
    subprocess.run(["dotnet", "pack", HERE.parent / "csharp", "--verbosity", "quiet", "--disable-build-servers",
                    f"-p:Version={version}"], env={**os.environ, **properties}, check=True)
    made, = scratch.glob("dotnet/package/*/*.nupkg")
    return shutil.copy(made, folder)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    version = read_version()
    with tempfile.TemporaryDirectory(prefix="tenet-packages-") as scratch:
        libraries = {}
        for platform in native.TARGETS:
            print(f"Building the runtime for {platform}", file=sys.stderr)
            libraries[platform] = native.build(platform, Path(scratch))
        print(write_nuget(folder, version, libraries, Path(scratch)))
    macos = native.universal([libraries["osx-x64"], libraries["osx-arm64"]])
    print(upm.write(folder, version, libraries["linux-x64"], libraries["win-x64"], macos))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} exited with status {error.returncode}.")
    except OSError as error:
        sys.exit(str(error))
