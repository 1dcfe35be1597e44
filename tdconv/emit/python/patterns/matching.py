"""The first half of a pattern's function: it returns unless the op matches."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.emit.python.cpp.classes import type_named
from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.cpp.types import ATTRIBUTE, OPERATION, TYPE, UNKNOWN, CppType, Typed
from tdconv.emit.python.patterns.cpp import VALUE
from tdconv.emit.python.patterns.names import Binding, Names, field_of, results_of
from tdconv.emit.python.patterns.ops import Ops
from tdconv.emit.python.scope.names import op_names
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import (
    TRUE,
    Expression,
    all_of,
    call,
    fill,
    literal,
    negation,
)
from tdconv.ods import model
from tdconv.ods.check_pattern import split_name
from tdconv.ods.model import Term
from tdconv.ods.predicates import cpp_texts

# Python nests at most 20 loops.
_DEEPEST_EITHER = 16


class Matcher:
    """After `write`, `ops` has the variable of each op that was matched."""

    def __init__(self, names: Names, ops: Ops, translation: Translation) -> None:
        self.ops = ["op"]
        self._names, self._out = names, names.out
        self._known, self._translation = ops, translation
        self._repeats: list[Expression] = []
        self._eithers = 0

    def write(self, pattern: model.Pattern) -> None:
        self._op(pattern.source, "op")
        for constraint in pattern.constraints:
            self._constraint(constraint)
        for test in self._repeats:
            self._require(test)

    def _require(self, test: Expression) -> None:
        if test != TRUE:
            with self._out.block(f"if {negation(test)}"):
                self._give_up()

    def _give_up(self) -> None:
        self._out.line("continue" if self._eithers else "return")

    def _bind(self, name: str, value: Typed) -> Typed:
        names = self._names
        if names.is_used(name) and name in names.bound:
            template = "{0} is {1}" if value.type == VALUE else "{0} == {1}"
            self._repeats.append(fill(template, value.code, names.bound[name].one().code))
        elif names.is_used(name):
            value = names.assign(name, value)
            names.bound[name] = Binding([value])
        return value

    def _op(self, term: Term, variable: str) -> None:
        op = self._known[term.value]
        self._names.bound[split_name(term.name)[0]] = results_of(op, variable)
        fields = iter(op.arguments)
        for argument in term.arguments or ():
            field = next(fields)
            if not isinstance(field, model.Operand):
                self._inherent(argument, op, field, variable)
            elif argument.kind == "either":
                self._either(argument, op, [field, next(fields)], variable)
            elif argument.kind == "variadic":
                self._variadic(argument, field_of(op, variable, field))
            else:
                self._value(argument, field_of(op, variable, field), field.constraint)

    def _value(self, term: Term, value: Typed, declared: model.Constraint | None = None) -> None:
        if term.is_leaf:
            value = self._bind(term.name, value)
            if term.predicate and not (declared and declared.predicate == term.predicate):
                type = Typed(fill("{0}.type", value.code), TYPE)
                self._require(self._names.holds(term, type, []))
            return
        defining = Typed(fill("{0}.defining_op", value.code), OPERATION)
        if term.kind == "op":
            op = self._known[term.value]
            wanted = split_name(term.name)[0].strip("_") or op.class_name.removesuffix("Op")
            defining = self._names.assign(wanted, defining)
            self._require(call("isinstance", defining, self._known.reference(op)))
            self._op(term, str(defining))
        else:
            defining = self._names.assign("defining", defining)
            self._require(fill("{0} is not None", defining.code))
            self._native(term, defining)
        self.ops.append(str(defining))

    def _native(self, term: Term, op: Typed) -> None:
        """A counterpart returns what the C++ puts in its arguments, or None for no match."""
        names, arguments = self._names, term.arguments or ()
        if term.label == "ConstantLikeMatcher" and len(arguments) == 1:
            found = Typed(call("_drr.constant_of", op), ATTRIBUTE)
            values = [found := names.assign(arguments[0].name.strip("_") or "constant", found)]
        else:
            function = term.value.partition("(")[0].strip().lstrip(":")
            called = (names.translator.by_name(each, [op]) for each in (term.label, function))
            if (own := next(filter(None, called), None)) is None:
                raise UntranslatableError(f"a counterpart of {term.label}")
            found = names.assign("matched", own)
            values = [
                Typed(fill("{0}[{1}]", found.code, literal(number)), _type_bound_by(each))
                for number, each in enumerate(arguments)
            ]
        self._require(fill("{0} is not None", found.code))
        for argument, value in zip(arguments, values, strict=True):
            if argument.kind == "type":
                self._value(argument, value)
            else:
                value = self._bind(argument.name, value)
                self._require(names.holds(argument, value, []) if argument.predicate else TRUE)

    def _either(
        self, term: Term, op: model.Op, fields: Sequence[model.Argument], variable: str
    ) -> None:
        """As upstream, it keeps the first order that matches, whatever fails later."""
        operands = [f for f in fields if isinstance(f, model.Operand) and f.arity == "single"]
        if len(operands) < len(fields) or self._eithers == _DEEPEST_EITHER:
            raise UntranslatableError("an `either` of two single operands, not nested deeply")
        pair = self._names.variable("first"), self._names.variable("second")
        orders = call("_drr.either", *(field_of(op, variable, each) for each in operands))
        self._eithers += 1
        with self._out.block(f"for {', '.join(pair)} in {orders}"):
            for argument, name, field in zip(term.arguments or (), pair, operands, strict=True):
                self._value(argument, Typed(Expression(name), VALUE), field.constraint)
            self._out.line("break")
        self._eithers -= 1
        with self._out.block("else"):
            self._give_up()

    def _variadic(self, term: Term, values: Typed) -> None:
        arguments = term.arguments or ()
        values = self._names.assign("values", self._bind(term.name, values))
        self._require(fill("len({0}) == {1}", values.code, literal(len(arguments))))
        for number, argument in enumerate(arguments):
            self._value(argument, Typed(fill("{0}[{1}]", values.code, literal(number)), VALUE))

    def _inherent(
        self, term: Term, op: model.Op, field: model.Attribute | model.Property, variable: str
    ) -> None:
        if not term.is_leaf:
            raise UntranslatableError(f"a meaning for matching '{field.name}' with an op")
        if not (term.predicate or self._names.is_used(term.name)):
            return
        if isinstance(field, model.Property):
            code = Expression(f"{variable}.{op_names(op).accessor(field.name)}")
            value = Typed(code, self._translation.property_type(field.constraint))
        else:
            value = self._attribute(op, field, variable)
        value = self._bind(term.name, value)
        if term.predicate:
            value = self._names.assign(field.name, value)
            test = self._names.holds(term, value, [])
            may_be_absent = isinstance(field, model.Attribute) and field.optional
            # Upstream gives a missing attribute only to a constraint that asks about that.
            if may_be_absent and not any("!$_self" in t for t in cpp_texts(term.predicate)):
                test = all_of([fill("{0} is not None", value.code), test])
            self._require(test)

    def _attribute(self, op: model.Op, field: model.Attribute, variable: str) -> Typed:
        name = literal(field.name)
        code = Expression(f"{variable}.properties[{name}]")
        if field.default is not None:
            self._known.translation_of(op).values.attribute_default(field)  # It must be known.
            code = call("_drr.attribute", variable, name)
        elif field.optional:
            code = call(f"{variable}.properties.get", name)
        return Typed(code, type_named(self._translation.scope, field.constraint.storage_type))

    def _constraint(self, term: Term) -> None:
        names = self._names
        given = [names.binding(each.name).one() for each in term.arguments or ()]
        subject = names.binding(term.name).one() if term.name and term.kind != "type" else None
        if term.kind == "type":
            subject, given = names.translator.translate("$0.getType()", {"$0": given[0]}), []
        self._require(names.holds(term, subject, given))


def _type_bound_by(term: Term) -> CppType:
    return {"attribute": ATTRIBUTE, "property": UNKNOWN}.get(term.kind, VALUE)
