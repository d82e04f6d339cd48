"""Each cases/NAME.before formats to cases/NAME.tenet, and the project's own files are formatted."""

import unittest

from _project import project_files
from support import ROOT, tenet

# These hold text that does not parse, or that is laid out oddly on purpose.
EXEMPT_FOLDER = ROOT / "tests/diagnostics/syntax"
EXEMPT_MARK = b"// Not formatted: "


class Style(unittest.TestCase):
    maxDiff = None

    def test_cases(self):
        cases = sorted((ROOT / "tests/format/cases").glob("*.before"))
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case=case.name):
                self.assertEqual(tenet("fmt", "-", input=case.read_text(encoding="utf-8")).stdout,
                                 case.with_suffix(".tenet").read_text(encoding="utf-8"))

    def test_the_project_is_formatted(self):
        paths = [path for path in project_files()
                 if EXEMPT_FOLDER not in path.parents and not path.read_bytes().startswith(EXEMPT_MARK)]
        tenet("fmt", "--check", *paths)


if __name__ == "__main__":
    unittest.main()
