"""The ops that read, write and copy elements."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import Cases, Faults, counterpart, directive, syntax, verifier
from tdconv.custom.stock.index_lists import print_subscript
from tdconv.dialects.common import regions
from tdconv.dialects.common.faults import indexed, reduces
from tdconv.ir import opdef
from tdconv.ir.opdef.interfaces import verify_types

_MemRef = ir.Value[ir.MemRefType]

syntax(
    "memref.prefetch",
    '$memref `[` $indices `]` `,` either($isWrite, "write read") `,` `locality` `<` $localityHint'
    ' `>` `,` either($isDataCache, "data instr") custom<Unread>(attr-dict) `:` type($memref)',
)
syntax(
    "memref.generic_atomic_rmw",
    "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict"
    " element_type($result, $memref)",
)


@directive("Unread", "attr-dict")
class _Unread:
    """Attributes that upstream prints and does not read."""

    STARTS = ("",)

    @staticmethod
    def parse(p: ir.Parser) -> dict[str, ir.Attribute]:
        return {}

    @staticmethod
    def print(p: ir.Printer, op: ir.Operation, _: object = None) -> None:
        p.require(not op.attributes, "its parser reads no attribute dictionary")
        p.print_optional_attr_dict(op.attributes)


@verifier("memref.load", "memref.store", "memref.prefetch")
def _access(op: ir.Operation, memref: _MemRef, indices: list[ir.Value]) -> Faults:
    return indexed(memref, indices)


@verifier("memref.dma_wait")
def _wait(op: ir.Operation, tag_mem_ref: _MemRef, tag_indices: list[ir.Value]) -> Faults:
    yield from indexed(tag_mem_ref, tag_indices)


class _Kind(Cases):
    MAXNUMF = "maxnumf"
    MINNUMF = "minnumf"


@verifier("memref.atomic_rmw")
def _atomic(op: ir.Operation, kind: _Kind, memref: _MemRef, indices: list[ir.Value]) -> Faults:
    yield from indexed(memref, indices)
    if kind not in (_Kind.MAXNUMF, _Kind.MINNUMF):  # Upstream lets these work on any type.
        yield from reduces(kind, memref.type)


@verifier("memref.generic_atomic_rmw", regions=True)
def _atomic_body(op: ir.Operation, atomic_body: ir.Region) -> None:
    arguments = atomic_body.blocks[0].arguments if atomic_body.blocks else []
    verify_types(op, "body argument", arguments, [op.result.type], "its result list")
    regions.verify_yields(op, atomic_body, "memref.atomic_yield")


def _dma_parts(op: ir.Operation) -> list[Sequence[ir.Value]]:
    """Each memref with its indices, the count, and the strides, in the order of the text."""
    rest: Sequence[ir.Value] = op.operands
    parts = []
    for role in ("source", "destination", None, "tag"):
        size = 1
        if role:
            type = rest[0].type if rest else None
            if not isinstance(type, ir.MemRefType):
                raise op.op_error(f"expected {role} to be of memref type")
            size += type.rank
        if len(rest) < size:
            raise op.op_error("has too few operands for the ranks of its memrefs")
        parts.append(rest[:size])
        rest = rest[size:]
    return [*parts, rest]


@verifier("memref.dma_start")
def _start(op: ir.Operation) -> Faults:
    source, target, count, tag, strides = _dma_parts(op)
    if len(strides) not in (0, 2):
        yield "expected two stride related operands, or none"
    if not opdef.all_have_type([source[1:], target[1:], count, tag[1:], strides], ir.index):
        yield "expected indices, the count and strides to be of index type"


@counterpart("memref.dma_start")
class _DmaStartOp(opdef.Op):
    """Its operands are one list: source, destination, count, tag, and perhaps two for strides."""

    __slots__ = ()

    operands_: opdef.VariadicOperand

    @classmethod
    def parse_custom(cls, p: ir.Parser, state: ir.OperationState) -> None:
        def subscript() -> list[ir.UnresolvedOperand]:
            return [p.parse_operand(), *p.parse_operand_list("[]")]

        source = subscript()
        p.expect(",")
        target = subscript()
        p.expect(",")
        target.append(p.parse_operand())
        p.expect(",")
        tag = subscript() + p.parse_trailing_operand_list()
        types = p.parse_colon_type_list()
        if len(types) != 3:
            raise p.error("expected the types of the source, destination and tag", p.name_position)
        state.operands = opdef.operands(
            [p.resolve_operand(memref, type), p.resolve_operands(numbers, ir.index)]
            for (memref, *numbers), type in zip((source, target, tag), types, strict=True)
        )

    def print_custom(self, p: ir.Printer) -> None:
        source, target, (count,), tag, strides = _dma_parts(self)
        leads = " ", ", ", f", {p.operand_text(count)}, "
        for lead, (memref, *indices) in zip(leads, (source, target, tag), strict=True):
            p.write(lead)
            print_subscript(p, memref, indices)
        p.write(", " if strides else "")
        p.print_operands(strides)
        _Unread.print(p, self)
        p.write(" : ")
        p.print_type_list([source[0].type, target[0].type, tag[0].type])
