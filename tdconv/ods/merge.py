"""The parts of a dialect from several files to one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tdconv.ods import model

_Item = TypeVar("_Item")


def unique(items: Iterable[_Item], key: Callable[[_Item], object]) -> tuple[_Item, ...]:
    first: dict[object, _Item] = {}
    for item in items:
        first.setdefault(key(item), item)
    return tuple(first.values())


def merge_dialects(parts: Sequence[model.Dialect]) -> model.Dialect:
    """One dialect from what several entry files say of it. The first to define a name wins."""
    owned = {enum.cpp_name for part in parts for enum in part.enums if enum.owned}
    enums = unique((e for p in parts for e in p.enums), lambda enum: enum.cpp_name)
    listed = {case.record for enum in enums for case in enum.cases}
    unlisted = (case for p in parts for case in p.unlisted_cases if case.record not in listed)
    return replace(
        parts[0],
        dependencies=tuple(sorted({name for part in parts for name in part.dependencies})),
        interfaces=tuple(sorted({name for part in parts for name in part.interfaces})),
        python_types=unique((h for p in parts for h in p.python_types), lambda hint: hint[0]),
        python_values=unique((h for p in parts for h in p.python_values), lambda hint: hint[0]),
        enums=tuple(replace(enum, owned=enum.cpp_name in owned) for enum in enums),
        attributes=unique((a for p in parts for a in p.attributes), lambda a: a.cpp_name),
        types=unique((t for p in parts for t in p.types), lambda t: t.cpp_name),
        ops=unique((op for part in parts for op in part.ops), lambda op: op.name),
        unknown=unique((u for part in parts for u in part.unknown), lambda u: u),
        unused_arguments=unique(
            (each for part in parts for each in part.unused_arguments), lambda u: u.location
        ),
        unlisted_cases=unique(unlisted, lambda case: case.record),
    )


def merge_extras(parts: Sequence[model.Extras]) -> model.Extras:
    """All of them, with what several entry files include kept once."""

    def identity(each: model.Pattern) -> object:
        place = each.location
        return os.path.abspath(place.file), replace(
            each, location=model.Location("", place.line, 0)
        )

    return model.Extras(
        patterns=unique((p for part in parts for p in part.patterns), identity),
        passes=unique((p for part in parts for p in part.passes), lambda p: (p.name, p.record)),
        interfaces=unique((i for part in parts for i in part.interfaces), lambda i: i.cpp_name),
        dialects=tuple(sorted({name for part in parts for name in part.dialects})),
    )
