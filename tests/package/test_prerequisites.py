"""The scripts' installing of packages, against stand-ins for the package managers."""

import shutil
import unittest

from support import ROOT, TestCase, run


class Prerequisites(TestCase):
    def stand_in(self, name, script):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def require(self, user, status):
        """Nothing but the stand-ins is on the PATH, so re2c is missing until one of them makes it."""
        self.stand_in("id", f"echo {user}")
        self.stand_in("lemon", "")
        self.stand_in("env", f'exec {shutil.which("env")} "$@"')
        return run("/bin/sh", "-euc", '. "$0"; require lemon re2c', ROOT / "compiler/cmake/prerequisites.sh",
                   env={"PATH": str(self.folder / "bin")}, cwd=self.folder, status=status).stderr

    def manager(self, name):
        shutil.rmtree(self.folder / "bin", ignore_errors=True)
        self.stand_in(name, f'echo "ran {name} $*"; {shutil.which("cp")} bin/lemon bin/re2c')

    def test_each_manager_installs_just_what_is_missing(self):
        for name in ["apt-get", "dnf", "pacman", "apk", "zypper", "brew"]:
            with self.subTest(name):
                self.manager(name)
                output = self.require(user=0, status=0)
                self.assertRegex(output, rf"(?s)^Installing with {name}: re2c\n.*ran {name} [^\n]* re2c\n")
                self.assertEqual(self.require(user=0, status=0), "")

    def test_sudo(self):
        self.manager("dnf")
        self.assertRegex(self.require(user=1000, status=1), "no sudo.*: re2c\n")
        self.stand_in("sudo", 'echo "as root"; exec "$@"')
        self.assertIn("as root\nran dnf", self.require(user=1000, status=0))

    def test_the_packages_are_named_when_they_cannot_be_installed(self):
        self.assertRegex(self.require(user=0, status=1), "No supported package manager.*: re2c\n")
        self.stand_in("apk", "exit 1")
        self.assertRegex(self.require(user=0, status=1), "apk failed.*: re2c\n")
        self.stand_in("apk", "exit 0")
        self.assertIn("Still missing: re2c", self.require(user=0, status=1))

    def test_the_dotnet_sdk_comes_from_conda_forge_once(self):
        def script(commands, status=0):
            return run("/bin/sh", "-euc", f'root=$PWD; . "$0"; {commands}', ROOT / "compiler/cmake/prerequisites.sh",
                       env={"PATH": str(self.folder / "bin")}, cwd=self.folder, status=status)

        for name in ["grep", "mkdir", "rm", "touch"]:
            self.stand_in(name, f'exec {shutil.which(name)} "$@"')
        self.stand_in("dotnet", "echo 6.0.100")
        self.assertRegex(script("require_dotnet", status=1).stderr, "no micromamba.*: dotnet-sdk 8\n")
        self.stand_in("micromamba", "mkdir -p build-tools/dotnet-sdk; exit 1")
        self.assertIn("micromamba failed", script("require_dotnet", status=1).stderr)
        script("find_dotnet", status=1)

        self.stand_in("micromamba", 'mkdir -p build-tools/dotnet-sdk; echo "$@"')
        self.assertIn("--channel conda-forge dotnet-sdk=8", script("require_dotnet").stderr)
        again = script('require_dotnet; echo "$PATH"')
        self.assertEqual((again.stdout.split(":")[0], again.stderr),
                         (f"{self.folder}/build-tools/dotnet-sdk/lib/dotnet", ""))

        self.stand_in("dotnet", "echo 8.0.100")
        self.assertEqual(script('require_dotnet; echo "$PATH"').stdout, f"{self.folder}/bin\n")


if __name__ == "__main__":
    unittest.main()
