"""What the Python names of one dialect become."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tdconv.emit.python.scope.names import DialectNames, case_names, identifier, snake_case
from tdconv.ods.model import Dialect, Enum, Op
from tdconv.review.diff.ops import renames
from tdconv.review.migrate.rules import Rule


class Renamed(NamedTuple):
    """For a call, `keywords` are renamed too, and `added` are further ones with their text."""

    name: str
    keywords: dict[str, str] = {}  # noqa: RUF012
    added: dict[str, str] = {}  # noqa: RUF012


def python_renames(old: Dialect, new: Dialect, rules: Sequence[Rule]) -> dict[str, Renamed]:
    """By old name: a builder, a class, or an enum's member as `Kind.ADD`."""
    before, after = DialectNames(old), DialectNames(new)
    found = {}
    for op in old.ops:
        if heir := _heir(op, new, rules):
            successor, keywords, added = heir
            for a, b in ((before.ops, after.ops), (before.builders, after.builders)):
                found[a[op.name]] = Renamed(b[successor.name], keywords, added)
    by_name = {(each.defines, each.name): each for each in (*new.attributes, *new.types)}
    for each in (*old.attributes, *old.types):
        same = by_name.get((each.defines, each.name))
        if same and each.cpp_name in before.classes and same.cpp_name in after.classes:
            found[before.classes[each.cpp_name]] = Renamed(after.classes[same.cpp_name])
    for enum, same_enum in _enum_pairs(old, new):
        name = before.classes[enum.cpp_name]
        found[name] = Renamed(after.classes[same_enum.cpp_name])
        members = dict(zip(_spellings(same_enum), case_names(same_enum), strict=True))
        for spelling, member in zip(_spellings(enum), case_names(enum), strict=True):
            found[f"{name}.{member}"] = Renamed(members.get(spelling, member))
    return found


def python_notes(dialect: Dialect, rules: Sequence[Rule]) -> dict[str, str]:
    """By the name of a builder or a class, what a rule says of its op."""
    names = DialectNames(dialect)
    return {
        table[op.name]: f"{op.name}: {rule.note}"
        for rule in rules
        for op in dialect.ops
        if rule.note and rule.new_name(op.name)
        for table in (names.ops, names.builders)
    }


def _keyword(name: str) -> str:
    return identifier(snake_case(name))


def _heir(
    op: Op, new: Dialect, rules: Sequence[Rule]
) -> tuple[Op, dict[str, str], dict[str, str]] | None:
    """Only a rule that asks nothing of the op, and adds only words, holds for every call."""
    name, keywords, added = op.name, dict[str, str](), dict[str, str]()
    for rule in rules:
        if (new_name := rule.new_name(name)) and not (
            rule.when or rule.unless or rule.unless_inside
        ):
            for key, text in rule.add.items():
                word = text.replace("$name", name.rpartition(".")[2])
                if not word.isidentifier():
                    return None
                added[_keyword(key)] = "True" if word in ("unit", "true") else f'"{word}"'
            name, keywords = new_name, keywords | rule.rename
    if (successor := new.op(name)) is None:
        return None
    keywords = renames(op, successor) | keywords
    return successor, {_keyword(a): _keyword(b) for a, b in keywords.items()}, added


def _spellings(enum: Enum) -> list[str]:
    return [case.spelling for case in enum.cases]


def _enum_pairs(old: Dialect, new: Dialect) -> Iterator[tuple[Enum, Enum]]:
    """An enum is the same if it keeps its name, or if just one new one has all the same cases."""
    kept, known = {each.cpp_name: each for each in new.enums}, {e.cpp_name for e in old.enums}
    for enum in old.enums:
        alike = [
            e for e in new.enums if e.cpp_name not in known and _spellings(e) == _spellings(enum)
        ]
        if same := kept.get(enum.cpp_name) or (alike[0] if len(alike) == 1 else None):
            yield enum, same
