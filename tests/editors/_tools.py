"""Runs Node.js and Neovim for the editors' tests. Without them a test is skipped, but in CI it fails."""

import json
import os
import re
import shutil
import unittest
from pathlib import Path

from support import ROOT, TENET, run

EXTENSION = ROOT / "grammar/vscode"
STAGED_EXTENSION = ROOT / "build-vscode"


def need(is_there, what):
    if not is_there:
        reason = f"this needs {what}"
        raise AssertionError(reason) if os.environ.get("CI") == "true" else unittest.SkipTest(reason)


def need_npm_packages():
    need(shutil.which("node") and (STAGED_EXTENSION / "installed.lock").exists(), "what tests/run installs from npm")


def need_neovim():
    need(shutil.which("nvim"), "Neovim")


def documented(language, marker):
    """The one block of docs/editors.md in that language that holds `marker`."""
    page = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
    [block] = [block for block in re.findall(rf"^```{language}\n(.*?)^```$", page, re.M | re.S) if marker in block]
    return block


def neovim(folder, script, given=None):
    """Runs a Lua file in `folder`, in a Neovim set up as the docs say. It gets `given`, and returns a result."""
    home = folder / "home"
    environment = {"HOME": str(home), "PATH": f"{Path(TENET).parent}{os.pathsep}{os.environ['PATH']}",
                   "TENET_SCRIPT": str(script), "XDG_CONFIG_HOME": str(home / ".config"),
                   **{f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "DATA", "STATE")}}
    run("sh", "-ec", documented("sh", "/nvim/"), cwd=ROOT, env=environment)
    (home / "given.json").write_text(json.dumps(given or {}, ensure_ascii=False), encoding="utf-8")
    result = run("nvim", "--headless", "-n", "-i", "NONE", "-S", Path(__file__).with_name("drive.lua"),
                 cwd=folder, env=environment, input="", timeout=240)
    if re.search(r"\bE\d+:|Error", result.stderr):
        raise AssertionError(result.stderr)
    return json.loads((home / "result.json").read_text(encoding="utf-8"))
