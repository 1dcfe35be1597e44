"""C++'s operators, on values of any type."""

from __future__ import annotations

from tdconv.emit.python.cpp import numbers
from tdconv.emit.python.cpp.conversions import convert, either, unified
from tdconv.emit.python.cpp.types import (
    BOOL,
    INT64,
    UINT64,
    UNKNOWN,
    Integer,
    Position,
    Real,
    Typed,
    is_a,
    item_of,
)
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import (
    FALSE,
    NONE,
    TRUE,
    Expression,
    fill,
    negation,
)


def truth(value: Typed) -> Expression:
    return convert(value, BOOL).code


def _number(value: Typed, sign: str) -> Typed:
    if value.type == UNKNOWN:
        return convert(value, INT64)
    if not isinstance(value.type, Integer | Real):
        raise UntranslatableError(f"a counterpart of this use of the C++ operator {sign}")
    return value


def unary(sign: str, operand: Typed) -> Typed:
    type = operand.type
    if sign == "!":
        return Typed(negation(truth(operand)), BOOL)
    if sign != "*":
        return numbers.unary(sign, _number(operand, sign))
    if isinstance(type, Position):
        item = item_of(type.over.type) or UNKNOWN
        return Typed(fill("{0}[{1}]", type.over.code, operand.code), item)
    return Typed(operand.code, item_of(type, "optional") or type)


def binary(left: Typed, sign: str, right: Typed) -> Typed:
    if sign in ("==", "!="):
        equal = equality(left, right)
        return Typed(equal if sign == "==" else negation(equal), BOOL)
    if sign not in ("<", "<=", ">", ">="):
        return numbers.binary(_number(left, sign), sign, _number(right, sign))
    if not (is_a(left.type, "APFloat") and is_a(right.type, "APFloat")):
        left, right = numbers.balanced(_number(left, sign), _number(right, sign))
    return Typed(fill(f"{{0}} {sign} {{1}}", left.code, right.code), BOOL)


def _as_unsigned(value: Typed) -> Typed:
    """The value as it is compared, which for an `APInt` is by its bits."""
    if is_a(value.type, "APInt"):
        return Typed(fill("{0}.unsigned_value", value.code), UINT64)
    return convert(value, UINT64)


def equality(left: Typed, right: Typed) -> Expression:
    if is_a(left.type, "APInt") or is_a(right.type, "APInt"):
        left, right = _as_unsigned(left), _as_unsigned(right)
    left, right = unified(left, right)
    if left.code in (NONE, TRUE, FALSE):
        left, right = right, left
    if right.code in (TRUE, FALSE) and getattr(left.type, "width", None) == 1:
        return left.code if right.code == TRUE else negation(left.code)
    if right.code == NONE:
        return fill("{0} is None", left.code)
    # A list is not equal to a tuple of the same items.
    template = "_api.equal({0}, {1})" if item_of(left.type) else "{0} == {1}"
    return fill(template, left.code, right.code)


def conditional(condition: Typed, then: Typed, otherwise: Typed) -> Typed:
    then, otherwise = unified(then, otherwise)
    code = fill("{1} if {0} else {2}", truth(condition), then.code, otherwise.code)
    return Typed(code, either(then.type, otherwise.type))
