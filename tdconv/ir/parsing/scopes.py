"""The names of values and blocks that are in sight while a region is read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tdconv.ir.builtin.base import Attribute, Type
from tdconv.ir.builtin.locations import Location
from tdconv.ir.core.blocks import Block
from tdconv.ir.core.values import Value
from tdconv.ir.parsing.scanner import Scanner


class UnresolvedOperand(NamedTuple):
    """A use such as `%x#1`, before its type is known."""

    name: str
    number: int
    position: int


class Argument:
    """An entry block's argument, read before the region that it belongs to."""

    __slots__ = ("attributes", "loc", "operand", "type")

    def __init__(self, operand: UnresolvedOperand, type: Type | None = None) -> None:
        self.operand = operand
        self.type = type
        self.attributes: dict[str, Attribute] = {}
        self.loc: Location | None = None


class ForwardValue(Value):
    """Stands for a value that is used above its definition."""

    __slots__ = ("position",)
    position: int


class _RegionScope:
    __slots__ = ("blocks", "outer", "undefined_blocks", "value_names")

    def __init__(self) -> None:
        self.value_names: list[str] = []
        self.blocks: dict[str, Block] = {}
        self.undefined_blocks: dict[Block, int] = {}  # with the offset of the first use
        # What a region that shadows names has put out of sight.
        self.outer: tuple[dict[str, Sequence[Value]], dict[str, dict[int, ForwardValue]]] | None
        self.outer = None


class Scopes:
    """Binds names, and patches forward references when their definition comes."""

    def __init__(self, scanner: Scanner, invent_values: bool) -> None:
        self._error = scanner.error
        self._invent_values = invent_values
        self.values: dict[str, Sequence[Value]] = {}
        self.invented: dict[tuple[str, int, Type], Value] = {}
        self._forward: dict[str, dict[int, ForwardValue]] = {}
        self._regions: list[_RegionScope] = []

    def enter_region(self, isolated: bool) -> None:
        scope = _RegionScope()
        if isolated:
            scope.outer = self.values, self._forward
            self.values, self._forward = {}, {}
        self._regions.append(scope)

    def leave_region(self) -> None:
        scope = self._regions.pop()
        if scope.undefined_blocks:
            at = min(scope.undefined_blocks.values())
            raise self._error("reference to an undefined block", at)
        if scope.outer is None:
            for name in scope.value_names:
                self.values.pop(name, None)
            return
        if self._forward:
            at = min(use.position for uses in self._forward.values() for use in uses.values())
            raise self._error("use of undeclared SSA value name", at)
        self.values, self._forward = scope.outer

    def define(self, name: str, values: Sequence[Value], at: int) -> None:
        if name in self.values and not self._invent_values:
            raise self._error(f"redefinition of SSA value '{name}'", at)
        self.values[name] = values
        self._regions[-1].value_names.append(name)
        if name in self._forward:
            self._patch(name, values, at)

    def _patch(self, name: str, values: Sequence[Value], at: int) -> None:
        for number, use in self._forward.pop(name).items():
            if number >= len(values):
                raise self._error("reference to invalid result number", use.position)
            if use.type is not values[number].type:
                raise self._error(
                    f"definition of SSA value '{name}#{number}' has type '{values[number].type}',"
                    f" but it was used with type '{use.type}'",
                    at,
                )
            use.replace_all_uses_with(values[number])

    def resolve(self, operand: UnresolvedOperand, type: Type) -> Value:
        name, number, at = operand
        values = self.values.get(name)
        value = values[number] if values is not None and number < len(values) else None
        if value is not None and value.type is type:
            return value
        if self._invent_values:
            return self.invented.setdefault((name, number, type), Value(type, None, 0))
        if values is None:
            use = ForwardValue(type, None, number)
            use.position = at
            value = self._forward.setdefault(name, {}).setdefault(number, use)
        if value is None:
            raise self._error("reference to invalid result number", at)
        if value.type is not type:
            raise self._error(
                f"use of value '{name}' expects different type than prior uses:"
                f" '{type}' vs '{value.type}'",
                at,
            )
        return value

    def use_block(self, name: str, at: int) -> Block:
        scope = self._regions[-1]
        if name not in scope.blocks:
            scope.blocks[name] = Block()
            scope.undefined_blocks[scope.blocks[name]] = at
        return scope.blocks[name]

    def define_block(self, name: str, at: int) -> Block:
        block = self.use_block(name, at)
        if self._regions[-1].undefined_blocks.pop(block, None) is None:
            raise self._error(f"redefinition of block '{name}'", at)
        return block
