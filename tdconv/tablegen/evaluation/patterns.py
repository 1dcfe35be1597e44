"""POSIX extended regular expressions, for `!match` and `!instances`."""

from __future__ import annotations

import re
import warnings
from functools import lru_cache

from tdconv.tablegen.base.positions import Fault

_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_PIECE = re.compile(r"\[(\^?+)(\]?+(?:\[:\w+:\]|[^]])*+)\]|\\(.)|(\(\?|[*+?}][*+?]|\$)", re.DOTALL)
_MEMBER = re.compile(r"\[:(\w+):\]|[^-]")


def _translate(piece: re.Match[str]) -> str:
    negation, members, escaped, special = piece.groups()
    if special == "$":
        return r"\Z"
    if special:
        raise re.error("nothing to repeat")
    if escaped:
        return piece[0] if escaped in "123456789" else re.escape(escaped)
    members = _MEMBER.sub(lambda m: _CLASSES[m[1]] if m[1] else re.escape(m[0]), members)
    return f"[{negation}{members}]"


@lru_cache(maxsize=256)
def compile_posix(pattern: str) -> re.Pattern[str]:
    try:
        if not pattern:
            raise re.error("empty")
        with warnings.catch_warnings(action="ignore"):
            return re.compile(_PIECE.sub(_translate, pattern), re.DOTALL)
    except (re.error, KeyError, OverflowError):
        raise Fault(f"invalid regular expression '{pattern}'") from None
