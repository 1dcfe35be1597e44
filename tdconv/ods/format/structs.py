"""How `struct(...)` writes a parameter after its key, where that differs from `$name`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tdconv import behaviours
from tdconv.ods.format.check_definition import parameters_of
from tdconv.ods.model import Definition, Enum, Parameter
from tdconv.ods.model import formats as f

_ARRAY_CLASSES = frozenset({"ArrayRefParameter", "OptionalArrayRefParameter"})


class StructItem(NamedTuple):
    """`is_bare_enum` is `key = a` for `key = <a>`. Brackets keep commas apart from the struct's."""

    parameter: Parameter
    is_bare_enum: bool
    in_brackets: bool


def struct_items(
    definition: Definition, mlir_major: int, wrapped_enum: Callable[[str], Enum | None]
) -> Iterator[StructItem]:
    """The items with no `custom` around them. `wrapped_enum` looks into an attribute's C++ type."""
    for struct in f.walk(definition.format.elements if definition.format else ()):
        if type(struct) is not f.Struct:
            continue
        last = parameters_of(definition, struct)[-1:]
        for argument in struct.arguments:
            is_qualified = isinstance(argument, f.Variable) and argument.qualified
            for parameter in parameters_of(definition, argument):
                if isinstance(argument, f.Custom):
                    continue
                is_followed = [parameter] != last
                if "EnumAttrParameter" in parameter.record_class and not is_qualified:
                    enum = wrapped_enum(parameter.cpp_type)
                    has_commas = enum and enum.is_joined and enum.separator.strip() == ","
                    yield StructItem(parameter, True, is_followed and bool(has_commas))
                elif mlir_major in behaviours.STRUCT_BRACKETS_ARRAYS and is_followed:
                    is_array = not _ARRAY_CLASSES.isdisjoint(parameter.record_class)
                    yield StructItem(parameter, False, is_array)
