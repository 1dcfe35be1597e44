"""The rules by which mlir-tblgen accepts or rejects the format of an op."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tdconv.ods.format.bindings import Bindings
from tdconv.ods.format.parse import RejectedFormatError
from tdconv.ods.inference import derive_types
from tdconv.ods.model import Attribute, Op, Operand, Property, Region, Result, Successor
from tdconv.ods.model import formats as f

_Context = Literal["top", "custom", "type", "ref", "ref-type"]
_KINDS = {"operands": Operand, "results": Result, "regions": Region, "successors": Successor}


def check_op_format(op: Op, elements: tuple[f.Element, ...]) -> None:
    """Raises `RejectedFormatError` at the first fault."""
    checker = _Checker(op)
    for element in elements:
        checker.visit(element, "top")
    checker.check_complete(elements)
    _check_what_follows(op, elements)


def _require(condition: object, element: f.Element, message: str) -> None:
    if not condition:
        raise RejectedFormatError(element.offset, message)


class _Checker:
    def __init__(self, op: Op) -> None:
        self.op = op
        self.values: set[str] = set()
        self.types: set[str] = set()

    def visit(self, element: f.Element, context: _Context) -> None:
        match element:
            case f.Literal() | f.Whitespace():
                _require(context == "top", element, "a literal cannot be an argument")
            case f.CppString():
                _require(context == "custom", element, "only 'custom' takes a string")
            case f.Variable():
                self._variable(element, context)
            case f.Everything():
                self._everything(element, context)
            case f.AttrDict() | f.PropDict():
                name = "attr-dict" if isinstance(element, f.AttrDict) else "prop-dict"
                _require("type" not in context, element, f"'{name}' has no type")
                self._bind(self.values, [name], element, context, f"'{name}'")
            case f.TypeOf():
                self._type_of(element, context)
            case f.Ref():
                _require(context == "custom", element, "'ref' is only valid within 'custom'")
                self.visit(element.target, "ref")
            case f.Struct():
                _require(False, element, "'struct' is only valid for attributes and types")
            case _:
                _require(context == "top", element, "this directive cannot be an argument")
                self._compound(element)

    def _compound(self, element: f.Element) -> None:
        inner: _Context = "top"
        if isinstance(element, f.FunctionalType | f.Custom):
            inner = "custom" if isinstance(element, f.Custom) else "type"
        for child in f.children(element):
            self.visit(child, inner)
            if isinstance(element, f.Custom):
                subject = child.subject if isinstance(child, f.TypeOf) else child
                message = "'custom' takes variables and their types, not all of a kind"
                _require(not isinstance(subject, f.Everything), child, message)
            elif isinstance(element, f.OptionalGroup):
                self._group_member(child, is_anchor=child is element.anchor_element)
        if isinstance(element, f.OptionalGroup):
            _require(
                isinstance(element.first, f.Literal | f.Variable | f.Custom),
                element,
                "an optional group must start with a literal, a variable or 'custom'",
            )
        elif isinstance(element, f.OIList):
            for clause in element.clauses:
                for child in clause.elements:
                    self._clause_member(child)

    def _bind(
        self, seen: set[str], names: Sequence[str], at: f.Element, context: _Context, what: str
    ) -> None:
        if context in ("ref", "ref-type"):
            _require(names[0] in seen, at, f"{what} must be bound before it is referenced")
        else:
            _require(seen.isdisjoint(names), at, f"{what} is already bound")
            seen.update(names)

    def _variable(self, element: f.Variable, context: _Context) -> None:
        name = element.name
        field = self.op.field(name)
        _require(field, element, f"'{name}' is no argument, result, region or successor")
        if element.qualified:
            _require(
                isinstance(field, Attribute), element, "'qualified' needs an attribute or type"
            )
        if "type" in context:
            _require(isinstance(field, Operand | Result), element, f"'{name}' has no type to bind")
            self._bind(self.types, [name], element, context, f"the type of '{name}'")
        else:
            _require(not isinstance(field, Result), element, f"result '{name}' needs 'type(...)'")
            self._bind(self.values, [name], element, context, f"'{name}'")

    def _everything(self, element: f.Everything, context: _Context) -> None:
        kind = _KINDS.get(element.of)
        if kind is None:
            raise RejectedFormatError(
                element.offset, "'params' is only valid for attributes and types"
            )
        names = [f"all {element.of}", *(x.name for x in self.op.fields if isinstance(x, kind))]
        if "type" in context:
            _require(kind in (Operand, Result), element, f"'{element.of}' have no types")
            self._bind(self.types, names, element, context, f"a type of '{element.of}'")
        else:
            _require(kind is not Result, element, "'results' needs 'type(...)'")
            self._bind(self.values, names, element, context, f"one of '{element.of}'")

    def _type_of(self, element: f.TypeOf, context: _Context) -> None:
        _require("type" not in context, element, "'type' cannot be an argument of 'type'")
        self.visit(element.subject, "ref-type" if context == "ref" else "type")

    def _group_member(self, element: f.Element, *, is_anchor: bool) -> None:
        match element:
            case f.Variable():
                field = self.op.field(element.name)
                if isinstance(field, Attribute | Property):
                    message = "only an optional or default-valued argument can be an anchor"
                    _require(not (is_anchor and field.required), element, message)
                elif not isinstance(field, Region | None):
                    message = "only optional and variadic values can be in an optional group"
                    _require(field.arity != "single", element, message)
            case f.TypeOf() | f.FunctionalType():
                for child in f.children(element):
                    self._group_member(child, is_anchor=False)
            case f.Custom():
                if is_anchor:
                    for child in element.arguments:
                        if not isinstance(child, f.Ref):
                            self._group_member(child, is_anchor=True)
            case f.Literal() | f.Whitespace() | f.OptionalGroup():
                _require(not is_anchor, element, "only a variable or a type can be an anchor")
            case _:
                _require(False, element, "an optional group holds literals, types and variables")

    def _clause_member(self, element: f.Element) -> None:
        message = "an oilist clause holds literals, types and variables"
        allowed = f.Literal | f.Whitespace | f.Variable | f.TypeOf | f.FunctionalType | f.Custom
        _require(isinstance(element, allowed | f.OptionalGroup), element, message)
        if isinstance(element, f.Variable | f.TypeOf | f.FunctionalType):
            self._group_member(element, is_anchor=isinstance(element, f.Variable))

    def check_complete(self, elements: tuple[f.Element, ...]) -> None:
        if "attr-dict" not in self.values:
            raise RejectedFormatError(0, "the format has no 'attr-dict' directive")
        for field in (*self.op.operands, *self.op.regions, *self.op.successors):
            if field.name not in self.values:
                kind = type(field).__name__.lower()
                raise RejectedFormatError(0, f"{kind} '{field.name}' is not in the format")
        bindings = Bindings(self.op, elements)
        typed = bindings.types | {
            step.target.name for step in derive_types(self.op, bindings.types)
        }
        results = () if bindings.leaves_results_to_interface else self.op.results
        for value in (*self.op.operands, *results):
            unknown_count = isinstance(value, Result) and value.arity != "single"
            built = value.name not in bindings.types and value.constraint.builder
            if value.name not in typed or (unknown_count and built):
                message = f"the type of '{value.name}' is not written and cannot be inferred"
                raise RejectedFormatError(0, message)


def _check_what_follows(op: Op, elements: tuple[f.Element, ...]) -> None:
    for element, rest in _with_rest(elements, ()):
        field = op.field(element.name) if isinstance(element, f.Variable) else None
        if isinstance(field, Attribute) and _may_have_a_type(field):
            colon = _reaches(op, rest, lambda e: isinstance(e, f.Literal) and e.text == ":")
            message = f"a `:` after attribute '{field.name}' would be read as the start of its type"
            _require(not colon, element, message)
        elif isinstance(element, f.AttrDict) and not element.with_keyword:
            region = _reaches(op, rest, lambda e: _is_region(op, e))
            message = "a region after 'attr-dict' would be read as it; use 'attr-dict-with-keyword'"
            _require(not region, element, message)
        elif isinstance(element, f.OIList):
            _check_oilist_neighbours(element, rest)


def _may_have_a_type(attribute: Attribute) -> bool:
    return (
        attribute.constraint.storage_type == "mlir::Attribute"
        and not attribute.constraint.value_type
    )


def _is_region(op: Op, element: f.Element) -> bool:
    return isinstance(element, f.Variable) and isinstance(op.field(element.name), Region)


def _with_rest(
    elements: tuple[f.Element, ...], after: tuple[f.Element, ...]
) -> Iterator[tuple[f.Element, tuple[f.Element, ...]]]:
    for index, element in enumerate(elements):
        rest = elements[index + 1 :] + after
        yield element, rest
        if isinstance(element, f.OptionalGroup):
            yield from _with_rest(element.then, rest)
            yield from _with_rest(element.otherwise, rest)


def _reaches(op: Op, rest: Sequence[f.Element], found: Callable[[f.Element], bool]) -> bool:
    """Whether an element that is `found` can come first in `rest`."""
    for element in rest:
        if found(element):
            return True
        if isinstance(element, f.OptionalGroup):
            if found(element.first) or _reaches(op, element.otherwise, found):
                return True
        elif not _may_be_absent(op, element):
            break
    return False


def _may_be_absent(op: Op, element: f.Element) -> bool:
    if not isinstance(element, f.Variable):
        return isinstance(element, f.Whitespace | f.AttrDict | f.OIList)
    field = op.field(element.name)
    if isinstance(field, Attribute | Property):
        return not field.required
    return field is not None and field.arity != "single"


def _check_oilist_neighbours(oilist: f.OIList, rest: Sequence[f.Element]) -> None:
    keywords = {clause.keyword.text for clause in oilist.clauses}
    for element in rest:
        if isinstance(element, f.OIList):
            followers = [clause.keyword for clause in element.clauses]
        else:
            followers = [element] if isinstance(element, f.Literal) else []
        for literal in followers:
            message = f"`{literal.text}` would be read as a clause of the oilist before it"
            _require(literal.text not in keywords, literal, message)
        if not isinstance(element, f.OIList):
            break
