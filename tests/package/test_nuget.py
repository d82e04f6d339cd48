"""A NuGet package that has only this build's runtime, and so needs no cross-compiler."""

import platform
import sys
import unittest
from pathlib import Path

from _nuget import NuGetHost
from _project import BUILD
from csharp._dotnet import needs_dotnet
from examples._watched import Watched
from support import ROOT

sys.path.append(str(ROOT / "runtime/packaging"))
import main as packaging  # noqa: E402


@needs_dotnet
@unittest.skipUnless((sys.platform, platform.machine()) == ("linux", "x86_64"), "the package is for x64 Linux")
class Native(NuGetHost, Watched):
    @classmethod
    def make_package(cls, scratch):
        feed = scratch / "des paquets é"
        feed.mkdir()
        libraries = {"linux-x64": (BUILD / "lib/libtenet_shared.so").read_bytes()}
        return Path(packaging.write_nuget(feed, packaging.read_version(), libraries, scratch))


if __name__ == "__main__":
    unittest.main()
