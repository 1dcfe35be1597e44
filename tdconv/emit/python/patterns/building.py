"""The second half of a pattern's function: it builds the results, and replaces the op."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.emit.python.cpp.conversions import as_python
from tdconv.emit.python.cpp.types import Object, Typed, is_a, item_of, range_of
from tdconv.emit.python.patterns.cpp import VALUE
from tdconv.emit.python.patterns.names import Binding, Names, field_of, results_of
from tdconv.emit.python.patterns.ops import Ops
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import Expression, call, fill, literal
from tdconv.ods import model
from tdconv.ods.check_pattern import offsets, split_arguments, split_name
from tdconv.ods.model import Term

_LOCATION = Object("Location")
#: mlir-tblgen leaves the result types of these ops to their builders, wherever they stand.
_INFERRING = ("SameOperandsAndResultType", "FirstAttrDerivedResultType")


class Replacer:
    """`matched` has the variables of the ops whose locations the new ones get."""

    def __init__(
        self, pattern: model.Pattern, names: Names, ops: Ops, matched: Sequence[str]
    ) -> None:
        self._pattern, self._names, self._out, self._ops = pattern, names, names.out, ops
        self._root = ops[pattern.source.value]
        # As upstream, an op that C++ matched takes a place among them, and adds none.
        self._matched = matched[: sum(each.kind == "op" for each in pattern.source.walk())]
        self._has_loc = False

    def write(self) -> None:
        pattern = self._pattern
        starts = offsets(pattern, self._ops)
        made = [
            self._make(term, start) for term, start in zip(pattern.results, starts, strict=False)
        ]
        for term in pattern.supplemental:
            self._make(term, is_used=False)
        if not self._root.results:
            self._out.line("rewriter.erase_op(op)")
            return
        new = [each for each, start in zip(made, starts, strict=False) if start >= 0]
        values = [value for each in new for value in each.values]
        if len(new) == 1 and (new[0].op or len(values) == 1):
            replacement = str(new[0].op or values[0])
        else:
            replacement = str(_list_of(values))
        self._out.line(f"rewriter.replace_op(op, {replacement})")

    def _location(self, directive: Term | None) -> Typed:
        if directive is None:
            if len(self._matched) > 1 and not self._has_loc:
                places = ", ".join(f"{each}.loc" for each in self._matched)
                self._out.line(f"loc = ir.Location.fused([{places}])")
                self._has_loc = True
            return Typed(Expression("loc" if self._has_loc else "op.loc"), _LOCATION)
        arguments = directive.arguments or ()
        texts = [literal(each.value) for each in arguments if each.kind == "string"]
        named = (self._names.binding(each.name) for each in arguments if each.kind != "string")
        each_place = [
            f"{each.op}.loc" if each.op else f"_drr.location_of({each.one()})" for each in named
        ]
        if len(arguments) == 1:
            code = call("ir.Location.name", *texts) if texts else Expression(each_place[0])
        else:
            metadata = (call("ir.StringAttr.get", each) for each in texts)
            code = call("ir.Location.fused", f"[{', '.join(each_place)}]", *metadata)
        return Typed(code, _LOCATION)

    def _make(self, term: Term, replaces: int = -1, *, is_used: bool = True) -> Binding:
        """`replaces` is the first result of the matched op that it is for, or negative."""
        names, arguments = self._names, term.arguments or ()
        if term.is_leaf:
            return self._leaf(term)
        if term.kind == "replaceWithValue":
            return names.binding(arguments[0].name)
        if term.kind == "variadic":
            values = [value for each in arguments for value in self._make(each).values]
            return Binding([Typed(_list_of(values), range_of(VALUE))])
        name = split_name(term.name)[0]
        if term.kind == "op":
            op = self._ops[term.value]
            variable = names.variable(name or op.class_name.removesuffix("Op"))
            code = self._op(term, op, replaces)
            self._out.line(f"{variable} = {code}" if op.results or name else str(code))
            made = results_of(op, variable)
        else:
            made = self._native(term, name or term.label.partition("<")[0], is_used or bool(name))
        if name:
            names.bound[name] = made
        return names.binding(term.name) if name else made

    def _leaf(self, term: Term) -> Binding:
        if term.kind in ("any", "type"):
            return self._names.binding(term.name)
        subject = self._names.binding(term.name).one() if term.kind == "native" else None
        loc = self._location(None) if "$_loc" in term.value else None
        return Binding([self._names.call(term, [], loc, subject)])

    def _native(self, term: Term, name: str, is_used: bool) -> Binding:
        plain, location, _ = split_arguments(term)
        given = [self._make(each).one() for each in plain]
        loc = self._location(location) if "$_loc" in term.value else None
        value = self._names.call(term, given, loc)
        if not (term.returns and is_used):
            self._out.line(str(value))
            return Binding([])
        value = self._names.assign(name, value)
        if term.returns == 1:
            return Binding([value])
        items = (fill("{0}[{1}]", value.code, literal(n)) for n in range(term.returns))
        return Binding([Typed(code, VALUE) for code in items])

    def _op(self, term: Term, op: model.Op, replaces: int) -> Expression:
        plain, location, return_type = split_arguments(term)
        arguments = {}
        for field, argument in zip(op.arguments, plain, strict=True):
            is_operand = isinstance(field, model.Operand)
            is_name = argument.is_leaf and is_operand and argument.kind != "native"
            made = self._names.binding(argument.name) if is_name else self._make(argument)
            is_list = getattr(field, "arity", "") == "variadic"
            arguments[field.name] = _list_of(made.values) if is_list else as_python(made.one())
        types: Expression | list[Expression] | None = None
        if return_type and return_type.arguments:
            given = [*map(self._type, return_type.arguments)]
            types = given[0] if len(given) == 1 else [fill("[{0}]", each) for each in given]
        elif replaces >= 0 and split_name(term.name)[1] is None:
            types = None if any(map(op.has_trait, _INFERRING)) else self._types_of(op, replaces)
        loc = self._location(location).code
        return self._ops.build(op, arguments, types, None if loc.text == "op.loc" else loc)

    def _types_of(self, op: model.Op, first: int) -> Expression | list[Expression]:
        fields = self._root.results[first : first + len(op.results)]
        values = [field_of(self._root, "op", field).code for field in fields]
        if [field.arity for field in fields] == ["single"]:
            return fill("{0}.type", values[0])
        if op.has_trait("AttrSizedResultSegments"):
            return [call("_drr.types_of", each) for each in values]
        return [call("_drr.types_of", *values)]

    def _type(self, term: Term) -> Expression:
        if term.kind == "string":
            return as_python(self._names.call(term, [], None))
        made = self._make(term).one()
        if term.is_leaf:
            made = self._names.translator.translate("$0.getType()", {"$0": made})
        if item_of(made.type):
            raise UntranslatableError("one type for each argument of returnType")
        return as_python(made)


def _list_of(values: Sequence[Typed]) -> Expression:
    if all(each.type == VALUE or is_a(each.type, "Operation") for each in values):
        return Expression(f"[{', '.join(map(str, values))}]")
    if len(values) == 1 and item_of(values[0].type):
        return values[0].code
    return call("opdef.operands", *map(as_python, values))
