"""The predicates of the smt dialect."""

from __future__ import annotations

from tdconv import ir
from tdconv.custom import cpp_function
from tdconv.ir.opdef import api


@cpp_function("smt::isAnySMTValueType")
def is_value_type(_: ir.Dialects, type: ir.Type) -> bool:
    return (api.name_of(type) or "").startswith("smt.")


@cpp_function("smt::isAnyNonFuncSMTValueType")
def is_plain_value_type(dialects: ir.Dialects, type: ir.Type) -> bool:
    return is_value_type(dialects, type) and api.name_of(type) != "smt.func"
