"""C++'s implicit conversions, and the Python value that a translated expression stands for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from tdconv.emit.python.cpp import api, numbers
from tdconv.emit.python.cpp.types import (
    BOOL,
    INT64,
    NULL,
    STRING,
    UNKNOWN,
    Braces,
    CppType,
    Integer,
    Object,
    Real,
    Typed,
    builtin_type,
    is_a,
    item_of,
    lineage,
    range_of,
)
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import NONE, Expression, fill, listed, literal

# The classes whose objects may be null, which in Python is None.
_HANDLES = ("Type", "Attribute", "Value", "Operation", "AffineMap", "optional")


def braces(*items: Typed) -> Typed:
    return Typed(listed(map(as_python, items)), Braces(items))


def as_python(value: Typed) -> Expression:
    """The value as a counterpart or a generated class takes it."""
    if is_a(value.type, "MLIRContext", "Builder"):
        raise UntranslatableError("C++ that uses the context or a builder")
    return fill("{0}.value", value.code) if is_a(value.type, "APInt") else value.code


def views(value: Typed) -> Iterator[Typed]:
    """The value, and what its class converts to: a `StringAttr` is also a `StringRef`."""
    yield value
    for name in lineage(value.type):
        if name in api.CONVERSIONS:
            target, template = api.CONVERSIONS[name]
            yield Typed(fill(template, value.code), builtin_type(target) or UNKNOWN)
    symbol = value.type.symbol if isinstance(value.type, Object) else None
    if symbol and symbol.holds_a_list:
        yield Typed(fill(f"{{0}}.{symbol.members[0][1]}", value.code), range_of(UNKNOWN))


def convert(value: Typed, to: CppType) -> Typed:
    if converted := try_convert(value, to):
        return converted
    raise UntranslatableError("C++ whose types tdconv cannot work out")


def try_convert(value: Typed, to: CppType) -> Typed | None:
    if isinstance(value.type, Braces):
        return _from_braces(value.type.items, to)
    return next(filter(None, (_direct(view, to) for view in views(value))), None)


def _direct(value: Typed, to: CppType) -> Typed | None:
    have = value.type
    if to == BOOL and isinstance(have, Object):
        if have == UNKNOWN:
            return Typed(fill("_api.is_true({0})", value.code), BOOL)
        return Typed(fill("{0} is not None", value.code), BOOL) if is_a(have, *_HANDLES) else None
    if isinstance(to, Integer | Real):
        # A counterpart gives a plain Python number.
        value = Typed(value.code, INT64) if have == UNKNOWN and isinstance(to, Integer) else value
        if isinstance(value.type, Integer | Real):
            return numbers.convert(value, to)
    if have == UNKNOWN or (have == NULL and is_a(to, *_HANDLES)):
        return Typed(value.code, to)
    if item := item_of(to, "optional"):
        inner = value if have == to else try_convert(value, item)
        return inner and Typed(inner.code, to)
    if item := item_of(to):
        return _to_range(value, item)
    if isinstance(have, Object) and isinstance(to, Object):
        is_kin = any(is_a(have, root) and is_a(to, root) for root in _HANDLES)
        is_same = have.name == to.name or UNKNOWN in (have, to) or to.foreign
        return Typed(value.code, to) if is_kin or is_same else None
    return None


def _to_range(value: Typed, item: CppType) -> Typed | None:
    if had := item_of(value.type):
        probe = Typed(Expression("item"), had)
        converted = _direct(probe, item)
        is_unchanged = converted and converted.code == probe.code
        return Typed(value.code, range_of(item)) if is_unchanged else None
    one = _direct(value, item)
    return one and Typed(listed([one.code]), range_of(item))


def _from_braces(items: tuple[Typed, ...], to: CppType) -> Typed | None:
    if item := item_of(to):
        converted = [found for each in items if (found := try_convert(each, item))]
        if len(converted) == len(items):
            return Typed(listed(each.code for each in converted), to)
    if len(items) == 1 and (only := try_convert(items[0], to)):
        return only
    if items:
        held = item_of(to, "optional")
        inner = held and _from_braces(items, held)
        return Typed(inner.code, to) if inner else None
    if isinstance(to, Integer | Real):
        return numbers.convert(numbers.constant(0), to)
    return Typed(literal(""), to) if to == STRING else _direct(Typed(NONE, NULL), to)


def unified(left: Typed, right: Typed) -> tuple[Typed, Typed]:
    """The two in one type, as the sides of `==` or the branches of `?:` are."""
    a, b = left.type, right.type
    if a == b and not isinstance(a, Braces):
        return left, right
    if isinstance(a, Integer | Real) and isinstance(b, Integer | Real):
        if isinstance(a, Integer) and isinstance(b, Integer) and a.whole == b.whole:
            return left, right
        return numbers.balanced(left, right)
    # A range or an optional can hold the other side, and a number or a string is the plainer one.
    for type in sorted((a, b), key=lambda t: (getattr(t, "item", None) is None, t != STRING)):
        wide = type.whole if isinstance(type, Integer) else type
        if wide not in (NULL, UNKNOWN) and not isinstance(wide, Braces):
            first, second = try_convert(left, wide), try_convert(right, wide)
            if first and second:
                return first, second
    if {a, b} == {NULL, UNKNOWN}:
        return left, right
    raise UntranslatableError("C++ whose types tdconv cannot work out")


def either(left: CppType, right: CppType) -> CppType:
    """The type of a value that is one or the other of two that are `unified`."""
    if isinstance(left, Integer) and isinstance(right, Integer):
        return left.within(min(left.low, right.low), max(left.high, right.high))
    return left


def as_range(value: Typed) -> tuple[Typed, CppType]:
    """The value as a range, and the type of its items."""
    if isinstance(value.type, Braces) and value.type.items:
        item = reduce(either, (each.type for each in value.type.items))
        return convert(value, range_of(item))._replace(type=range_of(item)), item
    for view in views(value):
        if found := (UNKNOWN if view.type == UNKNOWN else item_of(view.type)):
            return Typed(view.code, range_of(found)), found
    raise UntranslatableError("C++ whose types tdconv cannot work out")
