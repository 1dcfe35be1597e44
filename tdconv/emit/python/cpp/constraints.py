"""Constraints as module-level constants, each written once however many fields have it."""

from __future__ import annotations

import re

from tdconv.emit.python.cpp.predicates import Test, translate_predicate
from tdconv.emit.python.cpp.translator import Python, Translator
from tdconv.emit.python.cpp.values import Values
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.names import snake_case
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
        self._written: dict[model.Constraint, tuple[str, Test]] = {}

    def of(self, constraint: model.Constraint, subject: str, field: str) -> str:
        """The constant for `constraint`, which `field` of the op or definition `subject` has."""
        if constraint not in self._written:
            self._written[constraint] = self._write(constraint)
        name, test = self._written[constraint]
        if isinstance(constraint, model.TypeConstraint | model.AttributeConstraint):
            self.total += 1
            self.checked += not test.gaps
        for gap in test.gaps:
            self._scope.omissions.add("check", subject, gap, f"{field}: {constraint.summary}")
        return name

    def _write(self, constraint: model.Constraint) -> tuple[str, Test]:
        variable = {model.TypeConstraint: "t", model.AttributeConstraint: "a"}.get(
            type(constraint), "v"
        )
        test = translate_predicate(
            self._translator, constraint.predicate, {"$_self": Python(variable)}
        )
        arguments = [quote(" ".join(constraint.summary.split()))]
        cls, annotation = "opdef.Constraint", ""
        if isinstance(constraint, model.AttributeConstraint):
            value = self._values.of_attribute(constraint)
            arguments.append(value.code)
            cls = "opdef.AttributeConstraint"
            annotation = f"{cls}[{value.annotation}]"
        if test.text != "True":
            arguments.append(f"lambda {variable}: {test.text}")
        words = re.findall(r"[A-Za-z0-9]+", snake_case(constraint.name or constraint.summary))
        wanted = "_".join(words[:_WORDS_IN_A_NAME]).upper() or "CONSTRAINT"
        return self._scope.namespace.constant(
            wanted, f"{cls}({', '.join(arguments)})", annotation
        ), test
