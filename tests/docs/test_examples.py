"""Runs the examples in README.md and docs/. Each page has a folder of its own.

A `tenet` block is a whole program. It gets just the diagnostics that its comments expect, and its tests pass.
A block whose first line is `// NAME.tenet` (or .c, .cs or .txt) or `# NAME.po` is saved under that name.
A `console` block's commands are run, and print just what it shows.
"""

import re
import unittest

from _pages import BLOCK, PageTestCase
from support import ROOT, both_ways, tenet
from support.expectations import expectations_in, mismatches

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors_of(page):
    """As GitHub makes them from the headings. A repeated one gets a number."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{names[:i].count(name)}" if name in names[:i] else name for i, name in enumerate(names)}


class Docs(PageTestCase):
    def check_program(self, path, page_text):
        self.assertEqual(mismatches(path, counts_warnings=True), [])
        has_tests = re.search(r'^test "', path.read_text(encoding="utf-8"), re.MULTILINE)
        is_run_by_the_page = f"$ tenet test {path.name}" in page_text
        if has_tests and not is_run_by_the_page and not any(expectations_in(path)):
            both_ways("test", path)

    def test_examples(self):
        self.maxDiff = None
        programs = 0
        for page in PAGES:
            text = page.read_text(encoding="utf-8")
            for line, language, body, path in self.save_blocks(page):
                with self.subTest(f"{page.name}:{line}"):
                    if language == "tenet":
                        programs += 1
                        self.check_program(path, text)
                    elif language == "console":
                        self.check_session(path.parent, body)
        self.assertGreater(programs, 0)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
            for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / (file or page.name)
                self.assertTrue(target.exists(), f"{page.name} links to {file}")
                self.assertTrue(not anchor or anchor in anchors_of(target), f"{page.name} links to {file}#{anchor}")

    def test_the_readme_lists_every_page(self):
        index = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Documentation")[2]
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name})" not in index], [])

    def test_c_starts_a_programs_values_from_their_defaults(self):
        """A literal such as `(game_Hit){.damage = 1}` would make the other fields zero."""
        texts = {page: "".join(body for language, body in BLOCK.findall(page.read_text(encoding="utf-8"))
                               if language in ("c", "cpp")) for page in PAGES}
        texts |= {path: path.read_text(encoding="utf-8") for path in ROOT.glob("examples/*/*.c*")}
        for path, text in texts.items():
            self.assertEqual(re.findall(r"\b[a-z]+_[A-Z]\w*(?:\) ?| \w+ = | \w+)\{[^}]", text), [], path)

    def test_every_option_is_in_the_manual(self):
        manual = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        commands = re.findall(r"^  ([a-z]+) ", tenet("--help").stdout, re.MULTILINE)
        self.assertIn("build", commands)
        for command in commands:
            self.assertIn(f"`tenet {command}", manual)
            for option in re.findall(r"^  (-[\w-]+)", tenet(command, "--help").stdout, re.MULTILINE):
                self.assertIn(f"`{option}", manual)


if __name__ == "__main__":
    unittest.main()
