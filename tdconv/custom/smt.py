"""The predicates, result types and result names of the smt dialect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tdconv import ir
from tdconv.custom import counterpart, cpp_function
from tdconv.custom.common.types import operand_type
from tdconv.ir import opdef
from tdconv.ir.opdef import api


@cpp_function("smt::isAnySMTValueType")
def is_value_type(_: ir.Dialects, type: ir.Type) -> bool:
    return (api.name_of(type) or "").startswith("smt.")


@cpp_function("smt::isAnyNonFuncSMTValueType")
def is_plain_value_type(dialects: ir.Dialects, type: ir.Type) -> bool:
    return is_value_type(dialects, type) and api.name_of(type) != "smt.func"


@counterpart("smt.declare_fun")
class DeclareFunOp(opdef.Op):
    __slots__ = ()

    name_prefix: opdef.Attribute[Any]

    def result_names(self) -> Iterable[tuple[ir.Value, str]]:
        return [(self.result, self.name_prefix or "")]


@counterpart("smt.constant")
class BoolConstantOp(opdef.Op):
    __slots__ = ()

    value: opdef.Attribute[Any]

    def result_names(self) -> Iterable[tuple[ir.Value, str]]:
        return [(self.result, "true" if self.value else "false")]


@counterpart("smt.bv.concat")
class ConcatOp(opdef.Op):
    __slots__ = ()

    @classmethod
    def infer_result_types(cls, state: ir.OperationState) -> Sequence[ir.Type]:
        bits: Any = cls.DIALECT.dialects.type_class("smt.bv")
        return [bits(sum(operand_type(state, index, bits).width for index in (0, 1)))]
