"""`tenet test`: the C compiler, hosts, failures, and cleaning up."""

import os
import shlex
import shutil
import signal
import subprocess
import unittest

from support import CLANG, TENET, TENET_INCLUDE, WARNINGS_AS_ERRORS, TestCase, run

GAME = """
test "apples add up" { expect 1 + 1 == 2; }
test "pears add up" { expect 2 + 2 == 4; }
"""

HOSTED = """
module game;
extern fn answer() -> i32;
test "the host answers" { expect answer() == 42; }
"""

HOST = """
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include "%s.h"
static int32_t answer(tn_world *world) { (void)world; %s; }
void tenet_setup(tn_world *world) {
    game_externs externs = {0};
    externs.answer = answer;
    game_bind(world, &externs);
}
"""


class Testing(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", GAME)
        self.scratch = self.folder / "temporary é"
        self.scratch.mkdir()

    def run_tests(self, *arguments, status=0, **environment):
        before = sorted(self.folder.rglob("*"))
        result = self.tenet("test", "--native", *arguments, status=status,
                            env={"TMPDIR": str(self.scratch), **environment})
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return result

    def write_host(self, statement, stem="game"):
        self.write("game.tenet", HOSTED)
        self.write("my host.c", HOST % (stem, statement))

    def fake_compiler(self, script):
        return shlex.join(["sh", str(self.write("fake cc", script))])

    def test_passing(self):
        self.assertRegex(self.run_tests("game.tenet").stdout, r"(^|\n)2 passed, 0 failed\n\Z")

    def test_the_deepest_loops_suit_every_c_compiler(self):
        loops = "".join(f"for e{i} has (c{i}: Counter) {{ " for i in range(200))
        self.write("game.tenet", f"""component Counter {{ n: i32; }}
            fn dive() {{ {loops} c199.n += 1; {"}" * 200} }}
            test "deep" {{ let e = spawn(Counter); dive(); expect e.Counter.n == 1; }}""")
        self.assertIn("1 passed, 0 failed", self.run_tests("game.tenet").stdout)
        if CLANG:
            self.tenet("build", "game.tenet", "-o", "out", "--tests")
            run(CLANG, *WARNINGS_AS_ERRORS, "-fsyntax-only", "-I", TENET_INCLUDE, self.folder / "out/game.c")

    def test_failing(self):
        self.write("game.tenet", GAME.replace("== 4", "== 5"))
        result = self.run_tests("game.tenet", status=1)
        self.assertIn("game.tenet:3:", result.stdout)
        self.assertIn("left:  4\n    right: 5\n", result.stdout)
        self.assertRegex(result.stdout, r"\n1 passed, 1 failed\n\Z")
        self.assertRegex(self.run_tests("game.tenet", "--filter", "les add").stdout, r"(^|\n)1 passed, 0 failed\n\Z")

    def test_an_accented_path_with_a_bom_and_crlf(self):
        self.write("où ça/l'été $1.tenet", "\ufeff" + GAME.replace("\n", "\r\n"))
        self.assertIn("2 passed, 0 failed", self.run_tests("où ça/l'été $1.tenet").stdout)

    def test_a_host_with_a_name_and_flags(self):
        # The name is that of a standard header, which it must not hide.
        self.write_host("return ANSWER", stem="signal")
        flags = os.environ["CFLAGS"] + " '-DANSWER=(40 + 2)'"
        result = self.run_tests("game.tenet", "my host.c", "--name", "signal", CFLAGS=flags)
        self.assertIn("1 passed, 0 failed", result.stdout)

    def test_a_host_that_is_not_there(self):
        self.assertIn("cannot read `host.c`", self.run_tests("game.tenet", "host.c", status=1).stderr)

    def test_a_host_that_does_not_compile(self):
        self.write_host("return undeclared_name")
        errors = self.run_tests("game.tenet", "my host.c", status=1).stderr
        self.assertRegex(errors, r"(?s)undeclared_name.*the C compiler `.*` failed")

    def test_a_host_that_does_not_link(self):
        self.write_host("return 42")
        for text in ["int other;\n", "int main(void) { return 0; }\nvoid tenet_setup(void *world) { (void)world; }\n"]:
            self.write("my host.c", text)
            errors = self.run_tests("game.tenet", "my host.c", status=1).stderr
            self.assertIn("must define `void tenet_setup(tn_world *)` and no `main`", errors)

    def test_a_program_that_crashes_or_exits(self):
        for statement, message in [("abort()", "the program crashed"), ("exit(7)", "exit status 7")]:
            self.write_host(statement)
            self.assertIn(message, self.run_tests("game.tenet", "my host.c", status=1).stderr)

    def test_no_c_compiler(self):
        self.assertIn("cannot run the C compiler `absent-cc`",
                      self.run_tests("game.tenet", CC="absent-cc -O2", status=1).stderr)
        self.assertIn("cannot run the C compiler `cc`",
                      self.run_tests("game.tenet", CC=" ", PATH=str(self.scratch), status=1).stderr)

    def test_flags_are_split_but_not_expanded(self):
        compiler = self.fake_compiler("printf '%s\\n' \"$@\"; exit 1")
        flags = """ -a\t'b c' "d \\" e" f\\ g $HOME * ;x -ffp-contract=fast"""
        result = self.run_tests("game.tenet", CC=compiler, CFLAGS=flags, status=1)
        self.assertIn('\n-a\nb c\nd " e\nf g\n$HOME\n*\n;x\n-ffp-contract=fast\n-ffp-contract=off\n', result.stderr)
        self.assertEqual(result.stdout, "")
        self.assertIn("quote", self.run_tests("game.tenet", CFLAGS="'-O2", status=2).stderr)

    def test_no_temporary_folder(self):
        result = self.run_tests("game.tenet", TMPDIR=str(self.folder / "absent"), status=1)
        self.assertIn("cannot make the temporary folder", result.stderr)

    def interrupt(self, number, *arguments, **environment):
        """Signals `tenet` once its child has written a line. The pipe closes only when every descendant has ended."""
        with subprocess.Popen([TENET, "test", "--native", *arguments], cwd=self.folder, stderr=subprocess.PIPE,
                              stdout=subprocess.DEVNULL, env={**os.environ, "TMPDIR": str(self.scratch), **environment},
                              preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
            self.assertEqual(process.stderr.readline(), b"ready\n")
            self.assertTrue(os.listdir(self.scratch))
            process.send_signal(number)
            process.communicate(timeout=120)
        self.assertEqual(process.returncode, -number)
        self.assertEqual(os.listdir(self.scratch), [])

    def test_an_interrupted_compiler_leaves_nothing(self):
        compiler = self.fake_compiler(': >"$TMPDIR/part.o"; sh -c "echo ready; exec sleep 600"; exit 1')
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            self.interrupt(number, "game.tenet", CC=compiler)

    def test_an_interrupted_program_leaves_nothing(self):
        self.write_host('fputs("ready\\n", stderr); for (;;) {} return 0')
        self.interrupt(signal.SIGTERM, "game.tenet", "my host.c")

    def test_an_installed_copy_that_was_moved_and_linked_to(self):
        run(os.environ["CMAKE"], "--install", os.environ["TENET_BUILD"], "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "ailleurs é")
        for name in ["bin/tenet", "include/tenet/tenet.h", "lib/libtenet.a"]:
            self.assertTrue((prefix / name).is_file(), name)
        link = self.folder / "link"
        link.symlink_to(prefix / "bin/tenet")
        self.assertIn("2 passed, 0 failed", run(link, "test", "--native", self.folder / "game.tenet").stdout)
        shutil.rmtree(prefix / "lib")
        self.assertIn("cannot read the runtime",
                      run(link, "test", "--native", self.folder / "game.tenet", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
