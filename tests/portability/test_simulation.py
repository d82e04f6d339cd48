"""One simulation gives one hash everywhere, compiled and from one pack. CTest tries the targets that CI must have;
`run` tries them all."""

import os
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from portability.targets import HERE, TARGETS, generate, require
from support import agreed, tenet

# A change to this means that old replays no longer play the same.
PINNED = "8ff8cb705af36e8e: 66 launched, 44 sunk, 4789 lines\n"
RELOAD_FRAMES = 0, 700


def simulate(targets):
    """Gives each target with a finished future: of its output, or of the error or skip that stopped it."""
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(name)
        sources = [*generate(HERE / "harbour.tenet", folder), HERE / "harbour.c"]
        tenet("pack", HERE / "harbour.tenet", "-o", folder / "harbour.tpack")

        def play(target):
            host = require(target).build(folder / target.name, *sources)
            compiled = target.run(host)
            for frame in RELOAD_FRAMES:
                agreed(compiled, target.run(host, "harbour.tpack", frame, cwd=folder))
            return compiled.stdout

        return [(target, pool.submit(play, target)) for target in targets]


class Simulation(unittest.TestCase):
    def test_every_target_gives_the_pinned_hash(self):
        for target, output in simulate([target for target in TARGETS if target.is_required_in_ci]):
            with self.subTest(target.name):
                self.assertEqual(output.result(), PINNED)


if __name__ == "__main__":
    unittest.main(verbosity=2)
