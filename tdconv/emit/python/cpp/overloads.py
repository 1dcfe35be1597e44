"""Finds the entry of the API table that a call means, by its class and its arguments' types."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tdconv.emit.python.cpp import api
from tdconv.emit.python.cpp.conversions import try_convert, views
from tdconv.emit.python.cpp.types import (
    UNKNOWN,
    CppType,
    Integer,
    Object,
    Typed,
    builtin_type,
    is_a,
    item_of,
    lineage,
    plain_name,
    range_of,
)
from tdconv.emit.python.scope.namespace import Namespace
from tdconv.emit.python.source.expressions import fill
from tdconv.ods.cpp import Name, split_name

_BUILTIN_CALL = re.compile(r"(?<![\w.])(all|isinstance|len)\(")


class Entry(NamedTuple):
    result: str
    name: str
    parameters: tuple[str, ...]
    template: str


def entries(table: Mapping[str, str]) -> list[Entry]:
    """The declarations of one part of the table, taken apart."""
    found = []
    for declaration, template in table.items():
        head, _, listed = declaration.removesuffix(")").partition("(")
        result, _, name = head.partition(" ")
        parameters = split_name(f"list<{listed}>").template if listed else ()
        found.append(Entry(result, name, parameters, template))
    return found


@cache
def _by_name(cls: str | None) -> dict[str, list[Entry]]:
    """The methods of a class, or for None the functions and constants."""
    index = defaultdict(list)
    for entry in entries(api.METHODS.get(cls, {}) if cls else api.FUNCTIONS | api.CONSTANTS):
        index[entry.name].append(entry)
    return dict(index)


def first_that_fits(
    namespace: Namespace, overloads: Iterable[Entry], owner: Typed | None, given: Sequence[Typed]
) -> Typed | None:
    for entry in overloads:
        if len(entry.parameters) != len(given):
            continue
        pairs = zip(given, entry.parameters, strict=True)
        converted = [try_convert(value, builtin_type(type) or UNKNOWN) for value, type in pairs]
        if None not in converted:
            arguments = [each for each in (owner, *converted) if each]
            code = fill(_template(namespace, entry, arguments), *(each.code for each in arguments))
            return Typed(code, _result_type(entry, owner))
    return None


def _template(namespace: Namespace, entry: Entry, arguments: Sequence[Typed]) -> str:
    """The entry's Python, made shorter where its arguments are known numbers."""
    template = entry.template
    for index, (code, type) in enumerate(arguments):
        if isinstance(type, Integer) and type.low == type.high:
            template = template.replace(f"({{{index}}})", f"({code})")
    for long, short in api.SHORTHANDS.items():
        template = template.replace(long, short)
    return _BUILTIN_CALL.sub(lambda match: namespace.builtin(match[1]) + "(", template)


def _result_type(entry: Entry, owner: Typed | None) -> CppType:
    item = getattr(owner and owner.type, "item", None) or UNKNOWN
    generic: dict[str, CppType] = {"T": item, "ArrayRef<T>": range_of(item)}
    if owner and entry.name.startswith("clone") and is_a(owner.type, "VectorType"):
        return owner.type  # Each shaped class has its own, and only a vector stays what it was.
    return generic.get(entry.result) or builtin_type(entry.result) or UNKNOWN


def function(namespace: Namespace, name: Name, given: Sequence[Typed]) -> Typed | None:
    """A free function, a static method or a constant."""
    plain = plain_name(name.text)
    owners = [plain.scope, *lineage(Object(plain.scope))] if plain.scope else []
    names = [f"{owner}::{plain.last}" for owner in owners] or [plain.text]
    overloads = (entry for each in names for entry in _by_name(None).get(each, ()))
    return first_that_fits(namespace, overloads, None, given)


def method(namespace: Namespace, owner: Typed, name: Name, given: Sequence[Typed]) -> Typed | None:
    arguments = ", ".join(plain_name(each).text for each in name.template)
    wanted = f"{name.last}<{arguments}>" if arguments else name.last
    if owner.type == UNKNOWN:
        # The class does not matter if all that have the method agree on what it does.
        found = {
            first_that_fits(namespace, _by_name(c).get(wanted, ()), owner, given)
            for c in api.METHODS
        }
        codes = {each.code for each in found if each}
        types = {each.type for each in found if each}
        return (
            Typed(codes.pop(), UNKNOWN if len(types) > 1 else types.pop())
            if len(codes) == 1
            else None
        )
    for view in views(owner):
        classes = lineage(view.type)
        if is_a(item_of(view.type) or UNKNOWN, "Value"):
            classes = ["ValueRange", *classes]
        overloads = (entry for cls in classes for entry in _by_name(cls).get(wanted, ()))
        if called := first_that_fits(namespace, overloads, view, given):
            return called
    return None
