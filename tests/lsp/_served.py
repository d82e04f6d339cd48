"""A test with a server, whose workspace is the test's folder."""

from lsp._client import Client
from support import TestCase, cap_memory


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


class ServerTest(TestCase):
    def start(self, *arguments, most_memory=None, **options):
        self.client = Client(*arguments, cwd=self.folder, preexec_fn=most_memory and (lambda: cap_memory(most_memory)))
        self.addCleanup(self.client.stop)
        self.offered = self.client.initialize(**{"folder": self.folder, **options})
        return self.client

    def shown(self):
        """The codes that the editor shows, by file."""
        return {uri.removeprefix(self.folder.as_uri() + "/"): codes(found)
                for uri, found in self.client.settle().items()}
