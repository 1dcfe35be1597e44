"""Lays the format that a counterpart states over a definition."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from tdconv.ods import model
from tdconv.ods.format.bindings import Bindings
from tdconv.ods.format.check_definition import check_definition_format
from tdconv.ods.format.check_op import check_stated_format
from tdconv.ods.format.definition_hazards import with_hazards
from tdconv.ods.format.hazards import find_hazards
from tdconv.ods.format.macros import Body, expanded
from tdconv.ods.model import formats as f

Owner = TypeVar("Owner", model.Op, model.Definition)


class Directives(Protocol):
    def expand(self, name: str, arguments: Sequence[str]) -> Body | None:
        """What a macro gives for these arguments; None if there is no such macro."""

    def starts(self, name: str, kinds: Sequence[str]) -> tuple[str, ...] | None:
        """The first tokens of a directive, if it states them."""


def argument_kinds(owner: model.Op | model.Definition, element: f.Custom) -> list[str]:
    """The words by which `@directive` tells uses apart: `single operand`, `ref(attribute)`."""

    def field(name: str) -> object:
        return owner.field(name) if isinstance(owner, model.Op) else None

    def kind(argument: f.Element) -> str:
        match argument:
            case f.Ref():
                return f"ref({kind(argument.target)})"
            case f.TypeOf(subject=f.Variable(name=name)):
                return f"{getattr(field(name), 'arity', 'single')} type"
            case f.TypeOf():
                return "variadic type"
            case f.Variable(name=name):
                word = type(field(name)).__name__.lower() if field(name) else "parameter"
                return f"{getattr(field(name), 'arity', '')} {word}".lstrip()
            case f.Entry():
                return "attribute"
            case f.Everything():
                return argument.of
        return str(argument.__struct_config__.tag)

    return [kind(argument) for argument in element.arguments]


def _resolved(node: Any, owner: model.Op | model.Definition, directives: Directives) -> Any:
    """The elements, with what is known of each directive and of each `entry`."""
    if isinstance(node, tuple):
        return tuple(_resolved(each, owner, directives) for each in node)
    if not isinstance(node, model.Node) or isinstance(node, f.Literal | f.Whitespace | f.Variable):
        return node
    node = replace(
        node, **{n: _resolved(getattr(node, n), owner, directives) for n in node.__struct_fields__}
    )
    if isinstance(node, f.Entry) and isinstance(owner, model.Op) and owner.field(node.name):
        return f.Variable(node.name, offset=node.offset)
    if isinstance(node, f.OIList) and isinstance(owner, model.Definition):
        keys = tuple(clause.keyword.text for clause in node.clauses)
        values = tuple(clause.elements[-1] for clause in node.clauses if len(clause.elements) == 2)
        if node.separator and len(values) == len(keys):
            return f.KeyedStruct(values, keys, offset=node.offset)
    if isinstance(node, f.Custom):
        starts = directives.starts(node.name, argument_kinds(owner, node))
        if starts is not None:
            return f.KnownCustom(node.name, node.arguments, starts, offset=node.offset)
    return node


def _the_rest_absent(op: model.Op, elements: tuple[f.Element, ...]) -> str:
    """A later version may add optional parts. An op that has one then prints generically."""
    bindings, text = Bindings(op, elements), ""
    fields: list[model.Operand | model.Region | model.Successor]
    fields = [*op.operands, *op.regions, *op.successors]
    for field in fields:
        is_bound = (
            field.name in bindings.values
            or f"{type(field).__name__.lower()}s" in bindings.all_values
        )
        if field.arity != "single" and not is_bound:
            is_untyped = isinstance(field, model.Operand) and field.name not in bindings.types
            text += f" absent(${field.name})" + (
                f" absent(type(${field.name}))" if is_untyped else ""
            )
    return text


def with_format(
    owner: Owner,
    text: str,
    location: model.Location,
    directives: Directives,
    enums: Mapping[str, model.Enum],
    mlir_major: int,
    *,
    is_stated: bool = False,
    infers_results: bool = False,
) -> Owner:
    """`owner` with the format `text`, checked and with its hazards.

    Raises `RejectedFormatError`.
    """
    elements = expanded(text, directives.expand)
    if isinstance(owner, model.Op) and (rest := _the_rest_absent(owner, elements)):
        elements = expanded(text := text + rest, directives.expand)
    elements = _resolved(elements, owner, directives)
    format_ = model.Format(text=text, location=location, elements=elements)
    if isinstance(owner, model.Op):
        check_stated_format(owner, elements, enums, infers_results=infers_results)
        hazards = find_hazards(owner, elements, enums, mlir_major, is_stated=is_stated)
        return replace(owner, format=replace(format_, hazards=hazards))
    owner = replace(owner, format=format_, has_cpp_syntax=False)
    check_definition_format(owner, elements)
    return with_hazards(owner)
