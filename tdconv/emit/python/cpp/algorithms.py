"""The function templates of C++ and LLVM, which work on ranges and numbers of any type."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.emit.python.cpp import operators
from tdconv.emit.python.cpp.conversions import as_range, convert, either, unified
from tdconv.emit.python.cpp.types import BOOL, INT64, Integer, Position, Typed, is_a, range_of
from tdconv.emit.python.scope.namespace import Namespace
from tdconv.emit.python.source.expressions import Expression, call, fill, literal

_START = literal(0)


def algorithm(namespace: Namespace, name: str, arguments: Sequence[Typed]) -> Typed | None:
    """`name(arguments)`, if it is one of the templates that are known here."""
    match name, arguments:
        case "begin" | "end", [items]:
            return _bound(namespace, name, as_range(items)[0])
        case "make_range" | "adjacent_find", [Typed(type=Position(over)) as first, last]:
            if (first, last) != (_bound(namespace, "begin", over), _bound(namespace, "end", over)):
                return None
            found = Typed(call("_api.adjacent_find", over), first.type)
            return over if name == "make_range" else found if _is_plain(over) else None
        case "is_contained", [items, wanted]:
            return _contains(namespace, items, wanted)
        case "equal_to", [left, right]:
            return operators.binary(left, "==", right)
        case "equal", [left, right] if _is_plain(left) and _is_plain(right):
            return operators.binary(as_range(left)[0], "==", as_range(right)[0])
        case "all_equal", [items] if _is_plain(items):
            return Typed(call("_api.all_equal", as_range(items)[0]), BOOL)
        case "is_sorted", [items] if isinstance(as_range(items)[1], Integer):
            return Typed(call("_api.is_sorted", as_range(items)[0]), BOOL)
        case "min" | "max", [Typed(type=Integer()) as left, Typed(type=Integer()) as right]:
            left, right = unified(left, right)
            return Typed(call(namespace.builtin(name), left, right), either(left.type, right.type))
        case "SmallVector", [count, item]:
            return Typed(call("_api.repeat", convert(count, INT64), item), range_of(item.type))
        case "ArrayRef" | "SmallVector", [items]:
            return as_range(items)[0]
        case "bitEnumContainsAny" | "bitEnumContainsAll", [value, bits]:
            template = "{0} & {1} != 0" if name.endswith("Any") else "{0} & {1} == {1}"
            return Typed(fill(template, operators.unary("*", value).code, bits.code), BOOL)
    return None


def _is_plain(items: Typed) -> bool:
    """Whether Python's `==` on the items is C++'s."""
    return not is_a(as_range(items)[1], "APInt", "ArrayRef")


def _bound(namespace: Namespace, end: str, over: Typed) -> Typed:
    return Typed(_START if end == "begin" else call(namespace.builtin("len"), over), Position(over))


def _contains(namespace: Namespace, items: Typed, wanted: Typed) -> Typed:
    items, item_type = as_range(items)
    if isinstance(item_type, Integer) and item_type.low == item_type.high:
        item_type = item_type.within(min(item_type.low, 0), max(item_type.high, 1))  # No constant.
    item = Typed(Expression("item"), item_type)
    is_equal = operators.equality(item, wanted)
    if is_equal == fill("{0} == {1}", item.code, wanted.code):
        return Typed(fill("{0} in {1}", wanted.code, items.code), BOOL)
    return Typed(
        fill(f"{namespace.builtin('any')}({{0}} for item in {{1}})", is_equal, items.code), BOOL
    )
