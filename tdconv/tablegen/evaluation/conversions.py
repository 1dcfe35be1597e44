"""Conversions between types, implicit and by `!cast`, and the handling of bits."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import (
    BIT,
    DAG,
    INT,
    STRING,
    UNSET,
    BitsType,
    ListType,
    RecordType,
    Type,
    bits_type,
    converts,
    is_a,
)
from tdconv.tablegen.base.values import (
    BitOf,
    Bits,
    Dag,
    Reference,
    Unresolved,
    Value,
    as_int,
    residue,
    show,
)
from tdconv.tablegen.evaluation.environment import Environment
from tdconv.tablegen.evaluation.expressions import OPEN, Compound, Constant, Expression, ListOf
from tdconv.tablegen.evaluation.record import Record


def convert(value: Value, target: Type) -> Value:
    """The value as one of `target`, or NotImplemented."""
    kind = type(value)
    if value is None:
        return None
    if target is INT:
        number = as_int(value)
        return NotImplemented if number is None else number
    if target is BIT:
        if kind is Bits and len(value) == 1:
            return value[0]
        return value if kind is BitOf or (kind is int and value in (0, 1)) else NotImplemented
    if type(target) is BitsType:
        width = target.width
        if kind is int and (value >> width == 0 or (width and value >> (width - 1) == -1)):
            return Bits([value >> i & 1 if i < 64 else 0 for i in range(width)])
        return value if kind is Bits and len(value) == width else NotImplemented
    if type(target) is ListType:
        if kind is not tuple:
            return NotImplemented
        elements = tuple([convert(element, target.element) for element in value])
        return NotImplemented if NotImplemented in elements else elements
    if type(target) is RecordType:
        return (
            value if kind is Record and is_a(value._layout.record_type, target) else NotImplemented
        )
    fits = (target is STRING and isinstance(value, str)) or (target is DAG and kind is Dag)
    return value if fits else NotImplemented


def failed_cast(value: Value, target: Type) -> Unresolved:
    return residue(f"!cast<{target}>({show(value)})", [value])


def spread(value: Value, width: int) -> Bits:
    """Any value of a bits type as its single bits."""
    if type(value) is Bits and len(value) == width:
        return value
    if value is None:
        return Bits([None] * width)
    whole = value if isinstance(value, Unresolved) else convert(value, bits_type(width))
    if type(whole) is Bits:
        return whole
    if whole is NotImplemented:
        whole = failed_cast(value, bits_type(width))
    return Bits([BitOf(whole, index) for index in range(width)])


class Convert(Compound):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        operand = self.operands[0]
        value = operand.evaluate(env)
        result = convert(value, self.type)
        if isinstance(result, tuple):
            env.world.spend(len(result), self.position)
        if result is not NotImplemented:
            return result
        if isinstance(value, Unresolved):
            if operand.type is self.type:
                return value
            if operand.type is BIT and self.type is bits_type(1):
                return Bits([value])
        return failed_cast(value, self.type)


class Spread(Compound):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        assert isinstance(self.type, BitsType)
        env.world.spend(self.type.width >> 1, self.position)
        return spread(self.operands[0].evaluate(env), self.type.width)


class BitsOf(Compound):
    """`{a, b}`. Each operand is a bit or spread bits, and the least significant comes first."""

    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        bits: list[Value] = []
        for operand in self.operands:
            value = operand.evaluate(env)
            bits += value if type(value) is Bits else (value,)
        return Bits(bits)


class SetBits(Compound):
    """A field's earlier value, with some bits replaced by each of the later operands."""

    __slots__ = ("indices",)

    def __init__(self, earlier: Expression, indices: Sequence[int], value: Expression) -> None:
        super().__init__(earlier.type, value.position, (earlier, value))
        self.indices: list[Sequence[int]] = [indices]
        if isinstance(earlier, SetBits):
            self.operands = [*earlier.operands, value]
            self.indices = [*earlier.indices, indices]

    def evaluate(self, env: Environment) -> Value:
        bits = list(self.operands[0].evaluate(env))
        for indices, operand in zip(self.indices, self.operands[1:], strict=True):
            for index, bit in zip(indices, operand.evaluate(env), strict=True):
                bits[index] = bit
        return Bits(bits)


class Detach(Compound):
    """Only a field of a bits type keeps naming the unset bits of others. Elsewhere they are `?`."""

    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        value = self.operands[0].evaluate(env)
        return Bits(map(_detached, value)) if type(value) is Bits else _detached(value)


def _detached(bit: Value) -> Value:
    return None if type(bit) is BitOf and type(bit.whole) is Reference else bit


def detach(expression: Expression) -> Expression:
    if expression.flags & OPEN and (expression.type is BIT or type(expression.type) is BitsType):
        return Detach(expression.type, expression.position, (expression,))
    return expression


def coerce(expression: Expression, target: Type) -> Expression | None:
    """The expression as one of `target`, if its type allows that."""
    source = expression.type
    if source is UNSET:
        return expression
    if type(expression) is not Constant and target is BIT:
        # `!if(c, 5, true)` has the type bit, so even a bit needs a check.
        return Convert(BIT, expression.position, (expression,)) if converts(source, BIT) else None
    if source is target or is_a(source, target):
        return expression
    if isinstance(expression, Constant):
        value = convert(expression.value, target)
        if value is not NotImplemented:
            return Constant(value, target, expression.position, expression)
    elif type(expression) is ListOf and type(target) is ListType:
        elements = [coerce(element, target.element) for element in expression.operands]
        if all(elements):
            return ListOf(target, expression.position, list(filter(None, elements)))
    if converts(source, target):
        return Convert(target, expression.position, (expression,))
    return None


def coerce_field(expression: Expression, target: Type, name: str) -> Expression:
    """As `coerce`, for a field: one of a bits type always holds single bits."""
    result = coerce(expression, target)
    if result is None:
        message = f"field '{name}' of type {target} cannot hold a value of type {expression.type}"
        raise Fault(message, expression.position)
    return spread_out(result, target) if type(target) is BitsType else detach(result)


def spread_out(expression: Expression, target: BitsType) -> Expression:
    if isinstance(expression, Constant):
        return Constant(spread(expression.value, target.width), target, expression.position)
    return Spread(target, expression.position, (expression,))
