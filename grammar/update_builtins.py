#!/usr/bin/env python3
"""Rewrites the lists of built-ins in the editors' grammars from compiler/sema/builtins.def."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VIM = ROOT / "grammar/vim/syntax/tenet.vim"
TEXTMATE = ROOT / "grammar/vscode/syntaxes/tenet.tmLanguage.json"
ROW = re.compile(r"^(?:FORM\(|[A-Z_]+\(\w+,\s*)(\w+),(\s*0,\s*0,\s*NULL,)?", re.MULTILINE)


def builtin_names():
    """The names of those that are called, and of those that are written as a bare name."""
    rows = sorted(ROW.findall((ROOT / "compiler/sema/builtins.def").read_text(encoding="utf-8")))
    return [name for name, is_bare in rows if not is_bare], [name for name, is_bare in rows if is_bare]


def replace_once(pattern, replacement, text):
    [found] = re.finditer(pattern, text)
    return text[:found.start()] + replacement + text[found.end():]


def vim_rule(names, ending):
    start = "call s:Operand('tenetBuiltin', '"
    lines = textwrap.wrap(r"\%(" + r" \|".join(names) + rf"\){ending}')", 120, initial_indent=start,
                          subsequent_indent="    \\ . '")
    return "'\n".join(re.sub(r"(?<=\w) (?=\\\|)", "", line) for line in lines) + "\n"


def updated_grammars():
    """What each grammar's text should be, by its path."""
    called, bare = builtin_names()
    vim = replace_once(r"(?:call s:Operand\('tenetBuiltin', .*\n(?: +\\ .*\n)*)+",
                       vim_rule(bare, r"\>") + vim_rule(called, r"\ze\s*("), VIM.read_text(encoding="utf-8"))
    textmate = TEXTMATE.read_text(encoding="utf-8")
    for names, scope in ((called, "function"), (bare, "variable")):
        textmate = replace_once(rf'(?<="match": "\(\?:)[\w|]+(?=\)[^"]*",\s*"name": "support\.{scope}\.tenet")',
                                "|".join(names), textmate)
    return {VIM: vim, TEXTMATE: textmate}


if __name__ == "__main__":
    for path, text in updated_grammars().items():
        path.write_text(text, encoding="utf-8")
