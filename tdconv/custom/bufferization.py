"""The `bufferization` dialect."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import behaviours, ir
from tdconv.custom import counterpart, syntax
from tdconv.custom.common.types import integers
from tdconv.ir import opdef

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


@counterpart("bufferization.dealloc")
class DeallocOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def infer_result_types(cls, state: ir.OperationState) -> Sequence[ir.Type]:
        """A condition for each memref that is retained."""
        return [ir.i1] * integers(state.properties["operandSegmentSizes"])[-1]

    def verify_custom(self) -> None:
        memrefs, conditions, _ = integers(self.properties["operandSegmentSizes"])
        if memrefs != conditions:
            raise self.op_error(f"has {memrefs} memrefs, but {conditions} conditions")
