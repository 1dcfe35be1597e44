"""The C++ of one dialect in Python: its expressions, values, constraints and derived types."""

from __future__ import annotations

from functools import cache

from tdconv.emit.python.cpp.classes import type_named
from tdconv.emit.python.cpp.constraints import Constraints
from tdconv.emit.python.cpp.conversions import as_python, as_range
from tdconv.emit.python.cpp.translator import Translator
from tdconv.emit.python.cpp.types import (
    ATTRIBUTE,
    BOOL,
    TYPE,
    CppType,
    Object,
    Typed,
    is_a,
    range_of,
)
from tdconv.emit.python.cpp.values import Values
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import Expression
from tdconv.ods import model
from tdconv.ods.inference import Derivation

_SOURCE = Expression("t")


class Translation:
    def __init__(self, scope: ModuleScope) -> None:
        self.scope = scope
        self.translator = Translator(scope)
        self.values = Values(scope, self.translator)
        self.constraints = Constraints(scope, self.translator, self.values)
        self._type_from = cache(self._translate_type)

    def property_type(self, constraint: model.PropertyConstraint) -> CppType:
        """The C++ type of the value that the Python getter of a property gives."""
        if self.values.of_property(constraint).is_attribute:
            return ATTRIBUTE
        if constraint.element:
            item = self.property_type(constraint.element)
            return Object("optional", item) if constraint.holds == "optional" else range_of(item)
        if constraint.holds in ("bool", "unit"):
            return BOOL
        return type_named(self.scope, constraint.enum or constraint.cpp_type)

    def _transformed(self, step: Derivation) -> Expression:
        is_list = getattr(step.source, "arity", "") in ("variadic", "nested")
        return self._type_from(step.cpp, is_list if step.source else None)

    def _translate_type(self, cpp: str, is_list: bool | None) -> Expression:
        """`is_list` is None where there is no source."""
        source = {"$_self": Typed(_SOURCE, range_of(TYPE) if is_list else TYPE)}
        found = self.translator.translate(cpp, None if is_list is None else source)
        # C++ takes an attribute here only if it is a range of types, as an `ArrayOfAttr` may be.
        return as_python(as_range(found)[0] if is_a(found.type, "Attribute") else found)

    def is_copy(self, step: Derivation) -> bool:
        """Whether the target has the very type or types of the source."""
        return self._transformed(step) == _SOURCE

    def derived_type(self, step: Derivation, source: str = "") -> str:
        """The type of the step's target, where `source` is the type or types of its source."""
        code = self._transformed(step)
        if step.source is None:
            return code.text
        return source if code == _SOURCE else f"opdef.derive(lambda {_SOURCE}: {code}, {source})"

    def why_not(self, step: Derivation) -> UntranslatableError | None:
        try:
            self._transformed(step)
        except UntranslatableError as error:
            return error
        return None
