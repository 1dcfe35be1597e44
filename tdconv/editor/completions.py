"""What may be typed at a place in a `.mlir` file: the name of an op, or a case of an enum."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tdconv.editor.folders import folder_of
from tdconv.editor.mlir_files import member_named, workspace_of
from tdconv.editor.questions import Completion, Document
from tdconv.ods import model
from tdconv.sides.workspace import Workspace

_LEAD = r'[ \t]*+(?:%[^=\n]*+=[ \t]*+)?"?'
_OP_SO_FAR = re.compile(rf"{_LEAD}([\w.]*)")
_OP = re.compile(rf"^{_LEAD}([A-Za-z_]\w*\.[\w.]+)", re.MULTILINE)
_OPEN_ELEMENT = re.compile(r"([#!]\w+)[.<]([\w.]+)(?:<|\s)[^<>]*\Z")
#: How far back the name of the op that the cursor is in may be, in characters.
_LONGEST_OP = 2_000


def complete(document: Document, offset: int) -> list[Completion]:
    before = document.source.text[max(offset - _LONGEST_OP, 0) : offset]
    line, workspace = before.rpartition("\n")[2], workspace_of(document)
    if so_far := _OP_SO_FAR.fullmatch(line):
        typed = so_far[1]
        if "." not in typed:
            names = workspace.runtime.names | folder_of(document).own_dialects()
            return [Completion(name, len(typed), "dialect") for name in sorted(names)]
        dialect = workspace.dialect(typed.partition(".")[0])
        ops = dialect.ops if dialect else ()
        return [Completion(op.name, len(typed), "op", op.summary.strip()) for op in ops]
    element = _OPEN_ELEMENT.search(line)
    owners = [f"{element[1]}.{element[2]}"] if element else _OP.findall(before)[-1:]
    length = len(re.split(r"\W", line)[-1])
    cases = {
        case.spelling: Completion(case.spelling, length, "case", enum.record)
        for name in owners
        for enum in _enums(workspace, member_named(workspace, name))
        for case in enum.cases
    }
    return [*cases.values()]


def _enums(workspace: Workspace, owner: model.Op | model.Definition | None) -> Iterator[model.Enum]:
    if owner is None:
        return
    if isinstance(owner, model.Op):
        used = {each.constraint.enum for each in owner.attributes}
        used |= {each.constraint.enum for each in owner.properties}
    else:
        used = {owner.enum, *(each.enum for each in owner.parameters)}
    dialect = workspace.dialect(owner.name.partition(".")[0])
    yield from (enum for enum in (dialect.enums if dialect else ()) if enum.cpp_name in used)
