"""Which Python value stands for an attribute or a property, and what its default is."""

from __future__ import annotations

import re
from typing import NamedTuple

from tdconv.emit.python.cpp.classes import class_reference, short_name
from tdconv.emit.python.cpp.translator import Python, Translator
from tdconv.emit.python.scope.index import Symbol
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.writer import quote
from tdconv.ods import model

_CONVERSIONS = "opdef.conversions"
_INTEGER = re.compile(r"(?:std::)?(u?)int(8|16|32|64)_t")
_OTHER_INTEGERS = {
    **dict.fromkeys(["int", "signed"], (32, True)),
    **dict.fromkeys(["unsigned", "unsigned int"], (32, False)),
    **dict.fromkeys(["long", "long long", "intptr_t"], (64, True)),
    **dict.fromkeys(["size_t", "std::size_t", "unsigned long", "unsigned long long"], (64, False)),
}
# For each storage class: the conversion, the Python type, and what C++'s `{}` makes.
_SIMPLE = {
    "BoolAttr": ("BOOL", "bool", "False"),
    "StringAttr": ("STRING", "str", '""'),
    "FlatSymbolRefAttr": ("SYMBOL", "str", None),
    "TypeAttr": ("TYPE", "ir.Type", None),
    "AffineMapAttr": ("AFFINE_MAP", "ir.AffineMap", None),
    "IntegerSetAttr": ("INTEGER_SET", "ir.IntegerSet", None),
}
_DENSE_ARRAY = re.compile(r"Dense(Bool|[IF]\d+)ArrayAttr")
_DENSE_ELEMENTS = re.compile(r"RankedTensorType::get\(\{([\d, ]*)\}, (\$_builder\.\w+\(\d*\))\)")
# Python values that are accepted for a class that reads back as itself.
_ALSO_ACCEPTED = {
    "SymbolRefAttr": ("str",),
    "IntegerAttr": ("int",),
    "FloatAttr": ("float",),
    "Attribute": ("float", "str", "ir.Type"),
}


class Value(NamedTuple):
    """How a value is stored (`code`), its Python type, and the value that C++'s `{}` makes.

    `also` are further types that a builder accepts.
    """

    code: str
    annotation: str
    empty: str | None = None
    also: tuple[str, ...] = ()
    is_attribute: bool = False


def integer_layout(cpp_type: str) -> tuple[int, bool] | None:
    """The width of a C++ integer type, and whether it is signed."""
    if match := _INTEGER.fullmatch(cpp_type):
        return int(match[2]), not match[1]
    return _OTHER_INTEGERS.get(cpp_type)


def zero_case(scope: ModuleScope, enum: Symbol) -> str | None:
    assert enum.enum
    for case, (_, member) in zip(enum.enum.cases, enum.members, strict=True):
        if case.value == 0:
            return f"{scope.classes.reference(enum)}.{member}"
    return f"{scope.classes.reference(enum)}(0)" if enum.enum.is_bit_enum else None


class Values:
    def __init__(self, scope: ModuleScope, translator: Translator) -> None:
        self._scope = scope
        self._translator = translator

    def _python_type(self, name: str) -> str:
        return name if "." in name else self._scope.namespace.builtin(name)

    def _sequence(self, annotation: str) -> str:
        return f"{self._scope.namespace.typing('Sequence')}[{annotation}]"

    def of_attribute(self, constraint: model.AttributeConstraint) -> Value:
        storage = short_name(constraint.storage_type)
        try:
            value = self._enum(constraint) or self._number(constraint) or self._list(constraint)
        except UntranslatableError:
            value = None
        if value:
            return value
        if storage in _SIMPLE:
            name, annotation, empty = _SIMPLE[storage]
            return Value(f"{_CONVERSIONS}.{name}", self._python_type(annotation), empty)
        cls = class_reference(self._scope, constraint.storage_type) or "ir.Attribute"
        also = tuple(map(self._python_type, _ALSO_ACCEPTED.get(cls.removeprefix("ir."), ())))
        special = {"ir.Attribute": "ANY", "ir.SymbolRefAttr": "NESTED_SYMBOL"}.get(cls)
        code = special or f"instance_of({self._scope.namespace.lazily(cls)})"
        return Value(f"{_CONVERSIONS}.{code}", cls, also=also, is_attribute=True)

    def _enum(self, constraint: model.AttributeConstraint) -> Value | None:
        scope = self._scope
        enum = scope.classes.find(constraint.enum, "enum")
        wrapper = scope.classes.find(constraint.definition, "attribute")
        if enum is None or (
            constraint.definition and (wrapper is None or len(wrapper.members) != 1)
        ):
            return None
        cls = scope.classes.reference(enum)
        if wrapper:
            code = f"wrapped({scope.classes.lazy_reference(wrapper)})"
        else:
            code = f"integer_enum({scope.namespace.lazily(cls)})"
        return Value(f"{_CONVERSIONS}.{code}", cls, zero_case(scope, enum))

    def _number(self, constraint: model.AttributeConstraint) -> Value | None:
        storage = short_name(constraint.storage_type)
        if storage not in ("IntegerAttr", "FloatAttr") or not constraint.value_type:
            return None
        type = self._translator.translate(constraint.value_type)
        if type == "ir.i1":
            return Value(f"{_CONVERSIONS}.BOOL", self._python_type("bool"), "False")
        function, annotation = ("integer", "int") if storage == "IntegerAttr" else ("real", "float")
        return Value(f"{_CONVERSIONS}.{function}({type})", self._python_type(annotation), "0")

    def _list(self, constraint: model.AttributeConstraint) -> Value | None:
        storage = short_name(constraint.storage_type)
        if storage == "ArrayAttr":
            any_item = Value(f"{_CONVERSIONS}.ANY", "ir.Attribute")
            item = self.of_attribute(constraint.element) if constraint.element else any_item
            return Value(
                f"{_CONVERSIONS}.array({item.code})", self._sequence(item.annotation), "()"
            )
        if array := _DENSE_ARRAY.fullmatch(storage):
            type = "ir.i1" if array[1] == "Bool" else f"ir.{array[1].lower()}"
            code = f"dense_array({type})"
        elif "Elements" in storage and (dense := _DENSE_ELEMENTS.search(constraint.builder or "")):
            # Without a stated shape the elements may have any, which a flat list would lose.
            if not dense[1].strip():
                return None
            type = self._translator.translate(dense[2])
            shape = self._translator.translate("{" + dense[1] + "}")
            code = f"dense_elements({type}, {shape})"
        else:
            return None
        item_type = "bool" if type == "ir.i1" else "float" if type.startswith("ir.f") else "int"
        return Value(f"{_CONVERSIONS}.{code}", self._sequence(self._python_type(item_type)), "()")

    def attribute_default(self, attribute: model.Attribute) -> str:
        """The default as something that the attribute's conversion takes."""
        value, default = self.of_attribute(attribute.constraint), attribute.default or ""
        if not value.is_attribute:
            return self.default(default, value)
        if default == "{}" and value.annotation == "ir.DictionaryAttr":
            return "{}"
        builder = attribute.constraint.builder or "$0"
        return self._translator.translate(
            builder, {"$0": Python(self._translator.translate(default))}
        )

    def default(self, cpp: str, value: Value) -> str:
        text = self._translator.translate(cpp)
        if text == "()" and value.empty is None:
            raise UntranslatableError("the value that C++ gives to {}")
        return value.empty or text if text == "()" else text

    def of_property(self, constraint: model.PropertyConstraint) -> Value:
        holds, element = constraint.holds, constraint.element
        enum = self._scope.classes.find(constraint.enum, "enum")
        if holds == "integer" and (layout := integer_layout(constraint.cpp_type)):
            arguments = f"{layout[0]}{'' if layout[1] else ', signed=False'}"
            return Value(f"opdef.IntegerProperty({arguments})", self._python_type("int"), "0")
        if holds in ("bool", "unit"):
            return Value(f"opdef.{holds.title()}Property()", self._python_type("bool"), "False")
        if holds == "string":
            return Value("opdef.StringProperty()", self._python_type("str"), '""')
        if enum:
            return self._enum_property(constraint, enum)
        if element and holds != "cpp" and not (item := self.of_property(element)).is_attribute:
            if holds == "optional":
                delegated = ", delegated=True" * constraint.delegated
                code = f"opdef.OptionalProperty({item.code}{delegated})"
                return Value(code, item.annotation.removesuffix(" | None") + " | None", "None")
            code = f"opdef.ArrayProperty({item.code}{', dense=True' * (holds == 'integer-array')})"
            return Value(code, self._sequence(item.annotation), "()")
        return Value("opdef.PropertyKind()", "ir.Attribute", is_attribute=True)

    def _enum_property(self, constraint: model.PropertyConstraint, enum: Symbol) -> Value:
        scope = self._scope
        cls = scope.classes.reference(enum)
        arguments = [scope.namespace.lazily(cls)]
        if enum.enum and enum.enum.is_bit_enum and not enum.enum.quoted:
            arguments.append("joined=True")
        if constraint.mnemonic:
            arguments.append(f"mnemonic={quote(constraint.mnemonic)}")
        if form := scope.classes.find(constraint.attribute_form, "attribute"):
            arguments.append(f"form={scope.classes.lazy_reference(form)}")
            arguments += ["stored_in_form=True"] * constraint.stored_as_attribute_form
        return Value(f"opdef.EnumProperty({', '.join(arguments)})", cls, zero_case(scope, enum))
