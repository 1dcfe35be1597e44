"""The calls that a generated module offers, and which of them a change breaks.

Each target has a `public_api(dialect)` that gives an `Api` from the model alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal

import msgspec

__all__ = ["Api", "BreakingChange", "Parameter", "Signature", "breaking_changes"]

VALUE, VALUES, VALUE_LISTS = "a value", "a list of values", "lists of values"
ANY_ATTRIBUTE = "an attribute"


class Parameter(msgspec.Struct, frozen=True):
    """A "positional" parameter can also be given by name; a "keyword" one only by name.

    `takes` is the kind of its argument in words, if that is known.
    """

    name: str
    kind: Literal["positional", "keyword"] = "positional"
    required: bool = True
    takes: str = ""


class Signature(msgspec.Struct, frozen=True):
    """The parameters of a callable. An enum case or an accessor has none."""

    parameters: tuple[Parameter, ...] = ()

    @property
    def positional(self) -> list[str]:
        return [p.name for p in self.parameters if p.kind == "positional"]

    def __str__(self) -> str:
        def show(kind: str) -> list[str]:
            chosen = (p for p in self.parameters if p.kind == kind)
            return [p.name if p.required else f"{p.name}=..." for p in chosen]

        keywords = show("keyword")
        return f"({', '.join(show('positional') + (['*', *keywords] if keywords else []))})"


# By qualified Python name, such as `nvvm.barrier`, `nvvm.BarrierOp` or `nvvm.ReduxKind.ADD`.
Api = Mapping[str, Signature]


class BreakingChange(msgspec.Struct, frozen=True):
    """A name whose uses may fail, or mean something else, and why."""

    name: str
    reason: str

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


def breaking_changes(old: Api, new: Api) -> list[BreakingChange]:
    """What stops code written against `old` from working with `new`, by name.

    The members of a class that is gone are not listed.
    """
    changes = []
    for name in sorted(old):
        owner = name.rpartition(".")[0]
        if name in new:
            reasons = "; ".join(_incompatibilities(old[name], new[name]))
        else:
            reasons = "" if owner in old and owner not in new else "removed"
        if reasons:
            changes.append(BreakingChange(name, reasons))
    return changes


def _incompatibilities(old: Signature, new: Signature) -> Iterator[str]:
    before = {p.name: p for p in old.parameters}
    after = {p.name: p for p in new.parameters}
    for name, was in before.items():
        now = after.get(name)
        if now is None:
            yield f"`{name}` is gone"
            continue
        if was.kind == "positional" and now.kind == "keyword":
            yield f"`{name}` is now keyword-only"
        elif was.kind == "positional":
            old_place, new_place = old.positional.index(name), new.positional.index(name)
            if old_place != new_place:
                yield f"`{name}` moved from position {old_place + 1} to {new_place + 1}"
        if are_other_kinds(was.takes, now.takes):
            yield f"`{name}` took {was.takes}, and takes {now.takes}"
        if now.required and not was.required:
            yield f"`{name}` is now required"
    for name, now in after.items():
        if now.required and name not in before:
            yield f"`{name}` is new and required"


def are_other_kinds(old: str, new: str) -> bool:
    """Whether the kinds surely differ. An attribute of unknown kind may be any attribute."""
    if not (old and new) or old == new:
        return False
    return ANY_ATTRIBUTE not in (old, new) or not {old, new}.isdisjoint(
        [VALUE, VALUES, VALUE_LISTS]
    )
