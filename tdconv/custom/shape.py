"""The name of a constant size."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.ir import opdef


@counterpart("shape.const_size")
class ConstSizeOp(opdef.Op):
    __slots__ = ()

    value: opdef.Attribute[Any]

    def result_names(self) -> Iterable[tuple[ir.Value, str]]:
        return [(self.result, f"c{self.value}")]
