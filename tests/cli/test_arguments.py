"""The command line: help, version, and wrong calls."""

import re
import unittest

from support import TestCase

COMMANDS = ["build", "pack", "bindings", "check", "test", "run", "explain", "rules", "coverage", "lines", "layout",
            "fmt", "import", "lsp", "manual", "completion"]


class Arguments(TestCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", "component Frozen;")

    def test_version(self):
        self.assertRegex(self.tenet("--version").stdout, r"\Atenet \d+\.\d+\.\d+\n\Z")
        self.assertEqual(self.tenet("check", "--version").stdout, self.tenet("--version").stdout)

    def test_help_lists_every_command(self):
        for spelling in ["--help", "-h", "help"]:
            result = self.tenet(spelling)
            self.assertEqual(re.findall(r"^  ([a-z]+) ", result.stdout, re.MULTILINE), COMMANDS)
            self.assertEqual(result.stderr, "")

    def test_a_command_has_its_own_help(self):
        for command in COMMANDS:
            text = self.tenet(command, "--help").stdout
            self.assertTrue(text.startswith(f"Usage: tenet {command} "))
            self.assertEqual("--filter" in text, command == "test")
            self.assertEqual("--depfile" in text, command in ("build", "pack", "bindings"))
            self.assertEqual(self.tenet("help", command).stdout, text)

    def test_wrong_calls(self):
        check = ["check", "game.tenet"]
        build = ["build", "game.tenet", "-o", "out"]
        for arguments, message in [
            ([], "no command"),
            (["biuld", "game.tenet"], "did you mean `build`?"),
            (["game.tenet"], "unknown command `game.tenet`"),
            (["check"], "no file"),
            (["bindings", "game.tenet", "-o", "Game.cs"], "needs `--language csharp`"),
            (["bindings", "game.tenet", "--language=cobol"], "takes csharp or json"),
            (["bindings", "game.tenet", "--language=csharp", "-o", "Game.cs", "--namespace=A.int"], "no namespace"),
            (["check", ""], "no file"),
            ([*check, "other.tenet"], "`other.tenet` is a second"),
            ([*check, "--fromat=json"], "did you mean `--format`?"),
            ([*check, "-x"], "unknown option `-x`"),
            ([*check, "--format"], "`--format` needs its FORMAT"),
            ([*check, "--format", "xml"], "not `xml`"),
            ([*check, "--color=often"], "auto, always or never"),
            ([*check, "-I"], "`-I` needs its DIR"),
            ([*check, "-o", "out"], "`tenet check` has no option `-o`"),
            ([*check, "-W"], "`-W` needs its CODE"),
            ([*check, "-Weror"], "did you mean `-Werror`?"),
            ([*check, "-Wno-shadowd"], "did you mean `-Wno-shadowed`?"),
            ([*check, "-Wno-syntax"], "`syntax` is an error"),
            (["build", "game.tenet"], "needs `-o DIR`"),
            (["build", "game.tenet", "-o", ""], "`-o` needs its DIR"),
            (["pack", "game.tenet", "-o", "mod.tenet"], "named like a source"),
            ([*build, "--no-line=yes"], "takes no value"),
            ([*build, "--name", "../up"], "cannot be named"),
            ([*build, "--name", 'a"b'], "cannot be named"),
            ([*build, "--depfile-target", "stamp"], "needs `--depfile`"),
            ([*build, "--depfile", "game.tenet"], "would be overwritten"),
            *(([*build, "--shards", count], "from 1 to 1024") for count in ["0", "1025", "-1", "2x", "9" * 30]),
            ([*build, "--strip-names", "--explain"], "give only one"),
            ([*build, "--setup"], "needs `--tests`"),
            (["manual", "game.tenet"], "takes no operand"),
            (["manual", "-Werror"], "has no option `-Werror`"),
            (["completion"], "bash, zsh or fish"),
            (["completion", "csh"], "bash, zsh or fish"),
            (["completion", "bash", "zsh"], "takes one word"),
            (["test", "game.tenet", "game.tenet"], "only C files"),
        ]:
            with self.subTest(arguments):
                result = self.tenet(*arguments, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")
                self.assertEqual([path.name for path in self.folder.iterdir()], ["game.tenet"])

    def test_options_go_anywhere_and_in_either_form(self):
        self.tenet("-oone", "build", "--name=a", "game.tenet")
        self.tenet("build", "-o", "two", "--name", "a", "--color", "game.tenet")
        self.assertEqual((self.folder / "one/a.c").read_bytes(), (self.folder / "two/a.c").read_bytes())

    def test_a_double_dash_ends_the_options(self):
        self.write("-odd.tenet", "component Frozen;")
        self.tenet("check", "--", "-odd.tenet")

    def test_warning_options_are_accepted(self):
        self.assertEqual(self.tenet("check", "game.tenet", "-Werror", "-Wtie", "-Wno-unused").stderr, "")


if __name__ == "__main__":
    unittest.main()
