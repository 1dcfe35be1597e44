"""The rules by which mlir-tblgen accepts or rejects the format of an attribute or type."""

from __future__ import annotations

from itertools import pairwise

from tdconv.ods.format.parse import RejectedFormatError
from tdconv.ods.model import Definition, Parameter
from tdconv.ods.model import formats as f


def parameters_of(definition: Definition, element: f.Element) -> list[Parameter]:
    """The parameters that `element` binds, in order."""
    found = []
    for inner in f.walk([element]):
        if isinstance(inner, f.Everything):
            found += [p for p in definition.parameters if not p.is_self_type]
        elif isinstance(inner, f.Variable) and (parameter := definition.parameter(inner.name)):
            found.append(parameter)
    return found


def check_definition_format(definition: Definition, elements: tuple[f.Element, ...]) -> None:
    """Raises `RejectedFormatError` at the first fault."""
    if definition.has_cpp_syntax:
        raise RejectedFormatError(0, "'hasCustomAssemblyFormat' is set as well")
    bound: set[str] = set()
    for element in elements:
        _visit(definition, element, None, bound)
    for parameter in definition.parameters:
        if not parameter.optional and (parameter.name in bound) == parameter.is_self_type:
            fault = "is the attribute's type and cannot be" if parameter.is_self_type else "is not"
            raise RejectedFormatError(0, f"parameter '{parameter.name}' {fault} in the format")
    for element, after in pairwise(elements):
        before_comma = isinstance(after, f.Literal) and after.text == ","
        members = parameters_of(definition, element) if isinstance(element, f.Struct) else []
        if before_comma and any(member.optional for member in members):
            message = "a `,` after a 'struct' with optional parameters would be read as part of it"
            raise RejectedFormatError(after.offset, message)


def _allowed_in(parent: f.Element | None) -> tuple[type, ...]:
    match parent:
        case f.Custom():
            return f.Variable, f.Ref, f.CppString
        case f.Struct():
            return f.Variable, f.Everything, f.Custom
        case f.Ref():
            return (f.Variable,)
    holders = f.Struct, f.Custom, f.OptionalGroup, f.Expansion
    return f.Literal, f.Whitespace, f.Variable, f.Everything, *holders


def _visit(
    definition: Definition, element: f.Element, parent: f.Element | None, bound: set[str]
) -> None:
    def reject(message: str) -> RejectedFormatError:
        return RejectedFormatError(element.offset, message)

    for_ops = isinstance(element, f.Everything) and element.of != "params"
    if for_ops or not isinstance(element, _allowed_in(parent)):
        raise reject("this element cannot stand here in the format of an attribute or type")
    if isinstance(element, f.Variable) and element.as_enum:
        raise reject("'enum' is only valid for ops")
    if isinstance(element, f.Variable) and definition.parameter(element.name) is None:
        raise reject(f"'{element.name}' is no parameter")
    if isinstance(element, f.Everything) and bound:
        raise reject(f"'params' binds '{min(bound)}' again")
    if isinstance(element, f.Variable | f.Everything):
        for parameter in parameters_of(definition, element):
            if isinstance(parent, f.Ref) and parameter.name not in bound:
                raise reject(f"'{parameter.name}' must be bound before it is referenced")
            if not isinstance(parent, f.Ref) and parameter.name in bound:
                raise reject(f"'{parameter.name}' is already bound")
            bound.add(parameter.name)
    for child in f.children(element):
        _visit(definition, child, element, bound)
    if isinstance(element, f.Struct):
        _check_struct(element)
    elif isinstance(element, f.OptionalGroup):
        _check_group(definition, element)


def _check_struct(struct: f.Struct) -> None:
    for member in struct.arguments:
        if isinstance(member, f.Everything) and len(struct.arguments) > 1:
            raise RejectedFormatError(member.offset, "'params' must be alone in 'struct'")
        is_own = isinstance(member, f.Custom) and not isinstance(struct, f.KeyedStruct)
        if is_own and [*map(type, f.children(member))] != [f.Variable]:
            message = "'custom' within 'struct' takes one parameter and nothing else"
            raise RejectedFormatError(member.offset, message)


def _check_group(definition: Definition, group: f.OptionalGroup) -> None:
    anchor = group.anchor_element
    binds = isinstance(anchor, f.Variable | f.Everything | f.Struct) or (
        isinstance(anchor, f.Custom | f.Expansion) and parameters_of(definition, anchor)
    )
    if isinstance(anchor, f.Custom) and any(isinstance(a, f.CppString) for a in anchor.arguments):
        raise RejectedFormatError(anchor.offset, "an anchor cannot take a string")
    if not binds:
        raise RejectedFormatError(anchor.offset, "an anchor must bind a parameter")
    for element in f.children(group):
        required = [p for p in parameters_of(definition, element) if not p.optional]
        if required and not isinstance(element, f.OptionalGroup):
            message = f"'{required[0].name}' must be optional to be in an optional group"
            raise RejectedFormatError(element.offset, message)
