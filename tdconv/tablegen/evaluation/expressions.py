"""Typed expressions, with their names bound, that compute values in an environment."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import DAG, STRING, UNSET, BitsType, ListType, Type, nests
from tdconv.tablegen.base.values import (
    BitOf,
    Bits,
    Code,
    Dag,
    Reference,
    Unresolved,
    Value,
    as_int,
    check_list_length,
    check_string_length,
    residue,
    show,
    show_all,
    show_briefly,
    unresolved_part,
    weight,
)
from tdconv.tablegen.evaluation.environment import IN_PROGRESS, Environment

# An expression's flags say what it depends on or does. With none of OPEN, it is a constant.
CHECKS = 1  # May run an assert or a dump.
LOOKS_UP = 2  # Finds records by name, so its value depends on when it is computed.
VARIES = 4  # Uses a field or a variable.
USES_NAME = 8  # Uses the NAME of the multiclass around it.
FIRST_BOUND = 16  # This and each higher bit: uses the variables of one enclosing operator.
EAGER = CHECKS | LOOKS_UP
OPEN = ~EAGER


class Expression:
    """`size` counts the nodes, as a measure of the work of evaluating it."""

    __slots__ = ("flags", "position", "size", "type")

    def __init__(self, type: Type, position: int, operands: Sequence[Expression] = ()) -> None:
        self.type = type
        self.position = position
        flags, size = 0, 1
        for operand in operands:
            flags |= operand.flags
            size += operand.size
        self.flags: int = flags
        self.size: int = size

    @property
    def looks_up(self) -> bool:
        return bool(self.flags & LOOKS_UP)

    def evaluate(self, env: Environment) -> Value:
        raise NotImplementedError


class Constant(Expression):
    """`origin` is the expression that was folded into it, if any."""

    __slots__ = ("origin", "value")

    def __init__(
        self, value: Value, type: Type, position: int, origin: Expression | None = None
    ) -> None:
        self.value = value
        self.type = type
        self.position = position
        self.origin = origin
        self.flags = 0
        self.size = 1

    def evaluate(self, env: Environment) -> Value:
        return self.value


class Text(Constant):
    """A string or code literal."""

    __slots__ = ()

    @property
    def content_position(self) -> int:
        return self.position + (2 if type(self.value) is Code else 1)


class Variable(Expression):
    __slots__ = ("key",)

    def __init__(self, key: str, type: Type, position: int, flags: int = VARIES) -> None:
        self.key = key
        self.type = type
        self.position = position
        self.flags = flags
        self.size = 1

    def evaluate(self, env: Environment) -> Value:
        return env[self.key]


class Field(Variable):
    """A field of the record itself. What is unset in it stays a reference to it."""

    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        value = env[self.key]
        if value is None or value is IN_PROGRESS:
            if value is IN_PROGRESS and env.record is not None:
                env.has_cycle = True
            value = Reference(self.key)
            if type(self.type) is BitsType:
                return Bits(BitOf(value, index) for index in range(self.type.width))
        elif type(value) is Bits and None in value:
            whole = Reference(self.key)
            return Bits(BitOf(whole, i) if bit is None else bit for i, bit in enumerate(value))
        return value


class Closure(Expression):
    """An argument of a multiclass, with the environment in which it was written."""

    __slots__ = ("env", "expression")

    def __init__(self, expression: Expression, env: Environment) -> None:
        super().__init__(expression.type, expression.position, (expression,))
        self.expression = expression
        self.env = env

    def evaluate(self, env: Environment) -> Value:
        return self.expression.evaluate(self.env)


class Compound(Expression):
    __slots__ = ("operands",)

    def __init__(self, type: Type, position: int, operands: Sequence[Expression]) -> None:
        super().__init__(type, position, operands)
        self.operands = operands


class ListOf(Compound):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        return tuple([operand.evaluate(env) for operand in self.operands])


class Bounded(Compound):
    """Guards a list of lists or dags, which can hold far more than its length says."""

    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        value = self.operands[0].evaluate(env)
        try:
            env.world.spend(self._steps(value), self.position)
        except Fault as fault:
            raise fault.at(self.position) from None
        return value

    def _steps(self, value: Value) -> int:
        assert isinstance(self.type, ListType)
        if not nests(self.type.element) and self.type.element is not DAG:
            with suppress(TypeError):  # Some part is unset or unresolved.
                check_list_length(sum(map(len, value)))
                return len(value) >> 2
        return weight([value]) >> 1


class DagOf(Compound):
    """The first operand and name are the operator's."""

    __slots__ = ("names",)

    def __init__(self, position: int, operands: list[Expression], names: list[str | None]) -> None:
        super().__init__(DAG, position, operands)
        self.names = names

    def evaluate(self, env: Environment) -> Value:
        operator, *values = [operand.evaluate(env) for operand in self.operands]
        try:
            return Dag(operator, zip(self.names[1:], values, strict=True), self.names[0])
        except Fault as fault:
            raise fault.at(self.position) from None


class Apply(Compound):
    """An operator that needs all of its operands.

    `function` returns NotImplemented if they are not known well enough. `spelling` then prints
    it: either the text before the parenthesis, or a function of the operands' values.
    """

    __slots__ = ("function", "spelling")

    def __init__(
        self,
        spelling: str | Callable[..., str],
        function: Callable[..., Value],
        type: Type,
        position: int,
        operands: Sequence[Expression],
    ) -> None:
        Expression.__init__(self, type, position, operands)
        self.operands = operands
        self.spelling = spelling
        self.function = function

    def evaluate(self, env: Environment) -> Value:
        values = [operand.evaluate(env) for operand in self.operands]
        try:
            return self.apply(values, env)
        except Fault as fault:
            raise fault.at(self.position) from None

    def apply(self, values: list[Value], env: Environment) -> Value:
        result = self.function(*values)
        if result is NotImplemented:
            result = self.leave(values)
        if type(result) is not int:
            env.world.spend(_cost(result), self.position)
        return result

    def leave(self, values: list[Value]) -> Unresolved:
        if isinstance(self.spelling, str):
            return residue(f"{self.spelling}({show_all(values)})", values)
        return residue(self.spelling(*values), values)


def _cost(value: Value) -> int:
    if isinstance(value, Unresolved):
        value = value.text
    if isinstance(value, str):
        return len(value) >> (6 if value.isascii() else 4)
    if isinstance(value, tuple):
        return len(value) >> 3
    return len(value.args) if type(value) is Dag else 0


class Enumeration(Apply):
    """A range, whose elements are new objects and so cost more than those of other lists."""

    __slots__ = ()

    def apply(self, values: list[Value], env: Environment) -> Value:
        result = super().apply(values, env)
        if type(result) is tuple:
            env.world.spend(len(result), self.position)
        return result


class Chain(Apply):
    """An associative operator, which TableGen takes as pairs nested to the right."""

    __slots__ = ()

    def leave(self, values: list[Value]) -> Unresolved:
        *pending, result = values
        while pending and (pair := self.function(pending[-1], result)) is not NotImplemented:
            result = pair
            pending.pop()
        opening = "".join(f"{self.spelling}({show(value)}, " for value in pending)
        return residue(f"{opening}{show(result)}{')' * len(pending)}", values)


class Concatenation(Chain):
    """`!strconcat` and `#`, the bulk of all evaluation."""

    __slots__ = ()

    def __init__(self, position: int, operands: Sequence[Expression]) -> None:
        super().__init__("!strconcat", _concatenate, STRING, position, operands)


def _concatenate(*values: Value) -> Value:
    length, code = 0, False
    for value in values:
        if type(value) is not str:
            if type(value) is not Code:
                return NotImplemented
            code = True
        length += len(value)
    check_string_length(length)
    return Code("".join(values)) if code else "".join(values)


class ShortCircuit(Chain):
    """`!and` and `!or`, which stop at the operand that settles the result."""

    __slots__ = ()
    _SETTLING: ClassVar = {"!and": 0, "!or": -1}

    def evaluate(self, env: Environment) -> Value:
        settling = self._SETTLING[str(self.spelling)]
        values = []
        for operand in self.operands:
            values.append(operand.evaluate(env))
            if as_int(values[-1]) == settling:
                break
        return as_int(values[0]) if len(values) == 1 else self.apply(values, env)


class If(Compound):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        condition, then, otherwise = self.operands
        value = condition.evaluate(env)
        truth = value if type(value) is int else as_int(value)
        if truth is not None:
            return (then if truth else otherwise).evaluate(env)
        branches = [then.evaluate(env), otherwise.evaluate(env)]
        return residue(f"!if({show_all([value, *branches])})", [value])


class Cond(Compound):
    """The operands are conditions and values in turn."""

    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        operands = self.operands
        for index in range(0, len(operands), 2):
            value = operands[index].evaluate(env)
            truth = as_int(value)
            if truth is None:
                texts = [show(operand.evaluate(env)) for operand in operands]
                cases = map("{}: {}".format, texts[::2], texts[1::2])
                return residue(f"!cond({', '.join(cases)})", [value])
            if truth:
                return operands[index + 1].evaluate(env)
        raise Fault("no condition of this !cond is true", self.position)


class Check(Compound):
    """An `assert` with its condition and message, or a `dump` with its message."""

    __slots__ = ()

    def __init__(self, position: int, operands: Sequence[Expression]) -> None:
        super().__init__(UNSET, position, operands)

    def evaluate(self, env: Environment) -> Value:
        if len(self.operands) == 1:
            location = env.world.sources.location(self.position)
            message = self._message(env)
            env.world.spend(200 + len(message), self.position)
            print(f"{location}: note: {message}", file=sys.stderr)
            return
        value = self.operands[0].evaluate(env)
        truth = as_int(value)
        if truth is None:
            part = unresolved_part(value)
            message = f"the condition of an assert must be a number, not {show_briefly(value)}"
            raise (part and part.fault) or Fault(message, self.position)
        if not truth:
            raise Fault(f"assertion failed: {self._message(env)}", self.position)

    def _message(self, env: Environment) -> str:
        message = self.operands[-1].evaluate(env)
        return message if isinstance(message, str) else show(message)
