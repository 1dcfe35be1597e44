"""Expressions that spell a property's value as the generic form of an op has it."""

from __future__ import annotations

import re
from contextlib import suppress

from tdconv.emit.mlir.syntax import UnspellableError, enum_attribute_text
from tdconv.emit.mlir.text import string
from tdconv.ods.model import Dialect, Enum, Property, PropertyConstraint

_CONSTANTS = {"true": "True", "false": "False", '""': '""'}


def property_text(name: str, field: Property, dialect: Dialect) -> str:
    """Gives the text for the variable `name`, or None where that is the default."""
    spell = f"lambda v: {_text('v', field.constraint, dialect)}"
    default = _default(field, dialect)
    return f"_ods_property_text({name}, {spell}{f', {default}' if default else ''})"


def _enum(constraint: PropertyConstraint, dialect: Dialect) -> Enum | None:
    # The C++ may name it from within the dialect's namespace.
    suffix = f"::{constraint.enum or constraint.cpp_type}"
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


def _text(value: str, constraint: PropertyConstraint, dialect: Dialect) -> str:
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
        case "enum" if not constraint.stored_as_attribute_form:
            enum = _enum(constraint, dialect)
            return f"_ods_integer_text({value}, {enum.width if enum else 32})"
        case "integer-array" if element:
            return f"_ods_dense_array_text({value}, {_width(element)})"
        case "array" | "optional" if element:
            items = value if constraint.holds == "array" else f"_ods_optional({value})"
            item = f"{value}v"
            inner = _text(item, element, dialect)
            return f"_ods_array_text(({inner}) for {item} in {items})"
    unspellable = f"_ods_unspellable({value}, {string(constraint.cpp_type)})"
    return _wrapped_text(value, constraint, dialect) or unspellable


def _width(constraint: PropertyConstraint) -> int:
    digits = re.search(r"\d+", constraint.cpp_type)
    return int(digits[0]) if digits else 32


def _wrapped_text(value: str, constraint: PropertyConstraint, dialect: Dialect) -> str | None:
    """An enum that C++ converts is taken to be stored as its attribute; the parser will tell."""
    enum = _enum(constraint, dialect)
    for wrapper in dialect.attributes:
        if enum and wrapper.enum == enum.cpp_name:
            with suppress(UnspellableError):
                return enum_attribute_text(wrapper, enum, value)
    return None
