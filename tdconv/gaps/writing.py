"""What `tdconv gaps` gives: a module of counterparts, and a report."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tabulate import tabulate

from tdconv import custom
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.emit.python.scope.names import identifier
from tdconv.emit.python.source.writer import quote
from tdconv.gaps.corpus import Use
from tdconv.gaps.pieces import Piece
from tdconv.gaps.shapes import format_in, function_name, syntax
from tdconv.ods import model
from tdconv.page import count, printable
from tdconv.project.digests import digest

if TYPE_CHECKING:
    from tdconv.gaps.search import Search

_STAMP = "# Written by `tdconv gaps` ({}). Once you edit it, it is not overwritten.\n"
_SAMPLE_LINES, _SAMPLE_WIDTH, _OTHER_ERRORS = 6, 200, 5
#: More ops than this with one format share a row of the report.
_LISTED = 3


def alias_for(subject: str, uses: Sequence[Use]) -> str:
    """The statement that gives a type or attribute the alias which most of its uses have."""
    lines = (use.chunk.text[: use.start].rpartition("\n")[2] for use in uses)
    stems = Counter("".join(re.findall(r"^\s*[#!]([\w$-]*?)\d*\s*=\s*$", line)) for line in lines)
    stem = max(stems, key=stems.__getitem__, default="")
    return f"\nalias({quote(subject)}, {quote(stem)})" if stem else ""


def _with_imports(body: str) -> str:
    called = {*re.findall(r"^(?:@|    return )?(\w+)\(", body, re.MULTILINE)}
    marks = sorted(called.intersection(custom.__all__))
    code = re.sub(r"^#.*", "", body, flags=re.MULTILINE)
    imports = [
        *(["from tdconv import ir"] if " ir." in code or "(ir." in code else []),
        *([f"from tdconv.custom import {', '.join(marks)}"] if marks else []),
        *(["from tdconv.ir import opdef"] if "opdef." in code else []),
    ]
    return "\n".join([*imports, "", body, ""])


def statements(pieces: Iterable[Piece]) -> str:
    return _with_imports("\n\n\n".join(piece.code for piece in pieces if piece.code))


def _evidence(piece: Piece) -> str:
    if piece.relatives:
        return f"as {piece.relatives} ops like it"
    noun = "chunks" if piece.kind in ("function", "inference") else "uses"
    return f"{piece.confirmed} of {piece.tried} {noun}"


def _ranked(search: Search) -> list[Piece]:
    shown = (piece for piece in search.pieces if piece.code or not piece.is_stand_in)
    return sorted(shown, key=lambda piece: (-piece.blocks, str(piece)))


def _outline(piece: Piece) -> Iterator[str]:
    name = quote(piece.name)
    if piece.kind == "syntax":
        owner = piece.owners[piece.name]
        fields = owner.fields if isinstance(owner, model.Op) else owner.parameters
        yield syntax(piece.name, " ".join(f"${field.name}" for field in fields))
    elif piece.kind == "directive":
        arguments = [
            f"{re.sub(r'[^a-z]+', '_', k).strip('_')}{n}" for n, k in enumerate(piece.arguments)
        ]
        given = [a for a in arguments if a.startswith(("ref_", "string"))]
        yield f"@directive({name}, {quote(', '.join(piece.arguments))})"
        yield f"class {identifier(piece.name)}:"
        for method, parameters in (
            ("parse", given),
            ("print", ["op"] * piece.is_for_ops + arguments),
        ):
            yield from (
                "    @staticmethod",
                f"    def {method}({', '.join(['p', *parameters])}): ...",
            )
    else:
        mark, last = (
            ("cpp_function", "type") if piece.kind == "function" else ("inference", "state")
        )
        yield from (f"@{mark}({name})", f"def {function_name(piece)}(dialects, {last}): ...")


def _left(search: Search, piece: Piece) -> Iterator[str]:
    yield f"Left to write: {piece}, for {', '.join(piece.owners)}."
    uses = [use for name in piece.owners for use in search.uses(name)]
    if uses:
        use = min(uses, key=lambda use: len(use.text))
        place = use.chunk.location(use.start)
        yield f"A sample, from {os.path.basename(place.file)}:{place.line}:"
        yield from (f"    {line[:_SAMPLE_WIDTH]}" for line in use.text.split("\n")[:_SAMPLE_LINES])
    yield from _outline(piece)


def _grouped(search: Search) -> list[list[Piece]]:
    """The ranked pieces, with the ops that have one format together."""
    groups: dict[object, list[Piece]] = {}
    for piece in _ranked(search):
        format_ = piece.is_for_ops and format_in(piece.code)
        groups.setdefault(format_ or piece, []).append(piece)
    return [*groups.values()]


def _stated(group: list[Piece]) -> str:
    if len(group) == 1 and not group[0].relatives:
        return f"# Confirmed by {_evidence(group[0])}.\n{group[0].code}"
    names = "".join(f"        {quote(piece.name)},  # {_evidence(piece)}\n" for piece in group)
    return f"syntax(\n    [\n{names}    ],\n    {quote(format_in(group[0].code) or '')},\n)"


def module_text(search: Search) -> str:
    blocks = [_stated(group) for group in _grouped(search) if group[0].code]
    if not search.is_complete:
        blocks.insert(0, "# The search was interrupted, so whole chunks have not confirmed these.")
    for piece in (piece for piece in _ranked(search) if not piece.code):
        blocks.append("\n".join(f"# {printable(line)}".rstrip() for line in _left(search, piece)))
    body = _with_imports("\n\n\n".join(blocks))
    return _STAMP.format(digest(body)[:12]) + body


def check_may_write(path: str) -> None:
    if os.path.exists(path):
        stamp, _, body = Source.read(path).text.partition("\n")
        if stamp + "\n" != _STAMP.format(digest(body)[:12]):
            raise TdconvError(f"{path} is not as `tdconv gaps` wrote it; name another file")


def report(search: Search) -> str:
    total = len(search.corpus.chunks)

    def share(failures: int) -> str:
        return f"{total - failures} of {count(total, 'chunk')} ({(total - failures) / total:.1%})"

    lines = [f"{share(len(search.before))} parse."]
    if search.corpus.left_out:
        lines[0] += f" {search.corpus.left_out} more are not meant to be valid."
    if foreign := len(search.foreign):
        lines[0] += f" {foreign} have ops of dialects that were not given."
    rows = []
    for group in _grouped(search):
        is_long = len(group) > _LISTED
        for piece in group[: 1 if is_long else None]:
            is_used = any(map(search.uses, piece.owners))
            outcome = (
                f"found: {_evidence(piece)}" if piece.code else "left" if is_used else "no use"
            )
            others = f" and {len(group) - 1} more" * is_long
            rows.append([piece.blocks or "", printable(f"{piece}{others}"), outcome])
    if rows:
        lines += ["", tabulate(rows, ["Blocks", "Piece", "Stock shape"], "simple"), ""]
        lines.append(f"With the shapes that were found, {share(len(search.after))} parse.")
    reasons: dict[str, list[Exception]] = {}
    for error in search.after.values():
        reasons.setdefault(getattr(error, "message", str(error)), []).append(error)
    usual = sorted(reasons.items(), key=lambda pair: -len(pair[1]))[:_OTHER_ERRORS]
    lines += ["The others stop most often at:"] if usual else []
    for message, (first, *rest) in usual:
        place = f"{first.location}: " if isinstance(first, SourceError) else ""
        lines.append(printable(f"  {1 + len(rest)} like {place}{message}"))
    return "\n".join(lines)
