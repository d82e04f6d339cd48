"""Tenet as a subproject, fetched from a local git URL by a project of several configurations that enables only C++."""

import shutil
import unittest

from _project import CMAKE, PackageTest, needs
from support import ROOT, run


@needs("git", "ninja", "c++")
class FetchContent(PackageTest):
    def make_repository(self):
        repository = self.folder / "le dépôt"
        for folder in ["compiler", "examples", "grammar", "runtime", "tests"]:
            shutil.copytree(ROOT / folder, repository / folder)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        for command in ["init", "add .", "commit -m Tenet", "tag release"]:
            run("git", *settings, *command.split(), cwd=repository)
        return repository.as_uri()

    def test_fetch_content(self):
        self.write_game(f"""
            include(FetchContent)
            FetchContent_Declare(Tenet GIT_REPOSITORY "{self.make_repository()}" GIT_TAG release)
            FetchContent_MakeAvailable(Tenet)
            tenet_add_pack(patch SOURCE dice.tenet)
            add_library(player SHARED EXCLUDE_FROM_ALL loaded_dice.c)
            target_link_libraries(player PRIVATE Tenet::shared)""")
        self.configure("-DCMAKE_CONFIGURATION_TYPES=Plain;Release", generator="Ninja Multi-Config")
        self.assertNotRegex((self.binaries / "CMakeCache.txt").read_text(encoding="utf-8"), "CMOCKA|PYTHON|\nCPACK")

        self.assertNotRegex(self.build("--config", "Plain"), "examples/|tenet_shared")
        self.assertEqual((self.binaries / "Plain/patch.tpack").read_bytes()[:8], b"TENETPAK")
        self.assert_game_prints("1 2", "Plain/game")
        self.assert_tests_pass("-C", "Plain")
        self.assertNotRegex(self.build("--config", "Plain"), "Generating|Building|Linking")

        compiler = self.binaries / "_deps/tenet-build/Plain/bin/tenet"
        run(compiler, "test", "dice.tenet", "loaded_dice.c", cwd=self.source, env={"CFLAGS": ""})

        run(CMAKE, "--install", self.binaries, "--config", "Plain", "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())


if __name__ == "__main__":
    unittest.main()
