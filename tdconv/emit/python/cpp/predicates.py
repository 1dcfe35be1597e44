"""A predicate tree to a Python test that never rejects what the C++ would accept."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from tdconv.emit.python.cpp.translator import Environment, Python, Translator
from tdconv.emit.python.scope.names import OpNames
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source import expressions
from tdconv.emit.python.source.writer import quote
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

    def visit(node: model.Predicate, environment: Environment, *, exact: bool) -> str:
        try:
            return combine(node, environment, exact=exact)
        except UntranslatableError as error:
            if exact:
                raise
            gaps.append(str(error))
            return "True"

    def combine(node: model.Predicate, environment: Environment, *, exact: bool) -> str:
        match node:
            case model.CppCondition():
                return translator.translate(node.text, environment)
            case model.AllOf():
                return expressions.all_of(
                    [visit(c, environment, exact=exact) for c in node.children]
                )
            case model.AnyOf():
                return expressions.any_of(
                    [visit(c, environment, exact=exact) for c in node.children]
                )
            case model.Not():
                return expressions.negation(visit(node.child, environment, exact=True))
        # A looser test inside the wrapper is looser outside too, unless the wrapper negates it.
        is_exact = exact or bool(re.search(r"!|none_of|==", node.prefix + node.suffix))

        def child(inner: Environment) -> Python:
            return Python(visit(node.child, inner, exact=is_exact))

        return translator.translate(
            f"{node.prefix}$_child{node.suffix}", {**environment, "$_child": child}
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
        return lambda environment: translator.expression(body, environment)

    methods = {name: inlined(body) for name, body in _ONE_LINE_METHOD.findall(op.cpp_declarations)}
    return {**methods, **variables}
