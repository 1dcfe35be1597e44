"""Translates the C++ of a definition to a Python expression, through the table in `cpp_api`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tdconv import ir
from tdconv.emit.python.cpp import api
from tdconv.emit.python.cpp.classes import builtin_class, class_test, construct, short_name
from tdconv.emit.python.scope.index import Symbol
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import snake_case
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source import expressions
from tdconv.emit.python.source.writer import quote, tuple_of
from tdconv.ods import cpp

_MAX_LENGTH = 50_000
_MAX_DEPTH = 40
_CASTS = {"cast", "static_cast", "cast_or_null", "cast_if_present"}
_CHECKED_CASTS = {"dyn_cast", "dyn_cast_or_null", "dyn_cast_if_present"}
_CLASS_TESTS = {
    "isa",
    "isa_and_nonnull",
    "isa_and_present",
    "hasTrait",
    "hasPromiseOrImplementsInterface",
}
_RANGE_FUNCTIONS = {
    "all_of": "all({})",
    "any_of": "any({})",
    "none_of": "not any({})",
    "map_range": "[{}]",
}
_NUMBER_TYPE = re.compile(r"(std::)?(u?int\d*(_t)?|unsigned|size_t|float|double)")
_BUILTIN_CALL = re.compile(r"(?<![\w.])(all|any|bool|dict|isinstance|len)\(")


class Python(NamedTuple):
    """A translated expression. `of` is the dialect's class that it has, if that is known."""

    text: str
    of: Symbol | None = None
    is_list: bool = False
    foreign_class: str | None = None


CONTEXT = Python("<context>")
BUILDER = Python("<builder>")

Environment = Mapping[str, Python | Callable[["Environment"], Python]]


class Translator:
    def __init__(self, scope: ModuleScope) -> None:
        self._scope = scope
        self._depth = 0
        self._constants: dict[str, str] = {}

    def translate(self, text: str, variables: Environment | None = None) -> str:
        """`text` in Python. Raises `UntranslatableError`."""
        if variables is None and text in self._constants:
            return self._constants[text]
        known = {"$_builder": BUILDER, "$_ctxt": CONTEXT, "$_ctx": CONTEXT, **(variables or {})}
        translated = self._plain(self.expression(text, known))
        if variables is None:
            self._constants[text] = translated
        return translated

    def expression(self, text: str, variables: Environment) -> Python:
        try:
            return self._visit(cpp.parse_cpp(text), variables)
        except cpp.UnreadableCppError as error:
            raise UntranslatableError(str(error)) from None

    @staticmethod
    def _plain(value: Python) -> str:
        if value in (CONTEXT, BUILDER):
            raise UntranslatableError("C++ that uses the context or a builder")
        return value.text

    def _text(self, node: cpp.Expression, variables: Environment) -> str:
        return self._plain(self._visit(node, variables))

    def _visit(self, node: cpp.Expression, variables: Environment) -> Python:
        if self._depth > _MAX_DEPTH:
            raise UntranslatableError(f"C++ nested deeper than {_MAX_DEPTH}")
        self._depth += 1
        try:
            value = self._dispatch(node, variables)
        finally:
            self._depth -= 1
        if len(value.text) > _MAX_LENGTH:
            raise UntranslatableError("C++ that is too long")
        return value

    def _dispatch(self, node: cpp.Expression, variables: Environment) -> Python:
        def text(child: cpp.Expression) -> str:
            return self._text(child, variables)

        match node:
            case cpp.Constant(value):
                return Python(_literal(value))
            case cpp.Name():
                return self._name(node, variables)
            case cpp.Braces(items):
                return Python(tuple_of(map(text, items)))
            case cpp.Subscript(owner, position):
                return Python(expressions.fill("{0}[{1}]", [text(owner), text(position)]))
            case cpp.Unary("!", operand):
                return Python(expressions.negation(text(operand)))
            case cpp.Unary("*" | "+", operand):
                return self._visit(operand, variables)
            case cpp.Unary(operator, operand):
                return Python(operator + expressions.atom(text(operand)))
            case cpp.Binary(_, "&&" | "||" as operator, _):
                terms = [text(term) for term in _chained(node, operator)]
                return Python(
                    (expressions.all_of if operator == "&&" else expressions.any_of)(terms)
                )
            case cpp.Binary(left, operator, right):
                return Python(_binary(text(left), operator, text(right)))
            case cpp.Conditional(condition, then, otherwise):
                return Python(expressions.conditional(text(condition), text(then), text(otherwise)))
            case cpp.Let(name, value, body):
                return self._visit(body, {**variables, name: self._visit(value, variables)})
            case cpp.Call(callee, arguments):
                return self._call(callee, arguments, variables)
            case cpp.Member(cpp.Call(cpp.Name("getProperties"), ()), name):
                return self._name(cpp.Name("$" + name.text), variables)
        raise UntranslatableError("a C++ member or lambda used as a value")

    def _name(self, name: cpp.Name, variables: Environment) -> Python:
        if bound := variables.get(name.text):
            return bound if isinstance(bound, Python) else bound(variables)
        if constant := api.CONSTANTS.get(name.text.removeprefix("mlir::")):
            return Python(constant)
        enum = self._scope.classes.find(name.scope, "enum")
        if enum and (member := dict(enum.members).get(name.last)):
            return Python(f"{self._scope.classes.reference(enum)}.{member}")
        return self._counterpart(name, [])

    def _counterpart(self, name: cpp.Name, arguments: Sequence[str]) -> Python:
        found = self._scope.counterparts.function(name.text)
        if found and found.takes(1 + len(arguments)):
            return Python(
                f"{self._scope.counterparts.imported(found)}({', '.join(['DIALECTS', *arguments])})"
            )
        raise UntranslatableError(f"a counterpart of {name.text.removeprefix('mlir::')}")

    def _arguments(self, nodes: Sequence[cpp.Expression], variables: Environment) -> list[str]:
        values = (self._visit(node, variables) for node in nodes)
        return [self._plain(value) for value in values if value != CONTEXT]

    def _lookup(
        self,
        table: Mapping[str | tuple[str, int], str],
        name: str,
        arguments: Sequence[str],
        plain: int,
    ) -> Python | None:
        """The table's translation. A key with no count takes `plain` arguments."""
        template = table.get((name, len(arguments))) or (
            len(arguments) == plain and table.get(name)
        )
        if not template:
            return None
        template = _BUILTIN_CALL.sub(lambda m: self._scope.namespace.builtin(m[1]) + "(", template)
        return Python(shorten(expressions.fill(template, arguments)))

    def _call(
        self, callee: cpp.Expression, nodes: Sequence[cpp.Expression], variables: Environment
    ) -> Python:
        match callee:
            case cpp.Lambda(parameters, body) if len(parameters) == len(nodes):
                values = (self._visit(node, variables) for node in nodes)
                return self._visit(
                    body, {**variables, **dict(zip(parameters, values, strict=True))}
                )
            case cpp.Member(cpp.Name("this") | cpp.Unary("*", cpp.Name("this")), name):
                return self._function(name, nodes, variables)
            case cpp.Member(owner, name):
                return self._method(self._visit(owner, variables), name, nodes, variables)
            case cpp.Call(cpp.Name() as name, ()) | (cpp.Name() as name):
                return self._function(name, nodes, variables)
        raise UntranslatableError("a C++ call of a computed function")

    def _function(
        self, name: cpp.Name, nodes: Sequence[cpp.Expression], variables: Environment
    ) -> Python:
        if name.text in variables and not nodes:
            return self._name(name, variables)
        if name.last == "getContext":
            return CONTEXT
        if len(nodes) == 1 and (converted := self._conversion(name, nodes[0], variables)):
            return converted
        match nodes:
            case [items, cpp.Lambda([parameter], body)] if name.last in _RANGE_FUNCTIONS:
                item = f"x{self._depth}" if "$_item" in variables else "x"
                inner = self._text(body, {**variables, parameter: Python(item), "$_item": CONTEXT})
                form = _BUILTIN_CALL.sub(
                    lambda m: self._scope.namespace.builtin(m[1]) + "(", _RANGE_FUNCTIONS[name.last]
                )
                source = expressions.atom(self._text(items, variables))
                return Python(form.format(f"{inner} for {item} in {source}"))
        arguments = self._arguments(nodes, variables)
        if self._scope.counterparts.function(name.text):
            return self._counterpart(name, arguments)
        if name.last == "get" and name.scope:
            return self._construct(name.scope, arguments)
        on_op = variables.get("$_op")
        if (
            isinstance(on_op, Python)
            and not name.scope
            and (found := self._lookup(api.METHODS, name.last, [on_op.text, *arguments], 1))
            and re.search("Operand|Result|Operation", name.last)
        ):
            return found
        return self._lookup(api.FUNCTIONS, name.last, arguments, 0) or self._counterpart(
            name, arguments
        )

    def _conversion(
        self, name: cpp.Name, node: cpp.Expression, variables: Environment
    ) -> Python | None:
        """A cast, a test of a class, or a constructor that only wraps its argument."""
        if name.template and name.last in _CASTS | _CHECKED_CASTS | _CLASS_TESTS:
            return self._cast(name, self._visit(node, variables))
        is_wrapper = _NUMBER_TYPE.fullmatch(name.text) or builtin_class(name.text) in (
            ir.VectorType,
            ir.Type,
        )
        return self._visit(node, variables) if is_wrapper else None

    def _cast(self, name: cpp.Name, value: Python) -> Python:
        subject, target = self._plain(value), name.template[0]
        if name.last not in _CASTS:
            tests = [class_test(self._scope, cls, subject) for cls in name.template]
            if name.last in _CLASS_TESTS:
                return Python(expressions.any_of(tests))
            subject = expressions.conditional(tests[0], subject, "None")
        symbol = self._scope.classes.find(target, "type", "attribute")
        is_plain = (
            symbol or builtin_class(target) or target.removeprefix("mlir::") in api.CLASS_TESTS
        )
        is_number = _NUMBER_TYPE.fullmatch(target)
        return Python(subject, symbol, foreign_class=None if is_plain or is_number else target)

    def _construct(self, class_name: str, arguments: Sequence[str]) -> Python:
        short = class_name.rpartition("::")[2]
        symbol = self._scope.classes.find(class_name, "type", "attribute")
        special = None if symbol else self._lookup(api.GETTERS, short, arguments, 0)
        return special or Python(shorten(construct(self._scope, class_name, arguments)), symbol)

    def _method(
        self, owner: Python, name: cpp.Name, nodes: Sequence[cpp.Expression], variables: Environment
    ) -> Python:
        if name.last == "getContext":
            return CONTEXT
        if (
            name.template
            and owner != BUILDER
            and name.last in _CASTS | _CHECKED_CASTS | _CLASS_TESTS
        ):
            return self._cast(name, owner)
        arguments = self._arguments(nodes, variables)
        if owner == BUILDER:
            if name.last in ("getType", "getAttr") and name.template:
                return self._construct(name.template[0], arguments)
            found = self._lookup(api.BUILDER, name.last, arguments, 0)
        elif owner.of:
            method = cpp.Name(f"{short_name(owner.of.cpp_name)}::{name.last}")
            found = self._member(owner, owner.of, name.last, arguments)
            return found or self._counterpart(method, [owner.text, *arguments])
        elif owner.foreign_class:
            method = cpp.Name(f"{owner.foreign_class}::{name.last}")
            return self._counterpart(method, [owner.text, *arguments])
        else:
            found = self._builtin_method(owner, name.last, arguments)
        if found is None:
            raise UntranslatableError(f"a counterpart of {name.last}")
        return found

    def _builtin_method(self, owner: Python, name: str, arguments: Sequence[str]) -> Python | None:
        subject = self._plain(owner)
        if owner.is_list and name == "getType":
            name = "getTypes"
        # Only the attribute knows how wide its integer is.
        if subject.endswith(".value") and name in ("getZExtValue", "eq"):
            unsigned = subject.removesuffix("value") + "unsigned_value"
            if name == "getZExtValue":
                return Python(unsigned)
            return Python(
                _binary(subject if arguments[0].startswith("-") else unsigned, "==", arguments[0])
            )
        return self._lookup(api.METHODS, name, [subject, *arguments], 1)

    def _member(
        self, owner: Python, symbol: Symbol, name: str, arguments: Sequence[str]
    ) -> Python | None:
        """A parameter of a dialect's type or attribute, or a member of its counterpart."""
        wanted = snake_case(name).removeprefix("get_")
        accessors = {snake_case(parameter): accessor for parameter, accessor in symbol.members}
        subject = expressions.receiver(owner.text)
        found = self._scope.counterparts.of(symbol)
        is_kept_as_text = symbol.has_cpp_syntax and not found
        if wanted in accessors and not arguments and not is_kept_as_text:
            return Python(f"{subject}.{accessors[wanted]}")
        if found and found.defines(wanted):
            call = f"({', '.join(arguments)})" if callable(getattr(found.value, wanted)) else ""
            return Python(f"{subject}.{wanted}{call}")
        return None


def shorten(text: str) -> str:
    for long, short in api.SHORTHANDS.items():
        # A string could hold the long form too.
        if long in text and '"' not in text:
            text = text.replace(long, short)
    return text


def _literal(value: int | float | str) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        raise UntranslatableError("a number out of range")
    return quote(value) if isinstance(value, str) else repr(value)


def _chained(node: cpp.Expression, operator: str) -> list[cpp.Expression]:
    terms = []
    while isinstance(node, cpp.Binary) and node.operator == operator:
        terms.append(node.right)
        node = node.left
    return [node, *reversed(terms)]


def _binary(left: str, operator: str, right: str) -> str:
    if operator == "/":
        return f"_api.divide({left}, {right})"
    if operator == "<<" and not re.fullmatch(r"[0-5]?\d", right):
        right = expressions.binary(right, "%", "64")  # Python's integers would grow without end.
    if operator in ("==", "!="):
        if left in ("None", "True", "False"):
            left, right = right, left
        if right in ("True", "False"):
            return left if (right == "True") == (operator == "==") else expressions.negation(left)
        if right == "None":
            operator = "is" if operator == "==" else "is not"
    return expressions.binary(left, operator, right)
