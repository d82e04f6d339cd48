"""Folders that cannot be written, disks that fill, pipes that close, and a missing C compiler."""

import os
import resource
import signal
import subprocess
import unittest

from support import TENET, TestCase

PROGRAM = 'component C { n: i32; } ruleset R(n: i32) { rule r when n > 0 {} } test "t" { expect true; }'
SCRIPT = "criterion C concept idle\nresponse Hi speak hello\nrule R {\ncriteria C\nresponse Hi\n}\n"
WRITERS = [("build", "game.tenet", "-o", "out"), ("import", "talker", "game.txt", "-o", "out/game.tenet")]
PRINTERS = [("--help",), ("layout", "game.tenet"), ("rules", "game.tenet"), ("explain", "game.tenet", "R", "n=1")]


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))


class HostileSystem(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", PROGRAM)
        self.write("game.txt", SCRIPT)
        self.out = self.folder / "out"
        for name in "game.h", "game.c", "game.tenet":
            self.write(f"out/{name}", "old")

    def assert_outputs_are_as_they_were(self):
        self.assertEqual({path.name: path.read_text() for path in self.out.iterdir()},
                         {"game.h": "old", "game.c": "old", "game.tenet": "old"})

    def print_to(self, output, command, **options):
        return subprocess.run([TENET, *command], cwd=self.folder, stdout=output, stderr=subprocess.PIPE, text=True,
                              **options)

    @unittest.skipIf(os.geteuid() == 0, "root may write anywhere")
    def test_a_read_only_folder(self):
        self.out.chmod(0o555)
        self.addCleanup(self.out.chmod, 0o755)
        for command in WRITERS:
            self.assertRegex(self.tenet(*command, status=1).stderr, "cannot write `out/game.*Permission denied")
            self.assert_outputs_are_as_they_were()

    def test_a_folder_that_cannot_be_made(self):
        self.assertIn("cannot write `game.txt/out/game.h`",
                      self.tenet("build", "game.tenet", "-o", "game.txt/out", status=1).stderr)
        self.assertIn("game.txt/tmp", self.tenet("test", "game.tenet", env={"TMPDIR": "game.txt/tmp"}, status=1).stderr)

    def test_a_disk_that_fills(self):
        for command in WRITERS:
            with self.subTest(command[0]):
                self.assertIn("cannot write `out/game", self.tenet(*command, status=1, preexec_fn=fill_the_disk).stderr)
                self.assert_outputs_are_as_they_were()

    def test_a_temporary_folder_that_fills_is_left_empty(self):
        temporary = self.folder / "tmp"
        temporary.mkdir()
        result = self.tenet("test", "game.tenet", env={"TMPDIR": str(temporary)}, status=1, preexec_fn=fill_the_disk)
        self.assertIn("cannot write", result.stderr)
        self.assertEqual(list(temporary.iterdir()), [])

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_standard_output(self):
        for command in PRINTERS:
            with self.subTest(command[0]), open("/dev/full", "w") as full:
                result = self.print_to(full, command)
                self.assertEqual(result.returncode, 1)
                self.assertIn("cannot write to standard output", result.stderr)

    def test_a_closed_pipe_ends_it_quietly_or_with_a_message_if_the_signal_is_ignored(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for command in PRINTERS:
            with self.subTest(command[0]):
                result = self.print_to(writer, command)
                self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, ""))
                result = self.print_to(writer, command, restore_signals=False)
                self.assertEqual(result.returncode, 1)
                self.assertIn("cannot write to standard output", result.stderr)

    def test_only_running_code_needs_a_c_compiler(self):
        bare = {"PATH": str(self.out), "CC": "cc"}
        for command in WRITERS + PRINTERS + [("check", "game.tenet")]:
            self.tenet(*command, env=bare)
        for command in "test", "run":
            result = self.tenet(command, "game.tenet", env=bare, status=1)
            self.assertIn("cannot run the C compiler `cc`", result.stderr)


if __name__ == "__main__":
    unittest.main()
