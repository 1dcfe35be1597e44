"""Result types in the ptr dialect."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.ir import opdef


@counterpart("ptr.ptr_add")
class PtrAddOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def infer_result_types(cls, state: ir.OperationState) -> Sequence[ir.Type]:
        """One pointer and many offsets give many pointers."""
        base, offset = (operand.type for operand in state.operands)
        if isinstance(offset, ir.ShapedType) and not isinstance(base, ir.ShapedType):
            return [offset.with_element_type(base)]
        return [base]
