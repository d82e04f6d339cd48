"""Types each example in, with each request about a place after each character. The server must live, and not grow.

Only every few characters are followed by requests, unless TENET_EVERY_PREFIX is set.
"""

import os
import random
import re
import unittest
from pathlib import Path

from lsp._client import Client, position_at
from support import ROOT

EXAMPLES = sorted(ROOT.glob("examples/*/*.tenet"))
STRIDE = 1 if os.environ.get("TENET_EVERY_PREFIX") else 120

# A leak of one small allocation for each prefix is too little for this to see, but the sanitizer reports it at exit.
MOST_GROWTH = 1 << 20


def resident_bytes(client):
    status = Path(f"/proc/{client.process.pid}/status")
    return int(re.search(r"RssAnon:\s*(\d+)", status.read_text()).group(1)) * 1024 if status.exists() else 0


class Prefixes(unittest.TestCase):
    def type_in(self, client, path, stride, rng):
        """Gives the number of answers that had something in them."""
        text = path.read_text(encoding="utf-8")
        client.open(path, "")
        typed = answers = 0
        while typed < len(text):
            place = position_at(text, typed)
            more = text[typed:typed + rng.randint(1, 2 * stride - 1)]
            typed += len(more)
            client.write(client.change_message(path, {"range": {"start": place, "end": place}, "text": more}))
            end = position_at(text, typed)
            client.ask("signatureHelp", path, end)
            answers += bool(client.ask("completion", path, end)["items"]) + bool(client.ask("hover", path, end))
            client.diagnostics(path)
        self.assertEqual(client.diagnostics(path), [], path)
        client.close(path)
        return answers

    def assert_no_growth(self, work):
        """The server keeps the memory of its largest check, so only the second time must cost nothing."""
        # The sanitizer's own stores of freed memory and of stack traces would look like growth.
        options = os.environ["ASAN_OPTIONS"] + ":quarantine_size_mb=1:malloc_context_size=2"
        with Client(env={**os.environ, "ASAN_OPTIONS": options}) as client:
            client.initialize(ROOT / "examples")
            sizes = []
            for turn in range(2):
                work(client, turn)
                sizes.append(resident_bytes(client))
        print("bytes in use after each turn:", *sizes)
        self.assertLess(sizes[1] - sizes[0], MOST_GROWTH)

    def test_every_example(self):
        def work(client, _):
            rng = random.Random(1)
            self.assertGreater(sum(self.type_in(client, path, STRIDE, rng) for path in EXAMPLES), 100)
        self.assert_no_growth(work)

    def test_closed_documents_are_forgotten(self):
        def work(client, turn):
            for i in range(200):
                uri = f"untitled:{turn}-{i}"
                client.open(uri, f"const A = {'x' * 10_000};")
                self.assertEqual(len(client.diagnostics(uri)), 1)
                client.close(uri)
        self.assert_no_growth(work)


if __name__ == "__main__":
    unittest.main()
