"""One use of a bang operator, with the checks that its type rule can ask for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import (
    UNSET,
    ListType,
    RecordType,
    Type,
    common_type,
    converts,
)
from tdconv.tablegen.evaluation import functions
from tdconv.tablegen.evaluation.expressions import (
    Apply,
    Chain,
    Expression,
    ShortCircuit,
)
from tdconv.tablegen.source import syntax
from tdconv.tablegen.source.lexer import Token

if TYPE_CHECKING:
    from tdconv.tablegen.compiling.compiler import Compiler

MANY = 2**31


class Use:
    """One use of an operator. `wanted` is the type that its place asks for, if any."""

    def __init__(self, compiler: Compiler, node: syntax.Operation, wanted: Type | None) -> None:
        self.compiler = compiler
        self.node = node
        self.name = node.name
        self.position = node.position
        self.wanted = wanted

    def fault(self, message: str, operand: Expression | None = None) -> Fault:
        return Fault(f"!{self.name} {message}", (operand or self).position)

    def count(self, least: int, most: int | None = None) -> int:
        most = least if most is None else most
        count = len(self.node.operands)
        if not least <= count <= most:
            span = f"{least} or more" if most == MANY else f"{least} to {most}"
            raise self.fault(f"takes {least if least == most else span} operands, not {count}")
        return count

    def given_type(self) -> Type:
        if self.node.type is None:
            raise self.fault("needs a type in angle brackets")
        if self.node.type.name.type == "CODE_TYPE":
            raise self.fault("does not take the type code; use string")
        return self.compiler.type(self.node.type)

    def given_record_type(self) -> RecordType:
        given = self.given_type()
        if not isinstance(given, RecordType):
            raise self.fault(f"needs a class in angle brackets, not {given}")
        return given

    def any(self, index: int, wanted: Type | None = None) -> Expression:
        return self.compiler.value(self.node.operands[index], wanted)

    def typed(self, index: int, wanted: Type | None = None) -> Expression:
        operand = self.any(index, wanted)
        if operand.type is UNSET:
            raise self.fault("needs a value with a type, not '?'", operand)
        return operand

    def like(self, index: int, wanted: Type) -> Expression:
        """An operand whose type has something in common with `wanted`."""
        operand = self.typed(index, wanted)
        self.unify(wanted, operand)
        return operand

    def exactly(self, index: int, *types: Type) -> Expression:
        operand = self.any(index)
        if operand.type not in types:
            names = " or ".join(str(type) for type in types if type is not UNSET)
            raise self.fault(f"needs a value of type {names}, not {operand.type}", operand)
        return operand

    def list(self, index: int, wanted: Type | None = None) -> tuple[Expression, Type]:
        operand = self.any(index, wanted)
        if not isinstance(operand.type, ListType):
            raise self.fault(f"needs a list, not a value of type {operand.type}", operand)
        return operand, operand.type.element

    def unify(self, known: Type, operand: Expression) -> Type:
        common = common_type(known, operand.type)
        if common is None:
            raise self.fault(f"needs a value of type {known}, not {operand.type}", operand)
        return common

    def variable(self, index: int) -> Token:
        name = self.node.operands[index]
        if not isinstance(name, Token) or name.type != "ID":
            raise Fault(f"!{self.name} needs the name of a variable here", name.position)
        return name

    def apply(self, function: functions.Function, result: Type, *operands: Expression) -> Apply:
        return Apply(f"!{self.name}", function, result, self.position, operands)

    def apply_with(
        self, given: Type, function: functions.Function, result: Type, *operands: Expression
    ) -> Apply:
        spelling = f"!{self.name}<{given}>"
        return Apply(spelling, partial(function, given), result, self.position, operands)

    def chain(
        self, function: functions.Function, result: Type, operands: Sequence[Expression]
    ) -> Expression:
        kind = ShortCircuit if self.name in ("and", "or") else Chain
        return kind(f"!{self.name}", function, result, self.position, operands)

    def gives(self, result: Type) -> None:
        if self.wanted is not None and not converts(result, self.wanted):
            raise self.fault(f"gives a value of type {result}, where {self.wanted} is needed")
