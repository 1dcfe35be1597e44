"""Compares two workspaces, definition by definition."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tdconv.diff.api import ApiBreak, api_breaks, api_details
from tdconv.diff.changes import CUSTOM, EVERYTHING, GENERIC, Change, Detail, Kind, breaks_of
from tdconv.diff.definitions import definition_details, enum_details
from tdconv.diff.extras import extra_changes
from tdconv.diff.gate import Gate
from tdconv.diff.ops import op_details, renames
from tdconv.diff.rules import rules_between
from tdconv.diff.successors import Candidates, find_successor
from tdconv.diff.trials import Trials, example
from tdconv.ods.model import Definition, Dialect, Enum, Op
from tdconv.sides.comparing import Comparison
from tdconv.sides.coverage import Coverage
from tdconv.sides.workspace import Workspace

_Subject = Op | Definition | Enum | Dialect


class Diff(NamedTuple):
    changes: list[Change]
    coverage: Coverage

    @property
    def fails(self) -> bool:
        return any(change.fails for change in self.changes)


def compare(sides: Comparison, gate: Gate, accepted: Iterable[str] = ()) -> Diff:
    changes = [change for old, new in sides.pairs for change in changes_between(old, new)]
    changes += [each for old, new in sides.pairs for each in extra_changes(old, new, changes)]
    return Diff(gate.judged(changes, accepted), sides.coverage)


def changes_between(old: Workspace, new: Workspace) -> Iterator[Change]:
    majors = old.toolchain.major, new.toolchain.major
    for name in sorted(old.dialects.keys() | new.dialects.keys()):
        before, after = old.dialects.get(name), new.dialects.get(name)
        if before != after or majors[0] != majors[1]:
            breaks = api_breaks(before, majors[0], after, majors[1]) if before else []
            yield from _Comparison(name, old, new, breaks).changes(before, after)


def details_between(
    old_side: Workspace, new_side: Workspace, old: Op | Definition, new: Op | Definition
) -> list[Detail]:
    """How the text of one definition differs, without a look at the rest of its dialect."""
    if isinstance(old, Op) and isinstance(new, Op):
        renamed = renames(old, new)
        trials = Trials((old_side, old), (new_side, new), renamed)
        return [*op_details(old, new, renamed, trials, ())]
    assert isinstance(old, Definition) and isinstance(new, Definition)
    return [*definition_details(old, new)]


def _members(dialect: Dialect | None, shared: Collection[str]) -> dict[tuple[Kind, str], _Subject]:
    """`shared` are enums that it only uses, and that count as its own."""
    if dialect is None:
        return {}
    members: dict[tuple[Kind, str], _Subject] = {("dialect", dialect.name): dialect}
    members |= {("op", op.name): op for op in reversed(dialect.ops)}
    members |= {(d.defines, d.name): d for d in (*dialect.attributes, *dialect.types)}
    enums = (each for each in dialect.enums if each.owned or each.cpp_name in shared)
    return members | {("enum", f"{dialect.name}.{each.name}"): each for each in enums}


def _ownerless_enums(side: Workspace, dialect: Dialect | None) -> set[str]:
    """Those that no dialect under review owns. A change to one would else be reported nowhere."""
    used = {each.cpp_name for each in dialect.enums} if dialect else set()
    return used - {e.cpp_name for each in side.dialects.values() for e in each.enums if e.owned}


def _spellings(dialect: Dialect | None) -> set[tuple[str, str | None]]:
    attributes = dialect.attributes if dialect else ()
    return {(each.cpp_name, each.format.text if each.format else None) for each in attributes}


def _is_strict(dialect: Dialect) -> bool:
    return any(op.strict_properties for op in dialect.ops)


class _Comparison:
    """Of one dialect."""

    def __init__(
        self, name: str, old: Workspace, new: Workspace, breaks: Iterable[ApiBreak]
    ) -> None:
        self._name = name
        self._old = old
        self._new = new
        self._rules = rules_between(old.toolchain.major, new.toolchain.major)
        self._respelled: set[str] = set()
        self._breaks: dict[str, list[ApiBreak]] = {}
        for each in breaks:
            self._breaks.setdefault(each.owner, []).append(each)

    def changes(self, old: Dialect | None, new: Dialect | None) -> list[Change]:
        shared = _ownerless_enums(self._old, old) & _ownerless_enums(self._new, new)
        before, after = _members(old, shared), _members(new, shared)
        keys = sorted(before.keys() | after.keys())
        self._respelled = {name for name, _ in _spellings(new) - _spellings(old)}
        found = [c for key in keys if (c := self._change(*key, before.get(key), after.get(key)))]
        touched = {c.name for c in found if c.status == "added" or _is_visible(c.details)}
        candidates = Candidates(new.ops if new else ())
        return [
            self._with_successor(change, before[change.kind, change.name], new, candidates, touched)
            if (change.kind, change.status) == ("op", "removed")
            else change
            for change in found
        ]

    def _change(
        self, kind: Kind, name: str, old: _Subject | None, new: _Subject | None
    ) -> Change | None:
        subject = new or old
        assert subject
        side = self._new if new else self._old
        file, line = side.shown_path(subject.location.file), subject.location.line
        change = partial(Change, dialect=self._name, kind=kind, name=name, file=file, line=line)
        if new is None:
            return change(status="removed", breaks=EVERYTHING)
        if old is None:
            after = example(self._new.sampler(new)) if isinstance(new, Op) else None
            return change(status="added", after=after)
        texts: tuple[str | None, str | None] = None, None
        if isinstance(old, Op) and isinstance(new, Op):
            renamed = renames(old, new)
            trials = Trials((self._old, old), (self._new, new), renamed)
            details = [*op_details(old, new, renamed, trials, self._respelled)]
            texts = trials.before_and_after() if _is_visible(details) else texts
        else:
            details = [*self._other_details(old, new)]
        details += api_details(
            self._breaks.get(
                old.name if kind in ("op", "dialect") else getattr(old, "cpp_name", ""), []
            )
        )
        if not details:
            return None
        return change(
            status="changed",
            details=tuple(dict.fromkeys(details)),
            breaks=breaks_of(details),
            before=texts[0],
            after=texts[1],
        )

    def _other_details(self, old: _Subject, new: _Subject) -> Iterator[Detail]:
        if isinstance(old, Definition) and isinstance(new, Definition):
            yield from definition_details(old, new)
        elif isinstance(old, Enum) and isinstance(new, Enum):
            yield from enum_details(old, new, self._old.dialects[self._name])
        elif isinstance(old, Dialect) and isinstance(new, Dialect):
            if old.uses_properties and not new.uses_properties:
                yield Detail("properties", "no longer uses properties", GENERIC)
            elif new.uses_properties and not old.uses_properties:
                yield Detail("properties", "now uses properties")
            if old.ops and _is_strict(new) and not _is_strict(old):
                yield Detail("properties", "attr-dict no longer takes inherent attributes", CUSTOM)
            elif new.ops and _is_strict(old) and not _is_strict(new):
                yield Detail("properties", "attr-dict now takes inherent attributes")

    def _with_successor(
        self,
        change: Change,
        removed: _Subject,
        new: Dialect | None,
        candidates: Candidates,
        touched: set[str],
    ) -> Change:
        assert isinstance(removed, Op)
        name = removed.name
        for rule in (each for each in self._rules if not each.when):
            name = rule.new_name(name) or name
        successor = (new and new.op(name)) or find_successor(
            removed, candidates.near(removed), touched
        )
        if successor is None:
            return change
        before, after = example(self._old.sampler(removed)), example(self._new.sampler(successor))
        # An example gives a new attribute some value, which may make it another instruction.
        if any(each.required and not removed.field(each.name) for each in successor.attributes):
            after = None
        return replace(change, successor=successor.name, before=before, after=after)


def _is_visible(details: Iterable[Detail]) -> bool:
    return any(detail.is_visible for detail in details)
