"""A predicate tree to a Python test that never rejects what the C++ would accept."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from tdconv.emit.python import expressions
from tdconv.emit.python.context import UntranslatableError
from tdconv.emit.python.cpp import Environment, Python, Translator
from tdconv.emit.python.names import OpNames
from tdconv.emit.python.writer import quote
from tdconv.ods import model

_ONE_LINE_METHOD = re.compile(r"\b(\w+)\(\)\s*(?:const\s*)?\{\s*return\s([^;{}]*);\s*\}")


class Test(NamedTuple):
    """A Python expression, and what was missing for each part of the C++ that it leaves out."""

    text: str
    gaps: tuple[str, ...] = ()


def translate_predicate(
    translator: Translator, predicate: model.Predicate, variables: Environment
) -> Test:
    gaps: list[str] = []

    def visit(node: model.Predicate, scope: Environment, *, exact: bool) -> str:
        try:
            return combine(node, scope, exact=exact)
        except UntranslatableError as error:
            if exact:
                raise
            gaps.append(str(error))
            return "True"

    def combine(node: model.Predicate, scope: Environment, *, exact: bool) -> str:
        match node:
            case model.CppCondition():
                return translator.translate(node.text, scope)
            case model.AllOf():
                return expressions.all_of([visit(c, scope, exact=exact) for c in node.children])
            case model.AnyOf():
                return expressions.any_of([visit(c, scope, exact=exact) for c in node.children])
            case model.Not():
                return expressions.negation(visit(node.child, scope, exact=True))
        # A looser test inside the wrapper is looser outside too, unless the wrapper negates it.
        is_exact = exact or bool(re.search(r"!|none_of|==", node.prefix + node.suffix))

        def child(inner: Environment) -> Python:
            return Python(visit(node.child, inner, exact=is_exact))

        return translator.translate(
            f"{node.prefix}$_child{node.suffix}", {**scope, "$_child": child}
        )

    text = visit(predicate, variables, exact=False)
    return Test(text, tuple(dict.fromkeys(gaps)))


def op_variables(translator: Translator, op: model.Op, names: OpNames) -> Environment:
    """What the rules of `op` can name: `$field`, its getters, and its one-line methods."""
    variables: dict[str, Python] = {"$_op": Python("op"), "$_self": Python("op")}
    for field in op.fields:
        value = Python(
            f"op.{names.accessor(field.name)}", is_list=getattr(field, "arity", "") == "variadic"
        )
        getter = "get" + "".join(word[:1].upper() + word[1:] for word in field.name.split("_"))
        variables["$" + field.name] = variables[getter] = value
        if isinstance(field, model.Attribute):
            stored = Python(f"op.properties.get({quote(field.name)})")
            variables["$" + field.name] = variables[getter + "Attr"] = stored

    def inlined(body: str) -> Callable[[Environment], Python]:
        return lambda scope: translator.expression(body, scope)

    methods = {name: inlined(body) for name, body in _ONE_LINE_METHOD.findall(op.cpp_declarations)}
    return {**methods, **variables}
