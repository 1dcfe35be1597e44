"""Speaks the Language Server Protocol, and hands each question to a worker."""

from __future__ import annotations

import asyncio
import os
import re
from contextlib import suppress
from typing import Any

import msgspec
from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from tdconv.diagnostics import Source, SourceLocation, TdconvError, line_in_file
from tdconv.editor.questions import Completion, Document, Note, Options
from tdconv.editor.worker import Worker
from tdconv.project.tree import TABLEGEN
from tdconv.version import __version__

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "advice": lsp.DiagnosticSeverity.Information,
    "hint": lsp.DiagnosticSeverity.Hint,
}
_KINDS = {
    "dialect": lsp.CompletionItemKind.Module,
    "op": lsp.CompletionItemKind.Function,
    "case": lsp.CompletionItemKind.EnumMember,
}
_TOKEN = re.compile(r'"[^"]*"|[%@#!$^]?[\w$.]+|.?')
_SETTINGS_AND_PYTHON = (".toml", ".py")
_Position = lsp.HoverParams | lsp.DefinitionParams | lsp.CompletionParams


def _is_tablegen(uri: str) -> bool:
    return uri.lower().endswith(TABLEGEN)


def _path(uri: str) -> str:
    return os.path.realpath(uris.to_fs_path(uri) or "untitled")


class Server(LanguageServer):
    def __init__(self, options: Options) -> None:
        super().__init__("tdconv", __version__, lsp.TextDocumentSyncKind.Full)
        self.options = options
        # There are three, so that a slow answer never holds up a quick one.
        self._for_mlir = Worker(self._warn, questions_in_a_life=5_000)
        self._for_td = Worker(self._warn, questions_in_a_life=200)
        self._for_trials = Worker(self._warn, questions_in_a_life=25)
        self.workers = self._for_mlir, self._for_td, self._for_trials
        self._trials: dict[str, dict[str, list[Note]]] = {}
        self._warned: set[str] = set()
        #: How often each file has needed a check, and the check of each kind that is under way.
        self._changes: dict[str, int] = {}
        self._running: dict[tuple[str, bool], asyncio.Task[None]] = {}

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))

    def _document(self, uri: str) -> Document:
        path, opened = _path(uri), self.workspace.text_documents
        folders = [self.workspace.root_uri, *(each.uri for each in self.workspace.folders.values())]
        roots = [
            root for root in map(_path, filter(None, folders)) if path.startswith(root + os.sep)
        ]
        texts = {_path(d.uri): d.source for d in opened.values() if _is_tablegen(d.uri)}
        return Document(
            path,
            self.workspace.get_text_document(uri).source,
            max(roots, key=len, default=os.path.dirname(path)),
            self.options,
            {p: text for p, text in texts.items() if _is_tablegen(uri) and _is_unsaved(p, text)},
        )

    def check(self, uri: str) -> None:
        if _is_tablegen(uri) or uri.endswith(".mlir") or self._language(uri) == "mlir":
            self._changes[uri] = self._changes.get(uri, 0) + 1
            self._start(uri, tries_ops=False)

    def _language(self, uri: str) -> str | None:
        return self.workspace.get_text_document(uri).language_id

    def check_all(self, *, of_settings: bool) -> None:
        for worker in self.workers:
            worker.forget()
        self._warned.clear()
        if of_settings:
            self._trials.clear()
        for document in [*self.workspace.text_documents.values()]:
            self.check(document.uri)

    def close(self, uri: str) -> None:
        self._trials.pop(uri, None)
        if self._changes.pop(uri, None):
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    def _start(self, uri: str, *, tries_ops: bool) -> None:
        running = self._running.get((uri, tries_ops))
        if running is None or running.done():
            self._running[uri, tries_ops] = asyncio.create_task(self._catch_up(uri, tries_ops))

    async def _catch_up(self, uri: str, tries_ops: bool) -> None:
        """Check until an answer is for the latest text. Edits meanwhile cost one more check."""
        while change := self._changes.get(uri):
            document, is_all = self._document(uri), True
            trials = self._trials.get(uri, {})
            try:
                if not _is_tablegen(uri):
                    notes = await self._for_mlir.ask("mlir_files.check", document)
                elif tries_ops:
                    notes, kept = await self._for_trials.ask("td_files.try_ops", document, trials)
                    # A text that does not load has no ops, and says nothing against the old trials.
                    if kept and self._trials.get(uri, trials) is trials:
                        self._trials[uri] = kept
                else:
                    notes, is_all = await self._for_td.ask("td_files.check", document, trials)
            except TdconvError as error:
                notes = [Note(1, 1, "error", f"this file is not checked: {error}")]
            if self._changes.get(uri) == change and self._text(uri) == document.text:
                if not is_all:
                    notes.append(Note(1, 1, "hint", "lint is still trying out the ops"))
                    self._start(uri, tries_ops=True)
                self._publish(uri, document, notes)
                return

    def _text(self, uri: str) -> str:
        return self.workspace.get_text_document(uri).source

    def _publish(self, uri: str, document: Document, notes: list[Note]) -> None:
        source = document.source
        diagnostics = [
            lsp.Diagnostic(
                self._range(source.line_text(note.line), note.line, note.column),
                note.message.encode(errors="replace").decode(),
                _SEVERITIES[note.severity],
                note.rule,
                source="tdconv",
                related_information=[
                    lsp.DiagnosticRelatedInformation(self.location(place), "the error is here")
                    for place in filter(None, [note.cause])
                ],
            )
            for note in notes
        ]
        version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, version)
        )

    def _range(self, text: str | None, line: int, column: int) -> lsp.Range:
        """The range of the token at a place, in the editor's own units for columns."""
        start, units = max(column - 1, 0), self.workspace.position_codec.client_num_units
        token = _TOKEN.match(text := text or "", start)
        columns = (units(text[:end]) for end in (start, token.end() if token else start))
        return lsp.Range(*(lsp.Position(max(line - 1, 0), each) for each in columns))

    def location(self, place: SourceLocation) -> lsp.Location:
        opened = {_path(each.uri): each for each in self.workspace.text_documents.values()}
        if document := opened.get(place.file):
            uri, text = document.uri, Source("", document.source).line_text(place.line)
        else:
            uri, text = uris.from_fs_path(place.file) or "", line_in_file(place)
        return lsp.Location(uri, self._range(text, place.line, place.column))

    def before_cursor(self, params: _Position) -> tuple[int, str]:
        """The offset of the cursor's line, and the text of it that is before the cursor."""
        lines = Source("", self._text(params.text_document.uri)).text.split("\n")
        number = min(params.position.line, len(lines) - 1)
        place = self.workspace.position_codec.position_from_client_units(
            [lines[number] + "\n"], lsp.Position(0, params.position.character)
        )
        return sum(len(each) + 1 for each in lines[:number]), lines[number][: place.character]

    async def ask_at(self, params: _Position, for_mlir: str, for_td: str | None = None) -> Any:
        """None if there is no answer. What is wrong with the file is among its diagnostics."""
        uri, (start, before) = params.text_document.uri, self.before_cursor(params)
        function = for_td if _is_tablegen(uri) else for_mlir
        worker = self._for_mlir if function == for_mlir else self._for_td
        worker = self._for_trials if function == "td_files.hover" else worker
        with suppress(TdconvError):
            if function and uri in self._changes:
                return await worker.ask(function, self._document(uri), start + len(before))
        return None

    def completion(self, params: _Position, found: Completion) -> lsp.CompletionItem:
        kept, end = self.before_cursor(params)[1], params.position
        units = self.workspace.position_codec.client_num_units(kept[: len(kept) - found.typed])
        edit = lsp.TextEdit(lsp.Range(lsp.Position(end.line, units), end), found.text)
        return lsp.CompletionItem(
            found.text, kind=_KINDS[found.kind], detail=found.summary, text_edit=edit
        )


def _is_unsaved(path: str, text: str) -> bool:
    return not os.path.isfile(path) or Source.read(path).text != Source(path, text).text


def serve(options: Options) -> None:
    server = Server(options)

    @server.feature(lsp.INITIALIZE)
    def initialize(params: lsp.InitializeParams) -> None:
        given = msgspec.to_builtins(options) | (params.initialization_options or {})
        server.options = msgspec.convert(given, Options)

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        server.check(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        server.check(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        server.close(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: lsp.DidSaveTextDocumentParams) -> None:
        uri = params.text_document.uri
        if _is_tablegen(uri) or uri.endswith(_SETTINGS_AND_PYTHON):
            server.check_all(of_settings=not _is_tablegen(uri))

    @server.feature(lsp.INITIALIZED)
    def watch(params: lsp.InitializedParams) -> None:
        """Files also change outside the editor, as when git switches the branch."""
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            names = ["*.td", "*.td.inc", "tdconv.toml", "pyproject.toml"]
            names += ["*.py"] * server.options.allow_counterparts
            watchers = [lsp.FileSystemWatcher(f"**/{name}") for name in names]
            wanted = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
            wish = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, wanted)
            server.client_register_capability(lsp.RegistrationParams([wish]))

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
        server.check_all(of_settings=not all(_is_tablegen(each.uri) for each in params.changes))

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        text = await server.ask_at(params, "mlir_files.hover", "td_files.hover")
        # A description is the project's text, and as Markdown it could load images or hold links.
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        place = await server.ask_at(params, "mlir_files.definition", "td_files.definition")
        return server.location(place) if place else None

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions([".", "<"]))
    async def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        found = await server.ask_at(params, "completions.complete") or ()
        return [server.completion(params, each) for each in found]

    try:
        server.start_io()
    finally:
        for worker in server.workers:
            worker.stop()
