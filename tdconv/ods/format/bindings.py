"""What an op's format spells out, and so what it leaves to the dictionaries or to inference."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tdconv.ods.model import Attribute, Op, Property
from tdconv.ods.model import formats as f


def variables(elements: Iterable[f.Element]) -> list[str]:
    """The names that `elements` give a value or a type to, once each."""
    return list(dict.fromkeys(e.name for e in f.walk(elements) if isinstance(e, f.Variable)))


def elided_unit(op: Op, element: f.Element) -> bool:
    """Whether `element` is a unit attribute or property, which a keyword can stand for."""
    field = op.field(element.name) if isinstance(element, f.Variable) else None
    return isinstance(field, Attribute | Property) and field.is_unit


def printed_in_group(
    op: Op, group: f.OptionalGroup, branch: tuple[f.Element, ...]
) -> list[f.Element]:
    """The elements of `branch` that have text: a unit anchor has none unless it comes first."""
    anchor = group.anchor_element
    silent = anchor is not group.first and elided_unit(op, anchor)
    return [element for element in branch if not (silent and element is anchor)]


def printed_in_clause(op: Op, clause: f.Clause) -> tuple[f.Element, ...]:
    """The elements after the keyword that have text: a lone unit has none."""
    silent = len(clause.elements) == 1 and elided_unit(op, clause.elements[0])
    return () if silent else clause.elements


class Bindings:
    """The parts of `op` that `elements` bind."""

    def __init__(self, op: Op, elements: tuple[f.Element, ...]) -> None:
        self.op = op
        everything = list(f.walk(elements))
        subjects = list(_type_subjects(everything))
        typed_offsets = {subject.offset for subject in subjects}
        untyped = [e for e in everything if e.offset not in typed_offsets]
        self.values = {e.name for e in untyped if isinstance(e, f.Variable)}
        self.all_values = {e.of for e in untyped if isinstance(e, f.Everything)}
        self.all_types = {e.of for e in subjects if isinstance(e, f.Everything)}
        self.types = {e.name for e in subjects if isinstance(e, f.Variable)}
        if "operands" in self.all_types:
            self.types.update(operand.name for operand in op.operands)
        if "results" in self.all_types:
            self.types.update(result.name for result in op.results)
        self.has_prop_dict = any(isinstance(e, f.PropDict) for e in everything)

    @property
    def left_to_prop_dict(self) -> list[Attribute | Property]:
        """The properties and attributes that no variable binds, in the order of `<a = 1, b>`."""
        sizes = {o.sizes_attribute for o in self.op.operands if o.name in self.values}
        fields: list[Attribute | Property] = [*self.op.properties, *self.op.attributes]
        return [field for field in fields if field.name not in self.values | sizes]

    @property
    def unwritten_sizes(self) -> list[str]:
        """The segment sizes that the text does not show, because it has all of a kind as one."""
        return [
            f"{kind}SegmentSizes"
            for kind, bound in (("operand", self.all_values), ("result", self.all_types))
            if self.op.has_trait(f"AttrSized{kind.title()}Segments") and f"{kind}s" in bound
        ]

    @property
    def leaves_results_to_interface(self) -> bool:
        """Whether no result type is written, and the op says that it can infer them all."""
        written = any(result.name in self.types for result in self.op.results)
        return not written and self.op.has_trait("InferTypeOpInterface")


def _type_subjects(elements: Iterable[f.Element]) -> Iterator[f.Element]:
    for element in elements:
        if isinstance(element, f.TypeOf | f.FunctionalType):
            yield from f.children(element)
