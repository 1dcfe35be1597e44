"""Replacements in a text, and the places in it that are left for a person."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Place(NamedTuple):
    """An offset, the name of what stands there, and what is the matter with it."""

    at: int
    name: str
    reason: str
    #: The comment that ends the listing, for a place that would look no different once mended.
    mark: str = ""
    #: Whether all that is known against it is that it cannot be read.
    is_only_unread: bool = False

    @property
    def message(self) -> str:
        return self.reason + (
            f"; once it is right, end the line with `{self.mark}`" if self.mark else ""
        )


class Rewrite:
    """A text with edits that do not overlap."""

    def __init__(self, old: str, edits: Iterable[Edit]) -> None:
        self.old, self.edits = old, sorted(edits)
        self._new_starts, shift = [], 0
        for edit in self.edits:
            self._new_starts.append(edit.start + shift)
            shift += len(edit.text) - (edit.end - edit.start)
        self._starts = [edit.start for edit in self.edits]

    @cached_property
    def new(self) -> str:
        pieces, done = [], 0
        for edit in self.edits:
            pieces += [self.old[done : edit.start], edit.text]
            done = edit.end
        return "".join(pieces) + self.old[done:]

    def forward(self, at: int) -> int:
        """Where an offset of the old text is in the new one. Within an edit, that is its start."""
        if not (number := bisect_right(self._starts, at)):
            return at
        edit, start = self.edits[number - 1], self._new_starts[number - 1]
        return start if at < edit.end else start + len(edit.text) + at - edit.end

    def then(self, later: Iterable[Edit]) -> Rewrite:
        """With `later` edits, which are edits of the new text, made as well."""
        second = Rewrite(self.new, later)
        own = (
            (start, start + len(e.text))
            for start, e in zip(self._new_starts, self.edits, strict=True)
        )
        # Stretches of the new text that some edit touches, joined where they meet.
        spans: list[list[int]] = []
        for start, end in sorted([*own, *((edit.start, edit.end) for edit in second.edits)]):
            if spans and start <= spans[-1][1]:
                spans[-1][1] = max(spans[-1][1], end)
            else:
                spans.append([start, end])
        edits, kept, old_at, new_at = [], 0, 0, 0
        firsts, seconds = iter(self.edits), iter(second.edits)
        first, other = next(firsts, None), next(seconds, None)
        for start, end in spans:
            old_at, new_at = old_at + start - kept, new_at + start - kept
            old_end, new_end = old_at + end - start, new_at + end - start
            while first and first.start <= old_end - len(first.text):
                old_end += first.end - first.start - len(first.text)
                first = next(firsts, None)
            while other and other.end <= end:
                new_end += len(other.text) - (other.end - other.start)
                other = next(seconds, None)
            edits.append(Edit(old_at, old_end, second.new[new_at:new_end]))
            kept, old_at, new_at = end, old_end, new_end
        return Rewrite(self.old, edits)

    def backward(self, at: int) -> int:
        if not (number := bisect_right(self._new_starts, at)):
            return at
        edit, start = self.edits[number - 1], self._new_starts[number - 1]
        return edit.start if at < start + len(edit.text) else edit.end + at - start - len(edit.text)


@dataclass
class Outcome:
    """What is to become of a text. All offsets are those of the text as it was.

    `rewritten` are the places that the edits carry over, and `notes` those that are worth a look.
    """

    edits: list[Edit] = field(default_factory=list)
    rewritten: list[Place] = field(default_factory=list)
    left: list[Place] = field(default_factory=list)
    notes: list[Place] = field(default_factory=list)
    #: The offsets of what only the new definitions can read, or will once it is rewritten.
    in_new_terms: list[int] = field(default_factory=list)

    def add(self, part: Outcome, offset: int = 0) -> None:
        self.edits += (Edit(e.start + offset, e.end + offset, e.text) for e in part.edits)
        for own, more in (
            (self.rewritten, part.rewritten),
            (self.left, part.left),
            (self.notes, part.notes),
        ):
            own += (place._replace(at=place.at + offset) for place in more)
        self.in_new_terms += (at + offset for at in part.in_new_terms)

    def add_apart(self, part: Outcome) -> None:
        """Where its edits meet earlier ones, their places are left for a second run."""
        earlier = Rewrite("", self.edits)
        if any(
            earlier.forward(e.end) - earlier.forward(e.start) != e.end - e.start for e in part.edits
        ):
            again = (p._replace(reason=f"{p.reason}; run this again") for p in part.rewritten)
            part = Outcome(left=[*part.left, *again])
        self.add(part)
