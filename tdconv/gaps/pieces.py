"""The pieces of C++ for want of which definitions have no syntax."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tdconv.custom.marks import without_arity
from tdconv.emit.python.cpp.types import short_name
from tdconv.emit.python.scope.omissions import subjects
from tdconv.ods import model
from tdconv.ods.format.stated import argument_kinds
from tdconv.ods.model import formats as f
from tdconv.project.targets import PythonTarget

Owner = model.Op | model.Definition
#: In the order in which they are tried. A whole syntax is the last resort.
KINDS = ("function", "inference", "directive", "syntax")
_TITLES = {
    "function": "{}()",
    "inference": "the result types of {}",
    "syntax": "{}",
    "text": "the definition of {}",
    "getter": "{}()",
    "prefix": "the default dialect of {}",
}


@dataclass(eq=False)
class Piece:
    """A function, an op's inference, a `custom` directive, or the whole syntax of a definition.

    The last three kinds need no search, and come from `undeclared.py`.
    """

    kind: Literal["function", "inference", "directive", "syntax", "text", "getter", "prefix"]
    name: str
    #: For a directive, the kinds of its arguments.
    arguments: tuple[str, ...] = ()
    #: What needs it, by names such as `d.op` and `!d.type`.
    owners: dict[str, Owner] = field(default_factory=dict)
    #: How many chunks that do not parse have an op which needs it.
    blocks: int = 0
    #: The Python that stands for it, and how many of the uses that were tried confirm that.
    code: str | None = None
    confirmed: int = 0
    tried: int = 0
    #: Whether it is a whole format that is tried only because a directive has no shape.
    is_stand_in: bool = False
    #: For an op that no test uses, how many ops of its family have the format that it was given.
    relatives: int = 0

    @property
    def is_for_ops(self) -> bool:
        return any(isinstance(owner, model.Op) for owner in self.owners.values())

    def __str__(self) -> str:
        if self.kind == "directive":
            return f"custom<{self.name}>({', '.join(self.arguments)})"
        return _TITLES[self.kind].format(self.name)


def missing_pieces(target: PythonTarget) -> list[Piece]:
    pieces: dict[str, Piece] = {}
    for dialect in target.library.requested:
        omissions = target.emitted(dialect, target.with_dependencies(dialect)).omissions
        lacks = defaultdict(set)
        for omission in (each for each in omissions if each.kind == "syntax"):
            lacks[omission.subject].add(omission.reason)
        for subject, owner in subjects(target.library.dialect(dialect)):
            reasons = lacks[subject]
            parts = {str(piece): piece for piece in _parts(subject, owner)}
            needed = [p for p in parts.values() if f"a counterpart of {_as_missed(p)}" in reasons]
            if len(needed) < len(reasons):
                needed = [Piece("syntax", subject)]
            for piece in needed:
                pieces.setdefault(str(piece), piece).owners[subject] = owner
    return sorted(pieces.values(), key=lambda piece: KINDS.index(piece.kind))


def _as_missed(piece: Piece) -> str:
    """What the generator calls the piece."""
    return {"function": piece.name, "inference": "inferReturnTypes"}.get(piece.kind, str(piece))


def _parts(subject: str, owner: Owner) -> Iterator[Piece]:
    """Each piece that the definition's own format may need."""
    for element in f.walk(owner.format.elements if owner.format else ()):
        if isinstance(element, f.Custom):
            kinds = map(without_arity, argument_kinds(owner, element))
            yield Piece("directive", element.name, tuple(kinds))
    if isinstance(owner, model.Op):
        yield Piece("inference", subject)
        for rule in owner.rules:
            called = re.findall(r"(?<![.\w:])([\w:]+)\(", getattr(rule, "transformer", ""))
            yield from (Piece("function", short_name(name)) for name in called)
