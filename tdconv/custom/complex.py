"""The name of a complex constant."""

from __future__ import annotations

from collections.abc import Iterable

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.ir import opdef


@counterpart("complex.constant")
class ConstantOp(opdef.Op):
    __slots__ = ()

    def result_names(self) -> Iterable[tuple[ir.Value, str]]:
        return [(self.result, "cst")]
