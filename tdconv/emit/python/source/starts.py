"""How generated code names the tokens that may start a piece of text."""

from __future__ import annotations

from collections.abc import Iterable

from tdconv.emit.python.source.writer import quote
from tdconv.ods.format import tokens
from tdconv.ods.model import formats as f

_CLASSES = {
    tokens.INTEGER: "ir.Start.INTEGER",
    tokens.TYPE: "ir.Start.TYPE",
    tokens.ATTRIBUTE: "ir.Start.ATTRIBUTE",
    tokens.UNKNOWN: "ir.Start.KEYWORD",
}


def listed_starts(starts: Iterable[str]) -> str:
    return ", ".join(_CLASSES.get(start) or quote(start) for start in starts)


def comes_next(element: f.Element) -> str | None:
    """A condition: the parser is at this directive. None if its first tokens are not known."""
    if not isinstance(element, f.KnownCustom):
        return None
    return f"opdef.comes_next(p, {listed_starts(filter(None, element.starts))})"
