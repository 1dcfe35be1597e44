"""The stock directives for the parameters of types and attributes."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv import ir
from tdconv.custom import directive
from tdconv.ir import opdef


@directive("dimensions", "parameter")
class _Dimensions:
    """`4x?x`, up to the element type."""

    @staticmethod
    def parse(p: ir.Parser) -> list[int]:
        return p.parse_dimension_list()

    @staticmethod
    def print(p: ir.Printer, shape: Sequence[int]) -> None:
        p.print_dimension_list(shape)
        p.write("x" if shape else "")


@directive("size", "parameter")
@directive("size", "parameter, string")
class _Size:
    """An integer, or `?` for the one that means "dynamic"."""

    STARTS = ("?", ir.Start.INTEGER)

    @staticmethod
    def parse(p: ir.Parser, dynamic: str | int = ir.DYNAMIC) -> int:
        return int(dynamic) if p.accept("?") else opdef.parse_integer(p, 64)

    @staticmethod
    def print(p: ir.Printer, size: int, dynamic: str | int = ir.DYNAMIC) -> None:
        p.write("?" if size == int(dynamic) else str(size))
