"""`tenet build`: which files it writes, and when it leaves them alone."""

import os
import resource
import signal
import unittest

from support import TestCase, compile_c, run

GAME = 'module play;\nruleset Bark(n: i32) -> string {\n    rule many when n > 1 => "Many.";\n}\n'


class Build(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", GAME)
        self.out = self.folder / "out"

    def build(self, *options, **keywords):
        return self.tenet("build", "game.tenet", "-o", "out", *options, **keywords)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def age_outputs(self):
        for path in self.out.iterdir():
            os.utime(path, (1000, 1000))

    def touched(self):
        return sorted(path.name for path in self.out.iterdir() if path.stat().st_mtime != 1000)

    def test_files_are_named_after_the_root_and_not_the_module(self):
        result = self.build()
        self.assertEqual(result.stdout + result.stderr, "")
        self.assertEqual(sorted(self.contents()), ["game.c", "game.h"])
        self.assertIn(b"play_Bark_match", self.contents()["game.h"])

    def test_name(self):
        self.build("--name", "mod")
        self.assertEqual(sorted(self.contents()), ["mod.c", "mod.h"])
        self.assertIn(b'#include "mod.h"', self.contents()["mod.c"])

    def test_no_line(self):
        self.write("game.tenet", "export fn twice(n: i32) -> i32 { return n * 2; }")
        self.build()
        self.assertIn(b"#line", self.contents()["game.c"])
        self.build("--no-line")
        self.assertNotIn(b"#line", self.contents()["game.c"])

    def compile_outputs(self, *inputs):
        return compile_c(self.folder / "program", "-iquote", self.out, *self.out.glob("*.c"), *inputs)

    def test_shards_are_written_and_are_targets_of_the_depfile(self):
        self.build("--shards", "2", "--depfile", "game.d")
        names = ["game.c", "game.h", "game_1.c", "game_2.c"]
        self.assertEqual(sorted(self.contents()), names)
        targets = (self.folder / "game.d").read_text().split(":")[0]
        self.assertEqual(sorted(targets.split()), [f"out/{name}" for name in names])

    def test_strip_names(self):
        self.write("game.tenet", GAME.replace("rule many", "rule secret_ending"))
        main = self.write("main.c", "int main(void) { return 0; }\n")
        for options in [[], ["--strip-names"]]:
            self.build(*options)
            self.assertEqual(b"secret_ending" in self.compile_outputs(main).read_bytes(), not options)

    def test_tests_come_with_a_main_that_takes_a_filter(self):
        self.write("game.tenet", 'test "good" { expect true; }\ntest "bad" { expect false; }')
        self.build("--tests")
        program = self.compile_outputs()
        self.assertIn("1 passed, 1 failed", run(program, status=1).stdout)
        self.assertIn("1 passed, 0 failed", run(program, "good").stdout)

    def test_setup(self):
        self.write("game.tenet", 'singleton Die { face: i32; }\ntest "set up" { expect Die.face == 4; }')
        host = self.write("host.c", '#include "game.h"\nvoid tenet_setup(tn_world *w) { game_Die_get(w)->face = 4; }\n')
        self.build("--tests", "--setup")
        self.assertIn("1 passed, 0 failed", run(self.compile_outputs(host)).stdout)

    def test_folders_are_made_and_files_follow_the_umask(self):
        self.tenet("build", "game.tenet", "-o", "a/b é/c/", umask=0o027)
        self.assertEqual((self.folder / "a/b é/c/game.h").stat().st_mode & 0o777, 0o640)

    def test_only_changed_files_are_touched(self):
        self.build("--depfile", "out/game.d")
        self.age_outputs()
        self.build("--depfile", "out/game.d")
        self.assertEqual(self.touched(), [])
        self.write("game.tenet", GAME.replace("n > 1", "n > 2"))
        self.build("--depfile", "out/game.d")
        self.assertEqual(self.touched(), ["game.c"])

    def test_a_file_is_replaced_and_not_written_over(self):
        self.build()
        before = self.contents()["game.c"]
        self.write("game.tenet", GAME.replace("n > 1", "n > 2"))
        with open(self.out / "game.c", "rb") as reader:
            self.build()
            self.assertEqual(reader.read(), before)

    def test_a_link_stays_a_link(self):
        real = self.write("elsewhere.h", "old")
        self.out.mkdir()
        (self.out / "game.h").symlink_to(real)
        self.build()
        self.assertIn("play_Bark_match", real.read_text())

    def test_an_error_leaves_everything_as_it_was(self):
        self.build()
        self.age_outputs()
        self.write("game.tenet", GAME + "component")
        self.build("--depfile", "out/game.d", status=1)
        self.assertEqual(self.touched(), [])
        self.tenet("build", "game.tenet", "-o", "new", status=1)
        self.assertFalse((self.folder / "new").exists())

    def test_one_file_that_cannot_be_written_holds_back_the_others(self):
        self.write("out/game.h", "old")
        (self.out / "game.c").mkdir()
        self.age_outputs()
        self.assertIn("cannot write `out/game.c`", self.build(status=1).stderr)
        self.assertEqual(self.touched(), [])

    def test_a_write_that_fails_half_way_leaves_nothing(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.write("out/game.h", "old")
        self.assertIn("cannot write", self.build(status=1, preexec_fn=limit_file_size).stderr)
        self.assertEqual(self.contents(), {"game.h": b"old"})

    def test_an_output_folder_that_is_a_file(self):
        self.write("out", "")
        self.assertIn("cannot write `out/game.h`", self.build(status=1).stderr)

    def test_a_bom_and_crlf_change_nothing(self):
        self.build()
        clean = self.contents()
        self.write("game.tenet", "\ufeff" + GAME.rstrip().replace("\n", "\r\n"))
        self.build()
        self.assertEqual(self.contents(), clean)

    def test_depfile(self):
        self.write("game.tenet", 'import "a $é #1.tenet";')
        self.write("a $é #1.tenet", "")
        self.build("--depfile", "deps/game.d")
        part = r"a\ $$é\ \#1.tenet"
        rest = f" \\\n  {part} \\\n  game.tenet\n\n{part}:\n"
        self.assertEqual((self.folder / "deps/game.d").read_text("utf-8"), "out/game.h out/game.c:" + rest)
        self.build("--depfile", "deps/game.d", "--depfile-target", "my stamp")
        self.assertEqual((self.folder / "deps/game.d").read_text("utf-8"), r"my\ stamp:" + rest)


if __name__ == "__main__":
    unittest.main()
