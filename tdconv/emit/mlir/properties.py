"""Expressions that spell a property's value as the generic form of an op has it."""

from __future__ import annotations

import re

from tdconv.emit.mlir.syntax import UnspellableError, enum_attribute_text
from tdconv.emit.mlir.text import string
from tdconv.ods.model import Dialect, Enum, Property, PropertyConstraint

# Before this version, an enum property that has an attribute is stored as that attribute.
_INTEGER_ENUMS_SINCE = 21
_CONSTANTS = {"true": "True", "false": "False", '""': '""'}


def property_text(name: str, field: Property, dialect: Dialect, major: int) -> str:
    """Gives the text for the variable `name`, or None where that is the default."""
    spell = f"lambda v: {_text('v', field.constraint, dialect, major)}"
    default = _default(field, dialect)
    return f"_ods_property_text({name}, {spell}{f', {default}' if default else ''})"


def _enum(constraint: PropertyConstraint, dialect: Dialect) -> Enum | None:
    # The C++ may name it from within the dialect's namespace.
    suffix = f"::{constraint.enum}"
    return next((enum for enum in dialect.enums if f"::{enum.cpp_name}".endswith(suffix)), None)


def _default(field: Property, dialect: Dialect) -> str | None:
    """The default as a Python literal, if it is a plain one."""
    cpp = field.default or ""
    if enum := _enum(field.constraint, dialect):
        symbol = cpp.rpartition("::")[2]
        return next((str(case.value) for case in enum.cases if case.symbol == symbol), None)
    if field.constraint.element:
        return None
    return cpp if re.fullmatch(r"0|-?[1-9][0-9]{0,19}", cpp) else _CONSTANTS.get(cpp)


def _text(value: str, constraint: PropertyConstraint, dialect: Dialect, major: int) -> str:
    element = constraint.element
    match constraint.holds:
        case "integer":
            return f"_ods_integer_text({value}, {_width(constraint)})"
        case "bool":
            return f"_ods_bool_text({value})"
        case "unit":
            return f'"unit" if {value} else "false"'
        case "string":
            return f"_ods_quoted({value})"
        case "enum":
            return _enum_text(value, constraint, dialect, major)
        case "integer-array" if element:
            return f"_ods_dense_array_text({value}, {_width(element)})"
        case "array" | "optional" if element:
            items = value if constraint.holds == "array" else f"_ods_optional({value})"
            item = f"{value}v"
            inner = _text(item, element, dialect, major)
            return f"_ods_array_text(({inner}) for {item} in {items})"
    return f"_ods_unspellable({value}, {string(constraint.cpp_type)})"


def _width(constraint: PropertyConstraint) -> int:
    digits = re.search(r"\d+", constraint.cpp_type)
    return int(digits[0]) if digits else 32


def _enum_text(value: str, constraint: PropertyConstraint, dialect: Dialect, major: int) -> str:
    enum = _enum(constraint, dialect)
    if enum and (constraint.stored_as_attribute_form or major < _INTEGER_ENUMS_SINCE):
        for wrapper in (each for each in dialect.attributes if each.enum == enum.cpp_name):
            try:
                return enum_attribute_text(wrapper, enum, value)
            except UnspellableError:
                break
    return f"_ods_integer_text({value}, {enum.width if enum else 32})"
