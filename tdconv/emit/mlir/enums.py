"""Enum classes, and the builders that turn their cases into attributes."""

from __future__ import annotations

from collections.abc import Iterator

from tdconv import behaviours
from tdconv.emit.mlir import names
from tdconv.emit.mlir.syntax import UnspellableError, pieces, spelled
from tdconv.emit.mlir.text import bracketed, docstring, indent, separated, string
from tdconv.ods.model import Definition, Dialect, Enum, Property


def enum_classes(dialect: Dialect) -> dict[str, str]:
    """The class names by C++ name, for the dialect's enums and for others that it needs.

    An enum that comes only in another dialect's attribute is that dialect's to provide.
    """
    needed = {definition.enum for definition in dialect.attributes}
    needed.update(p.enum for d in (*dialect.attributes, *dialect.types) for p in d.parameters)
    for op in dialect.ops:
        needed.update(a.constraint.enum for a in op.attributes if not a.constraint.definition)
        needed.update(a.constraint.enum for a in op.arguments if isinstance(a, Property))
    # mlir-tblgen writes them in the order of their records, so the last of one name wins.
    enums = sorted((e for e in dialect.enums if e.owned), key=lambda e: e.record, reverse=True)
    enums += (enum for enum in dialect.enums if not enum.owned and enum.cpp_name in needed)
    classes = names.distinct([names.class_name(enum.name) for enum in enums])
    return {enum.cpp_name: name for enum, name in zip(enums, classes, strict=True)}


def case_names(enum: Enum) -> list[str]:
    symbols = [case.symbol for case in enum.cases]
    return names.distinct([names.case_name(symbol) for symbol in symbols], symbols)


def enum_blocks(dialect: Dialect, mlir_major: int) -> Iterator[list[str]]:
    qualifies = mlir_major in behaviours.BINDINGS_QUALIFY_BUILDERS
    classes = enum_classes(dialect)
    for enum in dialect.enums:
        if enum.cpp_name in classes:
            yield _enum_class(enum, classes[enum.cpp_name])
            if enum.is_attribute:
                build = f"_ods_integer_attribute(x, {enum.width}, context)"
                yield _register(enum.cpp_name, enum.record if enum.owned else "", build)
    for wrapper in dialect.attributes:
        if wrapper.enum in classes and len(wrapper.parameters) == 1:
            prefix = wrapper.name.partition(".")[0] + "." if qualifies else ""
            yield _wrapper_builder(wrapper, classes[wrapper.enum], prefix)


def _enum_class(enum: Enum, name: str) -> list[str]:
    cases = [f"{case} = {c.value}" for case, c in zip(case_names(enum), enum.cases, strict=True)]
    spellings = [f"{value}: {string(text)}" for value, text in spelled(enum).items()]
    if enum.is_bit_enum:
        base, closing = "_ods_Flags", f"}}, {string(enum.separator)})"
        spell = bracketed("return _ods_spell_flags(self, {", spellings, closing, 2)
    else:
        base, spell = "IntEnum", bracketed("return {", spellings, "}[self]", 2)
    method = ["def __str__(self) -> str:", *indent(spell)]
    return [f"class {name}({base}):", *indent(separated([docstring(enum.summary), cases, method]))]


def _wrapper_builder(wrapper: Definition, enum_class: str, prefix: str) -> list[str]:
    try:
        text = pieces(wrapper, {wrapper.parameters[0].name: f"_ods_spell(x, {enum_class})"})
    except UnspellableError:
        return []
    build = f"_ods_ir.Attribute.parse(_ods_text({', '.join(text)}), context=context)"
    return _register(wrapper.cpp_name, wrapper.record, build, prefix)


def _register(cpp_name: str, record: str, build: str, prefix: str = "") -> list[str]:
    # The name of an anonymous record depends on what else was read.
    record = "" if record.startswith("anonymous_") else record
    # Upstream's hand-written modules import some of these functions by name.
    function = names.class_name(f"_{(record or cpp_name).lower()}")
    return [
        f"@_ods_register({string(cpp_name)}, {string(record and prefix + record)})",
        f"def {function}(x, context):",
        *indent([f"return {build}"]),
    ]
