"""Constraints as module-level constants, each written once however many fields have it."""

from __future__ import annotations

import re

from tdconv.emit.python.cpp.predicates import Test, translate_predicate
from tdconv.emit.python.cpp.translator import Translator
from tdconv.emit.python.cpp.types import ATTRIBUTE, TYPE, CppType, Typed
from tdconv.emit.python.cpp.values import Values
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import snake_case
from tdconv.emit.python.source.expressions import TRUE, Expression
from tdconv.emit.python.source.writer import quote
from tdconv.ods import model

_WORDS_IN_A_NAME = 6


class Constraints:
    """Also counts the constraints on operands, results and attributes, and those fully checked."""

    def __init__(self, scope: ModuleScope, translator: Translator, values: Values) -> None:
        self.total = 0
        self.checked = 0
        self._scope = scope
        self._translator = translator
        self._values = values
        self._written: dict[tuple[model.Constraint, CppType], tuple[str, Test]] = {}

    def of(self, constraint: model.Constraint, type: CppType, subject: str, field: str) -> str:
        """The constant for `constraint`, which `field` of the op or definition `subject` has.

        `type` is that of `$_self`.
        """
        if (constraint, type) not in self._written:
            self._written[constraint, type] = self._write(constraint, type)
        name, test = self._written[constraint, type]
        if isinstance(constraint, model.TypeConstraint | model.AttributeConstraint):
            self.total += 1
            self.checked += not test.gaps
        for gap in test.gaps:
            self._scope.omissions.add("check", subject, gap, f"{field}: {constraint.summary}")
        return name

    def _write(self, constraint: model.Constraint, type: CppType) -> tuple[str, Test]:
        variable = "t" if type == TYPE else "a" if type == ATTRIBUTE else "v"
        variables = {"$_self": Typed(Expression(variable), type)}
        test = translate_predicate(self._translator, constraint.predicate, variables)
        arguments = [quote(" ".join(constraint.summary.split()))]
        cls, annotation = "opdef.Constraint", ""
        if isinstance(constraint, model.AttributeConstraint):
            value = self._values.of_attribute(constraint)
            arguments.append(value.code)
            cls = "opdef.AttributeConstraint"
            annotation = f"{cls}[{value.annotation}]"
        if test.code != TRUE:
            arguments.append(f"lambda {variable}: {test.code}")
        words = re.findall(r"[A-Za-z0-9]+", snake_case(constraint.name or constraint.summary))
        wanted = "_".join(words[:_WORDS_IN_A_NAME]).upper() or "CONSTRAINT"
        return self._scope.namespace.constant(
            wanted, f"{cls}({', '.join(arguments)})", annotation
        ), test
