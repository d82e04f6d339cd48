"""The C# example's sources, in a project outside the checkout that has only the NuGet package."""

import shutil
import tempfile
from pathlib import Path

from examples._watched import CompanionsHost
from support import ROOT, run, tenet


class NuGetHost(CompanionsHost):
    """For a Watched whose `make_package` takes an empty folder, and gives the package's path."""

    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory(prefix="tenet-tests-")
        cls.addClassCleanup(temporary.cleanup)
        scratch = Path(temporary.name)
        package = cls.make_package(scratch)
        cls.project = shutil.copytree(ROOT / "tests/package/nuget", scratch / "un jeu é")
        for source in ROOT.glob("examples/csharp/*.cs"):
            shutil.copy(source, cls.project)
        tenet("bindings", ROOT / "examples/companions/companions.tenet", "--language", "csharp",
              "-o", cls.project / "Companions.cs")
        run("dotnet", "build", "--disable-build-servers", "--source", package.parent, cwd=cls.project,
            env={"NUGET_PACKAGES": str(scratch / "cache")})

    def host(self):
        return shutil.copytree(self.project / "bin/Debug/net8.0", self.folder / "game") / "Game.dll"
