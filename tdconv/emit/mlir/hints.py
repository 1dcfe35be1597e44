"""Type hints, in the classes that the bindings of every supported version have."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping

from tdconv.ods import model

_ATTRIBUTE_CLASSES = {
    **{
        name: name
        for name in (
            *("AffineMapAttr", "ArrayAttr", "BoolAttr", "DenseBoolArrayAttr", "DenseElementsAttr"),
            *("DenseF32ArrayAttr", "DenseF64ArrayAttr", "DenseFPElementsAttr", "DenseI8ArrayAttr"),
            *("DenseI16ArrayAttr", "DenseI32ArrayAttr", "DenseI64ArrayAttr", "FlatSymbolRefAttr"),
            *("DenseIntElementsAttr", "FloatAttr", "IntegerAttr", "StringAttr", "SymbolRefAttr"),
            *("StridedLayoutAttr", "TypeAttr"),
        )
    },
    "DictionaryAttr": "DictAttr",
}
# The plain values that the bindings' own builders take, by the builder's name.
_PLAIN_VALUES = (
    (r"BoolAttr", "bool"),
    (r"(S?I|UI)\d+Attr|IndexAttr", "int"),
    (r"F(32|64)Attr", "float"),
    (r"StrAttr|SymbolNameAttr|(Flat)?SymbolRefAttr", "str"),
    (r"TypeAttr", "_ods_ir.Type"),
    (r"AffineMapAttr", "_ods_ir.AffineMap"),
    (r"DictionaryAttr", "_ods_Mapping[str, _ods_ir.Attribute]"),
    (r"(Dense)?BoolArrayAttr", "_ods_Sequence[bool]"),
    (r"(Dense)?I\d+ArrayAttr|(I\d+|Index)ElementsAttr", "_ods_Sequence[int]"),
    (r"(Dense)?F(32|64)ArrayAttr|F(32|64)ElementsAttr", "_ods_Sequence[float]"),
    (r"(Str|(Flat)?SymbolRef)ArrayAttr", "_ods_Sequence[str]"),
    (r"TypeArrayAttr", "_ods_Sequence[_ods_ir.Type]"),
    (r"AffineMapArrayAttr", "_ods_Sequence[_ods_ir.AffineMap]"),
    (r"ArrayAttr", "_ods_Sequence[_ods_ir.Attribute]"),
)
_PLAIN_VALUE = re.compile("|".join(f"(?P<_{i}>{p})" for i, (p, _) in enumerate(_PLAIN_VALUES)))
_PROPERTY_VALUES = {"integer": "int", "bool": "bool", "unit": "bool", "string": "str"}


def optional(hint: str) -> str:
    return f"{hint} | None"


def sequence(hint: str) -> str:
    return f"_ods_Sequence[{hint}]"


def by_arity(hint: str, arity: model.Arity) -> str:
    return hint if arity == "single" else optional(hint) if arity == "optional" else sequence(hint)


def stored_attribute(constraint: model.AttributeConstraint) -> str:
    name = _ATTRIBUTE_CLASSES.get(constraint.storage_type.removeprefix("mlir::"), "Attribute")
    return f"_ods_ir.{name}"


class Hints:
    """Hints for parameters. `enums` has the class of each enum that the enum module defines."""

    def __init__(self, enums: Mapping[str, str], dialect: model.Dialect) -> None:
        self._enums = enums
        self._types = {cpp: hint for cpp, hint in dialect.python_types if _is_a_hint(hint)}
        self._values = {name: hint for name, hint in dialect.python_values if _is_a_hint(hint)}
        self.used_enums: set[str] = set()

    def enum(self, cpp_name: str | None) -> str:
        if name := self._enums.get(cpp_name or ""):
            self.used_enums.add(name)
            return f"_ods_enum_{name}"
        return "int"

    def holding(self, cls: str, field: model.Operand | model.Result) -> str:
        """A class of values, with that of their type if a `PythonTypeName` gives it."""
        held = self._types.get(field.constraint.cpp_type)
        return f"_ods_ir.{cls}[{held}]" if held else f"_ods_ir.{cls}"

    def field(self, field: model.AnyField) -> str:
        """What the constructor takes for `field`, if that is not None."""
        match field:
            case model.Result():
                return by_arity("_ods_ir.Type", field.arity)
            case model.Operand() if field.constraint.cpp_type in self._types:
                one = f"{self.holding('Value', field)} | _ods_ir.Operation | _ods_ir.OpView"
                is_one = field.arity in ("single", "optional")
                return one if is_one else f"{sequence(one)} | _ods_ir.Operation | _ods_ir.OpView"
            case model.Operand():
                return "_ods_Operand" if field.arity in ("single", "optional") else "_ods_Operands"
            case model.Attribute():
                return "bool" if field.is_unit else self._attribute(field.constraint)
            case model.Property():
                return f"{self._property(field.constraint)} | _ods_ir.Attribute | None"
            case model.Successor():
                return by_arity("_ods_ir.Block", field.arity)
            case model.Region():
                return "int"

    def _attribute(self, constraint: model.AttributeConstraint) -> str:
        plain = self.enum(constraint.enum) if constraint.enum else _plain_value(constraint)
        plain = next(filter(None, map(self._values.get, constraint.record_names)), plain)
        return f"{plain} | _ods_ir.Attribute" if plain else "_ods_ir.Attribute"

    def _property(self, constraint: model.PropertyConstraint) -> str:
        if constraint.holds == "enum":
            return self.enum(constraint.enum)
        if constraint.element:
            inner = self._property(constraint.element)
            return optional(inner) if constraint.holds == "optional" else sequence(inner)
        plain = _PROPERTY_VALUES.get(constraint.holds)
        return plain or "_ods_ir.Attribute"


def _plain_value(constraint: model.AttributeConstraint) -> str | None:
    found = next(filter(None, map(_PLAIN_VALUE.fullmatch, constraint.record_names)), None)
    return _PLAIN_VALUES[int(found.lastgroup[1:])][1] if found and found.lastgroup else None


def _is_a_hint(text: str) -> bool:
    """Only names, subscripts and unions, so that a definition's text never becomes other code."""
    if not re.fullmatch(r"[\w.\[\], |]{1,200}", text, re.ASCII):
        return False
    try:
        return not isinstance(ast.parse(text.strip(), mode="eval").body, ast.Tuple)
    except SyntaxError:
        return False
