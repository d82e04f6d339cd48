"""The example in C#, built as examples/run builds it."""

import os
import shutil
import tempfile
import unittest

from csharp._dotnet import needs_dotnet
from examples._watched import CompanionsHost, Watched
from support import ROOT, run


@needs_dotnet
class Companions(CompanionsHost, Watched):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="tenet-tests-")
        cls.addClassCleanup(scratch.cleanup)
        cls.built = f"{scratch.name}/un exemple é"
        run("dotnet", "build", ROOT / "examples/csharp", "--disable-build-servers", "-warnaserror",
            env={"TENET_PREFIX": os.environ["TENET_BUILD"], "ArtifactsPath": cls.built})

    def host(self):
        return shutil.copytree(f"{self.built}/bin/Companions/debug", self.folder / "game") / "Companions.dll"


if __name__ == "__main__":
    unittest.main()
