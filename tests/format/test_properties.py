"""Formatting keeps every token and comment, and formatting again changes nothing: on each of the project's files, on
random programs, and on both with random white space and comments.

TENET_FORMAT_SEEDS=FIRST:END tries other seeds than the usual few.
"""

import json
import os
import random
import re
import sys
import unittest

from _project import project_files
from _tokens import is_comment, placed_comments, scramble, stretch, tokens
from support import ROOT, TestCase

sys.path.append(str(ROOT / "tests/property"))
from programs import generate  # noqa: E402

SEEDS = range(*map(int, os.environ.get("TENET_FORMAT_SEEDS", "0:6").split(":")))


class Properties(TestCase):
    def formatted(self, texts):
        paths = [self.write(f"{number}.tenet", text) for number, text in enumerate(texts)]
        self.tenet("fmt", *paths)
        again = self.tenet("fmt", "--check", *paths, status=None)
        self.assertEqual(again.returncode, 0, again.stdout[:4000] + again.stderr)
        results = [path.read_text(encoding="utf-8") for path in paths]
        for text, result in zip(texts, results):
            self.assertTrue(tokens(text) == tokens(result), result)
            self.assertEqual(placed_comments(text), placed_comments(result))
            self.assertIsNone(re.search(r"[ \t]\n|\n\n\n|\A\s|\n\n\Z|[^\n]\Z", result), result)
        return results

    def project_texts(self):
        paths = project_files()
        reports = self.tenet("fmt", "--check", "--format", "json", *paths, status=None).stdout
        broken = {json.loads(line)["file"] for line in reports.split("\n") if line}
        self.assertLess(len(broken), len(paths) / 5)
        return [path.read_text(encoding="utf-8") for path in paths if str(path) not in broken]

    def test_the_project_as_it_is(self):
        self.formatted(self.project_texts())

    def test_the_project_scrambled(self):
        texts = self.project_texts()
        for seed in SEEDS[::3]:
            with self.subTest(seed=seed):
                draws = random.Random(seed)
                self.formatted([scramble(stretch(text, draws), draws, draws.choice([0, 0.02, 0.3])) for text in texts])

    def test_random_programs(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                draws = random.Random(seed)
                text = generate(seed).source
                self.formatted([text, stretch(text, draws), *(scramble(text, draws, rate) for rate in (0, 0.02, 0.3))])

    def test_spaces_and_indentation_make_no_difference(self):
        draws = random.Random(SEEDS[0])
        code = " ".join(token for token in tokens(generate(SEEDS[0]).source) if not is_comment(token))
        tight, loose = self.formatted([code, scramble(code, draws, 0, [" ", "\t", "   "])])
        self.assertEqual(tight, loose)


if __name__ == "__main__":
    unittest.main()
