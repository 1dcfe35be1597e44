"""Functions that make a dialect's attributes and types, which upstream leaves to strings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tdconv.emit.mlir import hints, names
from tdconv.emit.mlir.syntax import Spelling, UnspellableError, pieces, spelling
from tdconv.emit.mlir.text import bracketed, docstring, indent
from tdconv.ods.format.structs import struct_items
from tdconv.ods.model import Definition, Dialect, Parameter
from tdconv.ods.model.formats import Variable, walk


class Argument(NamedTuple):
    name: str
    parameter: Parameter
    spelling: Spelling


class Helper(NamedTuple):
    """Its arguments are in the order of its signature, where the optional ones are keywords."""

    name: str
    definition: Definition
    arguments: list[Argument]
    pieces: list[str]


def plan_helpers(
    dialect: Dialect, taken: Iterable[str], mlir_major: int
) -> tuple[list[Helper], list[tuple[str, str]]]:
    """The helpers, and for each definition that can have none, its name and the reason."""
    helpers, missing, used = [], [], set(taken)
    # The bindings have classes of their own for the builtin ones.
    for definition in () if dialect.name == "builtin" else (*dialect.attributes, *dialect.types):
        suffix = "type" if definition.defines == "type" else "attr"
        stem = (definition.mnemonic or "").removesuffix(f"_{suffix}")
        wanted = names.member_name(names.snake_case(f"{stem}_{suffix}"))
        try:
            name = names.distinct([wanted], taken=used)[0]
            helpers.append(_plan(name, definition, dialect, mlir_major))
            used.add(helpers[-1].name)
        except UnspellableError as error:
            missing.append((("!" if suffix == "type" else "#") + definition.name, str(error)))
    return helpers, missing


def _plan(name: str, definition: Definition, dialect: Dialect, mlir_major: int) -> Helper:
    parameters = sorted(definition.parameters, key=lambda parameter: parameter.optional)
    python_names = names.distinct([names.member_name(names.snake_case(p.name)) for p in parameters])
    texts = {p.name: f"_ods_{index}" for index, p in enumerate(parameters)}
    text = pieces(definition, texts | _texts_in_structs(definition, dialect, mlir_major, texts))
    arguments = [
        Argument(python_name, parameter, _spelling(parameter, definition, dialect))
        for python_name, parameter in zip(python_names, parameters, strict=True)
    ]
    return Helper(name, definition, arguments, text)


def _spelling(parameter: Parameter, definition: Definition, dialect: Dialect) -> Spelling:
    """One of the dialect's own types or attributes goes without its mnemonic, unless qualified."""
    found, last = spelling(parameter, dialect.enums), re.findall(r"\w+", parameter.cpp_type)[-1:]
    held = (each for each in (*dialect.attributes, *dialect.types) if [each.class_name] == last)
    elements = walk(definition.format.elements) if definition.format else ()
    is_qualified = any(
        isinstance(e, Variable) and e.name == parameter.name and e.qualified for e in elements
    )
    is_stripped = any(each.format and not each.enum for each in held) and not (
        is_qualified or parameter.is_self_type
    )
    return found._replace(function="_ods_stripped") if is_stripped else found


def _texts_in_structs(
    definition: Definition, dialect: Dialect, mlir_major: int, texts: Mapping[str, str]
) -> dict[str, str]:
    """The text of each parameter that `struct` writes in a way of its own."""
    wrapped = {each.cpp_name: dialect.enum(each.enum) for each in dialect.attributes}.get
    found = {}
    for item in struct_items(definition, mlir_major, wrapped):
        text = texts[item.parameter.name]
        text = f"_ods_enum_value({text})" if item.is_bare_enum else text
        found[item.parameter.name] = f"_ods_in_brackets({text})" if item.in_brackets else text
    return found


def helper_function(helper: Helper, enum_hints: hints.Hints) -> list[str]:
    definition = helper.definition
    kind, sigil = ("Type", "!") if definition.defines == "type" else ("Attribute", "#")
    required = [_declared(a, enum_hints) for a in helper.arguments if not a.parameter.optional]
    optional = [_declared(a, enum_hints) for a in helper.arguments if a.parameter.optional]
    parameters = [*required, "*", *optional, "context: _ods_ir.Context | None = None"]
    body = docstring(
        f"Makes `{sigil}{definition.name}`.", definition.summary, definition.description
    )
    for index, (name, parameter, spell) in enumerate(helper.arguments):
        value = f"{spell.function}({name})"
        if spell.is_list:
            value = f"_ods_commas(*_ods_map({spell.function}, {name}))"
        body.append(
            f"_ods_{index} = {f'None if {name} is None else ' if parameter.optional else ''}{value}"
        )
    body += bracketed("_ods_source = _ods_text(", helper.pieces, ")", 1)
    body.append(f"return _ods_ir.{kind}.parse(_ods_source, context=context)")
    return [*bracketed(f"def {helper.name}(", parameters, f") -> _ods_ir.{kind}:"), *indent(body)]


def _declared(argument: Argument, enum_hints: hints.Hints) -> str:
    name, parameter, spell = argument
    hint = enum_hints.enum(spell.enum.cpp_name) if spell.enum else spell.hint
    hint = hints.sequence(hint) if spell.is_list else hint
    return f"{name}: {hints.optional(hint)} = None" if parameter.optional else f"{name}: {hint}"
