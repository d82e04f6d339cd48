"""Runs the simulation on every target, and then the tests of the headers and of the command on Windows."""

import sys
import unittest

from portability.targets import TARGETS
from portability.test_simulation import PINNED, simulate


def verdict(output):
    try:
        return ("ok" if output.result() == PINNED else "FAILED"), output.result().strip()
    except unittest.SkipTest as reason:
        return "skipped", str(reason)
    except AssertionError as error:
        return "FAILED", str(error)


def main():
    print(f"{'pinned':22}{PINNED}", end="", flush=True)
    has_failed = False
    for target, output in simulate(TARGETS):
        word, detail = verdict(output)
        print(f"{target.name:20}{word:9}{detail}", flush=True)
        has_failed |= word == "FAILED"

    tests = unittest.defaultTestLoader.loadTestsFromNames(["portability.test_headers", "portability.windows"])
    return int(not unittest.TextTestRunner(verbosity=2).run(tests).wasSuccessful() or has_failed)


if __name__ == "__main__":
    sys.exit(main())
