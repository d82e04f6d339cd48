"""Open texts: their edits, positions and URIs, and the requests that need only one file."""

import json
import os
import random
import re
import unittest

from lsp._client import RICH, Refused, apply_edits, frame, position_at, text_in
from lsp._served import ServerTest, codes
from support import ROOT, tenet

ENCODINGS = ["utf-16", "utf-8", "utf-32"]
DOCUMENT = "untitled:Untitled-1"
TOP = {"line": 0, "character": 0}


def offering(*encodings):
    return {**RICH, "general": {"positionEncodings": encodings}}


class NotUnicode(ServerTest):
    def assert_unknown_name_at(self, character):
        [found] = self.client.diagnostics(DOCUMENT)
        self.assertEqual((found["code"], found["range"]["start"]["character"]), ("unknown-name", character))

    def edit(self, begin, end, text):
        span = {"start": {"line": 0, "character": begin}, "end": {"line": 0, "character": end}}
        return self.client.change_message(DOCUMENT, {"range": span, "text": text})

    def test_an_edit_with_half_a_pair_keeps_the_server_in_step(self):
        for encoding in ENCODINGS:
            client = self.start(capabilities=offering(encoding))
            client.open(DOCUMENT, "const A = 1;")
            for old, new in (("const", "/* \ud83d \ude00 */ const"), ("1", "nope"), ("\ud83d ", "")):
                client.replace(DOCUMENT, old, new)
            text = client.texts[DOCUMENT]
            self.assert_unknown_name_at(position_at(text, text.index("nope"), encoding)["character"])

    def test_an_edit_may_cut_a_pair_in_two(self):
        for begin, end, text in ((3, 4, ""), (2, 3, ""), (3, 3, "x"), (3, 5, ""), (5, 3, "\ude01")):
            self.start().open(DOCUMENT, "/*😀😀*/const A = nope;")
            self.client.write(self.edit(begin, end, text))
            self.assert_unknown_name_at(18 - abs(end - begin) + len(text))

    def test_a_byte_that_is_not_utf8_is_an_error_until_it_is_deleted(self):
        for encoding in ENCODINGS:
            self.start(capabilities=offering(encoding)).open(DOCUMENT, "/**/const  A = nope;")
            message = json.loads(self.edit(2, 2, "é").split(b"\r\n\r\n")[1])
            self.client.write(frame(json.dumps(message, ensure_ascii=False).encode("latin-1")))
            self.assertIn("invalid UTF-8", self.client.diagnostics(DOCUMENT)[0]["message"])
            self.assertIsNone(self.client.ask("formatting", DOCUMENT, options={}))
            self.client.write(self.edit(2, 3, ""))
            self.assert_unknown_name_at(15)


class Positions(ServerTest):
    def test_the_encoding_is_the_first_that_both_know(self):
        for offered, agreed in (((), "utf-16"), (("ebcdic", "utf-32", "utf-8"), "utf-32"), (("utf-8",), "utf-8")):
            self.assertEqual(self.start(capabilities=offering(*offered)).encoding, agreed)

    def test_positions_count_in_the_agreed_units(self):
        for encoding in ENCODINGS:
            client = self.start(capabilities=offering(encoding))
            for start in ("", "\ufeff", "\n", "// é\r\n\r\n", "\r", "\ufeff\n\t"):
                text = start + '/* é😀世 */ const A = "😀"; const B = A; const C = nope; /* é */ const D = nix;'
                client.open(DOCUMENT, text)
                self.assertEqual([text_in(text, d["range"], encoding) for d in client.diagnostics(DOCUMENT)],
                                 ["nope", "nix"])
                [found] = client.ask("definition", DOCUMENT, "A; const C")
                self.assertEqual(found["range"]["start"], position_at(text, text.index("A ="), encoding))
                client.close(DOCUMENT)

    def test_random_edits_keep_the_text_in_step(self):
        rng = random.Random(1)
        pieces = ["é", "😀", "世", "a", " ", "\t", "\n", "\r\n", "\r", ""]
        for encoding in ENCODINGS:
            client = self.start(capabilities=offering(encoding))
            text = "/* */ const A = nope;"
            client.open(DOCUMENT, text)
            for _ in range(200):
                changes = []
                for _ in range(rng.randint(1, 3)):
                    places = [i for i in range(2, text.index("*/") + 1) if text[i - 1:i + 1] != "\r\n"]
                    begin = rng.choice(places)
                    end = rng.choice([i for i in places if begin <= i <= begin + 4])
                    new = "".join(rng.choices(pieces, k=3))
                    changes.append({"text": new, "range": {"start": position_at(text, begin, encoding),
                                                           "end": position_at(text, end, encoding)}})
                    text = text[:begin] + new + text[end:]
                client.write(client.change_message(DOCUMENT, *changes))
                self.assertEqual([d["range"]["start"] for d in client.diagnostics(DOCUMENT)],
                                 [position_at(text, text.index("nope"), encoding)])

    def test_positions_past_an_end_mean_the_end(self):
        client = self.start()
        client.open(DOCUMENT, "const A = 1\r\nconst B = 2")
        for line, expected in ((0, ["syntax"]), (2**31 - 1, [])):
            place = {"line": line, "character": 2**31 - 1}
            client.write(client.change_message(DOCUMENT, {"range": {"start": place, "end": place}, "text": ";"}))
            self.assertEqual(codes(client.diagnostics(DOCUMENT)), expected)

    def test_a_nul_is_one_more_character(self):
        client = self.start()
        client.open(DOCUMENT, "const A = 1; \0\nconst B = nope;")
        self.assertEqual(codes(client.diagnostics(DOCUMENT)), ["syntax", "unknown-name"])
        client.replace(DOCUMENT, "nope", "A")
        client.replace(DOCUMENT, "\0", "")
        self.assertEqual(client.diagnostics(DOCUMENT), [])

    def test_files_on_disk_may_have_a_bom_or_bad_bytes(self):
        self.write("bom.tenet", "\ufeffconst A = nope;")
        self.write("latin.tenet", b'const B = "\xe9"; const C = nix;')
        client = self.start()
        client.open(DOCUMENT, 'import "bom.tenet"; import "latin.tenet";')
        starts = {uri.split("/")[-1]: [d["range"]["start"]["character"] for d in found]
                  for uri, found in client.settle().items()}
        self.assertEqual(starts, {"bom.tenet": [10], "latin.tenet": [11, 25]})


class Uris(ServerTest):
    def test_the_clients_spelling_comes_back(self):
        self.write("é 100%/main.tenet", 'import "a#b.tenet";\nconst B = nope;')
        self.write("é 100%/a#b.tenet", "const A = nix;")
        base = self.folder.as_uri()
        for folder in (base + "/%c3%a9%20100%25", base + "/é 100%", f"file://localhost{self.folder}/%C3%A9%20100%25",
                       f"FILE:{self.folder}/%C3%A9%20100%25"):
            for workspace in (folder, folder + "/", None):
                client = self.start(folder=workspace)
                client.open(folder + "/%6dain.tenet", 'import "a#b.tenet";\nconst B = nope;')
                self.assertEqual(set(client.settle()), {folder + "/%6dain.tenet", folder + "/a%23b.tenet"})
                self.assertEqual(client.ask("documentSymbol", folder + "/main.tenet")[0]["name"], "B")

    @unittest.skipIf(os.name == "nt", "it makes links")
    def test_links(self):
        self.write("real/main.tenet", 'import "part.tenet";\nconst B = A;')
        self.write("real/part.tenet", "const A = 1;")
        (self.folder / "link").symlink_to("real")
        (self.folder / "real/loop").symlink_to(".")
        client = self.start(folder=self.folder / "link")
        client.open(self.folder / "link/part.tenet", "")
        self.assertEqual(self.shown(), {"link/main.tenet": ["unknown-name"]})
        client.open(self.folder / "real/part.tenet", "const A = nope;")
        self.assertEqual(self.shown(), {"link/part.tenet": ["unknown-name"], "real/part.tenet": ["unknown-name"]})
        client.close(self.folder / "real/part.tenet")
        self.assertEqual(self.shown(), {"link/main.tenet": ["unknown-name"]})

    @unittest.skipUnless(hasattr(os, "mkfifo"), "it makes a pipe")
    def test_a_pipe_is_not_read(self):
        os.mkfifo(self.folder / "pipe.tenet")
        client = self.start()
        client.open(DOCUMENT, 'import "pipe.tenet";')
        self.assertIn("not an ordinary file", client.diagnostics(DOCUMENT)[0]["message"])

    def test_a_request_may_name_a_file_that_is_not_open(self):
        main = self.write("main.tenet", 'import "part.tenet";\nconst B = 1;')
        part = self.write("part.tenet", "const A = B;")
        client = self.start()
        self.assertEqual(client.ask("definition", part, {"line": 0, "character": 10})[0]["uri"], main.as_uri())
        self.assertIsNone(client.ask("hover", self.folder / "absent.tenet", TOP))


OUTLINED = """module game;
import "other.tenet";
enum Mood { calm, angry }
component Health { now: f32; }
ruleset Bark(mood: Mood) {
    criterion Calm = mood == .calm;
    when Calm { rule hum {} }
}
system Heal { var total = 0; update {} on enter for e has (Health) {} }
fn broken( {
test "" {}
"""


def names_in(symbols):
    return [(s["name"], names_in(s["children"])) if "children" in s else s["name"] for s in symbols]


class Symbols(ServerTest):
    def test_as_a_tree(self):
        client = self.start()
        client.open(DOCUMENT, OUTLINED)
        symbols = client.ask("documentSymbol", DOCUMENT)
        self.assertEqual(names_in(symbols), [
            "game", ("Mood", ["calm", "angry"]), ("Health", ["now"]), ("Bark", ["Calm", "hum"]),
            ("Heal", ["total", "update", "on enter"]), "broken", '""'])
        self.assertEqual([text_in(OUTLINED, symbols[2][key]) for key in ("range", "selectionRange")],
                         ["component Health { now: f32; }", "Health"])

    def test_as_a_list(self):
        client = self.start(capabilities={})
        client.open(DOCUMENT, OUTLINED)
        symbols = client.ask("documentSymbol", DOCUMENT)
        self.assertEqual([(s["name"], s.get("containerName")) for s in symbols[1:3]],
                         [("Mood", None), ("calm", "Mood")])
        self.assertEqual({s["location"]["uri"] for s in symbols}, {DOCUMENT})
        self.assertLessEqual(max(s["kind"] for s in symbols), 18)

    def test_ranges_nest_in_every_prefix(self):
        def check(symbols, low, high):
            for symbol in symbols:
                ends = [symbol[key][end] for key, end in (("range", "start"), ("selectionRange", "start"),
                                                          ("selectionRange", "end"), ("range", "end"))]
                order = [low, *((end["line"], end["character"]) for end in ends), high]
                self.assertEqual(order, sorted(order), symbol)
                check(symbol.get("children", []), order[1], order[4])

        client = self.start()
        for length in range(len(OUTLINED)):
            client.open(DOCUMENT, OUTLINED[:length])
            check(client.ask("documentSymbol", DOCUMENT), (0, 0), (99, 0))


class Formatting(ServerTest):
    def edits(self, text):
        self.client.open(DOCUMENT, text)
        return self.client.ask("formatting", DOCUMENT, options={"tabSize": 2, "insertSpaces": False})

    def test_edits_are_small(self):
        self.start()
        self.assertEqual([edit["newText"] for edit in self.edits('/* é😀 */ const A=  "😀";')], [" ", "", "\n"])
        for text in ("const A = 1;\n", "\ufeffconst A = 1;\r\n", ""):
            self.assertEqual(self.edits(text), [])
        self.assertIsNone(self.edits("const  A = ;"))
        end = {"line": 0, "character": 12}
        self.assertEqual(self.edits("const A = 1;"), [{"range": {"start": end, "end": end}, "newText": "\n"}])

    def test_it_agrees_with_the_command(self):
        rng = random.Random(1)
        self.start()
        texts = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("examples/[a-c]*/*.tenet"))]
        for text in [*texts, "".join(f'const A{i}="é";' for i in range(1000))]:
            untidy = re.sub(r"(?m)^ *|$", lambda _: rng.choice(["", " ", "\t  "]), text)
            tidy = tenet("fmt", "-", input=untidy).stdout
            for ending in ("\n", "\r\n")[:1 + ("\n" in text)]:
                sent = untidy.replace("\n", ending)
                self.assertEqual(apply_edits(sent, self.edits(sent)), tidy.replace("\n", ending))


class Answers(ServerTest):
    def fixes(self, text, word, **context):
        self.client.open(DOCUMENT, text)
        place = position_at(text, text.index(word) + 1)
        return self.client.ask("codeAction", DOCUMENT, range={"start": place, "end": place},
                               context={"diagnostics": [], **context})

    def test_quick_fixes(self):
        self.start()
        rules = "".join(f'rule r{i} when who == "Nick", n == {i} {{}}\n' for i in range(5))
        for text, wrong, right in (
                ("const SPEED = 1; /* 😀 */ const B = SPEDE;", "SPEDE", "SPEED"),
                ("enum Mood { calm } const M: Mood = .clam;", "clam", "calm"),
                ("compnent Health;", "compnent", "component"),
                (f'ruleset R(who: string, n: i32) {{ {rules} rule odd when who == "Nik" {{}} }}', "Nik", "Nick")):
            [fix] = self.fixes(text, wrong)
            self.assertEqual((fix["kind"], len(fix["diagnostics"])), ("quickfix", 1))
            self.assertEqual(apply_edits(text, fix["edit"]["changes"][DOCUMENT]), text.replace(wrong, right))

    def test_a_client_with_no_code_action_literals_gets_a_command(self):
        client = self.start(capabilities={"workspace": {"applyEdit": True}})
        text = "const SPEED = 1; const B = SPEDE;"
        [fix] = self.fixes(text, "SPEDE")
        self.assertEqual(sorted(fix), ["arguments", "command", "title"])
        self.assertEqual(self.offered["executeCommandProvider"], {"commands": [fix["command"]]})
        self.assertIsNone(client.request("workspace/executeCommand", fix))
        [request] = client.heard
        self.assertEqual(request["method"], "workspace/applyEdit")
        self.assertEqual(apply_edits(text, request["params"]["edit"]["changes"][DOCUMENT]),
                         text.replace("SPEDE", "SPEED"))

        client.write(frame({"id": request["id"], "result": {"applied": True}}))
        client.change(DOCUMENT, " " + text)
        for params, cause in ((fix, "has changed"), ({**fix, "arguments": [1]}, "`arguments`"),
                              ({**fix, "command": "other"}, "`command`")):
            with self.assertRaisesRegex(Refused, cause):
                client.request("workspace/executeCommand", params)

    def test_a_client_that_can_apply_no_fix_is_offered_none(self):
        self.start(capabilities={})
        self.assertIs(self.offered["codeActionProvider"], False)
        self.assertEqual(self.fixes("const SPEED = 1; const B = SPEDE;", "SPEDE"), [])

    def test_only_the_fixes_that_are_asked_for(self):
        self.start()
        text = "const SPEED = 1; const B = SPEDE;"
        self.assertEqual(self.fixes(text, "SPEED"), [])
        self.assertEqual(self.fixes(text, "SPEDE", only=["refactor"]), [])
        self.assertEqual(len(self.fixes(text, "SPEDE", only=["refactor", "quickfix"])), 1)
        self.assertEqual(len(self.fixes(text, "SPEED", diagnostics=self.client.diagnostics(DOCUMENT))), 1)

    def test_a_rename_names_versions_if_the_client_can_check_them(self):
        main = self.write("main.tenet", 'import "part.tenet";\nconst B = A;')
        part = self.write("part.tenet", "const A = 1;")
        client = self.start(capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
        self.assertIs(self.offered["renameProvider"], True)
        client.open(part)
        changes = client.ask("rename", part, "A", newName="Z")["documentChanges"]
        self.assertEqual({c["textDocument"]["uri"]: c["textDocument"]["version"] for c in changes},
                         {part.as_uri(): 1, main.as_uri(): None})
        with self.assertRaises(Refused) as refusal:
            client.ask("rename", part, "A", newName="not a name")
        self.assertEqual(refusal.exception.code, -32803)

    def test_highlights_are_those_of_one_file(self):
        self.write("main.tenet", 'import "part.tenet";\nconst B = A;')
        part = self.write("part.tenet", "const A = 1; const C = A;")
        client = self.start()
        client.open(part)
        highlights = client.ask("documentHighlight", part, "A")
        self.assertEqual([h["range"]["start"]["character"] for h in highlights], [6, 23])

    def test_an_opening_quote_offers_strings_and_a_closing_one_nothing(self):
        client = self.start()
        self.assertIn('"', self.offered["completionProvider"]["triggerCharacters"])
        text = 'ruleset R(who: string) { rule a when who == "Nick" { } rule b when who == "'
        for typed, expected in (("", ["Nick"]), ('Zoey"', [])):
            client.open(DOCUMENT, text + typed)
            answer = client.ask("completion", DOCUMENT, len(text + typed),
                                context={"triggerKind": 2, "triggerCharacter": '"'})
            self.assertEqual([item["label"] for item in answer["items"]], expected)
            client.close(DOCUMENT)

    def test_an_enum_value_is_found_with_or_without_its_dot(self):
        client = self.start()
        for typed, filtered_by in (("", ".tavern"), ("ta", "tavern")):
            text = "enum Place { tavern } const P: Place = " + typed
            client.open(DOCUMENT, text)
            item = client.ask("completion", DOCUMENT, len(text))["items"][0]
            self.assertEqual((item.get("filterText", item["label"]), item["textEdit"]["newText"]),
                             (filtered_by, ".tavern"))
            client.close(DOCUMENT)

    def test_signature_help_marks_a_parameter_by_its_text_or_its_place(self):
        text = '/// Greets.\nfn hi(who: string = "😀", n: i32 = 1) { } fn f() { hi("a", '
        for has_offsets, label in ((False, "n: i32 = 1"), (True, [23, 33])):
            wish = {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": has_offsets}}}
            client = self.start(capabilities={"textDocument": {"signatureHelp": wish}})
            client.open(DOCUMENT, text)
            answer = client.ask("signatureHelp", DOCUMENT, len(text))
            [signature] = answer["signatures"]
            self.assertEqual((signature["label"], signature["documentation"]),
                             ('hi(who: string = "😀", n: i32 = 1)', "Greets."))
            self.assertEqual(signature["parameters"][answer["activeParameter"]]["label"], label)
            self.assertIsNone(client.ask("signatureHelp", DOCUMENT, "n: i32"))

    def test_the_outline_has_relations(self):
        client = self.start(capabilities={"textDocument": {"documentSymbol": {
            "hierarchicalDocumentSymbolSupport": True}}})
        client.open(DOCUMENT, "@single relation Owes { gifts: [i32; ..4]; }")
        [owes] = client.ask("documentSymbol", DOCUMENT)
        self.assertEqual([(each["name"], each["detail"]) for each in [owes, *owes["children"]]],
                         [("Owes", "relation"), ("gifts", "[i32; ..4]")])

    def test_plain_text_for_a_client_that_wants_it(self):
        client = self.start(capabilities={"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
        client.open(DOCUMENT, "/// How fast.\nconst SPEED = 1;")
        contents = client.ask("hover", DOCUMENT, "SPEED")["contents"]
        self.assertEqual((contents["kind"], "```" in contents["value"]), ("plaintext", False))
        self.assertIn("How fast.", contents["value"])


if __name__ == "__main__":
    unittest.main()
