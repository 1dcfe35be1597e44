"""The `arith` dialect."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tdconv import ir
from tdconv.custom import counterpart, cpp_function
from tdconv.ir import opdef


@counterpart("arith")
class ArithDialect(ir.Dialect):
    pass


@cpp_function("getI1SameShape")
def i1_of_same_shape(dialects: ir.Dialects, type: Any) -> Any:
    return type.clone(element_type=ir.i1) if isinstance(type, ir.ShapedType) else ir.i1


@counterpart("arith.constant")
class ConstantOp(opdef.Op):
    __slots__ = ()

    def result_names(self) -> Iterable[tuple[ir.Value, str]]:
        value = self.properties["value"]
        if not isinstance(value, ir.IntegerAttr):
            name = "cst"
        elif value.type is ir.i1:
            name = "true" if value.value else "false"
        else:
            name = f"c{value.value}" if value.type is ir.index else f"c{value.value}_{value.type}"
        return [(self.result, name)]
