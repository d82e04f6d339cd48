"""`tenet fmt`: what it writes, what it leaves alone, and the diff of `--check`."""

import json
import os
import random
import shutil
import subprocess
import unittest

from support import ROOT, TENET, TestCase, run

MESSY = 'import "absent.tenet";\nfn f( ){\n\tunknown(1,2) ; /* a\n b */\n}\n'
TIDY = 'import "absent.tenet";\nfn f() {\n    unknown(1, 2); /* a\n b */\n}\n'
BROKEN = "fn f( ) { let = 1; }\n"


def crlf(text):
    return text.replace("\n", "\r\n")


class InPlace(TestCase):
    def test_it_needs_no_imports_or_types_and_is_silent(self):
        paths = [self.write(name, MESSY) for name in ("a.tenet", "my game/café.tenet")]
        result = self.tenet("fmt", *paths)
        self.assertEqual((result.stdout, result.stderr), ("", ""))
        self.assertEqual([path.read_text() for path in paths], [TIDY, TIDY])
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.tenet", "my game"])

    def test_a_formatted_file_is_not_touched(self):
        for text in (TIDY, crlf(TIDY), ""):
            path = self.write("a.tenet", text)
            os.utime(path, (1000, 1000))
            self.tenet("fmt", path)
            self.assertEqual(self.tenet("fmt", "--check", path).stdout, "")
            self.assertEqual((path.stat().st_mtime, path.read_bytes()), (1000, text.encode()))

    def test_marks_and_line_endings_make_no_difference(self):
        for text in ("\ufeff" + MESSY, "\ufeff" + TIDY, crlf(MESSY), MESSY.replace("\n", "\r"), TIDY[:-1],
                     TIDY + "\n\n", TIDY.replace("\n", "\r\n", 1)):
            with self.subTest(text=text):
                path = self.write("a.tenet", text)
                self.tenet("fmt", path)
                self.assertEqual(path.read_bytes(), TIDY.encode())

    def test_the_mode_and_links_are_kept(self):
        path = self.write("real/a.tenet", MESSY)
        path.chmod(0o640)
        (self.folder / "link.tenet").symlink_to("real/a.tenet")
        with open(path) as old:
            self.tenet("fmt", "link.tenet")
            self.assertEqual(old.read(), MESSY, "a reader saw the file change under it")
        self.assertTrue((self.folder / "link.tenet").is_symlink())
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o7777), (TIDY, 0o640))

    def test_a_read_only_file_is_left(self):
        locked, tidy = self.write("locked.tenet", MESSY), self.write("tidy.tenet", TIDY)
        for path in (locked, tidy):
            path.chmod(0o444)
        self.tenet("fmt", "tidy.tenet")
        self.assertIn("`locked.tenet`: it is read-only", self.tenet("fmt", "locked.tenet", status=1).stderr)
        self.assertEqual(locked.read_text(), MESSY)

    def test_a_bad_file_is_left_and_the_others_are_done(self):
        broken, good = self.write("broken.tenet", BROKEN), self.write("good.tenet", MESSY)
        (self.folder / "folder").mkdir()
        errors = self.tenet("fmt", "broken.tenet", "absent.tenet", "folder", "good.tenet", status=1).stderr
        self.assertRegex(errors, r"broken.tenet:1:\d+: error: .* \[syntax\]")
        self.assertRegex(errors, r"(?m)^absent.tenet:.*cannot read `absent.tenet`")
        self.assertIn("cannot read `folder`", errors)
        self.assertEqual((broken.read_text(), good.read_text()), (BROKEN, TIDY))

    def test_the_errors_of_all_files_are_one_log(self):
        self.write("a.tenet", BROKEN)
        self.write("b.tenet", BROKEN)
        self.write("c.tenet", MESSY)
        result = self.tenet("fmt", "--check", "--format=sarif", "a.tenet", "b.tenet", "c.tenet", status=1)
        self.assertEqual(len(json.loads(result.stdout)["runs"][0]["results"]), 2)
        self.assertIn("+++ c.tenet", result.stderr)

    def test_wrong_calls(self):
        path = self.write("a.tenet", MESSY)
        self.assertIn("no file was given", self.tenet("fmt", status=2).stderr)
        self.assertIn("response-rule script", self.tenet("fmt", path, "rules.txt", status=2).stderr)
        self.assertIn("no option `--check`", self.tenet("check", "--check", path, status=2).stderr)
        self.assertEqual(path.read_text(), MESSY)


class Piped(TestCase):
    def test_standard_input(self):
        for text, expected in ((MESSY, TIDY), (TIDY, TIDY), ("", ""), (" \n\n", ""), ("// a", "// a\n")):
            self.assertEqual(self.tenet("fmt", "-", "--format=sarif", input=text).stdout, expected)
        piped = subprocess.run([TENET, "fmt", "-"], input=crlf(TIDY).encode(), capture_output=True, check=True)
        self.assertEqual(piped.stdout, TIDY.encode())

    def test_an_error_prints_no_source(self):
        result = self.tenet("fmt", "-", input=BROKEN, status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("<stdin>:1:", result.stderr)

    def test_check(self):
        self.assertEqual(self.tenet("fmt", "--check", "-", input=TIDY).stdout, "")
        self.assertIn("+fn f() {\n", self.tenet("fmt", "--check", "-", input=MESSY, status=1).stdout)


class Check(TestCase):
    def test_it_shows_a_diff_and_writes_nothing(self):
        lines = [f"const C{i} = {i};\n" for i in range(12)]
        text = "".join(["event  A;\n", *lines, "\n\nevent B;"])
        path = self.write("a.tenet", text)
        self.assertEqual(self.tenet("fmt", "--check", "a.tenet", status=1).stdout, "".join([
            "--- a.tenet\n+++ a.tenet\n@@ -1,4 +1,4 @@\n-event  A;\n+event A;\n", *(" " + line for line in lines[:3]),
            "@@ -12,5 +12,4 @@\n", *(" " + line for line in lines[10:]),
            " \n-\n-event B;\n\\ No newline at end of file\n+event B;\n"]))
        self.assertEqual(path.read_text(), text)

    @unittest.skipUnless(shutil.which("patch"), "needs patch")
    def test_patch_applies_the_diff(self):
        draws = random.Random(0)
        example = (ROOT / "tests/format/cases/rules.tenet").read_text(encoding="utf-8")
        texts = {"my game.tenet": MESSY, 'a"\tb.tenet': MESSY, "crlf.tenet": crlf(MESSY), "blank.tenet": "\n",
                 "marked.tenet": "\ufeff" + TIDY}
        for number in range(20):
            texts[f"{number}.tenet"] = " " + "".join(
                draws.choice([" ", "\n", "\n\n"]) + line if draws.random() < number / 40 else line
                for line in example.splitlines(keepends=True))
        for name, text in texts.items():
            self.write(name, text)
        diff = subprocess.run([TENET, "fmt", "--check", *texts], cwd=self.folder, capture_output=True).stdout
        run("patch", "-p0", "--binary", "--fuzz=0", "--force", "-i", self.write("diff", diff), cwd=self.folder)
        self.tenet("fmt", "--check", *texts)
        self.assertEqual((self.folder / "crlf.tenet").read_bytes(), crlf(TIDY).encode())


class Large(TestCase):
    def test_deep_and_long_programs(self):
        deep = 190
        programs = [
            "const A = " + "function_name(first, " * deep + "1" + ")" * deep + ";",
            "const A = " + "function_name([" * (deep // 2) + "1" + "])" * (deep // 2) + ";",
            "const A = " + "(condition && other || " * deep + "1" + ")" * deep + ";",
            "fn f() {" + "if a {" * deep + "b();" + "}" * deep + "}",
            "const A = 1" + " + term" * 10000 + ";",
            "fn f() { if a {}" + " else if a { b(); }" * 10000 + "}",
            "const A = [" + "1, " * 50000 + "];",
            "const A = " + "/* a */" * 50000 + "1;",
        ]
        paths = [self.write(f"{number}.tenet", text) for number, text in enumerate(programs)]
        self.tenet("fmt", "--check", *paths, status=1)
        self.tenet("fmt", *paths)
        self.tenet("fmt", "--check", *paths)

    def test_a_file_is_not_made_too_large_to_compile(self):
        text = "fn f() {" + "{" * 190 + "a;" * 100000 + "}" * 191
        path = self.write("a.tenet", text)
        self.assertRegex(self.tenet("fmt", path, status=1).stderr, r"would be larger than the 64 MiB .* \[limit\]")
        self.assertEqual(path.read_text(), text)


if __name__ == "__main__":
    unittest.main()
