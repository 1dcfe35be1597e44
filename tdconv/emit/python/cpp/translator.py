"""Translates a C++ expression to Python, keeping track of its C++ type.

Take this condition on an attribute `a`:

    cast<IntegerAttr>($_self).getInt() % 2 != 1

`$_self` is an `Attribute`, and the cast makes it an `IntegerAttr` without changing the Python.
The table in `api.py` says that `getInt` of that class is `_numbers.sign_extended(a)`, an `int64_t`.
That may be negative, where Python's `%` differs from C++'s, so the result is:

    _numbers.remainder(_numbers.sign_extended(a), 2) != 1

A call that is not in the table goes to a counterpart. If there is none, or a type cannot be
worked out, the translation raises `UntranslatableError`, and the caller reports the gap.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tdconv.emit.python.cpp import classes, numbers, operators, overloads
from tdconv.emit.python.cpp.algorithms import algorithm
from tdconv.emit.python.cpp.conversions import as_python, as_range, braces, convert, try_convert
from tdconv.emit.python.cpp.types import (
    BOOL,
    NULL,
    STRING,
    UNKNOWN,
    Integer,
    Object,
    Typed,
    is_a,
    is_part_of_ir,
    plain_name,
    range_of,
    short_name,
)
from tdconv.emit.python.scope.counterparts import returns_bool
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source import expressions
from tdconv.emit.python.source.expressions import NONE, Expression, call, fill, literal
from tdconv.ods import cpp

_MAX_LENGTH = 50_000
_MAX_DEPTH = 40
CASTS = {"cast", "static_cast", "cast_or_null", "cast_if_present"}
CHECKED_CASTS = {"dyn_cast", "dyn_cast_or_null", "dyn_cast_if_present"}
_CLASS_TESTS = {"isa", "isa_and_nonnull", "isa_and_present"}
_CLASS_TESTS |= {"hasTrait", "hasPromiseOrImplementsInterface"}
_ANY_CAST = CASTS | CHECKED_CASTS | _CLASS_TESTS
_LOOPS = ("all_of", "any_of", "none_of", "map_range")

_CONTEXT = Typed(Expression("context"), Object("MLIRContext"))
_GLOBALS = {
    "$_builder": Typed(Expression("builder"), Object("Builder")),
    **dict.fromkeys(["$_ctxt", "$_ctx"], _CONTEXT),
    "true": numbers.constant(1, BOOL),
    "false": numbers.constant(0, BOOL),
    **dict.fromkeys(["nullptr", "std::nullopt"], Typed(NONE, NULL)),
}

#: What each name stands for. A function is for a name that is translated where it is used.
Environment = Mapping[str, Typed | Callable[["Environment"], Typed]]


class Translator:
    #: What the variable of a loop is called.
    item_name = "x"

    def __init__(self, scope: ModuleScope) -> None:
        #: Set once a translation looks at more of an op than its types, counts and attributes.
        self.has_looked_further = False
        self._scope = scope
        self._depth = 0
        self._loops = 0
        self._constants: dict[str, Typed] = {}

    def translate(self, text: str, variables: Environment | None = None) -> Typed:
        if variables is None:
            if text not in self._constants:
                self._constants[text] = self.translate(text, {})
            return self._constants[text]
        try:
            return self._visit(cpp.parse_cpp(text), variables)
        except cpp.UnreadableCppError as error:
            raise UntranslatableError(str(error)) from None

    def declared(self, value: Typed, cpp_type: str) -> Typed:
        """`value` in a variable, a parameter or a result that is declared with `cpp_type`."""
        if plain_name(cpp_type).text in ("", "auto"):
            return value
        return convert(value, classes.type_named(self._scope, cpp_type))

    def _visit(self, node: cpp.Expression, variables: Environment) -> Typed:
        if self._depth > _MAX_DEPTH:
            raise UntranslatableError(f"C++ nested deeper than {_MAX_DEPTH}")
        self._depth += 1
        try:
            value = self._dispatch(node, variables)
        finally:
            self._depth -= 1
        if len(value.code.text) > _MAX_LENGTH:
            raise UntranslatableError("C++ that is too long")
        self.has_looked_further |= is_a(value.type, "Region", "Block")
        return value

    def _dispatch(self, node: cpp.Expression, variables: Environment) -> Typed:
        def visit(child: cpp.Expression) -> Typed:
            return self._visit(child, variables)

        match node:
            case cpp.Number():
                return numbers.of_literal(node)
            case cpp.String(text):
                return Typed(literal(text), STRING)
            case cpp.Name():
                return self._name(node, variables)
            case cpp.Braces(items):
                return braces(*map(visit, items))
            case cpp.Subscript(owner, position):
                items_, _ = as_range(visit(owner))
                return self._method(items_, cpp.Name("operator[]"), [visit(position)])
            case cpp.Unary(sign, operand):
                return operators.unary(sign, visit(operand))
            case cpp.Binary(_, "&&" | "||" as sign, _):
                chain = expressions.all_of if sign == "&&" else expressions.any_of
                return Typed(chain([operators.truth(visit(t)) for t in _chained(node, sign)]), BOOL)
            case cpp.Binary(left, sign, right):
                first, second = self._handing_on([visit(left), visit(right)])
                return operators.binary(first, sign, second)
            case cpp.Conditional(condition, then, otherwise):
                return operators.conditional(visit(condition), visit(then), visit(otherwise))
            case cpp.Let(variable, value, body):
                return self._apply(cpp.Lambda((variable,), body), [visit(value)], variables)
            case cpp.Call(callee, arguments):
                return self._call(callee, arguments, variables)
            case cpp.Member(cpp.Call(cpp.Name("getProperties"), ()), name):
                return self._name(cpp.Name("properties." + name.text), variables)
        raise UntranslatableError("a C++ member or lambda used as a value")

    def _handing_on(self, values: Sequence[Typed]) -> Sequence[Typed]:
        """Notes values that go to code which may ask which ones they are, or where."""
        self.has_looked_further |= any(is_part_of_ir(value.type) for value in values)
        return values

    def _name(self, name: cpp.Name, variables: Environment) -> Typed:
        if bound := variables.get(name.text) or _GLOBALS.get(name.text):
            return bound if isinstance(bound, Typed) else bound(variables)
        enum = self._scope.classes.find(name.scope, "enum")
        if enum and (member := dict(enum.members).get(name.last)):
            text = f"{self._scope.classes.reference(enum)}.{member}"
            code = Expression(text, is_constant=self._scope.classes.is_local(enum))
            return Typed(code, classes.enum_type(enum))
        return overloads.function(self._scope.namespace, name, []) or self._counterpart(
            name.text, []
        )

    def _counterpart(self, cpp_name: str, given: Sequence[Typed]) -> Typed:
        arguments = [each for each in self._handing_on(given) if each != _CONTEXT]
        found = self._scope.counterparts.function(cpp_name)
        if not (found and found.takes(1 + len(arguments))):
            raise UntranslatableError(f"a counterpart of {short_name(cpp_name)}")
        code = call(
            self._scope.counterparts.imported(found), "DIALECTS", *map(as_python, arguments)
        )
        return Typed(code, BOOL if returns_bool(found.value) else UNKNOWN)

    def _apply(self, function: cpp.Lambda, given: Sequence[Typed], variables: Environment) -> Typed:
        """A lambda's body with the arguments put in place of its parameters."""
        pairs = zip(function.parameters, given, strict=True)
        bound = {each.name: self.declared(value, each.type) for each, value in pairs}
        return self.declared(self._visit(function.body, {**variables, **bound}), function.result)

    def _call(
        self, callee: cpp.Expression, nodes: Sequence[cpp.Expression], variables: Environment
    ) -> Typed:
        match callee, nodes:
            case cpp.Name() as name, [items, cpp.Lambda([_]) as body]:
                return self._loop(
                    plain_name(name.text).text, self._visit(items, variables), body, variables
                )
            case cpp.Member(cpp.Name("this") | cpp.Unary("*", cpp.Name("this")), name), _:
                callee = name
        given = [self._visit(node, variables) for node in nodes]
        match callee:
            case cpp.Lambda(parameters) if len(parameters) == len(given):
                return self._apply(callee, given, variables)
            case cpp.Member(owner, name):
                return self._method(self._visit(owner, variables), name, given)
            case cpp.Call(cpp.Name() as name, ()) | (cpp.Name() as name):
                return self._function(name, given, variables)
        raise UntranslatableError("a C++ call of a computed function")

    def _loop(self, name: str, items: Typed, body: cpp.Lambda, variables: Environment) -> Typed:
        if name not in _LOOPS:
            raise UntranslatableError(f"a counterpart of {name}")
        items, item_type = as_range(items)
        item = Expression(self.item_name + str(self._loops + 1 if self._loops else ""))
        self._loops += 1
        try:
            result = self._apply(body, [Typed(item, item_type)], variables)
        finally:
            self._loops -= 1
        if name == "map_range":
            return Typed(
                fill("[{0} for {1} in {2}]", result.code, item, items.code), range_of(result.type)
            )
        test = self._scope.namespace.builtin("all" if name == "all_of" else "any")
        template = f"{'not ' if name == 'none_of' else ''}{test}({{0}} for {{1}} in {{2}})"
        return Typed(fill(template, operators.truth(result), item, items.code), BOOL)

    def _function(self, name: cpp.Name, given: Sequence[Typed], variables: Environment) -> Typed:
        scope = self._scope
        if name.text in variables and not given:
            return self._name(name, variables)
        if name.text == "getContext":
            return _CONTEXT
        if name.template and name.last in _ANY_CAST and len(given) == 1:
            return self._cast(name, given[0])
        if scope.counterparts.function(name.text):
            return self._counterpart(name.text, given)
        op = None if name.scope else variables.get("$_op")
        found = (
            (isinstance(op, Typed) and overloads.method(scope.namespace, op, name, given))
            or (name.last == "get" and classes.construct(scope, name.scope, given))
            or overloads.function(scope.namespace, name, given)
            or self._constructor(name, given)
            or self._algorithm(name, given)
        )
        return found or self._counterpart(name.text, given)

    def _algorithm(self, name: cpp.Name, given: Sequence[Typed]) -> Typed | None:
        # Each bit enum has its own `bitEnumContainsAny`, in its dialect's namespace.
        plain = name.last if name.last.startswith("bitEnum") else plain_name(name.text).text
        if plain in ("succeeded", "failed") and len(given) == 1:
            is_true = Typed(operators.truth(given[0]), BOOL)  # A counterpart returns a bool.
            return is_true if plain == "succeeded" else operators.unary("!", is_true)
        if plain in ("numeric_limits::min", "numeric_limits::max") and name.template:
            type = classes.type_named(self._scope, name.template[0])
            if isinstance(type, Integer):
                return numbers.constant(type.low if name.last == "min" else type.high, type)
        if plain == "SmallVector" and name.template and len(given) == 2:
            given = [given[0], self.declared(given[1], name.template[0])]
        return algorithm(self._scope.namespace, plain, self._handing_on(given))

    def _constructor(self, name: cpp.Name, given: Sequence[Typed]) -> Typed | None:
        """`T(value)` or `T()`, where that only converts."""
        arguments = f"<{name.template[0]}>" if name.template else ""
        type = classes.type_named(self._scope, name.text + arguments)
        is_count = name.last == "SmallVector" and given and isinstance(given[0].type, Integer)
        if len(given) > 1 or is_count or (isinstance(type, Object) and type.foreign):
            return None
        return try_convert(given[0] if given else braces(), type)

    def _cast(self, name: cpp.Name, value: Typed) -> Typed:
        target = classes.type_named(self._scope, name.template[0])
        if name.last in CASTS:
            return convert(value, target)
        if not (value.type == UNKNOWN or is_a(value.type, "Type", "Attribute")):
            raise UntranslatableError(f"a counterpart of {short_name(name.template[0])}")
        test = expressions.any_of(
            classes.class_test(self._scope, cls, value.code) for cls in name.template
        )
        if name.last.endswith(("null", "present")):
            test = expressions.all_of([fill("{0} is not None", value.code), test])
        if name.last in _CLASS_TESTS:
            return Typed(test, BOOL)
        return Typed(fill("{0} if {1} else None", value.code, test), target)

    def _method(self, owner: Typed, name: cpp.Name, given: Sequence[Typed]) -> Typed:
        scope, type = self._scope, owner.type
        if name.last == "getContext":
            return _CONTEXT
        if name.template and is_a(type, "Builder") and name.last in ("getType", "getAttr"):
            return self._function(cpp.Name(f"{name.template[0]}::get"), [_CONTEXT, *given], {})
        if name.template and name.last in _ANY_CAST:
            return self._cast(name, owner)
        if name.last == "getOperation" and is_a(type, "Operation"):
            return owner
        if name.last in ("begin", "end") and not given:
            return self._function(name, [owner], {})
        own = type if isinstance(type, Object) and (type.symbol or type.foreign) else None
        cpp_name = f"{own.symbol.cpp_name if own.symbol else own.name}::{name.last}" if own else ""
        found = classes.member(scope, owner, name.last, self._handing_on(given))
        if not found and not (own and scope.counterparts.function(cpp_name)):
            found = overloads.method(scope.namespace, owner, name, given)
        if found or own:
            return found or self._counterpart(cpp_name, [owner, *given])
        prefix = f"{type.name}::" if isinstance(type, Object) and type != UNKNOWN else ""
        return self._counterpart(prefix + name.last, [owner, *given])


def _chained(node: cpp.Expression, sign: str) -> list[cpp.Expression]:
    terms = []
    while isinstance(node, cpp.Binary) and node.operator == sign:
        terms.append(node.right)
        node = node.left
    return [node, *reversed(terms)]
