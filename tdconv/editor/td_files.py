"""Errors, lint's findings, previews and definitions for a `.td` file, from its unsaved text."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from msgspec.structs import replace

from tdconv.diagnostics import UNSAVED, Source, SourceError, SourceLocation
from tdconv.editor.folders import Folder, folder_of
from tdconv.editor.questions import Document, Note, match_at
from tdconv.editor.trials import Trials, fingerprints
from tdconv.emit.python.scope.names import DialectNames
from tdconv.lint.findings import Finding
from tdconv.lint.run import lint
from tdconv.lint.settings import read_settings
from tdconv.ods import model
from tdconv.project.finding.includes import Includes
from tdconv.review.proposal import preview
from tdconv.sides.workspace import Workspace

_WORD = re.compile(r"\w+")
_INCLUDE = re.compile(r'\binclude\s*"([^"\n]*)"')
_DEFINING = r"^[ \t]*(?:let\b.*\bin\s+)?(?:def|defm|defvar|deftype|class|multiclass)\s+({})\b"


def _folder(document: Document) -> Folder:
    UNSAVED.clear()
    UNSAVED.update({path: text.encode(errors="replace") for path, text in document.unsaved.items()})
    return folder_of(document)


def _workspace(document: Document) -> Workspace:
    folder = _folder(document)
    files = (folder.entry_of(document.path),)
    # As for a file that was found, one that defines only classes is no fault.
    return Workspace(
        replace(folder.settings, files=files, transforms=(), is_found=True), folder.mlir
    )


def _own_ops(workspace: Workspace, path: str) -> Iterator[model.Op]:
    ops = (op for dialect in workspace.dialects.values() for op in dialect.ops)
    return (op for op in ops if workspace.real(op.location.file) == path)


def _findings(workspace: Workspace, path: str, tried: set[str]) -> list[Finding]:
    settings, scope = read_settings(workspace.project), dict.fromkeys(workspace.dialects, tried)
    found = lint(workspace, settings, with_includes=True, scope=scope)
    return [each for each in found if workspace.real(each.file) == path]


def _note(finding: Finding) -> Note:
    example = finding.example and f"This goes wrong:\n{finding.example}"
    message = "\n".join(filter(None, [f"{finding.op}: {finding.message}", finding.fix, example]))
    return Note(finding.line, finding.column, finding.severity, message, finding.rule)


def _faults(workspace: Workspace, document: Document) -> Iterator[Note]:
    for error in workspace.errors():
        if not isinstance(error, SourceError):
            yield Note(1, 1, "error", str(error))
        elif (file := workspace.real(error.location.file)) == document.path:
            yield Note(*error.location[1:], "error", "\n".join([error.message, *error.notes]))
        else:
            cause = error.location._replace(file=file)
            yield Note(1, 1, "error", f"{error.location}: {error.message}", cause=cause)


def check(document: Document, trials: Trials) -> tuple[list[Note], bool]:
    """What is quickly known, and whether that is all. Trying ops out is left to `try_ops`."""
    workspace = _workspace(document)
    notes = [*map(_note, _findings(workspace, document.path, set()))]
    is_all = True
    for op, key in fingerprints(workspace, _own_ops(workspace, document.path), document):
        is_all = is_all and key in trials
        notes += (each._replace(line=each.line + op.location.line) for each in trials.get(key, ()))
    return [*dict.fromkeys([*_faults(workspace, document), *notes])], is_all


def try_ops(document: Document, trials: Trials) -> tuple[list[Note], Trials]:
    """All the diagnostics, and the trials to keep. Only ops that have changed are tried out."""
    workspace, path = _workspace(document), document.path
    ops = [*fingerprints(workspace, _own_ops(workspace, path), document)]
    quick = _findings(workspace, path, set())
    found = _findings(workspace, path, {op.name for op, key in ops if key not in trials})
    notes, kept = [*map(_note, found)], Trials()
    more = [each for each in found if each not in quick]
    for op, key in ops:
        line = op.location.line
        if key in trials:
            kept[key] = trials[key]
            notes += (each._replace(line=each.line + line) for each in trials[key])
        elif all(each.line >= line for each in more if each.op == op.name):
            # A finding above its op is in a base class, which may move apart from the op.
            kept[key] = [_note(f)._replace(line=f.line - line) for f in more if f.op == op.name]
    return [*dict.fromkeys([*_faults(workspace, document), *notes])], kept


def hover(document: Document, offset: int) -> str | None:
    """For the name of an op's record, or anywhere on the line that defines an op."""
    workspace, source = _workspace(document), document.source
    word, line = match_at(_WORD, source.text, offset), source.location(offset).line
    named = (op for each in workspace.dialects.values() for op in each.ops)
    ops = [op for op in named if word and op.record == word[0]]
    ops = ops or [op for op in _own_ops(workspace, document.path) if op.location.line == line]
    if not ops:
        return None
    shown = preview(workspace, ops[0], DialectNames(workspace.dialects[ops[0].dialect]))
    example = shown.example or "No valid example was found."
    return f"{example}\n\nIn Python: {shown.signature}\n{shown.effects}"


def definition(document: Document, offset: int) -> SourceLocation | None:
    """It goes by the text where it can, so that it works in a file that does not load."""
    folder, text = _folder(document), document.source.text
    entry = folder.entry_of(document.path)
    folders = [*folder.settings.include_dirs, *entry.include_dirs]
    folders += [*map(str, folder.mlir.include_dirs), os.path.dirname(entry.path)]
    if included := match_at(_INCLUDE, text, offset):
        paths = (os.path.realpath(os.path.join(each, included[1])) for each in folders)
        return next((SourceLocation(path, 1, 1) for path in paths if os.path.isfile(path)), None)
    if not (word := match_at(_WORD, text, offset)):
        return None
    includes = Includes(folders, None)
    defining = re.compile(_DEFINING.format(word[0]), re.MULTILINE)
    for file in (document.path, *includes.reach(entry.path).files):
        if found := defining.search(includes.text(file)):
            return Source(file, includes.text(file)).location(found.start(1))
    workspace = _workspace(document)
    members = (each for dialect in workspace.dialects.values() for each in dialect.members)
    places = (each.location for each in members if each.record == word[0])
    return next((SourceLocation(workspace.real(p.file), p.line, p.column) for p in places), None)
