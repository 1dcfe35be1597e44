"""Changes the tokens of old text that differ in new text, and keeps its layout and comments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_TOKEN = re.compile(r'((?:\s|//[^\n]*)*+)("(?:[^"\\\n]|\\.)*"|[%^#!@]?[\w$.]+(?:#\d+)?|->|.)', re.S)


class Token(NamedTuple):
    """`gap` is the space and the comments before it. `key` is what it is compared by."""

    gap: str
    text: str
    key: str


def tokens(text: str) -> list[Token]:
    found, at = [], 0
    while match := _TOKEN.match(text, at):
        found.append(Token(match[1], match[2], match[2]))
        at = match.end()
    return found


def end_of_tokens(text: str, start: int, end: int) -> int:
    """`end`, less the space and comments before it."""
    return start + sum(len(each.gap) + len(each.text) for each in tokens(text[start:end]))


def spliced(old: Sequence[Token], new: Sequence[Token]) -> str:
    pieces, breaks = [], ""
    matcher = SequenceMatcher(None, [t.key for t in old], [t.key for t in new], autojunk=False)
    for kind, a, a_end, b, b_end in matcher.get_opcodes():
        kept = old[a:a_end]
        if kind != "equal":
            # Of the gaps in what is replaced, comments stay, and so does a line break before it.
            gaps = (
                t.gap for n, t in enumerate(kept) if "//" in t.gap or (n == 0 and "\n" in t.gap)
            )
            breaks, kept = "".join(gaps), new[b:b_end]
        for number, token in enumerate(kept):
            follows_a_change = kind == "equal" and number == 0 and a + b > 0
            gap = new[b].gap if follows_a_change and "\n" not in token.gap else token.gap
            pieces += [breaks + gap * ("//" in gap) if breaks else gap, token.text]
            breaks = ""
    return "".join(pieces) + breaks
