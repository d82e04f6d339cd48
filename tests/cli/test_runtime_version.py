"""Generated code compiles only against the runtime of its own version."""

import re
import shutil
import unittest

from support import CC, TENET_INCLUDE, TestCase, run


class RuntimeVersion(TestCase):
    def test_any_other_version_is_refused(self):
        self.write("game.tenet", "component Health { current: i32; }")
        self.tenet("build", "game.tenet", "-o", ".")
        header = shutil.copytree(TENET_INCLUDE, self.folder / "include") / "tenet/tenet.h"
        text = header.read_text()
        command = [*CC, "-fsyntax-only", "-I", "include", "game.c"]
        run(*command, cwd=self.folder)
        for part in "MAJOR", "MINOR", "PATCH":
            with self.subTest(part):
                header.write_text(re.sub(rf"(#define TN_VERSION_{part}) \d+", r"\1 99", text))
                self.assertRegex(run(*command, cwd=self.folder, status=1).stderr, "#error.*runtime")


if __name__ == "__main__":
    unittest.main()
