"""The elements of a constant as little-endian bytes, a whole number of bytes for each number."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import cache
from typing import Any

from tdconv.diagnostics import MAX_FILE_BYTES, TdconvError
from tdconv.ir.builtin.attributes import integer_of_bits
from tdconv.ir.builtin.base import Type
from tdconv.ir.builtin.float_types import FloatType
from tdconv.ir.builtin.types import ComplexType, IndexType, IntegerType

Scalar = IntegerType | IndexType | FloatType
_STRUCT_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


def scalar_type(element_type: Type) -> Scalar | None:
    """The type of a number, or of each half of a complex one. None means strings."""
    scalar = element_type.element_type if isinstance(element_type, ComplexType) else element_type
    return scalar if isinstance(scalar, Scalar) else None


def _scalar(element_type: Type) -> tuple[Scalar, int]:
    scalar = scalar_type(element_type)
    assert scalar is not None
    return scalar, (scalar.width + 7) // 8


def element_size(element_type: Type) -> int:
    return _scalar(element_type)[1] << isinstance(element_type, ComplexType)


def is_one_bit(element_type: Type) -> bool:
    return isinstance(element_type, IntegerType) and element_type.width == 1


def pack(element_type: Type, stored: Sequence[Any]) -> bytes:
    scalar, size = _scalar(element_type)
    if isinstance(element_type, ComplexType):
        stored = [part for pair in stored for part in pair]
    mask = (1 << scalar.width) - 1
    if size in _STRUCT_CODES:
        return struct.pack(f"<{len(stored)}{_STRUCT_CODES[size]}", *map(mask.__and__, stored))
    if 2 * size * len(stored) > MAX_FILE_BYTES:
        raise TdconvError(f"an attribute's text is over {MAX_FILE_BYTES >> 20} MiB long")
    return b"".join([(number & mask).to_bytes(size, "little") for number in stored])


def unpack(element_type: Type, data: bytes) -> tuple[Any, ...]:
    """The inverse of `pack`."""
    scalar, size = _scalar(element_type)
    if size in _STRUCT_CODES:
        numbers = struct.unpack(f"<{len(data) // size}{_STRUCT_CODES[size]}", data)
    else:
        starts = range(0, len(data), size)
        numbers = tuple([int.from_bytes(data[at : at + size], "little") for at in starts])
    if not isinstance(scalar, FloatType):
        numbers = tuple([integer_of_bits(scalar, number) for number in numbers])
    if isinstance(element_type, ComplexType):
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))
    return numbers


@cache
def _bits_table(shift: int, mask: int) -> bytes:
    return bytes(byte >> shift & mask for byte in range(256))


def without_spare_bits(element_type: Type, data: bytes) -> bytes:
    """`data` with zeros above the width of each number. For one bit, any byte but 0 is true."""
    scalar, size = _scalar(element_type)
    if is_one_bit(element_type):
        return data.translate(b"\0" + b"\1" * 255)
    if not scalar.width % 8:
        return data
    cleared, tops = bytearray(data), slice(size - 1, None, size)
    cleared[tops] = data[tops].translate(_bits_table(0, (1 << scalar.width % 8) - 1))
    return bytes(cleared)


def bits_to_bytes(bits: bytes, count: int) -> bytes:
    """A byte for each of the first `count` bits."""
    spread = bytearray(8 * len(bits))
    for shift in range(8):
        spread[shift::8] = bits.translate(_bits_table(shift, 1))
    return bytes(memoryview(spread)[:count])


def bytes_to_bits(data: bytes) -> bytes:
    """The inverse of `bits_to_bytes`."""
    number = 0
    for shift in range(8):
        number |= int.from_bytes(data[shift::8], "little") << shift
    return number.to_bytes((len(data) + 7) // 8, "little")
