"""`tenet pack --watch`. A test waits for lines of its output, and compares the pack with what `tenet pack` writes."""

import json
import os
import re
import signal
import subprocess
import threading
import unittest
from pathlib import Path

from support import TENET, TestCase

GAME = 'import "part.tenet"; export fn value() -> i32 { return VALUE; }'
PACKED, LEFT = "packed out/game.tpack\n", "left out/game.tpack as it was\n"


class Watch(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", GAME)
        self.part = self.write("lib/part.tenet", "const VALUE = 1;")
        self.pack = self.folder / "out/game.tpack"

    def start(self, *options, stdout=subprocess.PIPE, stderr=subprocess.STDOUT):
        # ASan would hold on to freed memory.
        environment = {**os.environ, "ASAN_OPTIONS": os.environ["ASAN_OPTIONS"] + ":quarantine_size_mb=0"}
        self.watcher = subprocess.Popen(
            [TENET, "pack", "game.tenet", "-I", "lib", "-o", "out/game.tpack", "--watch", *options], cwd=self.folder,
            stdout=stdout, stderr=stderr, text=True, env=environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.lines = self.watcher.stdout or self.watcher.stderr
        # A watcher that misses a change then fails the test, and does not hang it.
        deadline = threading.Timer(120, self.watcher.kill)
        deadline.start()
        for step in [deadline.cancel, self.lines.close, self.watcher.wait, self.watcher.kill]:
            self.addCleanup(step)

    def read_until(self, ending):
        text = ""
        while not text.endswith(ending):
            line = self.lines.readline()
            self.assertTrue(line, f"it ended after: {text}")
            text += line
        return text

    def await_pack(self):
        self.tenet("pack", "game.tenet", "-I", "lib", "-o", "expected")
        self.read_until(PACKED)
        while self.pack.read_bytes() != (self.folder / "expected").read_bytes():
            self.read_until(PACKED)

    def save(self, name, text):
        self.write("draft", text).replace(self.folder / name)

    def test_edits_of_every_kind(self):
        self.start("--depfile", "game.d")
        self.assertEqual(self.read_until("\n"), PACKED)

        with self.pack.open("rb") as being_read:
            old = self.pack.read_bytes()
            self.write("lib/part.tenet", "const VALUE = 20;")
            self.await_pack()
            self.assertEqual(being_read.read(), old)

        status = self.part.stat()
        os.utime(self.write("draft", "const VALUE = 30;"), ns=(status.st_atime_ns, status.st_mtime_ns))
        (self.folder / "draft").replace(self.part)
        self.await_pack()

        self.write("more.tenet", "const MORE = 4;")
        self.save("lib/part.tenet", 'import "../more.tenet"; const VALUE = MORE;')
        self.await_pack()
        self.assertIn("more.tenet", (self.folder / "game.d").read_text())
        self.save("more.tenet", "const MORE = 5;")
        self.await_pack()

        # This one hides the import that was in use.
        self.save("part.tenet", "const VALUE = 6;")
        self.await_pack()

    def test_errors_leave_the_last_good_pack(self):
        self.start()
        self.await_pack()
        good = self.pack.read_bytes()
        for text, message in [("const VALUE = nowhere;", "[unknown-name]"),
                              ('import "new/one.tenet";', "cannot find `new/one.tenet`")]:
            self.save("lib/part.tenet", text)
            self.assertIn(message, self.read_until(LEFT))
            self.assertEqual(self.pack.read_bytes(), good)
        self.write("lib/new/one.tenet", "const VALUE = 2;")
        self.await_pack()

    def test_a_root_that_comes_later(self):
        (self.folder / "game.tenet").unlink()
        self.start()
        self.assertIn("cannot read `game.tenet`", self.read_until(LEFT))
        self.save("game.tenet", GAME)
        self.await_pack()

    def test_an_edit_while_it_compiles(self):
        # Having read the root, it stops at this pipe until the test has made its edit.
        os.mkfifo(self.folder / "part.tenet")
        self.start()
        with open(self.folder / "part.tenet", "w") as pipe:
            self.save("game.tenet", "export fn value() -> i32 { return 9; }")
            pipe.write("const VALUE = 1;")
        self.assertEqual(self.read_until("\n"), PACKED)
        self.tenet("pack", "game.tenet", "-o", "expected")
        self.assertEqual(self.pack.read_bytes(), (self.folder / "expected").read_bytes())

    def test_an_interrupt_leaves_only_the_pack(self):
        self.start()
        self.await_pack()
        self.watcher.send_signal(signal.SIGINT)
        self.assertEqual((self.watcher.wait(), self.lines.read()), (-signal.SIGINT, ""))
        self.assertEqual(os.listdir(self.folder / "out"), ["game.tpack"])

    def test_json_has_standard_output_to_itself(self):
        self.write("lib/part.tenet", "const VALUE = nowhere;")
        with open(self.folder / "diagnostics", "w") as output:
            self.start("--format", "json", stdout=output, stderr=subprocess.PIPE)
        self.assertEqual(self.read_until("\n"), LEFT)
        self.assertEqual(json.loads((self.folder / "diagnostics").read_text())["code"], "unknown-name")

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc")
    def test_memory_does_not_grow(self):
        megabyte = f"// {'x' * 100}\n" * 10_000
        self.start()
        self.read_until(PACKED)
        sizes = []
        for value in range(15):
            self.save("lib/part.tenet", f"{megabyte}const VALUE = {value};")
            self.read_until(PACKED)
            sizes.append(int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.watcher.pid}/status").read_text())[1]))
        self.assertLess(sizes[-1] - sizes[4], 5000, sizes)


if __name__ == "__main__":
    unittest.main()
