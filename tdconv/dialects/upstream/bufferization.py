"""The `bufferization` dialect."""

from __future__ import annotations

from tdconv import behaviours, ir
from tdconv.custom import Faults, counterpart, effects, inference, syntax, verifier
from tdconv.dialects.common import faults
from tdconv.dialects.common.memory import Effects, on_buffers

_Shaped = ir.Value[ir.ShapedType]
_ALLOCATION = (
    "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)?"
    " {} `:` type($result) same_type($copy, $result)"
)

syntax(
    "bufferization.alloc_tensor",
    _ALLOCATION.format("prop-dict attr-dict"),
    versions=behaviours.BUFFERIZATION_ALLOC_HAS_PROPERTIES,
)
syntax("bufferization.alloc_tensor", _ALLOCATION.format("attr-dict"))


@inference("bufferization.dealloc")
def _updated_conditions(dialects: ir.Dialects, retained: list[ir.Value]) -> list[ir.Type]:
    return [ir.i1] * len(retained)


@verifier("bufferization.dealloc")
def _dealloc(op: ir.Operation, memrefs: list[ir.Value], conditions: list[ir.Value]) -> Faults:
    if len(memrefs) != len(conditions):
        yield f"has {len(memrefs)} memrefs, but {len(conditions)} conditions"


@verifier("bufferization.alloc_tensor")
def _allocation(
    op: ir.Operation, dynamic_sizes: list[ir.Value], copy: ir.Value | None, result: _Shaped
) -> Faults:
    if copy:
        yield from faults.absent("with 'copy'", dynamic_sizes=bool(dynamic_sizes))
        yield from faults.equal("the type of 'copy'", copy.type, result.type)
    elif result.type.has_rank:
        yield from faults.dynamic_sizes(result.type, dynamic_sizes)


@verifier("bufferization.materialize_in_destination")
def _materialize(
    op: ir.Operation, source: _Shaped, dest: _Shaped, restrict: bool, writable: bool
) -> Faults:
    a, b = source.type, dest.type
    if isinstance(b, ir.TensorType):
        yield from faults.absent("for a tensor", restrict=restrict, writable=writable)
    elif not writable:
        yield "needs 'writable' for a memref"
    if a.has_rank != b.has_rank or (a.has_rank and not faults.agree(a.shape, b.shape)):
        yield f"cannot put '{a}' in '{b}'"


@counterpart("bufferization")
class _BufferizationDialect(ir.Dialect):
    def verify_signature_attribute(
        self, op: ir.Operation, part: ir.SignaturePart, name: str, attribute: ir.Attribute
    ) -> None:
        if name == "bufferization.writable" and not part.is_result:
            if not isinstance(attribute, ir.BoolAttr):
                raise op.op_error(f"expects '{name}' to be a boolean, but it is {attribute}")
            if not any(region.blocks for region in op.regions):
                raise op.op_error(f"is external, so it cannot have '{name}'")


@effects("bufferization.materialize_in_destination")
def _materialize_effects(op: ir.Operation, dest: ir.Value) -> Effects:
    return on_buffers("Write", [dest])
