"""Constant tensors and vectors: dense, sparse, and held in a resource."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from math import prod
from typing import TYPE_CHECKING, Any, Self

from tdconv.behaviours import DENSE_BITS_ARE_PACKED
from tdconv.diagnostics import MAX_FILE_BYTES, TdconvError
from tdconv.ir.builtin.attributes import (
    TYPED,
    ArrayAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    integer_of_bits,
    number_text,
    python_number,
    stored_number,
)
from tdconv.ir.builtin.base import Attribute, Parameter, SizedAttribute, Type
from tdconv.ir.builtin.float_types import FloatType
from tdconv.ir.builtin.shaped_types import ShapedType
from tdconv.ir.builtin.spelling import quote
from tdconv.ir.builtin.types import ComplexType, IndexType, IntegerType
from tdconv.ir.errors import VerificationError

if TYPE_CHECKING:
    from tdconv.ir.printing.printer import Printer

_MOST_ELEMENTS_IN_DECIMAL = 100
_STRUCT_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
Scalar = IntegerType | IndexType | FloatType


def scalar_type(element_type: Type) -> Scalar | None:
    """The type of a number, or of each half of a complex one. None means strings."""
    scalar = element_type.element_type if isinstance(element_type, ComplexType) else element_type
    return scalar if isinstance(scalar, Scalar) else None


def _count(type: ShapedType) -> int:
    """A dialect's own shaped type need have no more than a `shape` and an `element_type`."""
    return type.num_elements if isinstance(type, ShapedType) else prod(type.shape)


class ElementsAttr(SizedAttribute):
    __slots__ = ()
    INTERFACES = TYPED | {"ElementsAttr", "ElementsAttrInterface"}

    type = Parameter[ShapedType](0)


class DenseElementsAttr(ElementsAttr):
    """`dense<...>`. A splat holds one element, however large its shape."""

    __slots__ = ()

    # Integers as they are printed, the bits of floats, pairs of those, or strings.
    stored = Parameter[tuple[Any, ...]](1)

    @staticmethod
    def get(values: Iterable[Any], type: ShapedType) -> DenseElementsAttr:
        """Takes Python values or attributes, flat in row-major order. One value is a splat."""
        stored = [_stored_element(type.element_type, value) for value in values]
        return DenseElementsAttr.from_stored(type, stored)

    @staticmethod
    def get_splat(type: ShapedType, element: Any) -> DenseElementsAttr:
        return DenseElementsAttr.get([element], type)

    @staticmethod
    def from_stored(type: ShapedType, stored: Sequence[Any]) -> DenseElementsAttr:
        if len(stored) not in (1, _count(type)):
            raise VerificationError(f"'{type}' cannot hold {len(stored)} elements")
        if stored and stored.count(stored[0]) == len(stored):
            stored = stored[:1]
        element = type.element_type
        cls: Any = DenseIntOrFPElementsAttr if scalar_type(element) else DenseStringElementsAttr
        if isinstance(element, Scalar):
            cls = DenseFPElementsAttr if isinstance(element, FloatType) else DenseIntElementsAttr
        made: DenseElementsAttr = cls._unique(type, tuple(stored))
        return made

    @property
    def is_splat(self) -> bool:
        return len(self.stored) == 1

    def get_splat_value(self) -> Attribute:
        if not self.is_splat:
            raise VerificationError("the attribute is not a splat")
        return _element_attribute(self.type.element_type, self.stored[0])

    def sub_elements(self) -> Iterator[Type | Attribute]:
        yield self.type

    def __len__(self) -> int:
        return _count(self.type)

    def __iter__(self) -> Iterator[Any]:
        """The elements as Python values. A complex integer is a pair."""
        values = map(self._python_value, self.stored)
        return repeat(next(values), len(self)) if self.is_splat else values

    def __getitem__(self, index: int) -> Any:
        index = range(len(self))[index]
        return self._python_value(self.stored[0 if self.is_splat else index])

    def _python_value(self, stored: Any) -> Any:
        scalar = scalar_type(self.type.element_type)
        if scalar is None:
            return stored
        if not isinstance(stored, tuple):
            return python_number(scalar, stored)
        parts = tuple(python_number(scalar, part) for part in stored)
        return complex(*parts) if isinstance(scalar, FloatType) else parts

    def body_text(self, allow_hex: bool = True, *, mlir_version: int = 22) -> str:
        """What stands between `<` and `>`."""
        scalar, stored = scalar_type(self.type.element_type), self.stored
        if scalar is None:
            texts = [quote(text) for text in stored]
        elif allow_hex and len(stored) > _MOST_ELEMENTS_IN_DECIMAL:
            return f'"0x{pack(self.type.element_type, stored, mlir_version).hex().upper()}"'
        elif isinstance(self.type.element_type, ComplexType):
            texts = [f"({number_text(scalar, a)},{number_text(scalar, b)})" for a, b in stored]
        else:
            texts = [number_text(scalar, number) for number in stored]
        if len(texts) > 1:
            for size in reversed(self.type.shape):
                rows = range(0, len(texts), size)
                texts = [f"[{', '.join(texts[start : start + size])}]" for start in rows]
        return texts[0] if texts else ""

    def print_custom(self, p: Printer) -> None:
        p.write(f"dense<{self.body_text(mlir_version=p.mlir_version)}>")


class DenseIntOrFPElementsAttr(DenseElementsAttr):
    __slots__ = ()
    NAME = "builtin.dense_int_or_fp_elements"


class DenseIntElementsAttr(DenseIntOrFPElementsAttr):
    __slots__ = ()


class DenseFPElementsAttr(DenseIntOrFPElementsAttr):
    __slots__ = ()


class DenseStringElementsAttr(DenseElementsAttr):
    __slots__ = ()
    NAME = "builtin.dense_string_elements"


def _stored_element(type: Type, value: Any) -> Any:
    if isinstance(type, ComplexType):
        parts = (value.real, value.imag) if isinstance(value, complex | float | int) else value
        real, imaginary = (_stored_element(type.element_type, part) for part in parts)
        return real, imaginary
    if isinstance(value, FloatAttr) and value.type is type:
        return value.bits
    if isinstance(value, FloatAttr | IntegerAttr | StringAttr):
        value = value.value
    return stored_number(type, value) if scalar_type(type) else StringAttr.get(value).value


def _element_attribute(type: Type, stored: Any) -> Attribute:
    if isinstance(type, ComplexType):
        return ArrayAttr.get(_element_attribute(type.element_type, part) for part in stored)
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(type, stored)
    return IntegerAttr.get(type, stored) if scalar_type(type) else StringAttr.get(stored)


def _is_one_bit(element_type: Type) -> bool:
    return isinstance(element_type, IntegerType) and element_type.width == 1


def pack(element_type: Type, stored: Sequence[Any], mlir_version: int) -> bytes:
    """Numbers as little-endian bytes."""
    if _is_one_bit(element_type) and mlir_version in DENSE_BITS_ARE_PACKED:
        bits = "".join(["1" if bit else "0" for bit in reversed(stored)])
        return int(bits, 2).to_bytes((len(stored) + 7) // 8, "little")
    scalar = scalar_type(element_type)
    assert scalar is not None
    if isinstance(element_type, ComplexType):
        stored = [part for pair in stored for part in pair]
    size, mask = (scalar.width + 7) // 8, (1 << scalar.width) - 1
    if 2 * size * len(stored) > MAX_FILE_BYTES:
        raise TdconvError(f"an attribute's text is over {MAX_FILE_BYTES >> 20} MiB long")
    if size in _STRUCT_CODES:
        return struct.pack(f"<{len(stored)}{_STRUCT_CODES[size]}", *map(mask.__and__, stored))
    return b"".join([(number & mask).to_bytes(size, "little") for number in stored])


def _unsigned_numbers(data: bytes, size: int) -> Sequence[int]:
    if size in _STRUCT_CODES:
        return struct.unpack(f"<{len(data) // size}{_STRUCT_CODES[size]}", data)
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def unpack(type: ShapedType, data: bytes, mlir_version: int) -> Sequence[Any] | None:
    """The inverse of `pack`. None if `data` is neither one element nor all of them."""
    scalar, count = scalar_type(type.element_type), _count(type)
    assert scalar is not None
    is_complex = isinstance(type.element_type, ComplexType)
    numbers: Sequence[int]
    if _is_one_bit(type.element_type) and mlir_version in DENSE_BITS_ARE_PACKED:
        if data in (b"\0", b"\xff"):
            numbers = [data[0] & 1]
        elif len(data) == (count + 7) // 8:
            numbers = [data[bit // 8] >> bit % 8 & 1 for bit in range(count)]
        else:
            return None
    else:
        size = (scalar.width + 7) // 8
        if size == 0 or len(data) not in (size << is_complex, count * size << is_complex):
            return None
        numbers = _unsigned_numbers(data, size)
        if _is_one_bit(type.element_type):
            numbers = [int(byte != 0) for byte in numbers]
    if isinstance(scalar, FloatType):
        if scalar.width % 8:
            numbers = [number % (1 << scalar.width) for number in numbers]
    else:
        numbers = [integer_of_bits(scalar, number) for number in numbers]
    return list(zip(numbers[::2], numbers[1::2], strict=True)) if is_complex else numbers


class SparseElementsAttr(ElementsAttr):
    __slots__ = ()
    NAME = "builtin.sparse_elements"

    indices = Parameter[DenseElementsAttr](1)
    values = Parameter[DenseElementsAttr](2)

    @classmethod
    def get(cls, type: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr) -> Self:
        return cls._unique(type, indices, values)

    def verify_definition(self) -> None:
        shape, index_shape = self.type.shape, self.indices.type.shape
        if self.values.type.rank != 1:
            raise VerificationError("expected 1-d tensor for sparse element values")
        count = self.values.type.shape[0]
        if index_shape != (count, len(shape)) and (index_shape != (count,) or len(shape) != 1):
            raise VerificationError(
                f"expected shape ({list(shape)}); inferred shape of indices literal"
                f" ({list(index_shape)}); inferred shape of values literal ([{count}])"
            )
        flat = self.indices.stored * (len(shape) if self.indices.is_splat else 1)
        for number, position in enumerate(flat if shape else ()):
            if not 0 <= position < shape[number % len(shape)]:
                raise VerificationError(
                    f"sparse index #{number // len(shape)} is not contained within the value shape"
                )

    def print_custom(self, p: Printer) -> None:
        values = self.values.body_text(mlir_version=p.mlir_version)
        body = f"{self.indices.body_text(allow_hex=False)}, {values}"
        p.write(f"sparse<{body if self.indices.type.num_elements else ''}>")


class Resource:
    """A blob that is printed at the end of the file. `data` is None until it is given."""

    __slots__ = ("alignment", "data", "dialect", "key")

    def __init__(
        self, key: str, data: bytes | None = None, alignment: int = 1, dialect: str = "builtin"
    ) -> None:
        self.key = key
        self.data = data
        self.alignment = alignment
        self.dialect = dialect

    def blob_text(self) -> str:
        blob = self.alignment.to_bytes(4, "little") + (self.data or b"")
        return f'"0x{blob.hex().upper()}"'


class DenseResourceElementsAttr(ElementsAttr):
    __slots__ = ()
    NAME = "builtin.dense_resource_elements"

    resource = Parameter[Resource](1)

    @classmethod
    def get(cls, type: ShapedType, resource: Resource) -> Self:
        return cls._unique(type, resource)

    def print_custom(self, p: Printer) -> None:
        p.write("dense_resource<")
        p.print_resource_handle(self.resource)
        p.write(">")
