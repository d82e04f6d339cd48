"""The Vim files, in headless Neovim."""

import re
import unittest
from pathlib import Path

from editors._highlighting import EXAMPLES, Highlighting
from editors._tools import need_neovim, neovim
from support import ROOT, TestCase

KINDS = {
    "Boolean": "keyword", "Comment": "comment", "Constant": "constant", "Error": "error", "Function": "function",
    "Include": "keyword", "Keyword": "keyword", "Number": "number", "Operator": "", "PreProc": "attribute",
    "Special": "builtin", "SpecialChar": "escape", "SpecialComment": "doc", "Statement": "keyword",
    "StorageClass": "keyword", "String": "string", "Type": "type", "Identifier": "name", "": "name",
    "Tag": "tag",
}


class Vim(Highlighting, TestCase):
    def inspect(self, texts, name="{}.tenet", **given):
        need_neovim()
        paths = [str(self.write(name.format(number), text)) for number, text in enumerate(texts)]
        return neovim(self.folder, Path(__file__).with_name("inspect.lua"), {"paths": paths, **given})

    def kinds(self, texts, name="{}.tenet"):
        return [[KINDS[group] for group in groups] for groups in self.inspect(texts, name)]

    def script_kinds(self, texts):
        return self.kinds(texts, "scripts/talker/{}.txt")

    def spelt_words(self):
        script = (ROOT / "grammar/vim/syntax/tenet.vim").read_text(encoding="utf-8")
        script = re.sub(r"'\n\s*\\ \. '", "", script)
        listed = re.findall(r"^syntax keyword \w+ (.*?) contained", script, re.MULTILINE)
        patterns = re.findall(r"(?:syntax match \w+ |start=)/([^'\s]*)", script)
        patterns += re.findall(r"^call s:\w+\('\w+', '([^']*)'", script, re.MULTILINE)
        literal = re.sub(r"\\z[es]|\\.|\[[^]]*\]", " ", " ".join(listed + patterns))
        return set(re.findall(r"\b[a-z]\w+", literal))

    def test_indenting_agrees_with_the_formatter(self):
        self.maxDiff = None
        flat = [re.sub(r"(?m)^ +", "", text) for text in EXAMPLES]
        for example, indented in zip(EXAMPLES, self.inspect(flat, commands=["silent normal! gg=G"])):
            self.assertEqual(indented, example)

    def test_typing(self):
        keys = r'ifn f() { /* ( */\rprint(\"{\");\r}\r/// One\rtwo'
        self.assertEqual(self.inspect([""], commands=[f'execute "normal {keys}"']),
                         ['fn f() { /* ( */\n    print("{");\n}\n/// One\n/// two\n'])

    def test_typed_clauses_line_up(self):
        keys = r"iruleset R {\rrule a\rwhen x,\ry\rprefer z\r=> 1;\r}"
        typed = "ruleset R {\n    rule a\n        when x,\n            y\n        prefer z\n        => 1;\n}\n"
        self.assertEqual(self.inspect([""], commands=[f'execute "normal {keys}"']), [typed])

    def test_make_lists_the_errors(self):
        show = "call setline(1, map(getqflist(), {_, found -> join([found.lnum, found.col, found.type])}))"
        self.assertEqual(self.inspect(["const A = b;\n"], "a {}.tenet", commands=["silent make", show]), ["1 11 e\n"])

    def test_only_talker_scripts_among_text_files_change_their_type(self):
        for name, filetype in [("scripts/talker/npc/{}.txt", "talker\n"), ("notes/{}.txt", "text\n")]:
            self.assertEqual(self.inspect([""], name, commands=["call setline(1, &filetype)"]), [filetype])


if __name__ == "__main__":
    unittest.main()
