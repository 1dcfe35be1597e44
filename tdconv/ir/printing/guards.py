"""Guards: what must not follow a point in a custom form, if the text is to be read back."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import repeat
from re import Pattern
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation

_LONGEST_START = 80


class Start(Enum):
    """A class of tokens, for `Printer.not_followed_by`."""

    KEYWORD = "a keyword"
    INTEGER = "an integer"
    TYPE = "a type"
    ATTRIBUTE = "an attribute"


class Fallback(NamedTuple):
    """An op that was printed generically. The `reason` is "guard" or "missing syntax"."""

    op: Operation
    reason: str
    detail: str


class Guard(NamedTuple):
    op: Operation
    name_piece: int  # where in the printer's output the op's name is
    piece: int
    starts: Sequence[str | Start]


@lru_cache(maxsize=1024)
def matches(token: str, start: str | Start) -> bool:
    # Importing a package names `Start`, and should not cost the import of the parser.
    from tdconv.ir.parsing import attribute_syntax, scanner, type_syntax

    if start is Start.KEYWORD:
        return token[:1] in scanner.KEYWORD_START
    if start is Start.INTEGER:
        return token[:1] in scanner.DIGITS or token in ("-", "true", "false")
    if start is Start.TYPE:
        return type_syntax.starts_type(token)
    if start is Start.ATTRIBUTE:
        return attribute_syntax.starts_attribute(token)
    return token[:1] == start if start in ("%", "^", "@", '"', "#", "!") else token == start


def _next_token(pieces: list[str], index: int, pattern: Pattern[str]) -> str:
    text = token = ""
    # A token is whole once something follows it.
    while index < len(pieces) and len(token) == len(text) < _LONGEST_START:
        if text := (text + pieces[index]).lstrip()[:_LONGEST_START]:
            token = match[1] if (match := pattern.match(text)) and match[1] else text
        index += 1
    return token


def broken_guards(guards: Sequence[Guard], pieces: list[str]) -> dict[Operation, str]:
    """The ops that must go generic, and why. Spoils `pieces` if there are any."""
    from tdconv.ir.parsing.scanner import TOKEN

    broken: dict[Operation, str] = {}
    for guard in reversed(guards):
        token = _next_token(pieces, guard.piece, TOKEN)
        if any(map(matches, repeat(token), guard.starts)):
            broken[guard.op] = f"the '{token}' that follows would be read as part of something else"
            # The guards above must see the quote that the generic form starts with.
            pieces[guard.name_piece] = '""'
    return broken
