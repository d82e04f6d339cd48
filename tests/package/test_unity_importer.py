"""The Unity package's importer, under Mono with stand-ins for Unity."""

import base64
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from _project import needs
from csharp._dotnet import needs_dotnet
from support import ROOT, TestCase, run

MANIFEST = "Packages/com.tenet.runtime/package.json"


@needs_dotnet
@needs("mono")
class Importer(TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="tenet-tests-")
        cls.addClassCleanup(scratch.cleanup)
        run("dotnet", "build", ROOT / "tests/package/unity", "--disable-build-servers",
            "--artifacts-path", scratch.name)
        cls.host, = Path(scratch.name).glob("bin/*/*/Importing.dll")

    def load(self, path, *folders, is_program=True, strips_names=False, env=None):
        words = run("mono", self.host, path, is_program, strips_names, *folders, cwd=self.folder,
                    env={"LC_ALL": "C.UTF-8", **(env or {})}).stdout.split("\0")
        told = defaultdict(list)
        for kind, text in zip(words[::2], words[1::2]):
            told[kind].append(text)
        return told

    def test_the_asset_has_the_pack_and_depends_on_the_imports(self):
        for name in ["plain", "it's", 'é "a" $HOME `id` #1; %PATH% & *']:
            with self.subTest(name):
                root, shared = f"Assets/{name}/{name}.tenet", f"Assets/shared {name}"
                self.write(root, 'module game; import "../beside.tenet"; import "far.tenet";')
                self.write("Assets/beside.tenet", "ruleset Bark() { rule secret {} }")
                self.write(f"{shared}/far.tenet", "component Far;")
                self.write(f"{shared}/unused.tenet", "")
                for options in [], ["--strip-names"]:
                    self.tenet("pack", root, "-I", shared, "-o", "expected.tpack", *options)
                    expected = base64.b64encode((self.folder / "expected.tpack").read_bytes()).decode()
                    told = self.load(root, shared, "", strips_names=bool(options))
                    self.assertCountEqual(told.pop("dependency"),
                                          ["Assets/beside.tenet", f"{shared}/far.tenet", MANIFEST])
                    self.assertEqual(told, {"pack": [expected]})

    def test_an_error_has_its_place_and_any_source_nearby_may_mend_it(self):
        self.write("Assets/game.tenet", 'import "parts/é.tenet";')
        self.write("Assets/parts/é.tenet", "component A;\ncomponent A;")
        self.write("Assets/fr.po", "")
        told = self.load("Assets/game.tenet")
        self.assertEqual(told["error"], ["Assets/parts/é.tenet(2,11): error duplicate-name: `A` is already declared\n"
                                         "Assets/parts/é.tenet(1,11): note: the first `A` is here"])
        self.assertCountEqual(told["dependency"], ["Assets/parts/é.tenet", "Assets/fr.po", MANIFEST])
        self.assertIn("has errors", told["refusal"][0])

    def test_a_warning_does_not_stop_it(self):
        self.write("Assets/game.tenet", "fn idle() {}")
        told = self.load("Assets/game.tenet")
        self.assertEqual(set(told), {"warning", "dependency", "pack"})
        self.assertIn("Assets/game.tenet(1,4): warning unused", told["warning"][0])

    def test_a_part_is_not_packed(self):
        self.write("Assets/part.tenet", "const A = FROM_ELSEWHERE;")
        self.assertEqual(set(self.load("Assets/part.tenet", is_program=False)), {"refusal"})

    def test_a_compiler_that_does_not_work_is_named(self):
        self.write("Assets/game.tenet", "")
        self.assertRegex(self.load("Assets/game.tenet", env={"TENET": str(self.folder / "absent")})["error"][0],
                         "Cannot run .*absent. Choose it with Tools")
        self.assertEqual(self.load("Assets/game.tenet", env={"TENET": "false"})["error"],
                         ["false exited with status 1."])


if __name__ == "__main__":
    unittest.main()
