"""What many small files cost the server: its memory, and how many checks an edit takes."""

import unittest

from lsp._served import ServerTest

UNKNOWN = ["unknown-name"]
PARTS = 1000


class Memory(ServerTest):
    def setUp(self):
        super().setUp()
        self.base = self.write("base.tenet", "ruleset R(n: i32) {}")
        part = 'import "base.tenet";\nextend ruleset R { rule r%d when n == %d {} }'
        self.parts = [self.write(f"{i}.tenet", part % (i, i)) for i in range(PARTS)]

    def assert_fits(self):
        client = self.start(most_memory=100_000_000)
        client.open(self.base)
        self.assertEqual(self.shown(), {})
        for part in self.parts:
            client.open(part)
        self.assertEqual(len(client.ask("references", self.base, "R(", context={})), PARTS + 1)
        client.replace(self.base, "n:", "_n:")
        self.assertEqual(self.shown(), {part.name: UNKNOWN for part in self.parts})

    def test_in_one_program(self):
        self.write("game.tenet", "".join(f'import "{part.name}";\n' for part in self.parts))
        self.assert_fits()

    def test_each_in_a_program_of_its_own(self):
        self.assert_fits()


class TestFiles(ServerTest):
    def setUp(self):
        super().setUp()
        self.game = self.write("game.tenet", "const A = 1;\nfn one() -> i32 { return 1; }")
        self.tests = [self.write_test(f"t{i}", "expect A == 1;") for i in range(29)]
        self.user = self.write_test("user", "expect one() == 1;")
        self.start(trace="messages").open(self.game)
        self.assertEqual(self.shown(), {})
        self.client.heard.clear()

    def write_test(self, name, body):
        return self.write(f"tests/{name}.tenet", f'import "../game.tenet"; test "it" {{ {body} }}')

    def assert_shown(self, expected, checks):
        self.assertEqual(self.shown(), expected)
        self.assertEqual(sum(m["params"]["message"].startswith("checked") for m in self.client.heard), checks)
        self.client.heard.clear()

    def tell_of(self, path):
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": path.as_uri()}]})

    def test_an_edit_of_the_game_is_one_check(self):
        self.client.replace(self.game, "A = 1", "A = 2")
        self.assert_shown({}, checks=1)
        self.client.replace(self.game, "A = 2", "A = nope")
        self.assert_shown({"game.tenet": UNKNOWN}, checks=1)
        self.client.replace(self.game, "A = nope", "B = 1")
        self.assert_shown({f"tests/{path.name}": UNKNOWN for path in self.tests}, checks=1)

    def test_what_the_last_test_stops_using_is_unused(self):
        self.client.open(self.user, 'import "../game.tenet";')
        self.assert_shown({"game.tenet": ["unused"]}, checks=1)
        self.client.close(self.user)
        self.assert_shown({}, checks=1)
        self.user.unlink()
        self.tell_of(self.user)
        self.assert_shown({"game.tenet": ["unused"]}, checks=1)
        self.tell_of(self.write_test("user", "expect one() == 1;"))
        self.assert_shown({}, checks=1)

    def test_an_error_in_one_hides_no_warning_of_another(self):
        self.tell_of(self.write_test("t7", "let idle = 1;"))
        self.tell_of(self.write_test("user", "expect one() == nope;"))
        self.client.replace(self.game, "A = 1", "A = 1 / 0")
        self.assertEqual(self.shown(), {"tests/user.tenet": UNKNOWN, "tests/t7.tenet": ["unused"],
                                        "game.tenet": ["division-by-zero"]})

    def test_a_file_that_could_affect_the_others_is_checked_apart(self):
        self.tell_of(self.write_test("t1", "expect HELPER == 1;"))
        for text, its_codes in (('test "a" {} const HELPER = 1;', []), ('test "a" {} cost HELPER = 1;', ["syntax"]),
                                ('import "absent.tenet";', ["import"])):
            with self.subTest(text):
                self.client.open(self.tests[2], 'import "../game.tenet"; ' + text)
                shown = self.shown()
                self.assertEqual(shown.pop("tests/t2.tenet", [])[:1], its_codes)
                self.assertEqual(shown, {"tests/t1.tenet": UNKNOWN})

    def test_other_imports_make_another_program(self):
        self.write("tests/helper.tenet", "const HELPER = 1;")
        self.tell_of(self.write_test("t1", "expect HELPER == 1;"))
        self.client.open(self.tests[2], 'import "../game.tenet"; import "helper.tenet"; test "a" { print(HELPER); }')
        self.assertEqual(self.shown(), {"tests/t1.tenet": UNKNOWN})


if __name__ == "__main__":
    unittest.main()
