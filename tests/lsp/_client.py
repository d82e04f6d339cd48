"""A small client of `tenet lsp`, for the tests and the benchmark."""

import json
import os
import queue
import re
import subprocess
import threading
from pathlib import Path

# Only a server that hangs makes a test wait this long.
PATIENCE = 120

RICH = {
    "workspace": {"workspaceEdit": {"documentChanges": False}},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "completion": {"completionItemKind": {"valueSet": list(range(1, 26))}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": list(range(1, 27))}},
        "rename": {"prepareSupport": True},
    },
}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Refused(Exception):
    """An error response."""

    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def uri_of(file):
    """A Path's URI. A string is taken to be one already."""
    return file.as_uri() if isinstance(file, Path) else file


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position_at(text, index, encoding="utf-16"):
    codec, width = CODECS[encoding]
    lines = re.split("\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // width}


def index_at(text, position, encoding="utf-16"):
    codec, width = CODECS[encoding]
    start = [0, *(found.end() for found in re.finditer("\r\n|\r|\n", text))][position["line"]]
    line = re.compile("[^\r\n]*").match(text, start).group().encode(codec)
    assert position["character"] * width <= len(line), f"{position} is past the end of its line"
    return start + len(line[:position["character"] * width].decode(codec))


def text_in(text, span, encoding="utf-16"):
    return text[index_at(text, span["start"], encoding):index_at(text, span["end"], encoding)]


def apply_edits(text, edits, encoding="utf-16"):
    places = [(index_at(text, e["range"]["start"], encoding), index_at(text, e["range"]["end"], encoding), e["newText"])
              for e in edits]
    limit = len(text)
    for begin, end, new in sorted(places, reverse=True):
        assert begin <= end <= limit, "edits overlap"
        text, limit = text[:begin] + new + text[end:], begin
    return text


class Client:
    """Starts a server. Files are Paths or URIs. `with` initializes nothing, and ends the server, which must succeed."""

    def __init__(self, *arguments, executable=None, runner=(), **options):
        self.process = subprocess.Popen([*runner, executable or os.environ["TENET"], "lsp", *map(str, arguments)],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.incoming = queue.Queue()
        self.heard = []  # the server's notifications and requests, but for diagnostics
        self.published = {}  # the last parameters of publishDiagnostics, by URI
        self.publications = 0
        self.texts, self.versions = {}, {}
        self.last_id = 0
        self.encoding = "utf-16"
        self.reader = threading.Thread(target=self.read_messages, daemon=True)
        self.reader.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
            self.wait()
        else:
            self.stop()

    def read_messages(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.incoming.put(self.process.stdout.read(int(header.removeprefix(b"Content-Length: "))))
        self.incoming.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self):
        body = self.incoming.get(timeout=PATIENCE)
        assert body is not None, f"the server ended with {self.process.wait()}"
        message = json.loads(body.decode())
        assert message["jsonrpc"] == "2.0"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
            self.publications += 1
        elif "method" in message:
            self.heard.append(message)
        return message

    def response(self):
        while "method" in (message := self.receive()):
            pass
        return message

    def notify(self, method, params=None):
        self.write(frame({"method": method, "params": params}))

    def request(self, method, params=None):
        """Gives the result, or raises Refused."""
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        message = self.response()
        assert message["id"] == self.last_id and ("error" in message) != ("result" in message), message
        if "error" in message:
            raise Refused(message["error"])
        return message["result"]

    def initialize(self, folder=None, capabilities=RICH, **more):
        """Gives the server's capabilities."""
        params = {"processId": None, "rootUri": folder and uri_of(folder), "capabilities": capabilities, **more}
        offered = self.request("initialize", params)["capabilities"]
        self.encoding = offered["positionEncoding"]
        self.notify("initialized", {})
        return offered

    def wait(self):
        """Closes the server's input, and gives its exit status."""
        try:
            self.process.stdin.close()
        except BrokenPipeError:
            pass
        status = self.process.wait(PATIENCE)
        self.reader.join()
        self.process.stdout.close()
        return status

    def stop(self):
        if self.process.returncode is None:
            assert self.request("shutdown") is None
            self.notify("exit")
            assert self.wait() == 0, f"the server ended with {self.process.returncode}"

    def open(self, file, text=None, language="tenet"):
        """With no text, sends that of the file."""
        uri = uri_of(file)
        self.texts[uri] = file.read_bytes().decode() if text is None else text
        self.versions[uri] = self.versions.get(uri, 0) + 1
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": uri, "languageId": language, "version": self.versions[uri], "text": self.texts[uri]}})

    def close(self, file):
        del self.texts[uri_of(file)]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(file)}})

    def change_message(self, file, *changes):
        uri = uri_of(file)
        self.versions[uri] += 1
        return frame({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": changes}})

    def change(self, file, text):
        """Sends the whole of a new text."""
        self.texts[uri_of(file)] = text
        self.write(self.change_message(file, {"text": text}))

    def replace(self, file, old, new):
        """Edits the first `old`."""
        text = self.texts[uri_of(file)]
        begin = text.index(old)
        span = {"start": position_at(text, begin, self.encoding),
                "end": position_at(text, begin + len(old), self.encoding)}
        self.texts[uri_of(file)] = text.replace(old, new, 1)
        self.write(self.change_message(file, {"range": span, "text": new}))

    def ask(self, method, file, place=None, **more):
        """A `textDocument/` request. `place` is a position, an index in the open text, or text that starts there."""
        params = {"textDocument": {"uri": uri_of(file)}, **more}
        if isinstance(place, str):
            place = self.texts[uri_of(file)].index(place)
        if isinstance(place, int):
            place = position_at(self.texts[uri_of(file)], place, self.encoding)
        return self.request(f"textDocument/{method}", {**params, "position": place} if place else params)

    def diagnostics(self, file):
        """Waits for those of an open file's latest version."""
        uri = uri_of(file)
        while self.published.get(uri, {}).get("version") != self.versions[uri]:
            self.receive()
        return self.published[uri]["diagnostics"]

    def settle(self):
        """Gives the diagnostics of each file that has some, by URI. A request for fixes ends all pending checks."""
        top = {"line": 0, "character": 0}
        self.ask("codeAction", "file:///nowhere", range={"start": top, "end": top}, context={"diagnostics": []})
        return {uri: params["diagnostics"] for uri, params in self.published.items() if params["diagnostics"]}
