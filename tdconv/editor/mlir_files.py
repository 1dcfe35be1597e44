"""Errors, descriptions and definitions for a `.mlir` file."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, SourceLocation, TdconvError
from tdconv.editor.expectations import ANY_LINE, expected_error_lines
from tdconv.editor.folders import folder_of
from tdconv.editor.questions import Document, Note, match_at
from tdconv.editor.reading import Reader
from tdconv.editor.verifying import SYMBOL, PartialVerifier
from tdconv.ir.builtin.opaque import UnparsedElement
from tdconv.ir.core.verifier import Verifier
from tdconv.ir.errors import OpError
from tdconv.ir.parsing.file_parser import Chunk, parse_file
from tdconv.ir.parsing.scanner import STRING
from tdconv.migrate.text.sites import Site
from tdconv.ods import model
from tdconv.sides.workspace import Workspace

_DIALECT = re.compile(r"(?<![\w.%@^])[A-Za-z_]\w*+(?=\.)|(?<=[#!])[A-Za-z_]\w*+(?=<)")
_NAME = re.compile(r"[#!][\w$]+<\s*[\w$.]+|[#!%]?[\w$.-]+")
# A generic op, or a type or an attribute. Other strings and comments are matched to pass over them.
_READ_AS_TEXT = re.compile(rf'"(\w++)\.[\w.$]*+"\(|[#!]([A-Za-z_]\w*+)[.<]|{STRING}|//.*')
_SYMBOLS = re.compile(rf"{SYMBOL.pattern}(?:::{SYMBOL.pattern})*")
_DECLARATION = re.compile(rf"[\w$.]+(?:\s+[a-z_]+)*\s+({SYMBOL.pattern})")


def workspace_of(document: Document) -> Workspace:
    return folder_of(document).workspace({*_DIALECT.findall(document.text)}, document.path)


def check(document: Document) -> list[Note]:
    workspace = workspace_of(document)
    notes = [
        Note(1, 1, "warning", f"definitions are missing, and their ops not checked:\n{fault.error}")
        for fault in workspace.faults()
    ]
    for chunk in ir.split_input(document.source):
        notes += _check_chunk(workspace, chunk)
    return notes


def _check_chunk(workspace: Workspace, chunk: Source) -> Iterator[Note]:
    dialects, reader = workspace.runtime, None
    try:
        try:
            module = dialects.parse(chunk, verify=False, allow_unregistered_dialects=True)
        except SourceError:  # Only the slower reader can tell a fault from unknown syntax.
            reader = Reader(chunk, dialects)
            verifier: Verifier = PartialVerifier(module := parse_file(reader), reader)
        else:
            verifier = Verifier(module)
        verifier.run(module)
    except TdconvError as error:
        yield from _unless_expected(workspace, error, chunk)
    else:
        yield from _unknown_dialects(dialects, chunk)
        yield from _kept_as_text(verifier, chunk)
    for site in reader.sites if reader else ():
        if site.is_op and site.why:
            yield Note(*chunk.location(site.start)[1:], "hint", site.why)


def _unknown_dialects(dialects: ir.Dialects, chunk: Source) -> Iterator[Note]:
    """Their generic ops, types and attributes are read as text, so nothing has checked them."""
    first: dict[str, int] = {}
    for match in _READ_AS_TEXT.finditer(chunk.text):
        if name := match[1] or match[2]:
            first.setdefault(name, match.start())
    for name, at in first.items():
        if name not in dialects.names:
            message = f"no dialect '{name}' was found, so what is of it is not checked"
            yield Note(*chunk.location(at)[1:], "hint", message)


def _kept_as_text(verifier: Verifier, chunk: Source) -> Iterator[Note]:
    unparsed = (each for each in verifier._seen if isinstance(each, UnparsedElement))
    for name in sorted({"#!"[isinstance(each, ir.Type)] + each.name for each in unparsed}):
        # It may be written without its name, and then the hint is at the start of the chunk.
        place = re.search(re.escape(name).replace(r"\.", "[.<]", 1) + r"\b", chunk.text)
        message = f"what is in '{name}' is not checked, for want of a counterpart of its C++ parser"
        yield Note(*chunk.location(place.start() if place else 0)[1:], "hint", message)


def _unless_expected(workspace: Workspace, error: TdconvError, chunk: Source) -> Iterator[Note]:
    start = chunk.location(0)
    if not (isinstance(error, SourceError) and error.location.file == chunk.name):
        yield Note(start.line, start.column, "error", str(error))
        return
    expected = expected_error_lines(chunk.text)
    if not expected.isdisjoint((ANY_LINE, error.location.line - start.line)):
        return
    for op in _maybe_verified_before(error.op) if expected and isinstance(error, OpError) else ():
        line = chunk.location(op._origin[1]).line if op._origin else 0
        is_expected = line - start.line in expected
        found = member_named(workspace, op.OPERATION_NAME) if is_expected else None
        if found and found.has_cpp_verifier:
            why = f"the C++ verifier on line {line} is expected to fail first"
            yield Note(*error.location[1:], "hint", f"{error.message} ({why})")
            return
    yield Note(*error.location[1:], "error", error.message)


def _maybe_verified_before(op: ir.Operation | None) -> Iterator[ir.Operation]:
    """The ops inside `op`, around it and above it. Verifying ends at the first that is at fault."""
    if op is not None:
        yield from ir.Operation.walk(op)
    while op is not None:
        if op._previous is None:
            op = ir.parent_of(op)
            yield from [op] if op else []
        else:
            op = op._previous
            yield from ir.Operation.walk(op)


def _read_around(document: Document, offset: int) -> tuple[Workspace, Reader, Chunk]:
    workspace = workspace_of(document)
    chunks = (each for each in ir.split_input(document.source) if isinstance(each, Chunk))
    chunk = [each for each in chunks if each.start <= offset][-1]
    reader = Reader(chunk, workspace.runtime, is_tolerant=True)
    with suppress(TdconvError):  # What came before the fault is still known.
        reader.read()
    return workspace, reader, chunk


def _named_at(workspace: Workspace, reader: Reader, at: int) -> model.Op | model.Definition | None:
    """The op, type or attribute whose name is under the cursor."""
    if not (word := match_at(_NAME, reader.source.text, at)):
        return None
    starts = {site.start: site.name for site in reader.sites if site.is_op}
    name = starts.get(word.start(), re.sub(r"<\s*", ".", word[0]))
    return member_named(workspace, name)


def member_named(workspace: Workspace, name: str) -> model.Op | model.Definition | None:
    """`name` is as in `d.op`, `!d.type` or `#d.attribute`."""
    plain = name.lstrip("#!")
    if not (dialect := workspace.dialect(plain.partition(".")[0])):
        return None
    members = {"#": dialect.attributes, "!": dialect.types}.get(name[0], dialect.ops)
    return next((each for each in members if each.name == plain), None)


def hover(document: Document, offset: int) -> str | None:
    workspace, reader, chunk = _read_around(document, offset)
    if not (found := _named_at(workspace, reader, offset - chunk.start)):
        return None
    format_ = found.format and f"Format: {' '.join(found.format.text.split())}"
    parts = (
        f"{found.name}: {found.summary.strip()}".removesuffix(": "),
        format_ or ("Its syntax is written in C++." if found.has_cpp_syntax else ""),
        textwrap.dedent(found.description).strip(),
    )
    return "\n\n".join(filter(None, parts))


def definition(document: Document, offset: int) -> SourceLocation | None:
    workspace, reader, chunk = _read_around(document, offset)
    at, text = offset - chunk.start, chunk.text
    if symbols := match_at(_SYMBOLS, text, at):
        names = [m[0] for m in SYMBOL.finditer(text, *symbols.span()) if m.start() <= at]
        site = _symbol(reader, names, at)
        return chunk.location(site.start) if site else None
    if (word := match_at(_NAME, text, at)) and word[0][0] == "%":
        place = reader.definitions.get(word.start())
        return None if place is None else chunk.location(place)
    if found := _named_at(workspace, reader, at):
        written = found.location
        return SourceLocation(workspace.real(written.file), written.line, written.column)
    alias = word and re.search(rf"^[ \t]*{re.escape(word[0])}\s*=", text, re.MULTILINE)
    return chunk.location(alias.start()) if alias else None


def _symbol(reader: Reader, names: list[str], at: int) -> Site | None:
    """The op that `@a::@b` names: `@a` is the nearest in an op around `at`, and `@b` is in it."""
    text, sites = reader.source.text, [site for site in reader.sites if site.is_op]

    def declared(site: Site) -> str | None:
        if site.read is None:
            return match[1] if (match := _DECLARATION.match(text, site.start)) else None
        name = ir.symbol_name(site.read)
        return None if name is None else str(ir.FlatSymbolRefAttr.get(name))

    def inside(outer: Site | None, name: str) -> Site | None:
        end = outer.start + 1 if outer else 0
        for site in sites:  # In the order of the text, so those inside another are passed over.
            if site.start >= end and (outer is None or site.start < outer.end):
                if declared(site) == name:
                    return site
                end = site.end
        return None

    around = [None, *(site for site in sites if site.start <= at < site.end)]
    found = next(filter(None, (inside(each, names[0]) for each in reversed(around))), None)
    for name in names[1:]:
        found = found and inside(found, name)
    return found
