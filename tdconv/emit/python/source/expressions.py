"""Putting Python expressions together as text, with no more parentheses than they need."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from tdconv.emit.python.source.writer import STRING_LITERAL

# From the loosest binding to the tightest.
_LEVELS = (
    (" if ", "lambda "),
    (" or ",),
    (" and ",),
    ("not ",),
    (" == ", " != ", " < ", " <= ", " > ", " >= ", " in ", " is "),
    (" | ",),
    (" ^ ",),
    (" & ",),
    (" << ", " >> "),
    (" + ", " - "),
    (" * ", " // ", " % "),
    ("-", "~"),
)
_ATOM = len(_LEVELS)
_COMPARISON = 4
_OPPOSITES = {
    " == ": " != ",
    " is not ": " is ",
    " is ": " is not ",
    " not in ": " in ",
    " != ": " == ",
    " in ": " not in ",
}
_ENCLOSED = re.compile(rf"{STRING_LITERAL}|[][(){{}}]")


@lru_cache(maxsize=4096)
def _outline(text: str) -> str:
    """`text` with all that strings and brackets enclose blanked out."""
    pieces, depth, start = [], 0, 0
    for match in _ENCLOSED.finditer(text):
        between = text[start : match.start()]
        pieces += ["_" * len(between) if depth else between, "_" * len(match[0])]
        depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
        start = match.end()
    return "".join(pieces) + text[start:]


def _level(text: str) -> int:
    outline = _outline(text)
    for level, operators in enumerate(_LEVELS):
        if any(op in outline if op[0] == " " else outline.startswith(op) for op in operators):
            return level
    return _ATOM


def _at_least(level: int, text: str) -> str:
    return text if _level(text) >= level else f"({text})"


def atom(text: str) -> str:
    return _at_least(_ATOM, text)


def receiver(text: str) -> str:
    """`text` where a dot or a bracket follows, which a number cannot take as it is."""
    return f"({text})" if text[:1].isdigit() else atom(text)


def binary(left: str, operator: str, right: str) -> str:
    level = _level(f"a {operator} b")
    left_level = level + (level == _COMPARISON)
    return f"{_at_least(left_level, left)} {operator} {_at_least(level + 1, right)}"


def _chain(operator: str, terms: Sequence[str], neutral: str, decisive: str) -> str:
    kept = [term for term in dict.fromkeys(terms) if term != neutral]
    if decisive in kept or not kept:
        return decisive if kept else neutral
    if len(kept) == 1:
        return kept[0]
    # An `and` inside an `or` gets parentheses too, for the reader.
    own = _level(f"a {operator} b")
    return f" {operator} ".join(t if _level(t) == own else _at_least(3, t) for t in kept)


def all_of(terms: Sequence[str]) -> str:
    return _chain("and", terms, "True", "False")


def any_of(terms: Sequence[str]) -> str:
    return _chain("or", terms, "False", "True")


def negation(text: str) -> str:
    if text in ("True", "False"):
        return str(text == "False")
    if _level(text) == 3:
        return text.removeprefix("not ")
    if _level(text) == _COMPARISON:
        for operator, opposite in _OPPOSITES.items():
            if (at := _outline(text).find(operator)) >= 0:
                return text[:at] + opposite + text[at + len(operator) :]
    return "not " + atom(text)


def conditional(condition: str, then: str, otherwise: str) -> str:
    return f"{_at_least(1, then)} if {_at_least(1, condition)} else {otherwise}"


def fill(template: str, arguments: Sequence[str]) -> str:
    """`template` with `{0}`, `{1}` and so on replaced, in parentheses unless they stand alone."""

    def argument(match: re.Match[str]) -> str:
        before, after = template[: match.start()], template[match.end() :]
        alone = before.endswith(("(", "[", ", ")) and after.startswith((")", "]", ","))
        text = arguments[int(match[1])]
        if alone or not (before or after):
            return text
        return receiver(text) if after.startswith((".", "[")) else atom(text)

    return re.sub(r"\{(\d)\}", argument, template)
