"""An editor's side of the protocol: pygls's own client, talking to `tdconv lsp` in a process."""

import asyncio
import contextlib
import sys
from collections import defaultdict
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

CURSOR = "‸"
_PATIENCE = 120


class Editor:
    """Its methods block. A text may have `CURSOR` in it."""

    def __init__(self, folder, **options):
        self.folder, self.said = Path(folder), []
        self._run = (runner := asyncio.Runner()).run
        self._runner, self._client = runner, LanguageClient("test", "1")
        self._published = defaultdict(asyncio.Queue)
        self._versions = {}
        self._client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self._published[params.uri].put_nowait(params)
        )
        self._client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda p: self.said.append(p.message))
        program = str(Path(sys.executable).with_name("tdconv"))
        self._run(self._client.start_io(program, "lsp", cwd=folder))
        start = lsp.InitializeParams(
            lsp.ClientCapabilities(), root_uri=self.folder.as_uri(), initialization_options=options
        )
        self._ask("initialize", start)
        self._client.initialized(lsp.InitializedParams())

    def _ask(self, method, params):
        async def ask():
            return await asyncio.wait_for(
                getattr(self._client, f"{method}_async")(params), _PATIENCE
            )

        return self._run(ask())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with contextlib.closing(self._runner):
            self._ask("shutdown", None)
            self._client.exit(None)
            self._run(self._client.stop())

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text):
        uri = self.uri(name)
        version = self._versions[uri] = self._versions.get(uri, 0) + 1
        if version == 1:
            item = lsp.TextDocumentItem(uri, Path(name).suffix[1:], version, text)
            self._client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        else:
            change = lsp.DidChangeTextDocumentParams(
                lsp.VersionedTextDocumentIdentifier(version=version, uri=uri),
                [lsp.TextDocumentContentChangeWholeDocument(text)],
            )
            self._client.text_document_did_change(change)

    def save(self, name, text):
        (self.folder / name).write_text(text)
        saved = lsp.DidSaveTextDocumentParams(lsp.TextDocumentIdentifier(self.uri(name)))
        self._client.text_document_did_save(saved)

    def diagnostics(self, name, *, final=True):
        """The next ones for the latest text."""
        uri = self.uri(name)
        while True:
            got = self._run(asyncio.wait_for(self._published[uri].get(), _PATIENCE))
            is_final = not any("still trying" in each.message for each in got.diagnostics)
            if got.version == self._versions[uri] and (is_final or not final):
                return got.diagnostics

    def check(self, name, text):
        """Each diagnostic as its line, from 1, its severity and its message."""
        self.type(name, text)
        return [
            (d.range.start.line + 1, d.severity.name, d.message) for d in self.diagnostics(name)
        ]

    def _at(self, method, params, name, text):
        self.type(name, text.replace(CURSOR, ""))
        lines = text.partition(CURSOR)[0].split("\n")
        position = lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        document = lsp.TextDocumentIdentifier(self.uri(name))
        return self._ask(f"text_document_{method}", params(document, position))

    def hover(self, name, text):
        found = self._at("hover", lsp.HoverParams, name, text)
        return found and found.contents.value

    def definition(self, name, text):
        """The name of the file, and the line from 1."""
        found = self._at("definition", lsp.DefinitionParams, name, text)
        return found and (found.uri.rpartition("/")[2], found.range.start.line + 1)

    def complete(self, name, text):
        return self._at("completion", lsp.CompletionParams, name, text)
