"""Lays the format that a counterpart states over a definition, and expands macros in formats.

Macros are expanded in the text, so that every element of the result has an offset of its own.
With `macro("Var", "$v", "`var` `(` $v `)`")`, the format `custom<Var>($x) attr-dict` becomes
`expansion-of-custom(`var` `(` $x `)`) attr-dict`, which is then checked like any other.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from tdconv.ods import model
from tdconv.ods.format.bindings import Bindings
from tdconv.ods.format.check_definition import check_definition_format
from tdconv.ods.format.check_op import check_stated_format
from tdconv.ods.format.definition_hazards import with_hazards
from tdconv.ods.format.hazards import find_hazards
from tdconv.ods.format.parse import RejectedFormatError, parse_format
from tdconv.ods.model import formats as f

_MOST_EXPANSIONS = 200
_PIECE = re.compile(r'`[^`]*`|"(?:\\.|[^"\\])*"|[(),]')
Owner = TypeVar("Owner", model.Op, model.Definition)


class Directives(Protocol):
    def expand(self, name: str, arguments: Sequence[str]) -> str | None:
        """The format that a macro gives for these arguments; None if there is no such macro."""

    def starts(self, name: str, kinds: Sequence[str]) -> tuple[str, ...] | None:
        """The first tokens of a directive, if it states them."""


def argument_kinds(owner: model.Op | model.Definition, element: f.Custom) -> list[str]:
    """The words by which `@directive` tells uses apart, such as `operand` or `ref(type)`."""

    def kind(argument: f.Element) -> str:
        if isinstance(argument, f.Ref):
            return f"ref({kind(argument.target)})"
        if isinstance(argument, f.Variable):
            field = owner.field(argument.name) if isinstance(owner, model.Op) else None
            return type(field).__name__.lower() if field else "parameter"
        if isinstance(argument, f.Entry):
            return "attribute"
        return (
            argument.of
            if isinstance(argument, f.Everything)
            else str(argument.__struct_config__.tag)
        )

    return [kind(argument) for argument in element.arguments]


def expand_macros(text: str, directives: Directives) -> str:
    for _ in range(_MOST_EXPANSIONS):
        uses = (e for e in f.walk(parse_format(text, stated=True)) if isinstance(e, f.Custom))
        expanded = next(filter(None, (_with_expanded(text, use, directives) for use in uses)), None)
        if expanded is None:
            return text
        text = expanded
    raise RejectedFormatError(0, f"it has more than {_MOST_EXPANSIONS} uses of macros")


def _with_expanded(text: str, use: f.Custom, directives: Directives) -> str | None:
    cuts = [*_cuts(text, use.offset)]
    arguments = [text[a + 1 : b].strip() for a, b in pairwise(cuts)]
    body = directives.expand(use.name, arguments if use.arguments else [])
    if body is None:
        return None
    body = re.sub(r"ref\(ref\(((?:[^()]|\([^()]*\))*)\)\)", r"ref(\1)", body)
    is_custom = re.match(r"custom\s*<", text[use.offset :])
    return (
        text[: use.offset]
        + (f"expansion-of-custom({body})" if is_custom else body)
        + text[cuts[-1] + 1 :]
    )


def _cuts(text: str, start: int) -> Iterator[int]:
    """Where the parentheses and commas of the call at `start` are."""
    depth = 0
    for piece in _PIECE.finditer(text, start):
        depth += (piece[0] == "(") - (piece[0] == ")")
        if (piece[0], depth) in (("(", 1), (",", 1), (")", 0)):
            yield piece.start()
        if depth == 0:
            return


def _resolved(node: Any, owner: model.Op | model.Definition, directives: Directives) -> Any:
    """The elements, with what is known of each directive and of each `entry`."""
    if isinstance(node, tuple):
        return tuple(_resolved(each, owner, directives) for each in node)
    if not isinstance(node, model.Node):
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


def _with_the_rest_absent(op: model.Op, text: str) -> str:
    """A later version may add optional parts. An op that has one then prints generically."""
    bindings = Bindings(op, parse_format(text, stated=True))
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

    Raises `RejectedFormatError`, whose offset holds only up to the first macro.
    """
    text = expand_macros(text, directives)
    if isinstance(owner, model.Op):
        text = _with_the_rest_absent(owner, text)
    elements = _resolved(parse_format(text, stated=True), owner, directives)
    format_ = model.Format(text=text, location=location, elements=elements)
    if isinstance(owner, model.Op):
        check_stated_format(owner, elements, enums, infers_results=infers_results)
        hazards = find_hazards(owner, elements, enums, mlir_major, is_stated=is_stated)
        return replace(owner, format=replace(format_, hazards=hazards))
    owner = replace(owner, format=format_, has_cpp_syntax=False)
    check_definition_format(owner, elements)
    return with_hazards(owner)
