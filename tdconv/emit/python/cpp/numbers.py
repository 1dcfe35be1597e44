"""C++'s arithmetic, on Python's unbounded integers.

Each integer carries bounds on its value, and wraps around only where those show that it can.
So `getRank() - 1` is `t.rank - 1`, but the unsigned `size() - 1` is `_numbers.uint64(len(a) - 1)`.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from tdconv.emit.python.cpp.types import BOOL, INT, Integer, Real, Typed
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import Expression, fill, literal
from tdconv.ir.opdef import cpp_numbers
from tdconv.ods import cpp

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": cpp_numbers.divide,
    "%": cpp_numbers.remainder,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}
_EXACT_IN_A_DOUBLE = 1 << 53


def constant(value: int, type: Integer = INT) -> Typed:
    return Typed(literal(bool(value) if type.width == 1 else value), type.within(value, value))


def of_literal(number: cpp.Number) -> Typed:
    """An integer literal has the first type that holds it, of those that its spelling allows."""
    value, suffix = number.value, number.suffix
    if isinstance(value, float):
        value = cpp_numbers.float32(value) if "f" in suffix else value
        if math.isfinite(value):
            return Typed(literal(value), Real(32 if "f" in suffix else 64))
    else:
        signs = [False] if "u" in suffix else [True] if number.is_decimal else [True, False]
        for width in (64,) if "l" in suffix else (32, 64):
            for type in (Integer.of(width, signed=signed) for signed in signs):
                if type.holds(value, value):
                    return constant(value, type)
    raise UntranslatableError("a number out of range")


def _wrapped(code: Expression, low: int, high: int, type: Integer) -> Typed:
    """`code`, whose value lies from `low` to `high`, cut down to `type`."""
    type = type.whole
    if low == high:
        return constant((low - type.low) % (1 << type.width) + type.low, type)
    if type.holds(low, high):
        return Typed(code, type.within(low, high))
    return Typed(fill(f"_numbers.{'' if type.signed else 'u'}int{type.width}({{0}})", code), type)


def convert(value: Typed, to: Integer | Real) -> Typed:
    """A number as another type of number."""
    have, code = value.type, value.code
    if isinstance(to, Real):
        is_exact = isinstance(have, Integer) and max(-have.low, have.high) <= _EXACT_IN_A_DOUBLE
        if to.width == 32 and have != to:
            return Typed(fill("_numbers.float32({0})", code), to)
        return Typed(code if is_exact or isinstance(have, Real) else fill("{0} + 0.0", code), to)
    if to.width == 1 and not (isinstance(have, Integer) and have.width == 1):
        if isinstance(have, Integer) and have.low == have.high:
            return constant(have.low != 0, BOOL)
        return Typed(fill("{0} != 0", code), BOOL)
    if not isinstance(have, Integer):
        return Typed(fill("_numbers.trunc({0})", code), to.whole)
    if to.enum:
        return value
    if have.enum:  # In Python, a case is not taken for its number.
        code = fill("_numbers.trunc({0})", code)
    return _wrapped(code, have.low, have.high, to)


def _promoted(type: Integer) -> Integer:
    return INT if type.width < INT.width else type.whole


def common_type(left: Integer | Real, right: Integer | Real) -> Integer | Real:
    """The type in which C++ does arithmetic on the two."""
    if isinstance(left, Integer) and isinstance(right, Integer):
        return max(_promoted(left), _promoted(right), key=lambda t: (t.width, not t.signed))
    return Real(max(type.width for type in (left, right) if isinstance(type, Real)))


def balanced(left: Typed, right: Typed) -> tuple[Typed, Typed]:
    assert isinstance(left.type, Integer | Real) and isinstance(right.type, Integer | Real)
    type = common_type(left.type, right.type)
    return convert(left, type), convert(right, type)


def unary(sign: str, operand: Typed) -> Typed:
    type = operand.type
    if isinstance(type, Real) and sign != "~":
        return Typed(fill("-{0}", operand.code), type) if sign == "-" else operand
    if not isinstance(type, Integer) or (type.enum and sign == "~"):
        raise UntranslatableError(f"a counterpart of this use of the C++ operator {sign}")
    if sign == "+":
        return convert(operand, _promoted(type))
    low, high = (-type.high, -type.low) if sign == "-" else (~type.high, ~type.low)
    template = "-{0}" if sign == "-" else "-1 - {0}"  # `~` means something else on a flag or bool.
    return _result(fill(template, operand.code), low, high, _promoted(type))


def _result(code: Expression, low: int, high: int, type: Integer) -> Typed:
    """The result, wrapped if it is unsigned. C++ leaves a signed overflow undefined."""
    if type.signed and low != high:
        whole = type.whole
        return Typed(code, type.within(max(low, whole.low), min(high, whole.high)))
    return _wrapped(code, low, high, type)


def binary(left: Typed, sign: str, right: Typed) -> Typed:
    if sign in ("<<", ">>"):
        return _shift(left, sign, right)
    enum = left.type.enum if isinstance(left.type, Integer) else None
    if enum and sign in "&|^" and getattr(right.type, "enum", None) == enum:
        return Typed(fill(f"{{0}} {sign} {{1}}", left.code, right.code), left.type)
    left, right = balanced(left, right)
    a, b = left.type, right.type
    template = f"{{0}} {sign} {{1}}"
    if a == Real(64) and sign in "+-*":
        return Typed(fill(template, left.code, right.code), a)
    if not (isinstance(a, Integer) and isinstance(b, Integer)):
        raise UntranslatableError(f"a counterpart of the C++ operator {sign} on these floats")
    if sign in "/%":
        # Python rounds a quotient down, and C++ towards zero.
        in_python = "{0} // {1}" if sign == "/" else template
        in_cpp = f"_numbers.{_OPERATIONS[sign].__name__}({{0}}, {{1}})"
        template = in_python if min(a.low, b.low) >= 0 else in_cpp
    return _result(fill(template, left.code, right.code), *_bounds(a, sign, b), a)


def _bounds(a: Integer, sign: str, b: Integer) -> tuple[int, int]:
    is_constant = a.low == a.high and b.low == b.high and not (sign in "/%" and b.low == 0)
    if is_constant or sign in ("+", "-", "*", "<<", ">>"):
        corners = [_OPERATIONS[sign](x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return min(corners), max(corners)
    if min(a.low, b.low) < 0:
        return a.whole.low, a.whole.high
    return 0, max(a.high, 1) if sign in "/%&" else (1 << max(a.high, b.high).bit_length()) - 1


def _shift(left: Typed, sign: str, right: Typed) -> Typed:
    if not (isinstance(left.type, Integer) and isinstance(right.type, Integer)):
        raise UntranslatableError(f"a counterpart of the C++ operator {sign} on floats")
    type, count, code = _promoted(left.type), right.type, right.code
    if not (count.low >= 0 and count.high < type.width):
        # Any other count is undefined, and in Python it could fill the memory.
        count, code = count.within(0, type.width - 1), fill(f"{{0}} % {type.width}", code)
    shifted = fill(f"{{0}} {sign} {{1}}", left.code, code)
    return _wrapped(shifted, *_bounds(left.type, sign, count), type)
