"""What a comparison finds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

Break = Literal[
    "custom-text", "generic-text", "python-target", "mlir-target", "patterns", "pipelines"
]
Kind = Literal["op", "attribute", "type", "enum", "dialect", "pattern", "pass", "interface"]

CUSTOM: tuple[Break, ...] = ("custom-text",)
GENERIC: tuple[Break, ...] = ("generic-text",)
TEXT = CUSTOM + GENERIC
PATTERNS: tuple[Break, ...] = ("patterns",)
PIPELINES: tuple[Break, ...] = ("pipelines",)
#: What the loss of a definition breaks.
EVERYTHING: tuple[Break, ...] = (*TEXT, "python-target", "mlir-target")
EVERY_BREAK = EVERYTHING + PATTERNS + PIPELINES

_SMALLEST_GROUP = 3
# A change to these leaves the text of an op as it is.
_UNSEEN_ASPECTS = {
    "documentation",
    "verifier",
    "class",
    "python",
    "traits",
    "effects",
    "translation",
}


class Detail(msgspec.Struct, frozen=True):
    """One difference. Its `text` does not name the definition, so that many can share it."""

    aspect: str
    text: str
    breaks: tuple[Break, ...] = ()

    @property
    def is_visible(self) -> bool:
        """Whether the text of an op may look different for it."""
        return self.aspect not in _UNSEEN_ASPECTS


class Change(msgspec.Struct, frozen=True, kw_only=True):
    """A definition that differs. `before` and `after` are an op as each side prints it.

    A pattern, a pass and an interface belong to no `dialect`.
    """

    dialect: str
    kind: Kind
    name: str
    status: Literal["added", "removed", "changed"]
    file: str
    line: int
    breaks: tuple[Break, ...] = ()
    details: tuple[Detail, ...] = ()
    successor: str | None = None
    before: str | None = None
    after: str | None = None
    #: Whether it breaks something, and the settings or the change say that this does not fail.
    accepted: bool = False

    @property
    def breaks_text(self) -> bool:
        return any(each in TEXT for each in self.breaks)

    @property
    def fails(self) -> bool:
        return bool(self.breaks) and not self.accepted


class Group(NamedTuple):
    """Details that are the same for all of `changes`."""

    changes: tuple[Change, ...]
    details: list[Detail]


def breaks_of(details: Iterable[Detail | Change]) -> tuple[Break, ...]:
    found = {each for detail in details for each in detail.breaks}
    return tuple(each for each in EVERY_BREAK if each in found)


def grouped(changes: Sequence[Change]) -> list[Group]:
    """What a base class did to many definitions comes once, and before the rest."""
    sharers: dict[Detail, list[int]] = {}
    for index, change in enumerate(changes):
        for detail in change.details:
            sharers.setdefault(detail, []).append(index)
    groups: dict[tuple[int, ...], list[Detail]] = {}
    for index, change in enumerate(changes):
        for detail in change.details:
            members = sharers[detail] if len(sharers[detail]) >= _SMALLEST_GROUP else [index]
            if members[0] == index:
                groups.setdefault(tuple(members), []).append(detail)
    ordered = sorted(groups, key=lambda members: (len(members) == 1, members))
    return [Group(tuple(changes[i] for i in members), groups[members]) for members in ordered]
