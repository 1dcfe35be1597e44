"""What the patterns that are generated from TableGen call."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TypeVar

from tdconv import ir
from tdconv.ir import opdef

_T = TypeVar("_T")
Matcher = Callable[[ir.Attribute], bool]


def either(first: _T, second: _T) -> tuple[tuple[_T, _T], tuple[_T, _T]]:
    return (first, second), (second, first)


def cast(thing: object, cls: type[_T]) -> _T | None:
    return thing if isinstance(thing, cls) else None


def attribute(op: opdef.Op, name: str) -> ir.Attribute | None:
    """An inherent attribute, or else its default."""
    stored = op.properties.get(name)
    return getattr(op.FIELDS[name], "default", None) if stored is None else stored


def set_attribute(op: ir.Operation, name: str, value: ir.Attribute) -> None:
    op.attributes[name] = value


def use_count(thing: ir.Value | ir.Operation) -> int:
    return sum(
        len(each.uses) for each in ([thing] if isinstance(thing, ir.Value) else thing.results)
    )


def location_of(thing: ir.Value | ir.Operation) -> ir.Location:
    if isinstance(thing, ir.OpResult):
        return thing.owner.loc
    assert isinstance(thing, ir.BlockArgument | ir.Operation)
    return thing.loc


def types_of(*groups: ir.Value | Iterable[ir.Value] | None) -> list[ir.Type]:
    return [value.type for value in opdef.operands(*groups)]


def constant_of(op: ir.Operation | None) -> ir.Attribute | None:
    """What a `ConstantLike` op folds to. By custom that is its `value`, or its one attribute."""
    if op is None or "ConstantLike" not in op.TRAITS:
        return None
    stored = op.properties
    return stored.get("value", next(iter(stored.values())) if len(stored) == 1 else None)


def matches(thing: ir.Value | ir.Operation | ir.Attribute | None, matcher: Matcher) -> bool:
    """`matchPattern`."""
    if isinstance(thing, ir.Value | ir.Operation):
        thing = constant_of(thing.defining_op if isinstance(thing, ir.Value) else thing)
    return thing is not None and matcher(thing)


def _number(attribute: ir.Attribute) -> ir.Attribute:
    is_splat = isinstance(attribute, ir.DenseIntOrFPElementsAttr) and attribute.is_splat
    return attribute.get_splat_value() if is_splat else attribute  # type: ignore[attr-defined]


def _integer(test: Callable[[int], bool]) -> Matcher:
    return lambda a: isinstance(n := _number(a), ir.IntegerAttr) and test(n.unsigned_value)


def _float(test: Callable[[float], bool]) -> Matcher:
    return lambda a: isinstance(n := _number(a), ir.FloatAttr) and test(n.value)


#: Upstream's matchers that bind nothing.
MATCHERS: dict[str, Matcher] = {
    "m_Constant": lambda _: True,
    "m_Zero": _integer(lambda n: n == 0),
    "m_NonZero": _integer(lambda n: n != 0),
    "m_One": _integer(lambda n: n == 1),
    "m_AnyZeroFloat": _float(lambda x: x == 0),
    "m_PosZeroFloat": _float(lambda x: x == 0 and math.copysign(1, x) > 0),
    "m_NegZeroFloat": _float(lambda x: x == 0 and math.copysign(1, x) < 0),
    "m_OneFloat": _float(lambda x: x == 1),
    "m_NaNFloat": _float(math.isnan),
    "m_PosInfFloat": _float(lambda x: x == math.inf),
    "m_NegInfFloat": _float(lambda x: x == -math.inf),
}
