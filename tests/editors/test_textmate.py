"""The TextMate grammar, run by the engine that VS Code uses."""

import json
import re
import unittest
from pathlib import Path

from editors._highlighting import EXAMPLES, Highlighting
from editors._tools import EXTENSION, STAGED_EXTENSION, need_npm_packages
from support import run

GRAMMAR = EXTENSION / "syntaxes/tenet.tmLanguage.json"

# The first of these that a character's scopes hold gives its kind.
KINDS = {
    "invalid.": "error", "comment.line.documentation": "doc", "comment.line": "comment", "comment.block": "comment",
    "other.placeholder": "name", "other.choice": "keyword", "other.case": "constant", "entity.name.tag": "tag",
    "constant.character.escape": "escape", "enummember.talker": "constant",
    "string.quoted": "string", "constant.numeric": "number",
    "attribute-name": "attribute", "keyword.control": "keyword", "keyword.other": "keyword",
    "keyword.operator.word": "keyword", "storage.": "keyword", "constant.language": "keyword",
    "entity.name.type": "type", "support.type": "type", "support.": "builtin", "entity.name.function": "function",
    "enummember": "constant", "variable.other.constant": "constant", "variable.": "name",
}


def tokenize(texts, grammar=GRAMMAR):
    need_npm_packages()
    return json.loads(run("node", Path(__file__).with_name("tokenize.js"), grammar, input=json.dumps(texts),
                          env={"NODE_PATH": str(STAGED_EXTENSION / "node_modules")}).stdout)


class TextMate(Highlighting, unittest.TestCase):
    def kinds(self, texts, grammar=GRAMMAR):
        return [[next((kind for scope, kind in KINDS.items() if scope in scopes), "") for scopes in result["scopes"]]
                for result in tokenize(texts, grammar)]

    def script_kinds(self, texts):
        kinds = self.kinds(texts, EXTENSION / "syntaxes/talker.tmLanguage.json")
        return [[kind or "name" for kind in of_text] for of_text in kinds]

    def spelt_words(self):
        patterns = re.findall(r'"(?:match|begin|end)": ("(?:[^"\\]|\\.)*")', GRAMMAR.read_text(encoding="utf-8"))
        literal = re.sub(r"\\.|\[(?:[^]\\]|\\.)*\]", " ", " ".join(map(json.loads, patterns)))
        return set(re.findall(r"\b[a-z]\w+", literal))

    def test_no_rule_is_left_open_at_the_end_of_an_example(self):
        self.assertEqual([result["is_open"] for result in tokenize([*EXAMPLES, "/* open"])],
                         [False] * len(EXAMPLES) + [True])

    def test_the_lines_after_which_vs_code_indents(self):
        rules = json.loads((EXTENSION / "language-configuration.json").read_text())["indentationRules"]
        lines = {"fn f() {": True, "f( // why": True, 'test "a // b" {': True, "a / b + [": True,
                 "// so {": False, 'print("{': False, "fn f() { }": False}
        self.assertEqual({line: bool(re.search(rules["increaseIndentPattern"], line)) for line in lines}, lines)


if __name__ == "__main__":
    unittest.main()
