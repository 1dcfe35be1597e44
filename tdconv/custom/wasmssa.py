"""Result types in the wasmssa dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.common.types import operand_type
from tdconv.ir import opdef


@counterpart("wasmssa.local")
class LocalOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def infer_result_types(cls, state: ir.OperationState) -> Sequence[ir.Type]:
        reference: Any = cls.DIALECT.dialects.type_class("wasmssa.local")
        return [reference(opdef.api.type_given_by(state.properties["type"]))]


@counterpart("wasmssa.local_get", "wasmssa.local_tee")
class LocalAccess(opdef.Op):
    __slots__ = ()

    @classmethod
    def infer_result_types(cls, state: ir.OperationState) -> Sequence[ir.Type]:
        reference: Any = cls.DIALECT.dialects.type_class("wasmssa.local")
        return [operand_type(state, 0, reference).element_type]
