"""The ops that the patterns of one module can name, and how to build them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.ops.builders import Builder
from tdconv.emit.python.ops.plan import OpPlan
from tdconv.emit.python.ops.signatures import builder_parameters, result_keyword
from tdconv.emit.python.scope.index import names_same_thing
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import module_name
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import Expression, call, fill
from tdconv.ods import model


class Ops(Mapping[str, model.Op]):
    """`scope` is that of the module of patterns, and `scope_of` gives that of a dialect."""

    def __init__(
        self,
        scope: ModuleScope,
        dialects: Sequence[model.Dialect],
        scope_of: Callable[[str], ModuleScope],
    ) -> None:
        self._scope = scope
        self._ops = {op.name: op for dialect in dialects for op in reversed(dialect.ops)}
        self._translation = cache(lambda dialect: Translation(scope_of(dialect)))

    def __getitem__(self, name: str) -> model.Op:
        if name not in self._ops:
            raise UntranslatableError(f"the op '{name}' among the dialects that are generated")
        return self._ops[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ops)

    def __len__(self) -> int:
        return len(self._ops)

    def named_in_cpp(self, cpp_name: str, home: str) -> model.Op | None:
        """Of several that the name may mean, it is the one of the dialect `home`."""
        written = cpp_name.strip().lstrip(":")
        found = [op for op in self._ops.values() if names_same_thing(op.cpp_name, written)]
        found = [op for op in found if op.dialect == home] or found
        return found[0] if len(found) == 1 else None

    def reference(self, op: model.Op) -> str:
        module = self._scope.namespace.alias("." + module_name(op.dialect))
        return f"{module}.{self._translation(op.dialect).scope.names.ops[op.name]}"

    def translation_of(self, op: model.Op) -> Translation:
        """That of the op's own module, to ask what it can do. Its code is of no use here."""
        return self._translation(op.dialect)

    def build(
        self,
        op: model.Op,
        arguments: Mapping[str, Expression],
        types: Expression | Sequence[Expression] | None,
        loc: Expression | None,
    ) -> Expression:
        """`types` is one type, or lists of them to be joined, or None to infer them."""
        if op.successors or any(each.arity == "nested" for each in op.operands):
            raise UntranslatableError(f"a way to build '{op.name}' from a flat list of arguments")
        given = []
        for parameter in (p for p in builder_parameters(op) if p.field.name in arguments):
            value = arguments[parameter.field.name]
            if parameter.mixed:
                static = arguments.get(parameter.mixed.static, Expression("None"))
                value = fill("opdef.join_mixed({0}, {1} or ())", value, static)
            given.append(str(value) if parameter.positional else f"{parameter.name}={value}")
        given += self._result_types(op, types)
        return call(self.reference(op), *given, *([f"loc={loc}"] if loc else []))

    def _result_types(
        self, op: model.Op, types: Expression | Sequence[Expression] | None
    ) -> list[str]:
        keyword = result_keyword(op)
        if keyword is None:
            return []
        if types is None:
            is_sized = any(result.arity == "single" for result in op.results)
            if not (is_sized and Builder(OpPlan(self.translation_of(op), op)).may_infer()):
                raise UntranslatableError(f"a counterpart that infers the result of '{op.name}'")
            return []
        if isinstance(types, Expression):
            return [f"{keyword}={types if keyword == 'result_type' else f'[{types}]'}"]
        if op.has_trait("AttrSizedResultSegments") and keyword == "result_types":
            return [f"{keyword}=[{', '.join(map(str, types))}]"]
        flat = types[0] if len(types) == 1 else f"[{', '.join(f'*{each}' for each in types)}]"
        return [f"{keyword}={flat if keyword == 'result_types' else f'next(iter({flat}), None)'}"]
