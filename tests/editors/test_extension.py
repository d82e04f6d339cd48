"""Packs the VS Code extension, and runs what is in the package against the real server."""

import json
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

from editors._tools import EXTENSION, STAGED_EXTENSION, need, need_npm_packages
from support import TENET, TestCase, run, tenet


class Extension(TestCase):
    @classmethod
    def setUpClass(cls):
        need_npm_packages()
        need(int(run("node", "-p", "parseInt(process.versions.node)").stdout) >= 20, "Node.js 20")
        shutil.copytree(EXTENSION, STAGED_EXTENSION, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules"))
        run("npm", "run", "package", cwd=STAGED_EXTENSION)
        unpacked = tempfile.mkdtemp(prefix="tenet-tests-")
        cls.addClassCleanup(shutil.rmtree, unpacked)
        with zipfile.ZipFile(STAGED_EXTENSION / "tenet.vsix") as package:
            package.extractall(unpacked)
        cls.extension = Path(unpacked, "extension")
        cls.manifest = json.loads((cls.extension / "package.json").read_text(encoding="utf-8"))

    def activate(self, **scene):
        self.write("my lib/base.tenet", "const BASE = 1;\n")
        file = self.write("game.tenet", 'import "base.tenet";\nexport fn f() -> i32 { return BASE + oops; }\n')
        scene = {"folder": str(self.folder), "file": str(file), "isTrusted": True, **scene}
        return json.loads(run("node", Path(__file__).with_name("activate.js"), self.extension, json.dumps(scene),
                              timeout=120).stdout)

    def test_the_package_holds_what_its_manifest_names_and_no_tools(self):
        parts = self.manifest["contributes"]
        self.assertEqual([each["language"] for each in parts["grammars"]], [each["id"] for each in parts["languages"]])
        paths = [each["path"] for each in parts["grammars"]] + [each["configuration"] for each in parts["languages"]]
        for path in paths:
            self.assertTrue(json.loads((self.extension / path).read_text(encoding="utf-8")))
        self.assertEqual({path.name.lower() for path in self.extension.iterdir()},
                         {"extension.js", "language-configuration.json", "node_modules", "package.json", "readme.md",
                          "syntaxes", "talker-configuration.json"})
        self.assertFalse((self.extension / "node_modules/typescript").exists())

    def test_its_version_is_the_compilers(self):
        self.assertIn(self.manifest["version"], tenet("--version").stdout.split())

    def test_it_starts_the_server_with_the_import_folders(self):
        (self.folder / "tools").symlink_to(Path(TENET).parent)
        seen = self.activate(settings={"path": "tools/tenet", "importDirs": ["my lib"]})
        self.assertEqual(seen["programs"][-1], [f"{self.folder}/tools/tenet", "lsp", "-I", f"{self.folder}/my lib"])
        self.assertEqual((seen["diagnostics"], seen["messages"]), (["unknown-name"], []), seen)

    def test_a_missing_executable_gets_a_message_and_a_new_setting_mends_it(self):
        seen = self.activate(settings={"path": "no-such-tenet"}, thenSet={"path": TENET, "importDirs": ["my lib"]})
        self.assertEqual(seen["messages"], ['Tenet: "no-such-tenet" was not found. '
                                            'Install Tenet, or set "tenet.path" to its executable.'])
        self.assertEqual(seen["diagnostics"], ["unknown-name"], seen)

    def test_nothing_runs_until_the_folder_is_trusted(self):
        settings = {"path": TENET, "importDirs": ["my lib"]}
        self.assertEqual(self.activate(isTrusted=False, settings=settings, thenSet=settings)["programs"], [])
        seen = self.activate(isTrusted=False, settings=settings, thenTrust=True)
        self.assertEqual(seen["diagnostics"], ["unknown-name"], seen)


if __name__ == "__main__":
    unittest.main()
