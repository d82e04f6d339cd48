"""The base protocol and the lifecycle: whatever comes in, the server answers as the protocol says and goes on."""

import json
import os
import random
import subprocess
import sys
import unittest

from lsp._client import Client, Refused, frame
from support import CFLAGS, TENET, TestCase

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR = -32700, -32600, -32601, -32602, -32603
NOT_INITIALIZED, CANCELLED = -32002, -32800

INITIALIZE = frame({"id": "start", "method": "initialize", "params": {"capabilities": {}}})
SHUTDOWN, EXIT = frame({"id": "stop", "method": "shutdown"}), frame({"method": "exit"})
PING = b'{"jsonrpc":"2.0","id":"ping","method":"ping"}'
PONG = ("ping", METHOD_NOT_FOUND)
REQUESTS = ["hover", "definition", "references", "documentHighlight", "prepareRename", "rename", "completion",
            "signatureHelp", "documentSymbol", "formatting", "codeAction"]


def opening(text):
    return (b'{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":'
            b'{"uri":"untitled:a","languageId":"tenet","version":1,"text":"%s"}}}' % text)


class Scripted(TestCase):
    """The input is a file, so all of it is there from the start."""

    def serve(self, data, status=0):
        with open(self.write("input", data), "rb") as script:
            result = subprocess.run([TENET, "lsp"], stdin=script, capture_output=True, cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (status, b""))
        messages, rest = [], result.stdout
        while rest:
            header, rest = rest.split(b"\r\n\r\n", 1)
            length = int(header.removeprefix(b"Content-Length: "))
            messages.append(json.loads(rest[:length].decode()))
            rest = rest[length:]
        return messages

    def outcomes(self, data, status=0):
        return [(m["id"], m.get("error", {}).get("code")) for m in self.serve(data, status) if "method" not in m]

    def amid(self, data):
        found = self.outcomes(INITIALIZE + data + SHUTDOWN + EXIT)
        self.assertEqual((found[0], found[-1]), (("start", None), ("stop", None)))
        return found[1:-1]

    def test_exit_status(self):
        for data, status in ((b"", 1), (EXIT, 1), (INITIALIZE, 1), (INITIALIZE + EXIT + SHUTDOWN, 1),
                             (INITIALIZE + SHUTDOWN, 0), (INITIALIZE + SHUTDOWN[:-3], 1), (b"Content-Le", 1)):
            self.serve(data, status)

    def test_order_of_the_lifecycle(self):
        data = frame(PING) + frame(opening(b"?")) + SHUTDOWN + INITIALIZE * 2 + SHUTDOWN + frame(opening(b"?"))
        self.assertEqual([(m["id"], m.get("error", {}).get("code")) for m in self.serve(data + frame(PING) + EXIT)],
                         [("ping", NOT_INITIALIZED), ("stop", NOT_INITIALIZED), ("start", None),
                          ("start", INVALID_REQUEST), ("stop", None), ("ping", INVALID_REQUEST)])

    def test_a_failed_initialize_may_be_tried_again(self):
        self.assertEqual(self.outcomes(frame({"id": 1, "method": "initialize"}) + INITIALIZE, 1),
                         [(1, INVALID_PARAMS), ("start", None)])

    def test_headers(self):
        kind = b"Content-Type: application/vscode-jsonrpc; charset="
        for header in (b"content-length:%d\r\n\r\n", b"CONTENT-LENGTH:  %d \r\n\r\n", b"Content-Length: %d\n\n",
                       kind + b"utf-8\r\nContent-Length: %d\r\n\r\n",
                       b"Content-Length: %d\r\n" + kind + b"utf8\r\n\r\n",
                       b"\r\nX-Other: 1\r\nContent-Length: 000%d\r\n\r\n"):
            self.assertEqual(self.amid(header % len(PING) + PING), [PONG], header)
        self.assertEqual(self.amid(kind + b"utf-16\r\n" + frame(PING)), [(None, PARSE_ERROR)])

    def test_it_finds_the_next_message_after_a_bad_header(self):
        lengths = [b"", b"abc", b"-5", b"4x", b"999999999", b"9" * 40, b"7", b"0"]
        for bad in [b"Content-Length: %s\r\n\r\n" % length + PING for length in lengths] + [
                b"Content-Type: x\r\n\r\n{\n\n}", b"x" * 200_000, b"\0\xff\r\n\r\n"]:
            self.assertEqual(self.amid(bad + frame(PING)), [(None, PARSE_ERROR), PONG], bad[:60])

    def test_bodies_that_are_not_json(self):
        for body in (b"{", b"{]", b"\xff\xfe", b"\0", PING + b"x", b"[" * 100_000, PING.replace(b"ping", b"\xff")):
            self.assertEqual(self.amid(frame(body)), [(None, PARSE_ERROR)], body[:60])

    def test_bodies_that_are_not_requests(self):
        for body in (b"1", b"null", b'"text"', b"[]", b"[%s]" % PING, b"{}", b'{"jsonrpc":"2.0","method":1}',
                     *(PING.replace(b'"id":"ping"', b'"id":' + id) for id in (b"null", b"{}", b"1.5", b"true"))):
            self.assertEqual(self.amid(frame(body)), [(None, INVALID_REQUEST)], body)
        for message in ({"id": 3}, {"id": 3, "method": None}, {"id": 3, "method": "shutdown", "jsonrpc": "1.0"},
                        {"id": 3, "method": "shutdown", "params": 5}):
            self.assertEqual(self.amid(frame(message)), [(3, INVALID_REQUEST)], message)

    def test_ids_come_back_as_they_were(self):
        ids = [0, -1, 2**53, "", "7", "é😀", "a\0b"]
        self.assertEqual(self.amid(b"".join(frame({"id": id, "method": "$/ask"}) for id in ids)),
                         [(id, METHOD_NOT_FOUND) for id in ids])

    def test_what_needs_no_answer_gets_none(self):
        silent = [{"id": 1, "result": None}, {"id": None, "error": {"code": 1, "message": ""}}, {"method": "$/news"},
                  {"method": "unknown"}, {"method": "shutdown"}, {"method": "exit\0"}, {"method": "$/cancelRequest"},
                  {"method": "$/cancelRequest", "params": {"id": 99}}]
        self.assertEqual(len(self.serve(INITIALIZE + b"".join(map(frame, silent)) + SHUTDOWN)), 2)

    def test_a_waiting_request_can_be_cancelled(self):
        def ask(id):
            return frame({"id": id, "method": "textDocument/formatting", "params": {"textDocument": {"uri": "a:b"}}})
        cancel = frame({"method": "$/cancelRequest", "params": {"id": 2}})
        self.assertEqual(self.amid(ask(1) + ask(2) + ask("2") + cancel), [(1, None), (2, CANCELLED), ("2", None)])

    def test_diagnostics_come_before_the_end(self):
        for ending, status in ((SHUTDOWN + EXIT, 0), (b"", 1)):
            published = self.serve(INITIALIZE + frame(opening(b"const A = b;")) + ending, status)[1]["params"]
            self.assertEqual([d["code"] for d in published["diagnostics"]], ["unknown-name"])

    def test_a_text_that_is_not_unicode_is_opened(self):
        for odd, code in ((rb"\ud83d", "unknown-name"), (rb"\ude00\ud83d\ud83d\ude00", "unknown-name"),
                          (rb"\\\ud83d\\ud83d", "unknown-name"), (b"\xed\xa0\xbd", "unknown-name"),
                          (b"\xe9", "syntax"), (b"\xf0\x9f", "syntax")):
            _, published = self.serve(INITIALIZE + frame(opening(b"/*%s*/ const A = b;" % (odd * 500))), 1)
            self.assertEqual(published["params"]["diagnostics"][0]["code"], code, odd)


class Live(TestCase):
    def test_the_options_that_editors_pass(self):
        for options in (["--stdio", f"--clientProcessId={os.getpid()}"], ["--clientProcessId", os.getpid()]):
            with Client(*options) as client:
                self.assertTrue(client.initialize()["hoverProvider"])

    def test_a_message_may_come_a_byte_at_a_time(self):
        with Client() as client:
            for byte in frame('{"jsonrpc":"2.0","id":"é😀","method":"initialize","params":{}}'.encode()):
                client.write(bytes([byte]))
            self.assertEqual(client.response()["id"], "é😀")

    def test_invalid_params(self):
        with Client() as client:
            client.initialize()
            client.open("untitled:a", "const A = 1;")
            for method in REQUESTS:
                for params in (None, [], {}, {"textDocument": {"uri": 5}}):
                    with self.assertRaises(Refused) as refusal:
                        client.request(f"textDocument/{method}", params)
                    self.assertEqual(refusal.exception.code, INVALID_PARAMS)
            for position in ({"line": 0}, {"line": -1, "character": 0}, {"line": "0", "character": 0}):
                with self.assertRaises(Refused) as refusal:
                    client.ask("hover", "untitled:a", position)
                self.assertEqual(refusal.exception.code, INVALID_PARAMS)

    def test_a_bad_change_is_logged_and_changes_nothing(self):
        with Client() as client:
            client.initialize()
            client.open("untitled:a", "const A = 1;")
            client.write(client.change_message("untitled:a", {"text": "?"}, {"text": "", "range": {"start": 1}}))
            self.assertEqual(client.settle(), {})
            self.assertEqual([m["method"] for m in client.heard], ["window/logMessage"])

    def test_any_member_may_be_of_any_type(self):
        rng = random.Random(1)
        deep = self.write("a/b/c/d/e/a.tenet", "").parent  # so that its whole neighbourhood is the test's own
        junk = [None, True, -1, 2**40, 1e300, "", "\0", "file:", "file://", "file:///", "file:///%", "file:///%00",
                deep.as_uri(), [], [1], {}, [{}]]

        def spoil(value):
            if rng.randrange(7) == 0:
                return rng.choice(junk)
            if isinstance(value, dict):
                return {key: spoil(member) for key, member in value.items()}
            return list(map(spoil, value)) if isinstance(value, list) else value

        uri, place = (deep / "a.tenet").as_uri(), {"line": 0, "character": 7}
        span, folders = {"start": place, "end": place}, [{"uri": deep.as_uri()}]
        params = {"textDocument": {"uri": uri, "text": "const A = 1;", "version": 1, "languageId": "tenet"},
                  "position": place, "range": span, "newName": "B", "contentChanges": [{"range": span, "text": "x"}],
                  "context": {"diagnostics": [{"range": span}], "only": ["quickfix"]}, "changes": [{"uri": uri}],
                  "event": {"added": folders, "removed": folders},
                  "settings": {"tenet": {"importDirs": ["lib"], "warnings": {"tie": True}}}}
        notifications = [f"textDocument/did{word}" for word in ("Open", "Open", "Change", "Save", "Close")] + [
            f"workspace/didChange{word}" for word in ("Configuration", "WatchedFiles", "WorkspaceFolders")]
        # A spoilt URI may name the top of the file system, which is no folder to scan here.
        params["event"]["added"] = []
        with Client(cwd=deep) as client:
            client.initialize(deep)
            for _ in range(600):
                client.notify(rng.choice(notifications), {key: spoil(value) for key, value in params.items()})
                try:
                    client.request(f"textDocument/{rng.choice(REQUESTS)}", {k: spoil(v) for k, v in params.items()})
                except Refused as refusal:
                    self.assertNotEqual(refusal.code, INTERNAL_ERROR)

    @unittest.skipUnless(sys.platform == "linux", "it limits a process's memory")
    def test_it_goes_on_when_memory_runs_out(self):
        import resource
        # A sanitizer needs all the address space, but can refuse large blocks.
        is_sanitized = any("sanitize" in flag for flag in CFLAGS)
        limits = os.environ["ASAN_OPTIONS"] + ":allocator_may_return_null=1:max_allocation_size_mb=24"
        large = self.write("large.tenet", "//" + "x" * 40_000_000)
        with Client(env={**os.environ, "ASAN_OPTIONS": limits}, stderr=subprocess.DEVNULL) as client:
            client.initialize()
            if not is_sanitized:
                resource.prlimit(client.process.pid, resource.RLIMIT_AS, (50 << 20, 50 << 20))
            with self.assertRaises(Refused) as refusal:
                client.ask("formatting", large)
            self.assertEqual(refusal.exception.code, INTERNAL_ERROR)
            importer, other = self.folder / "importer.tenet", self.folder / "other.tenet"
            client.open(importer, 'import "large.tenet";')
            client.open(other, "const A = b;")
            self.assertIn("not enough memory", client.diagnostics(importer)[0]["message"])
            self.assertEqual([d["code"] for d in client.diagnostics(other)], ["unknown-name"])


if __name__ == "__main__":
    unittest.main()
