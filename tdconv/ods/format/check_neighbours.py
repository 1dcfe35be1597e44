"""The neighbours in an op's format that mlir-tblgen rejects as ambiguous."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from tdconv.ods.format.parse import RejectedFormatError
from tdconv.ods.model import Attribute, Enum, Op, Property, Region
from tdconv.ods.model import formats as f

_Test = Callable[[f.Element], bool]


def can_anchor(field: Attribute | Property) -> bool:
    """Whether the parser can find the attribute or property to be absent."""
    return not field.required and (
        isinstance(field, Attribute) or field.constraint.has_optional_parser
    )


def check_neighbours(op: Op, elements: tuple[f.Element, ...], enums: Mapping[str, Enum]) -> None:
    """Raises `RejectedFormatError` at the first fault."""

    def field(element: f.Element) -> object:
        return op.field(element.name) if isinstance(element, f.Variable) else None

    for element, rest in _with_rest(elements, ()):
        if isinstance(attribute := field(element), Attribute) and _may_have_a_type(attribute):
            if _comes_first(op, rest, _is_literal(":")):
                message = f"a `:` after '{attribute.name}' would be read as the start of its type"
                raise RejectedFormatError(element.offset, message)
        elif isinstance(attribute, Attribute) and isinstance(element, f.Variable):
            enum = enums.get(attribute.constraint.enum or "") if element.as_enum else None
            separator = enum.separator.strip() if enum and enum.is_joined else None
            if separator and _comes_first(op, rest, _is_literal(separator)):
                message = f"a `{separator}` after '{attribute.name}' would be read as part of it"
                raise RejectedFormatError(element.offset, message)
        elif isinstance(element, f.AttrDict) and not element.with_keyword:
            message = "a region after 'attr-dict' would be read as it; use 'attr-dict-with-keyword'"
            if _comes_first(op, rest, lambda e: isinstance(field(e), Region)):
                raise RejectedFormatError(element.offset, message)
    _check_oilists(elements)


def _is_literal(text: str) -> _Test:
    return lambda element: isinstance(element, f.Literal) and element.text == text


def _may_have_a_type(attribute: Attribute) -> bool:
    constraint = attribute.constraint
    return constraint.storage_type == "mlir::Attribute" and not constraint.value_type


def _with_rest(
    elements: tuple[f.Element, ...], after: tuple[f.Element, ...]
) -> Iterator[tuple[f.Element, tuple[f.Element, ...]]]:
    for index, element in enumerate(elements):
        rest = elements[index + 1 :] + after
        yield element, rest
        if isinstance(element, f.OptionalGroup):
            yield from _with_rest(element.then, rest)
            yield from _with_rest(element.otherwise, rest)


def _comes_first(
    op: Op, elements: Sequence[f.Element], found: _Test, guard: f.Element | None = None
) -> bool:
    """Whether an element that is `found` can come first. A group's `guard` is never left out."""
    for element in elements:
        if found(element):
            return True
        if isinstance(element, f.OptionalGroup):
            in_then = _comes_first(op, element.then, found, element.then[0])
            if in_then or _comes_first(op, element.otherwise, found):
                return True
        elif element is guard or not _may_be_absent(op, element):
            break
    return False


def _may_be_absent(op: Op, element: f.Element) -> bool:
    if not isinstance(element, f.Variable):
        return isinstance(element, f.Whitespace | f.AttrDict)
    field = op.field(element.name)
    if isinstance(field, Attribute | Property):
        return can_anchor(field)
    return field is not None and field.arity != "single"


def _check_oilists(elements: Sequence[f.Element]) -> None:
    open_keywords: set[str] = set()
    for element in elements:
        is_oilist = isinstance(element, f.OIList)
        starts = (
            [c.keyword for c in element.clauses] if isinstance(element, f.OIList) else [element]
        )
        literals = [start for start in starts if isinstance(start, f.Literal)]
        for literal in literals:
            if literal.text in open_keywords:
                message = f"`{literal.text}` would be read as a clause of the oilist before it"
                raise RejectedFormatError(literal.offset, message)
        open_keywords = open_keywords | {each.text for each in literals} if is_oilist else set()
        if isinstance(element, f.OIList) and (separator := element.separator):
            if separator.text in (each.text for each in literals):
                message = f"`{separator.text}` is both the separator and a clause of this oilist"
                raise RejectedFormatError(separator.offset, message)
            open_keywords.add(separator.text)
