"""Draw which lane holds which element of a warp matrix."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from tdconv.tensorcore.errors import UnsupportedError
from tdconv.tensorcore.fragments import (
    WARP_SIZE,
    WarpMatrixInfo,
    evaluate_map,
    mma_sync_register_type,
    operand_coordinate_map,
)

_MAX_ELEMENTS = 256 * 256
_CELL_HEIGHT = 20
_MARGIN = 28
_TOP = 44


class FragmentLayout:
    """A matrix's spread over a warp. `str` draws it as text, and a notebook as a picture.

    A cell reads `T5:2,3`: lane 5 holds these elements, as its values 2 and 3.
    """

    def __init__(self, info: WarpMatrixInfo) -> None:
        self.info = info
        self._per_register = mma_sync_register_type(info).elements_per_register
        size = info.vector_type.num_elements
        if size > _MAX_ELEMENTS:
            raise UnsupportedError(f"{info} is past a layout's limit of {_MAX_ELEMENTS} elements")
        where = operand_coordinate_map(info)
        self._held = [
            [evaluate_map(where, lane, value) for value in range(size // WARP_SIZE)]
            for lane in range(WARP_SIZE)
        ]
        self._holders = {
            place: (lane, value)
            for lane, places in enumerate(self._held)
            for value, place in enumerate(places)
        }

    def coordinates(self, lane: int) -> list[tuple[int, ...]]:
        """The (row, column) of each value of `lane`."""
        if not 0 <= lane < WARP_SIZE:
            raise IndexError(f"a warp has no lane {lane}")
        return list(self._held[lane])

    def holder(self, row: int, column: int) -> tuple[int, int]:
        """The (lane, value) that holds an element."""
        if (row, column) not in self._holders:
            raise IndexError(f"{self.info.vector_type} has no element ({row}, {column})")
        return self._holders[row, column]

    def _grid(self) -> tuple[range, list[list[tuple[int, int]]]]:
        """The first column of each register, and row by row who holds the element there."""
        rows, columns = self.info.vector_type.shape
        starts = range(0, columns, self._per_register)
        return starts, [[self.holder(row, column) for column in starts] for row in range(rows)]

    def _span(self, first: int) -> str:
        last = first + self._per_register - 1
        return str(first) if first == last else f"{first}{',' if last == first + 1 else '-'}{last}"

    def _label(self, lane: int, value: int) -> str:
        return f"T{lane}:{self._span(value)}"

    def __str__(self) -> str:
        starts, grid = self._grid()
        table = [[*map(self._span, starts)], *([self._label(*c) for c in row] for row in grid)]
        width = max(len(cell) for row in table for cell in row)
        lines = (
            f"{number:>3}  " + " ".join(cell.ljust(width) for cell in row)
            for number, row in zip(["", *range(len(grid))], table, strict=True)
        )
        return "\n".join([str(self.info), *map(str.rstrip, lines)])

    def __repr__(self) -> str:
        return f"<FragmentLayout of {self.info}>"

    def to_svg(self) -> str:
        """A picture with a colour for each four lanes that share a row."""
        starts, grid = self._grid()
        cell_width = 12 + 7 * max(len(self._label(*cell)) for row in grid for cell in row)
        width = _MARGIN + cell_width * len(starts) + 4
        height = _TOP + _CELL_HEIGHT * len(grid) + 4
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
                f' viewBox="0 0 {width} {height}" font-family="monospace" font-size="11"'
                ' text-anchor="middle">',
                f'<rect width="{width}" height="{height}" fill="white"/>',
                _text(width // 2, 0, str(self.info)),
                *self._shapes(cell_width),
                "</svg>",
            ]
        )

    def _shapes(self, cell_width: int) -> Iterator[str]:
        starts, grid = self._grid()
        lefts = [_MARGIN + cell_width * number for number in range(len(starts))]
        for left, start in zip(lefts, starts, strict=True):
            yield _text(left + cell_width // 2, _TOP - _CELL_HEIGHT, self._span(start))
        for number, row in enumerate(grid):
            top = _TOP + _CELL_HEIGHT * number
            yield _text(_MARGIN // 2, top, str(number))
            for left, (lane, value) in zip(lefts, row, strict=True):
                yield (
                    f'<rect x="{left}" y="{top}" width="{cell_width}" height="{_CELL_HEIGHT}"'
                    f' fill="hsl({lane // 4 * 45},70%,{92 - lane % 4 * 5}%)" stroke="white"/>'
                )
                yield _text(left + cell_width // 2, top, self._label(lane, value))

    _repr_svg_ = to_svg


def _text(centre: int, top: int, text: str) -> str:
    return f'<text x="{centre}" y="{top + 14}">{escape(text)}</text>'
