"""Expressions that spell an attribute or type from its parameters, by its declarative format.

The bindings have no other way to make a dialect's attributes and types than to parse them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from tdconv.emit.mlir.text import string
from tdconv.ods.format.check_definition import parameters_of
from tdconv.ods.format.spacing import Spacing
from tdconv.ods.model import Definition, Enum, Parameter
from tdconv.ods.model import formats as f

_LIST = re.compile(r"(?:\w+::)*(?:ArrayRef|SmallVector|vector)<\s*(.*?)\s*>")
_OPTIONAL = re.compile(r"std::optional<\s*(.*?)\s*>")
# A pattern of C++ types, the function that spells a value, and the hint for the value.
_SCALARS = (
    (r"bool", "_ods_bool_text", "bool"),
    (r"u?int(8|16|32|64)_t|int|unsigned( int)?|size_t", "_ods_number", "int"),
    (r"float|double|(llvm::)?APFloat", "_ods_float_text", "float"),
    (r"(\w+::)?(StringRef|string)", "_ods_quoted", "str"),
    (r"(mlir::)?StringAttr", "_ods_quoted", "str | _ods_ir.Attribute"),
    (r"(mlir::)?AffineMap", "_ods_str", "_ods_ir.AffineMap"),
    (r"[\w:]*Type(Interface)?", "_ods_str", "_ods_ir.Type"),
    (r"[\w:]*Attr(ibute|Interface)?", "_ods_str", "_ods_ir.Attribute"),
)


class UnspellableError(Exception):
    """The syntax is written in C++. The text says which part of it."""


class Spelling(NamedTuple):
    """A function from a parameter's value to its text, and the hint for that value or its enum."""

    function: str
    hint: str
    enum: Enum | None = None
    is_list: bool = False


def spelling(parameter: Parameter, enums: Sequence[Enum]) -> Spelling:
    if parameter.parser:
        raise UnspellableError("a parameter has a parser in C++")
    cpp_type = parameter.cpp_type
    if wrapped := _OPTIONAL.fullmatch(cpp_type):
        cpp_type = wrapped[1]
    if listed := _LIST.fullmatch(cpp_type):
        cpp_type = listed[1]
    cpp_type = cpp_type.removeprefix("::")
    for enum in enums:
        if f"::{enum.cpp_name}".endswith(f"::{cpp_type}"):
            return Spelling(_enum_function(enum), "", enum, bool(listed))
    for pattern, function, hint in _SCALARS:
        if re.fullmatch(pattern, cpp_type):
            return Spelling(function, hint, None, bool(listed))
    raise UnspellableError(f"a parameter has the C++ type {cpp_type}")


def _enum_function(enum: Enum) -> str:
    spellings = ", ".join(f"{value}: {string(text)}" for value, text in spelled(enum).items())
    if enum.is_bit_enum:
        return f"_ods_flags_speller({{{spellings}}}, {string(enum.separator)})"
    return f"_ods_case_speller({{{spellings}}})"


def spelled(enum: Enum) -> dict[int, str]:
    """The spelling of each value. Of two cases with one value, the first gives it."""
    spellings: dict[int, str] = {}
    for case in enum.cases:
        spellings.setdefault(case.value, case.spelling)
    return spellings


def enum_attribute_text(wrapper: Definition, enum: Enum, value: str) -> str:
    if len(wrapper.parameters) != 1:
        raise UnspellableError("it has parameters besides its enum")
    texts = {wrapper.parameters[0].name: f"{_enum_function(enum)}({value})"}
    return f"_ods_text({', '.join(pieces(wrapper, texts))})"


def pieces(definition: Definition, texts: Mapping[str, str]) -> list[str]:
    """The arguments of `_ods_text`. `texts` gives each parameter's, or None for an absent one."""
    if not definition.mnemonic:
        raise UnspellableError("it has no mnemonic")
    format_ = definition.format
    written = [p for p in definition.parameters if not p.is_self_type]
    if definition.has_cpp_syntax or (written and not format_) or (format_ and format_.errors):
        raise UnspellableError("its parser is in C++")
    sigil = "!" if definition.defines == "type" else "#"
    dialect = definition.name.removesuffix(f".{definition.mnemonic}")
    body = _Speller(definition, texts).pieces(format_.elements if format_ else ())
    found = [string(f"{sigil}{dialect}<{definition.mnemonic}"), *body, '">"']
    self_types = (texts[p.name] for p in definition.parameters if p.is_self_type)
    return [*found, *(f'_ods_text(" : ", {text}) if {text} else None' for text in self_types)]


class _Speller:
    def __init__(self, definition: Definition, texts: Mapping[str, str]) -> None:
        self._definition = definition
        self._texts = texts
        # Where the dialect is not registered, two types are equal only if their texts are.
        self._spacing = Spacing()

    def pieces(self, elements: Sequence[f.Element]) -> Iterator[str]:
        if any(isinstance(element, f.Custom) for element in f.walk(elements)):
            raise UnspellableError("its format has a custom directive")
        for element in elements:
            bound = parameters_of(self._definition, element)
            match element:
                case f.Literal():
                    yield string(" " * self._spacing.literal(element.text) + element.text)
                case f.Whitespace():
                    was_punctuation = self._spacing.after_punctuation
                    self._spacing.whitespace(element.text)
                    self._spacing.after_punctuation |= was_punctuation
                    yield string(element.text)
                case f.Variable():
                    yield self._value(self._texts[element.name])
                case f.Everything():
                    if any(parameter.optional for parameter in bound[:-1]):
                        raise UnspellableError("its text does not say which parameter is left out")
                    yield self._value(
                        f"_ods_commas({', '.join(self._texts[p.name] for p in bound)})"
                    )
                case f.Struct():
                    entries = (f"{string(p.name)}: {self._texts[p.name]}" for p in bound)
                    yield self._value(f"_ods_struct({{{', '.join(entries)}}})")
                case f.OptionalGroup():
                    yield self._group(element)

    def _group(self, group: f.OptionalGroup) -> str:
        anchors = parameters_of(self._definition, group.anchor_element)
        present = " or ".join(self._texts[parameter.name] for parameter in anchors) or "False"
        before = copy(self._spacing)
        then = f"_ods_text({', '.join(self.pieces(group.then))})"
        self._spacing = before
        otherwise = f"_ods_text({', '.join(self.pieces(group.otherwise))})"
        given, absent = (otherwise, then) if group.inverted else (then, otherwise)
        return f"{given} if {present} else {absent}"

    def _value(self, text: str) -> str:
        return f"_ods_spaced({text})" if self._spacing.value() else text
