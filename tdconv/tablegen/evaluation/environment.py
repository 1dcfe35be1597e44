"""The values of variables and fields, each computed when it is first asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tdconv.tablegen.base.values import Unresolved, Value

if TYPE_CHECKING:
    from tdconv.tablegen.base.world import World
    from tdconv.tablegen.evaluation.expressions import Expression
    from tdconv.tablegen.evaluation.record import Record

# What a field holds while it is being computed, so that a cycle comes to an end.
IN_PROGRESS = Unresolved("...")
# A key that no field has. It is in progress while a cycle is resolved, so that this happens once.
_RESOLVING = "<cycle>"


class Environment(dict[str, Value]):
    """The fields and template arguments of one record.

    Keys are unique: a field's is its name, a template argument's is `Class:name`, and that of any
    other variable holds its position. `depth` counts the class instances being computed around it.
    """

    __slots__ = ("definitions", "depth", "has_cycle", "outer", "record", "world")

    def __init__(
        self, world: World, definitions: dict[str, Expression], outer: Environment | None = None
    ) -> None:
        self.world = world
        self.definitions = definitions
        self.outer = outer
        self.record: Record | None = None
        self.depth = 0
        self.has_cycle = False

    def __missing__(self, key: str) -> Value:
        expression = self.definitions.get(key)
        if expression is None:
            return self._inherited(key)
        self.world.steps -= expression.size
        self[key] = IN_PROGRESS
        try:
            value = self[key] = expression.evaluate(self)
        except BaseException:
            del self[key]
            raise
        if self.has_cycle and IN_PROGRESS not in self.values():
            self._resolve_cycle()
            return self[key]
        return value

    def _resolve_cycle(self) -> None:
        """Computes all fields again as llvm-tblgen does, where one has used its own value.

        Each field is computed from a first round of the others and of itself, so that after
        `let b{3} = b{0}` the second round finds bit 0 in the first.
        """
        assert self.record is not None
        fields = self.record.field_names
        for name in fields:
            self.pop(name, None)
        self[_RESOLVING] = IN_PROGRESS
        try:
            self.update({name: self.definitions[name].evaluate(self) for name in fields})
        finally:
            del self[_RESOLVING]
            self.has_cycle = False

    def _inherited(self, key: str) -> Value:
        if self.outer is None:
            return Unresolved(key.partition("@")[0])
        return self.outer[key]


class Tentative(Environment):
    """Where constants are folded as they are read. A record that is missing may yet come."""

    __slots__ = ()


class Frame(Environment):
    """The variables of a loop, a branch or a multiclass."""

    __slots__ = ()

    def __missing__(self, key: str) -> Value:
        expression = self.definitions.get(key)
        if expression is not None and expression.looks_up:
            # The answer may change with each record that the statements define.
            self.world.spend(expression.size, expression.position)
            return expression.evaluate(self)
        return super().__missing__(key)
