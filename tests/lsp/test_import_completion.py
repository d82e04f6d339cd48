"""Completion in the string of an `import`. A `|` in a text marks the cursor."""

import os
import sys
import unittest

from lsp._client import RICH, apply_edits
from lsp._served import ServerTest

FILE, FOLDER = 17, 19


class ImportCompletion(ServerTest):
    def setUp(self):
        super().setUp()
        self.main = self.write("game/main.tenet", "")
        for name in ("guard.tenet", "notes.txt", ".draft.tenet", "npc/smith.tenet", "npc/town/mayor.tenet"):
            self.write(f"game/{name}", "")

    def offers(self, text, file=None, **more):
        """By label, in order."""
        file = file or self.main
        self.client.open(file, text.replace("|", ""))
        items = self.client.ask("completion", file, text.index("|"), **more)["items"]
        self.assertEqual(len({item["label"] for item in items}), len(items))
        return {item["label"]: item for item in sorted(items, key=lambda item: item["sortText"])}

    def accept(self, text, label):
        return apply_edits(text.replace("|", ""), [self.offers(text)[label]["textEdit"]], self.client.encoding)

    def test_sources_and_folders_but_not_the_file_itself(self):
        self.start()
        for text in ('import "|', 'import "|";', 'import "./|', 'import "../game/|', 'import /* why */ "gu|',
                     'const A = ;\nimport "|\nfn f( {', f'import "{self.main.parent.as_posix()}/|'):
            self.assertEqual([(label, item["kind"]) for label, item in self.offers(text).items()],
                             [("guard.tenet", FILE), ("npc/", FOLDER)], text)

    def test_after_a_folder(self):
        self.start()
        for folder, labels in (("npc/", ["smith.tenet", "town/"]), ("npc/town/m", ["mayor.tenet"]),
                               ("nowhere/", []), ("guard.tenet/", [])):
            self.assertEqual(list(self.offers(f'import "{folder}|')), labels)

    def test_hidden_names_wait_for_a_dot(self):
        self.start()
        self.assertIn(".draft.tenet", self.offers('import ".|'))

    def test_import_dirs_come_after_the_files_own_folder(self):
        for name in ("lib/axe.tenet", "lib/guard.tenet", "lib/main.tenet", "lib/npc/main.tenet", "more/bow.tenet"):
            self.write(name, "")
        self.start("-I", "lib", initializationOptions={"importDirs": ["more", "absent"]})
        # `main.tenet` would still lead to the file itself.
        self.assertEqual(list(self.offers('import "|')), ["guard.tenet", "npc/", "axe.tenet", "bow.tenet"])
        self.assertEqual(list(self.offers('import "npc/|')), ["smith.tenet", "town/", "main.tenet"])

    def test_unsaved_files(self):
        client = self.start()
        client.open(self.folder / "game/npc/new.tenet", "")
        client.open("untitled:other.tenet", "")
        self.assertEqual(list(self.offers('import "npc/|')), ["new.tenet", "smith.tenet", "town/"])
        self.assertEqual(list(self.offers('import "|', self.folder / "game/npc/new.tenet")), ["smith.tenet", "town/"])
        self.assertEqual(list(self.offers('import "|', "untitled:1")), ["game/"])

    def test_an_offer_replaces_one_part_of_the_path(self):
        self.start()
        for text, label, result in (
                ('import "gu|', "guard.tenet", 'import "guard.tenet'),
                ('import "npc/sm|";', "smith.tenet", 'import "npc/smith.tenet";'),
                ('import "gu|ide.tenet";', "guard.tenet", 'import "guard.tenet";'),
                ('import "n|ew/smith.tenet";', "npc/", 'import "npc/smith.tenet";'),
                ('import "|; // a/b\r\nconst A = 1;', "npc/", 'import "npc/; // a/b\r\nconst A = 1;'),
                ('import "| import "b.tenet";', "npc/", 'import "npc/ import "b.tenet";')):
            self.assertEqual(self.accept(text, label), result)

    def test_accents_and_spaces_in_each_encoding(self):
        self.write("game/café 😀/the élan.tenet", "const A = 1;")
        for encoding in ("utf-16", "utf-8", "utf-32"):
            self.start(capabilities={**RICH, "general": {"positionEncodings": [encoding]}})
            self.assertEqual(self.accept('\ufeff/* é */ import "café |', "café 😀/"), '\ufeff/* é */ import "café 😀/')
            for folder in ("café 😀", r"caf\u{E9} 😀"):
                self.assertEqual(self.accept(f'import "{folder}/the é|è";', "the élan.tenet"),
                                 f'import "{folder}/the élan.tenet";')

    @unittest.skipUnless(sys.platform == "linux", "other systems refuse such names")
    def test_odd_names_are_escaped_or_left_out(self):
        self.write('game/odd/a"b\\c\n.tenet', "const A = 1;")
        self.write(os.fsdecode(b"game/odd/\xe9.tenet"), "")
        client = self.start()
        [label] = self.offers('import "odd/|')
        client.change(self.main, self.accept('import "odd/|"; const B = A;', label))
        self.assertEqual(client.diagnostics(self.main), [])

    def test_a_long_list_is_cut_down_to_what_is_typed(self):
        for i in range(1001):
            self.write(f"game/many/part{i}.tenet", "")
        self.start()
        self.assertEqual(list(self.offers('import "many/part1000|')), ["part1000.tenet"])

    def test_a_slash_asks_only_in_an_import(self):
        self.start()
        self.assertIn("/", self.offered["completionProvider"]["triggerCharacters"])
        rules = 'ruleset R(who: string) { rule a when who == "a/b" { } rule b when who == "a/|'
        for text, labels in (('import "npc/|', ["smith.tenet", "town/"]), ("const A = 1; const B = A /|", []),
                             (rules, [])):
            self.assertEqual(list(self.offers(text, context={"triggerKind": 2, "triggerCharacter": "/"})), labels)

    def test_a_client_that_lists_no_kinds_sees_folders_as_files(self):
        self.start(capabilities={})
        self.assertEqual(self.offers('import "|')["npc/"]["kind"], FILE)


if __name__ == "__main__":
    unittest.main()
