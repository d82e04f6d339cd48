"""`tenet manual` and `tenet completion`, through the programs that read them."""

import re
import shutil
import unittest

from support import TestCase, run, tenet

COMMANDS = re.findall(r"^  ([a-z]+) ", tenet("--help").stdout, re.MULTILINE)


def options_in_help(command):
    return re.findall(r"^  (-[\w-]+)", tenet(command, "--help").stdout, re.MULTILINE)


@unittest.skipUnless(shutil.which("groff"), "there is no groff")
class Manual(TestCase):
    def test_it_is_clean_roff_and_holds_all_of_the_help(self):
        page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", input=tenet("manual").stdout)
        self.assertEqual(page.stderr, "")
        text = " ".join(page.stdout.split())
        for command in [[], *([name] for name in COMMANDS)]:
            for line in re.findall(r"^  (.*)", tenet(*command, "--help").stdout, re.MULTILINE):
                for cell in re.split(r"  +", line):
                    self.assertIn(cell, text)
        self.assertRegex(text, r"Errors syntax .* Warnings .*shadowed .* tie [^.]*\. Off by default")


class Completion:
    """What every shell must do. `complete` gives the words that are offered for the end of a line."""

    def setUp(self):
        if not shutil.which(self.shell):
            self.skipTest(f"there is no {self.shell}")
        super().setUp()
        for name in ["game.tenet", "my é.tenet", "host.c", "notes.md", "rules.txt", "sub/part.tenet"]:
            self.write(f"work/{name}", "")
        self.script = self.write("_tenet", tenet("completion", self.shell).stdout)

    def run_shell(self, *arguments):
        result = run(self.shell, *arguments, cwd=self.folder / "work", timeout=60,
                     env={"HOME": str(self.folder), "LC_ALL": "C.UTF-8"})
        self.assertEqual(result.stderr, "")
        return result.stdout

    def offered(self, line):
        return {word.rstrip("/").split("=")[-1] for word in self.complete("tenet " + line)}

    def test_words_and_files(self):
        for line, expected in [
            ("", COMMANDS),
            ("completion ", ["bash", "zsh", "fish"]),
            ("check ", ["game.tenet", "rules.txt", "my é.tenet", "sub"]),
            ("build -o sub --name x ga", ["game.tenet"]),
            ("check game.tenet ", []),
            ("import ", ["talker"]),
            ("import talker ru", ["rules.txt"]),
            ("import talker rules.txt -o ga", ["game.tenet"]),
            ("explain ru", ["rules.txt"]),
            ("test game.tenet ", ["host.c", "sub"]),
            ("build game.tenet -o ", ["sub"]),
            ("build game.tenet --depfile not", ["notes.md"]),
            ("build game.tenet --shards ", []),
            ("check --format ", ["text", "json", "sarif", "msvc"]),
            ("check --format=js", ["json"]),
            ("check --color=", ["auto", "always", "never"]),
            ("check -Wno-sha", ["-Wno-shadowed"]),
            ("check -Wno-synt", []),
            ("check --shar", []),
        ]:
            with self.subTest(line):
                # zsh offers options where nothing else can stand.
                found = {word for word in self.offered(line) if not (line.endswith(" ") and word.startswith("-"))}
                self.assertEqual(found, set(expected))

    def test_each_command_offers_the_options_of_its_help(self):
        for command in COMMANDS:
            with self.subTest(command):
                offered = {word.rstrip("=") for word in self.complete(f"tenet {command} --") if word[:2] == "--"}
                self.assertEqual(offered, {option for option in options_in_help(command) if option.startswith("--")})


class Bash(Completion, TestCase):
    shell = "bash"

    def complete(self, line):
        words = re.findall(r"=|[^ =]+", line) + [""] * line.endswith(" ")
        call = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tenet tenet "${COMP_WORDS[COMP_CWORD]#=}";'
                'for word in "${COMPREPLY[@]}"; do echo "$word"; done')
        return self.run_shell("-c", call, self.script, *words).splitlines()


class Fish(Completion, TestCase):
    shell = "fish"

    def complete(self, line):
        output = self.run_shell("--no-config", "-c", "source $argv[1]; complete -C $argv[2]", self.script, line)
        return [row.split("\t")[0] for row in output.splitlines()]


class Zsh(Completion, TestCase):
    shell = "zsh"

    # Only the line editor completes, so this types at a second zsh, which notes each match that is added.
    SETUP = r"""
        fpath=($HOME $fpath); autoload compinit; compinit -u
        compadd() {
            local -a found
            if [[ ${@[1,(i)(-|--)]} != *-(O|A|D)\ * ]]; then
                builtin compadd -O found "$@"
                print -rl -- ${(Q)found} >>$HOME/matches
            fi
            builtin compadd "$@"
        }
        try() { _main_complete; print FINI''SHED }
        zle -C try complete-word try; bindkey '^I' try; print REA''DY
    """
    DRIVER = r"""
        zmodload zsh/zpty; zpty shell zsh -f -i
        zpty -w shell 'source ~/setup'; zpty -r shell seen '*READY*'
        zpty -w -n shell "$1"$'\t'; zpty -r shell seen '*FINISHED*'
    """

    def complete(self, line):
        self.write("setup", self.SETUP)
        matches = self.write("matches", "")
        self.run_shell("-f", "-c", self.DRIVER, "zsh", line)
        return [word for word in matches.read_text("utf-8").splitlines() if word]


if __name__ == "__main__":
    unittest.main()
