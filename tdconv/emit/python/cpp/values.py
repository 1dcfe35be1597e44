"""Which Python value stands for an attribute or a property, and what its default is."""

from __future__ import annotations

import re
from typing import NamedTuple

from tdconv import ir
from tdconv.custom.parameters import Form
from tdconv.emit.python.cpp.classes import class_reference, python_class
from tdconv.emit.python.cpp.conversions import as_python, convert
from tdconv.emit.python.cpp.translator import Translator
from tdconv.emit.python.cpp.types import Braces, integer_type, is_a, short_name
from tdconv.emit.python.scope.index import Symbol
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.emit.python.source.expressions import FALSE, NONE, Expression, listed, literal
from tdconv.emit.python.source.writer import quote
from tdconv.ir import opdef
from tdconv.ods import model

_CONVERSIONS = "opdef.conversions"
_I1 = Expression("ir.i1")
# For each storage class: the conversion, the Python type, and what C++'s `{}` makes.
_SIMPLE = {
    "BoolAttr": ("BOOL", bool, FALSE),
    "StringAttr": ("STRING", str, literal("")),
    "FlatSymbolRefAttr": ("SYMBOL", str, None),
    "TypeAttr": ("TYPE", ir.Type, None),
    "AffineMapAttr": ("AFFINE_MAP", ir.AffineMap, None),
    "IntegerSetAttr": ("INTEGER_SET", ir.IntegerSet, None),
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
    #: What `annotation` says, for comparing it with a counterpart's.
    form: Form
    empty: Expression | None = None
    also: tuple[str, ...] = ()
    is_attribute: bool = False
    #: Whether None is one of its values, which `annotation` leaves out.
    may_be_none: bool = False

    @property
    def read_as(self) -> str:
        return f"{self.annotation} | None" if self.may_be_none else self.annotation


def zero_case(scope: ModuleScope, enum: Symbol) -> Expression | None:
    assert enum.enum
    cls = scope.classes.reference(enum)
    for case, (_, member) in zip(enum.enum.cases, enum.members, strict=True):
        if case.value == 0:
            return Expression(f"{cls}.{member}", is_constant=scope.classes.is_local(enum))
    return Expression(f"{cls}(0)") if enum.enum.is_bit_enum else None


class Values:
    def __init__(self, scope: ModuleScope, translator: Translator) -> None:
        self._scope = scope
        self._translator = translator

    def _python_type(self, name: str) -> str:
        return name if "." in name else self._scope.namespace.builtin(name)

    def _plain(self, code: str, cls: type, empty: Expression | None) -> Value:
        is_ours = cls.__module__ != "builtins"
        name = f"ir.{cls.__name__}" if is_ours else self._python_type(cls.__name__)
        return Value(code, name, Form(cls), empty)

    def _list_of(self, code: str, item: Value, also: tuple[str, ...] = ()) -> Value:
        form = Form(list, (item.form,))
        return Value(code, self._sequence(item.read_as), form, listed([]), also)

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
            name, plain, empty = _SIMPLE[storage]
            return self._plain(f"{_CONVERSIONS}.{name}", plain, empty)
        cls = class_reference(self._scope, constraint.storage_type) or "ir.Attribute"
        also = tuple(map(self._python_type, _ALSO_ACCEPTED.get(cls.removeprefix("ir."), ())))
        special = {"ir.Attribute": "ANY", "ir.SymbolRefAttr": "NESTED_SYMBOL"}.get(cls)
        symbol = self._scope.classes.find(constraint.storage_type, "type", "attribute")
        lazy = self._scope.classes.lazy_reference(symbol) if symbol else cls
        code = special or f"instance_of({lazy})"
        if symbol and symbol.holds_a_list:
            code, also = f"array_of({lazy})", (self._sequence(self._scope.namespace.typing("Any")),)
        form = Form(python_class(self._scope, constraint.storage_type) or ir.Attribute)
        return Value(f"{_CONVERSIONS}.{code}", cls, form, also=also, is_attribute=True)

    def _enum(self, constraint: model.AttributeConstraint) -> Value | None:
        scope = self._scope
        enum = scope.classes.find(constraint.enum, "enum")
        wrapper = scope.classes.find(constraint.definition, "attribute")
        if enum is None or (
            constraint.definition and (wrapper is None or len(wrapper.members) != 1)
        ):
            return None
        if wrapper:
            code = f"wrapped({scope.classes.lazy_reference(wrapper)})"
        else:
            code = f"integer_enum({scope.classes.lazy_reference(enum)})"
        return self._of_enum(f"{_CONVERSIONS}.{code}", enum)

    def _of_enum(self, code: str, enum: Symbol) -> Value:
        cls = self._scope.classes.reference(enum)
        form = Form(opdef.BitEnum if enum.enum and enum.enum.is_bit_enum else opdef.IntEnum)
        return Value(code, cls, form, zero_case(self._scope, enum), (self.spellings(enum),))

    def spellings(self, enum: Symbol) -> str:
        """The type of the strings that stand for its cases. Bits can be joined in too many ways."""
        if not enum.enum or enum.enum.is_bit_enum or not enum.enum.cases:
            return self._python_type("str")
        words = ", ".join(dict.fromkeys(quote(case.spelling) for case in enum.enum.cases))
        return self._scope.namespace.constant(
            f"{enum.python_name}Spelling", f"_typing.Literal[{words}]"
        )

    def _number(self, constraint: model.AttributeConstraint) -> Value | None:
        storage = short_name(constraint.storage_type)
        if storage not in ("IntegerAttr", "FloatAttr") or not constraint.value_type:
            return None
        type = self._translator.translate(constraint.value_type)
        if type.code == _I1:
            return self._plain(f"{_CONVERSIONS}.BOOL", bool, FALSE)
        function, cls = ("integer", int) if storage == "IntegerAttr" else ("real", float)
        return self._plain(f"{_CONVERSIONS}.{function}({type})", cls, literal(0))

    def _list(self, constraint: model.AttributeConstraint) -> Value | None:
        storage = short_name(constraint.storage_type)
        if storage == "ArrayAttr":
            plain = tuple(map(self._python_type, _ALSO_ACCEPTED["Attribute"]))
            any_item = Value(f"{_CONVERSIONS}.ANY", "ir.Attribute", Form(ir.Attribute), also=plain)
            item = self.of_attribute(constraint.element) if constraint.element else any_item
            given = self._sequence(" | ".join([item.annotation, *item.also]))
            code, also = f"{_CONVERSIONS}.array({item.code})", (given,) if item.also else ()
            return self._list_of(code, item, also)
        if array := _DENSE_ARRAY.fullmatch(storage):
            name = "ir.i1" if array[1] == "Bool" else f"ir.{array[1].lower()}"
            code = f"dense_array({name})"
            item_type: type = {"B": bool, "I": int, "F": float}[array[1][0]]
        elif "Elements" in storage and (dense := _DENSE_ELEMENTS.search(constraint.builder or "")):
            # Without a stated shape the elements may have any, which a flat list would lose.
            if not dense[1].strip():
                return None
            element = self._translator.translate(dense[2])
            code = f"dense_elements({element}, {self._translator.translate('{' + dense[1] + '}')})"
            is_float = is_a(element.type, "FloatType")
            item_type = bool if element.code == _I1 else float if is_float else int
        else:
            return None
        return self._list_of(f"{_CONVERSIONS}.{code}", self._plain("", item_type, None))

    def attribute_default(self, attribute: model.Attribute) -> Expression:
        """The default as something that the attribute's conversion takes."""
        value, default = self.of_attribute(attribute.constraint), attribute.default or ""
        if not value.is_attribute:
            return self.default(default, value)
        if default == "{}" and value.annotation == "ir.DictionaryAttr":
            return Expression("{}", is_constant=True)
        given = {"$0": self._translator.translate(default)}
        return as_python(self._translator.translate(attribute.constraint.builder or "$0", given))

    def default(self, cpp: str, value: Value, cpp_type: str = "") -> Expression:
        translated = self._translator.translate(cpp)
        if translated.type != Braces(()):
            integer = integer_type(cpp_type)
            return as_python(convert(translated, integer) if integer else translated)
        if value.empty is None:
            raise UntranslatableError("the value that C++ gives to {}")
        return value.empty

    def of_property(self, constraint: model.PropertyConstraint) -> Value:
        holds, element = constraint.holds, constraint.element
        enum = self._scope.classes.find(constraint.enum, "enum")
        if holds == "integer" and (integer := integer_type(constraint.cpp_type)):
            arguments = f"{integer.width}{'' if integer.signed else ', signed=False'}"
            return self._plain(f"opdef.IntegerProperty({arguments})", int, literal(0))
        if holds in ("bool", "unit"):
            return self._plain(f"opdef.{holds.title()}Property()", bool, FALSE)
        if holds == "string":
            return self._plain("opdef.StringProperty()", str, literal(""))
        if enum:
            return self._enum_property(constraint, enum)
        if element and holds != "cpp" and not (item := self.of_property(element)).is_attribute:
            if holds == "optional":
                delegated = ", delegated=True" if constraint.delegated else ""
                code = f"opdef.OptionalProperty({item.code}{delegated})"
                return Value(code, item.annotation, item.form, NONE, may_be_none=True)
            dense = ", dense=True" if holds == "integer-array" else ""
            code = f"opdef.ArrayProperty({item.code}{dense})"
            return self._list_of(code, item)
        return Value("opdef.PropertyKind()", "ir.Attribute", Form(ir.Attribute), is_attribute=True)

    def _enum_property(self, constraint: model.PropertyConstraint, enum: Symbol) -> Value:
        scope = self._scope
        arguments = [scope.classes.lazy_reference(enum)]
        if enum.enum and enum.enum.is_bit_enum and not enum.enum.quoted:
            arguments.append("joined=True")
        if constraint.mnemonic:
            arguments.append(f"mnemonic={quote(constraint.mnemonic)}")
        if form := scope.classes.find(constraint.attribute_form, "attribute"):
            arguments.append(f"form={scope.classes.lazy_reference(form)}")
            arguments += ["stored_in_form=True"] if constraint.stored_as_attribute_form else []
        return self._of_enum(f"opdef.EnumProperty({', '.join(arguments)})", enum)
