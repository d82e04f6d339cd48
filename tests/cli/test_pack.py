"""`tenet pack`, and what the other commands do when they interpret."""

import shutil
import subprocess
import unittest

from support import ROOT, TENET, TestCase, compile_c, run, tenet

PART = """ruleset Say(n: i32) -> i32 {
    criterion spoiler_criterion = n * n > 4;
    rule spoiler_rule once when spoiler_criterion { let a = [1, 2]; return a[n]; }
}"""


class Program(TestCase):
    def setUp(self):
        super().setUp()
        self.write("src/game.tenet",
                   'import "part.tenet"; export fn say(n: i32) -> i32 { return match Say(n: n) ?? 0; }')
        self.write("lib/part.tenet", PART)


class Pack(Program):
    def pack(self, *options, **keywords):
        return self.tenet("pack", "src/game.tenet", "-I", "lib", *options, **keywords)

    def test_depfiles(self):
        for options, target in [([], r"a\ b/game.tpack"), (["--depfile-target", "stamp"], "stamp")]:
            self.pack("-o", "a b/game.tpack", "--depfile", "game.d", *options)
            self.assertEqual((self.folder / "game.d").read_text(),
                             f"{target}: \\\n  lib/part.tenet \\\n  src/game.tenet\n\nlib/part.tenet:\n")

    def test_the_bytes_do_not_depend_on_where_it_is_run(self):
        self.pack("-o", "first")
        moved = shutil.copytree(self.folder, self.folder / "moved/away")
        for cwd, root, library in [(moved, "./src/game.tenet", "lib/"), (moved / "lib", "../src/game.tenet", "."),
                                   (self.folder, moved / "src/game.tenet", moved / "lib"),
                                   (moved, "src/game.tenet", moved / "lib")]:
            with self.subTest(root=root, library=library):
                tenet("pack", root, "-I", library, "-o", self.folder / "second", cwd=cwd)
                self.assertEqual((self.folder / "second").read_bytes(), (self.folder / "first").read_bytes())

    def test_an_unchanged_pack_is_not_touched_and_an_error_leaves_it(self):
        self.pack("-o", "game.tpack")
        before = (self.folder / "game.tpack").stat()
        self.pack("-o", "game.tpack")
        self.write("lib/part.tenet", "ruleset")
        self.pack("-o", "game.tpack", status=1)
        after = (self.folder / "game.tpack").stat()
        self.assertEqual((after.st_ino, after.st_mtime_ns), (before.st_ino, before.st_mtime_ns))

    def test_stripped_names(self):
        for options in [[], ["--strip-names"]]:
            self.pack("-o", "game.tpack", *options)
            self.assertEqual(b"spoiler" in (self.folder / "game.tpack").read_bytes(), not options)

    def test_no_source_is_overwritten(self):
        (self.folder / "link").symlink_to("lib/part.tenet")
        for options in [["-o", "src/game.tenet"], ["-o", "link"], ["-o", "x", "--depfile", "src/../lib/part.tenet"],
                        ["-o", "lib/part.tenet", "--watch"]]:
            with self.subTest(options):
                self.assertIn("is part of the program", self.pack(*options, status=2, timeout=60).stderr)
                self.assertEqual((self.folder / "lib/part.tenet").read_text(), PART)
                self.assertFalse((self.folder / "x").exists())

    def test_wrong_calls(self):
        for options, message in [([], "needs `-o"), (["-o", "x", "--depfile-target", "y"], "needs `--depfile`"),
                                 (["-o", "x", "--depfile", "x"], "both name `x`")]:
            self.assertIn(message, self.pack(*options, status=2).stderr)


class Interpreted(Program):
    def build(self, *options):
        return self.tenet("build", "src/game.tenet", "-I", "lib", "--interpreted", *options)

    def test_every_shard_is_written_and_compiles(self):
        program = ROOT / "tests/programs/ranking.tenet"
        self.tenet("build", program, "-o", "out", "--interpreted", "--shards", 2, "--tests")
        sources = sorted((self.folder / "out").glob("*.c"))
        self.assertEqual([path.name for path in sources], ["ranking.c", "ranking_1.c", "ranking_2.c"])
        self.assertRegex(run(compile_c(self.folder / "tests", *sources)).stdout, r"[1-9]\d* passed, 0 failed")

    def test_setup_and_the_filter(self):
        game = ROOT / "tests/package/game"
        self.tenet("build", game / "dice.tenet", "-o", ".", "--interpreted", "--tests", "--setup")
        tests = compile_c(self.folder / "tests", "-iquote", self.folder, self.folder / "dice.c", game / "loaded_dice.c")
        self.assertIn("1 passed, 0 failed", run(tests).stdout)
        self.assertIn("0 passed, 0 failed", run(tests, "no such title").stdout)

    def test_stripped_names(self):
        host = self.write("host.c", '#include "game.h"\nint main(void) { return tn_world_free(game_world_new(0)); }\n')
        for options in [[], ["--strip-names"]]:
            self.build("-o", ".", *options)
            executable = compile_c(self.folder / "host", "-g", self.folder / "game.c", host)
            run(executable)
            self.assertEqual(b"spoiler" in executable.read_bytes(), not options)

    def test_the_plan_is_dumped(self):
        self.assertIn("Say", self.build("--dump", "plan").stdout)

    def test_output_comes_in_the_order_that_the_compiled_program_gives(self):
        self.write("noisy.tenet", """extern fn absent() -> i32;
            system Noisy { var at = 2; update { print("before", absent()); let a = [1, 2]; print(a[at]); } }
            test "faults" { print("first"); step(1); }
            test "passes" { let unused = 1; print("second"); }""")
        for command in [["run", "--frames", "2"], ["test", "--format", "json", "--explain", "--name", "other"]]:
            interpreted, compiled = (
                subprocess.run([TENET, *command, "noisy.tenet", *way], cwd=self.folder, stdout=subprocess.PIPE,
                               stderr=subprocess.STDOUT, text=True) for way in ([], ["--native"]))
            self.assertIn("before 0", interpreted.stdout)
            self.assertEqual((interpreted.returncode, interpreted.stdout), (compiled.returncode, compiled.stdout))

    def test_a_wrong_name_is_refused_either_way(self):
        for way in [[], ["--native"]]:
            self.assertIn("`a/b`", self.tenet("test", "src/game.tenet", "--name", "a/b", *way, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
