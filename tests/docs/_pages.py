"""The code blocks of a page."""

import os
import re
from pathlib import Path

from support import TENET, TestCase, run

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|#) (\w+\.(?:tenet|c|cs|txt|po))\n")


class PageTestCase(TestCase):
    def save_blocks(self, page):
        """Saves each in turn to the page's folder, and gives its line, its language, its text and its path."""
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            language, body = block.groups()
            line = text.count("\n", 0, block.start()) + 1
            named = FILE_NAME.match(body)
            name = named[1] if named else f"line_{line}.{language}"
            yield line, language, body, self.write(f"{page.stem}/{name}", body)

    def check_session(self, folder, text):
        environment = {"PATH": f"{Path(TENET).parent}{os.pathsep}{os.environ['PATH']}"}
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            printed = run("sh", "-c", f"exec 2>&1; {command}", cwd=folder, env=environment, status=None).stdout
            self.assertEqual(printed, shown, command)
