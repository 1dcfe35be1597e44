"""The operators that bind variables: `!foreach`, `!filter`, `!sort` and `!foldl`."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.tablegen.base.positions import Fault
from tdconv.tablegen.base.types import Type
from tdconv.tablegen.base.values import Dag, Unresolved, Value, as_int, residue, show_all
from tdconv.tablegen.evaluation.environment import Environment
from tdconv.tablegen.evaluation.expressions import Compound, Expression, Variable


class Loop(Compound):
    """The last operand is the body."""

    __slots__ = ("keys",)

    def __init__(
        self,
        type: Type,
        position: int,
        operands: Sequence[Expression],
        variables: Sequence[Variable],
    ) -> None:
        super().__init__(type, position, operands)
        self.keys = [variable.key for variable in variables]
        self.flags &= ~variables[0].flags

    def _charge(self, items: Sequence[Value], env: Environment) -> None:
        env.world.spend(len(items) * (self.operands[-1].size + 1), self.position)

    def _leave(self, name: str, values: list[Value], env: Environment) -> Unresolved:
        variables = [Unresolved(key.partition("@")[0]) for key in self.keys]
        env.update(zip(self.keys, variables, strict=True))
        head = values + variables if len(variables) > 1 else variables + values
        return residue(f"{name}({show_all([*head, self.operands[-1].evaluate(env)])})", values)


class Foreach(Loop):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        items = self.operands[0].evaluate(env)
        if type(items) is Dag:
            try:
                return self._map_dag(items, env)
            except Fault as fault:
                raise fault.at(self.position) from None
        if type(items) is not tuple:
            return self._leave("!foreach", [items], env)
        self._charge(items, env)
        return tuple([self._map(item, env) for item in items])

    def _map(self, item: Value, env: Environment) -> Value:
        env[self.keys[0]] = item
        return self.operands[1].evaluate(env)

    def _map_dag(self, dag: Dag, env: Environment) -> Dag:
        self._charge(dag.args, env)
        operator = self._map(dag.operator, env)
        args = [
            (name, self._map_dag(value, env) if type(value) is Dag else self._map(value, env))
            for name, value in dag.args
        ]
        return Dag(operator, args, dag.name)


class Filter(Loop):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        items = self.operands[0].evaluate(env)
        if type(items) is not tuple:
            return self._leave("!filter", [items], env)
        self._charge(items, env)
        kept = []
        for item in items:
            env[self.keys[0]] = item
            keep = as_int(self.operands[1].evaluate(env))
            if keep is None:
                return self._leave("!filter", [items], env)
            if keep:
                kept.append(item)
        return tuple(kept)


class Sort(Loop):
    """Orders by a key that is a number or a string. Items with equal keys keep their order."""

    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        items = self.operands[0].evaluate(env)
        if type(items) is not tuple:
            return self._leave("!sort", [items], env)
        self._charge(items, env)
        keys = []
        for index, item in enumerate(items):
            env[self.keys[0]] = item
            key = self.operands[1].evaluate(env)
            rank = key.encode("utf-8", "surrogateescape") if isinstance(key, str) else as_int(key)
            if rank is None:
                return self._leave("!sort", [items], env)
            keys.append((rank, index))
        return tuple([items[index] for _, index in sorted(keys)])


class Foldl(Loop):
    __slots__ = ()

    def evaluate(self, env: Environment) -> Value:
        start, sequence, body = self.operands
        result, items = start.evaluate(env), sequence.evaluate(env)
        if type(items) is not tuple:
            return self._leave("!foldl", [result, items], env)
        self._charge(items, env)
        accumulator, element = self.keys
        for item in items:
            env[accumulator], env[element] = result, item
            result = body.evaluate(env)
        return result
