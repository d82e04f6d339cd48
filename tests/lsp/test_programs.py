"""Diagnostics: which program a file is checked in, and that the editor shows just what `tenet check` would."""

import random
import unittest

from lsp._client import text_in
from lsp._served import ServerTest, codes
from support import ROOT, diagnostics

UNKNOWN = ["unknown-name"]
DEAD = """ruleset R(n: i32) {
    rule small when n < 5 {}
    rule better when n < 9 weight 2 {}
}
"""


class Diagnostics(ServerTest):
    def test_what_one_carries(self):
        path = self.folder / "new.tenet"
        client = self.start()
        client.open(path, DEAD)
        [warning] = client.diagnostics(path)
        self.assertEqual([warning[key] for key in ("code", "severity", "source", "tags")],
                         ["shadowed", 2, "tenet", [1]])
        self.assertEqual(text_in(DEAD, warning["range"]), "small")
        place = warning["relatedInformation"][0]["location"]
        self.assertEqual((place["uri"], text_in(DEAD, place["range"])), (path.as_uri(), "better"))

        client.change(path, 'import "absent.tenet";')
        [error] = client.diagnostics(path)
        self.assertEqual((error["severity"], "tags" in error), (1, False))
        self.assertIn("\nnote: looked for", error["message"])

    def test_they_are_those_of_the_command(self):
        client = self.start(capabilities={"general": {"positionEncodings": ["utf-32"]}})
        cases = sorted(ROOT.glob("tests/diagnostics/**/*.tenet"))
        for case in random.Random(1).sample([case for case in cases if b"import" not in case.read_bytes()], 30):
            path = self.write("case.tenet", case.read_bytes().decode(errors="replace"))
            client.open(path, path.read_bytes().decode("utf-8-sig"))
            found = [(d["code"], d["range"]["start"]["line"] + 1, d["range"]["start"]["character"] + 1,
                      d["message"].split("\n")[0]) for d in client.diagnostics(path)]
            expected = [(d["code"], d["line"], d["column"], d["message"]) for d in diagnostics(path)]
            self.assertEqual(found, expected, case)

    def test_any_text_may_be_in_a_message(self):
        name = '\\"data":{\x01\té😀'
        self.start().open("untitled:1", 'import "\\\\\\"data\\":{\\u{1}\\té😀";')
        self.assertIn(f"cannot find `{name}`", self.client.diagnostics("untitled:1")[0]["message"])

    def test_a_file_has_only_so_many(self):
        self.start().open("untitled:1", "".join(f"const A{i}: bool = 1;" for i in range(10_001)))
        found = self.client.diagnostics("untitled:1")
        self.assertEqual(len(found), 10_000)
        self.assertIn("only the first 10000", found[-1]["message"])

    def test_settings(self):
        self.write("one/a.tenet", "const A = 1;")
        self.write("two/b.tenet", "const B = 1;")
        main = self.write("main.tenet", 'import "a.tenet"; import "b.tenet";\n' + DEAD)
        client = self.start("-I", "one", "-Wno-shadowed", initializationOptions={"importDirs": ["two"]})
        client.open(main)
        self.assertEqual(self.shown(), {})
        for settings, expected in (({"warnings": {"shadowed": True}}, {"main.tenet": ["shadowed"]}),
                                   ({"warnings": {}}, {}), ({"importDirs": []}, {"main.tenet": ["import"]})):
            client.notify("workspace/didChangeConfiguration", {"settings": {"tenet": settings}})
            self.assertEqual(self.shown(), expected)


class Imports(ServerTest):
    def setUp(self):
        super().setUp()
        self.main = self.write("game/main.tenet", 'import "parts/part.tenet";\nconst TOP = 1;\nconst B = A;')
        self.part = self.write("game/parts/part.tenet", "const A = TOP;")

    def test_an_imported_file_is_checked_in_its_program(self):
        for folder in (self.folder, None):
            self.start(folder=folder).open(self.part)
            self.assertEqual(self.client.diagnostics(self.part), [])

    def test_unsaved_text_counts_until_it_is_closed(self):
        client = self.start()
        client.open(self.main)
        client.open(self.part, "const RENAMED = TOP;")
        self.assertEqual(self.shown(), {"game/main.tenet": UNKNOWN})
        client.close(self.part)
        self.assertEqual(self.shown(), {})

    def test_unopened_files_are_published_and_cleared(self):
        client = self.start()
        client.open(self.part)
        client.replace(self.part, "A", "RENAMED")
        self.assertEqual(self.shown(), {"game/main.tenet": UNKNOWN})
        self.assertNotIn("version", client.published[self.main.as_uri()])
        client.replace(self.part, "RENAMED", "A")
        self.assertEqual(self.shown(), {})
        client.change(self.part, "const C = nope;")
        self.assertEqual(len(self.shown()), 2)
        client.close(self.part)
        self.assertEqual(self.shown(), {})

    def test_an_edit_of_an_import_moves_a_file_between_programs(self):
        client = self.start()
        client.open(self.main)
        client.open(self.part)
        client.change(self.main, '// import "parts/part.tenet";\nconst TOP = 1;')
        self.assertEqual(self.shown(), {"game/parts/part.tenet": UNKNOWN})
        client.replace(self.main, "// ", "")
        self.assertEqual(self.shown(), {})

    def test_a_file_that_was_never_saved_can_be_imported(self):
        client = self.start()
        client.open(self.main, 'import "new/new.tenet"; const TOP = 1;')
        self.assertEqual(self.shown(), {"game/main.tenet": ["import"]})
        client.open(self.folder / "game/new/new.tenet", "const A = TOP;")
        self.assertEqual(self.shown(), {})
        client.close(self.folder / "game/new/new.tenet")
        self.assertEqual(self.shown(), {"game/main.tenet": ["import"]})

    def test_changes_on_disk(self):
        watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        for capabilities in (watching, {}):
            client = self.start(capabilities=capabilities)
            client.open(self.main)
            self.assertEqual(self.shown(), {})
            self.assertEqual([m["method"] for m in client.heard], ["client/registerCapability"] * bool(capabilities))
            for text, expected in (("", {"game/main.tenet": UNKNOWN}), (None, {"game/main.tenet": ["import"]}),
                                   ("const A = TOP;", {})):
                self.part.unlink() if text is None else self.part.write_text(text)
                if capabilities:
                    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.part.as_uri()}]})
                else:
                    client.notify("textDocument/didSave", {"textDocument": {"uri": self.main.as_uri()}})
                self.assertEqual(self.shown(), expected)

    def test_folders_come_and_go(self):
        far = self.write("a/b/c/d/e/far.tenet", "const A = TOP;")
        self.write("x/y/z/root.tenet", 'import "../../../a/b/c/d/e/far.tenet"; const TOP = 1;')
        client = self.start(folder=self.folder / "a")
        client.open(far)
        for key, count in (("removed", 1), ("added", 0), ("removed", 1)):
            event = {key: [{"uri": (self.folder / "x").as_uri()}]}
            client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
            self.assertEqual(len(self.shown()), count)

    def test_some_folders_are_not_searched(self):
        self.write("out/CMakeCache.txt", "")
        for folder in (".git", "node_modules", "out"):
            self.write(f"{folder}/stale.tenet", 'import "../game/parts/part.tenet";')
        self.start().open(self.part)
        self.assertEqual(self.shown(), {})

    def test_a_cycle_is_one_program(self):
        self.write("a.tenet", 'import "b.tenet"; const A = B;')
        self.write("b.tenet", 'module b; import "a.tenet"; import "b.tenet"; import "c.tenet"; const B = 1;')
        client = self.start(trace="messages")
        client.open(self.write("c.tenet", "const C = A + nope;"))
        self.assertEqual(self.shown(), {"c.tenet": UNKNOWN})
        self.assertRegex("|".join(m["params"]["message"] for m in client.heard), r"^checked [^|]*/b.tenet in [^|]*$")

    def test_an_edit_checks_only_its_own_programs(self):
        client = self.start(trace="messages")
        client.open(self.part)
        client.open(self.write("alone.tenet", ""))
        client.settle()
        client.heard.clear()
        client.replace(self.part, "TOP", "2")
        client.settle()
        self.assertEqual([m["params"]["message"].split()[1] for m in client.heard], [str(self.main)])


class Mods(ServerTest):
    def setUp(self):
        super().setUp()
        self.game = self.write("game.tenet",
                               "module game;\nconst PRICE = 1;\nruleset R(n: i32) { rule small when n < 5 {} }")
        self.write("mods/dear.tenet", 'import "../game.tenet";\noverride const PRICE = 9;')
        self.write("mods/cheap.tenet", 'import "../game.tenet";\noverride const PRICE = 0;')

    def test_a_fault_in_the_game_is_shown_once(self):
        self.start().open(self.game, self.game.read_text() + "const A = nope;")
        self.assertEqual(self.shown(), {"game.tenet": UNKNOWN})
        self.assertNotIn("relatedInformation", self.client.diagnostics(self.game)[0])

    def test_what_every_mod_overrides_is_still_checked(self):
        self.start().open(self.game, "module game;\nconst PRICE = nope;")
        self.assertEqual(self.shown(), {"game.tenet": UNKNOWN})

    def test_an_edit_that_breaks_the_mods(self):
        self.start().open(self.game, "module game;")
        self.assertEqual(self.shown(), {"mods/dear.tenet": UNKNOWN, "mods/cheap.tenet": UNKNOWN})

    def test_what_one_mod_causes_names_it(self):
        self.write("mods/loud.tenet", 'import "../game.tenet";\nextend ruleset R { rule all when n < 9 weight 2 {} }')
        self.start().open(self.game)
        [warning] = self.client.diagnostics(self.game)
        self.assertEqual(warning["relatedInformation"][-1]["message"], "in the program of `loud.tenet`")

    def test_nothing_is_unused_that_one_program_uses(self):
        library = self.write("library.tenet", "fn used() {}\nfn idle() {}")
        self.write("a.tenet", 'import "library.tenet";')
        self.write("b.tenet", 'import "library.tenet"; export fn f() { used(); }')
        self.start().open(library)
        self.assertEqual([d["range"]["start"]["line"] for d in self.client.diagnostics(library)], [1])


class Scripts(ServerTest):
    RULE = 'response Hi print "Hi."\nrule Hello {\n criteria IsHello\n response Hi\n}\n'

    def test_an_included_script_is_checked_from_its_root(self):
        root = self.write("scripts/talker/rules.txt",
                          'criterion IsHello concept hello required\n#include "Talker\\Sub\\all.txt"\n')
        self.write("scripts/talker/sub/all.txt", "#include talker/sub/NICK.TXT // the last\n")
        nick = self.write("scripts/talker/sub/nick.txt", self.RULE)
        for folder in (self.folder, None):
            client = self.start(folder=folder)
            client.open(nick, language="text")
            self.assertEqual(self.shown(), {})
            client.open(root, language="text")
            client.replace(root, "IsHello", "IsOther")
            self.assertIn("discarded-rule", self.shown()["scripts/talker/sub/nick.txt"])

    def test_the_engine_is_an_option_and_a_setting(self):
        script = self.write("talker/alone.txt", 'criterion InDocks map "dock_*"\n')
        for options, settings, code, severity in [((), {}, "assumed-engine", 3),
                                                  (("--engine", "swarm"), {"engine": ""}, "ignored-matcher", 2),
                                                  (("--engine", "mapbase"), {"engine": "2013"}, "ignored-matcher", 2)]:
            client = self.start(*options, initializationOptions=settings)
            client.open(script, language="talker")
            self.assertEqual([(d["code"], d["severity"]) for d in client.diagnostics(script)], [(code, severity)])

    def test_a_script_of_a_mod_is_checked_from_the_root_of_its_game(self):
        self.write("game/scripts/talker/rules.txt",
                   'criterion IsHello concept hello required\n#include "talker/nick.txt"\n')
        self.write("game/scripts/talker/nick.txt", "")
        nick = self.write("mod/scripts/talker/nick.txt", self.RULE)
        client = self.start("-I", "absent", "-I", "mod")
        client.open(nick, language="talker")
        self.assertEqual(self.shown(), {})
        client.replace(nick, "IsHello", "IsOther")
        self.assertIn("discarded-rule", self.shown()["mod/scripts/talker/nick.txt"])

    def test_a_script_stays_one_whatever_is_typed(self):
        script = self.write("talker/alone.txt", self.RULE)
        client = self.start()
        client.open(script, language="text")
        self.assertEqual(codes(client.diagnostics(script)), [d["code"] for d in diagnostics(script)])
        client.change(script, "respo")
        self.assertEqual(codes(client.diagnostics(script)), ["syntax"])
        self.assertIsNone(client.ask("formatting", script))

    def test_other_text_is_left_alone(self):
        client = self.start()
        for text in ("Buy milk.\n", "Response times are slow.\nRule one: be kind.\n", "#include <stdio.h>\n", "",
                     (ROOT / "CMakeLists.txt").read_text()):
            client.open(self.folder / "notes.txt", text, language="text")
            self.assertEqual(client.diagnostics(self.folder / "notes.txt"), [])

    def test_the_client_may_say_that_a_text_is_a_script(self):
        self.start().open("untitled:1", "respo", language="talker")
        self.assertIn("the engine stops here", self.client.diagnostics("untitled:1")[0]["message"])


if __name__ == "__main__":
    unittest.main()
