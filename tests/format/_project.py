"""Finds the project's own source files."""

from support import ROOT


def project_files():
    return sorted(path for folder in ("examples", "grammar", "tests") for path in (ROOT / folder).rglob("*.tenet"))
