"""Whether two ops say the same, and whether one is valid as far as it alone can tell."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from tdconv import ir
from tdconv.diagnostics import Source, TdconvError
from tdconv.ir.builtin.base import DialectElement
from tdconv.ir.opdef.constraints import CPP_FAULTS
from tdconv.migrate.text.sites import SiteReader, name_of


def said_by(
    op: ir.Operation,
    names: Mapping[Any, str],
    shown: Collection[int],
    unknown: Collection[str] = (),
) -> list[object]:
    """All that the op's own text decides. The ops of the `shown` regions speak for themselves.

    `unknown` are fields that the old definition lacks, which a parser may fill with an empty list.
    """
    said = _own(op, unknown)
    said += (names.get(each) for each in (*op._operands, *op._successors))
    for number, region in enumerate(op._regions):
        arguments = region.blocks[0].arguments if region.blocks else ()
        said += ("region", *(each.type for each in arguments))
        if number in shown:
            said += map(names.get, arguments)
        else:
            inner = (each for block in region.blocks for each in block.operations)
            said += (part for each in inner for part in _own(each))
    return said


def _own(op: ir.Operation, unknown: Collection[str] = ()) -> list[object]:
    """The op's name, attributes and types, without defaults and what its parser added."""
    fields, said = getattr(op, "FIELDS", {}), list[object]([op.OPERATION_NAME])
    for name, each in sorted(ir.all_attributes(op).items()):
        is_added_by_parser = name == "operandSegmentSizes" and name not in op.properties
        is_added_by_parser |= name in unknown and _is_empty_list(each)
        if each is not _default(fields.get(name)) and not is_added_by_parser:
            said += name, each
    return [*said, *(v.type for v in op._operands), "->", *(v.type for v in op._results)]


def _is_empty_list(attribute: ir.Attribute) -> bool:
    return isinstance(attribute, ir.ArrayAttr | ir.DenseArrayAttr) and len(attribute) == 0


def _default(field: object) -> object:
    try:
        return getattr(field, "default", None)
    except ir.VerificationError:
        return None


def are_same(one: list[object], other: list[object]) -> bool:
    """Whether they are equal. A named struct is compared as text, as each reading is new."""
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(a is b or str(a) == str(b) for a, b in pairs)


def read_alike(one: str, other: str, dialects: ir.Dialects) -> bool:
    """Whether two prints are the same IR, if defaults that are written out do not count."""
    said = []
    for text in (one, other):
        reader = SiteReader(Source("-", text), dialects)
        with suppress(TdconvError):
            reader.read()
            if all(site.is_op and site.read for site in reader.sites):
                said.append([x for s in reader.sites for x in said_by(s.read, reader.names, ())])
    return len(said) == 2 and are_same(*said)


def fault_of(op: Any) -> str | None:
    """What depends on symbols, or on a parent that could not be read, is left unchecked."""
    if isinstance(op, ir.UnregisteredOp):
        return None
    parent = ir.parent_of(op)
    try:
        if (op.HOLDERS or op._successors) and (
            parent is None or isinstance(parent, ir.UnregisteredOp)
        ):
            op._verify_signature()
            return None
        op.verify_definition()
        if "SymbolUserOpInterface" not in op.TRAITS:
            op.verify_custom()
    except CPP_FAULTS as error:
        return (
            getattr(error, "message", str(error)) if isinstance(error, TdconvError) else "invalid"
        )
    return None


def names_in(said: list[object]) -> Iterator[str]:
    """The dialects' types and attributes among what an op says."""
    pending = [each for each in said if isinstance(each, ir.Type | ir.Attribute)]
    seen = {*pending}
    for element in pending:
        if isinstance(element, DialectElement) or element.NAME == "builtin.unparsed":
            yield name_of(element)
        inner = [each for each in element.sub_elements() if each not in seen]
        seen.update(inner)
        pending += inner
