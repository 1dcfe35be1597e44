"""How the patterns, passes and interfaces of two workspaces differ."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from tdconv.diff.changes import PATTERNS, PIPELINES, Change, Detail, Kind, breaks_of
from tdconv.diff.passes import pass_details, pass_successors
from tdconv.diff.rules import rules_between
from tdconv.ods.model import Extras, Interface, Pass, Pattern
from tdconv.sides.workspace import Workspace

_PARTS = {
    "source": "the source pattern",
    "results": "the results",
    "constraints": "the constraints",
    "supplemental": "the supplemental patterns",
}


def extra_changes(old: Workspace, new: Workspace, of_ops: Sequence[Change]) -> Iterator[Change]:
    """`of_ops` are the changes to the dialects. A model that lacks extras says so in its name."""
    sides = old, new
    with_upstreams = old.toolchain != new.toolchain
    before, after = (side.extras(with_upstreams=with_upstreams) for side in sides)
    if before is not None and after is not None:
        comparison = _Comparison(old, new, {each.name for each in of_ops if each.kind == "op"})
        yield from comparison.patterns(before.patterns, after.patterns)
        yield from comparison.passes(before.passes, after.passes)
        yield from comparison.interfaces(before, after)


class _Comparison:
    def __init__(self, old: Workspace, new: Workspace, changed_ops: set[str]) -> None:
        self._old, self._new, self._changed_ops = old, new, changed_ops

    def _change(
        self,
        kind: Kind,
        old: Pattern | Pass | Interface | None,
        new: Pattern | Pass | Interface | None,
        details: Iterable[Detail] = (),
    ) -> Change:
        subject, side, listed = new or old, self._new if new else self._old, (*details,)
        assert subject
        return Change(
            dialect="",
            kind=kind,
            name=subject.name,
            status="changed" if old and new else "added" if new else "removed",
            file=side.shown_path(subject.location.file),
            line=subject.location.line,
            details=listed,
            breaks=breaks_of(listed),
        )

    def patterns(self, old: Sequence[Pattern], new: Sequence[Pattern]) -> Iterator[Change]:
        for before, after in self._paired(old, new):
            if before is None or after is None:
                yield self._change("pattern", before, after)
            elif details := [*self._pattern_details(before, after)]:
                change = self._change("pattern", before, after, details)
                yield replace(change, before=str(before), after=str(after))

    def _paired(
        self, old: Sequence[Pattern], new: Sequence[Pattern]
    ) -> Iterator[tuple[Pattern | None, Pattern | None]]:
        """A pattern with no name is known by its text, or else by the op that it is for."""
        likenesses: list[Callable[[Pattern, Workspace], Hashable]] = [
            lambda p, side: (p.name, str(p), side.name(p.location.file)),
            lambda p, side: (p.name, str(p)),
            lambda p, side: (p.name, str(p.source), side.name(p.location.file)),
            lambda p, side: (p.name, side.name(p.location.file)),
            lambda p, side: p.record,
        ]
        for likeness in likenesses:
            waiting: dict[Hashable, list[Pattern]] = {}
            for each in reversed(old):
                waiting.setdefault(likeness(each, self._old) or id(each), []).append(each)
            unpaired = []
            for each in new:
                if like := waiting.get(likeness(each, self._new)):
                    yield like.pop(), each
                else:
                    unpaired.append(each)
            old, new = [each for group in waiting.values() for each in group], unpaired
        yield from ((each, None) for each in old)
        yield from ((None, each) for each in new)

    def _pattern_details(self, old: Pattern, new: Pattern) -> Iterator[Detail]:
        is_edited = str(old) != str(new)
        for part, words in _PARTS.items():
            if getattr(old, part) != getattr(new, part):
                yield Detail(
                    part, f"{words} changed" if is_edited else f"the C++ in {words} changed"
                )
        if old.benefit != new.benefit:
            yield Detail("benefit", f"the benefit is {new.benefit}, and was {old.benefit}")
        ops = sorted({each.value for each in new.terms() if each.kind == "op"} & self._changed_ops)
        if new.fault and not old.fault:
            cause = f" after the change to {', '.join(ops)}" if ops and not is_edited else ""
            yield Detail("fault", f"mlir-tblgen rejects it{cause}: {new.fault}", PATTERNS)
        elif old.fault and not new.fault:
            yield Detail("fault", "mlir-tblgen no longer rejects it")
        elif not is_edited:
            yield from filter(None, map(self._shuffled, ops))

    def _shuffled(self, name: str) -> Detail | None:
        """A pattern gives arguments by position, so it still builds when they trade places."""
        dialects = (side.dialects.get(name.partition(".")[0]) for side in (self._old, self._new))
        old, new = (dialect and dialect.op(name) for dialect in dialects)
        if old and new:
            before, after = ([each.name for each in op.arguments] for op in (old, new))
            if moved := [a for a, b in zip(before, after, strict=False) if a != b and a in after]:
                text = f"it was not edited, and {name} moved its arguments {', '.join(moved)}"
                return Detail("arguments", text, PATTERNS)
        return None

    def passes(self, old: Sequence[Pass], new: Sequence[Pass]) -> Iterator[Change]:
        rules = rules_between(self._old.toolchain.major, self._new.toolchain.major)
        successors = pass_successors(old, new, rules)
        for before in sorted(old, key=lambda each: each.name):
            after = successors[before.name]
            if after is None or after.name != before.name:
                removal = self._change("pass", before, None)
                yield replace(removal, breaks=PIPELINES, successor=after.name if after else None)
            if after and (details := [*pass_details(before, after)]):
                yield self._change("pass", before, after, details)
        known = {each.name for each in old}
        yield from (self._change("pass", None, each) for each in new if each.name not in known)

    def interfaces(self, old: Extras, new: Extras) -> Iterator[Change]:
        """One of MLIR's own counts if a dialect implements it on both sides."""
        before, after = ({i.cpp_name: i for i in each.interfaces} for each in (old, new))
        for name in sorted(before.keys() | after.keys()):
            was, now = before.get(name), after.get(name)
            if was and now:
                if details := [*_interface_details(was, now)]:
                    yield self._change("interface", was, now, details)
            elif (self._new if now else self._old).defines(now or before[name]):
                yield self._change("interface", was, now)


def _interface_details(old: Interface, new: Interface) -> Iterator[Detail]:
    if old.bases != new.bases:
        was, now = (", ".join(each.bases) or "nothing" for each in (old, new))
        yield Detail("bases", f"derives from {now}, and did from {was}")
    # An overloaded name says nothing, so such a method is known by its whole signature.
    counts = Counter(m.name for m in old.methods) | Counter(m.name for m in new.methods)
    before, after = (
        {m.name if counts[m.name] == 1 else m.signature: m for m in each.methods}
        for each in (old, new)
    )
    for key in dict.fromkeys([*before, *after]):
        first, second = before.get(key), after.get(key)
        if second is None:
            yield Detail("methods", f"method removed: {before[key].signature}")
        elif first is None:
            duty = "" if second.body or second.default else ", which everything must implement"
            yield Detail("methods", f"method added: {second.signature}{duty}")
        elif first.signature != second.signature:
            yield Detail("methods", f"method is {second.signature}, and was {first.signature}")
        elif first != second:
            lost = (first.body or first.default) and not (second.body or second.default)
            what = "lost its default, so everything must implement it" if lost else "has other C++"
            yield Detail("methods", f"method {second.name} {what}")
