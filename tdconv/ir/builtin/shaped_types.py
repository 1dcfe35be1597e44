"""Vectors, tensors and memrefs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any, Self

from tdconv.ir.builtin.affine_maps import AffineMap
from tdconv.ir.builtin.attributes import DictionaryAttr, IntegerAttr, StringAttr, require_attributes
from tdconv.ir.builtin.base import Attribute, DialectElement, Element, Parameter, Type
from tdconv.ir.builtin.layouts import (
    AffineMapAttr,
    StridedLayoutAttr,
    row_major_strides,
    strides_of_map,
)
from tdconv.ir.builtin.numbers import EnumCase, integer_of
from tdconv.ir.builtin.opaque import OpaqueElement, UnparsedElement
from tdconv.ir.builtin.types import DYNAMIC, ComplexType, i64
from tdconv.ir.errors import VerificationError

if TYPE_CHECKING:
    from tdconv.ir.printing.printer import Printer

_SHAPED = frozenset({"ShapedType", "ShapedTypeInterface"})


def has_interface(element: Element, name: str) -> bool:
    """Whether a type or attribute, or the definition of an unparsed one, has this interface."""
    if isinstance(element, UnparsedElement) and element.definition:
        return name in element.definition.INTERFACES
    return name in element.INTERFACES


def might_have_interface(element: Element, interface: str) -> bool:
    unknown = isinstance(element, UnparsedElement) and element.definition is None
    return unknown or isinstance(element, OpaqueElement) or has_interface(element, interface)


def is_builtin(element: Element) -> bool:
    return not isinstance(element, DialectElement | OpaqueElement | UnparsedElement)


def _sizes(shape: Iterable[int | None]) -> tuple[int, ...]:
    return tuple([DYNAMIC if size is None else integer_of(size) for size in shape])


class ShapedType(Type):
    """A type with a shape and an element type. In a shape, `DYNAMIC` or None stands for `?`."""

    __slots__ = ()

    element_type = Parameter[Type](1)

    @property
    def has_rank(self) -> bool:
        return self.parameters[0] is not None

    @property
    def shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] | None = self.parameters[0]
        if shape is None:
            raise VerificationError(f"'{self}' has no rank")
        return shape

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    @property
    def num_elements(self) -> int:
        if not self.has_static_shape:
            raise VerificationError(f"'{self}' has no static shape")
        return prod(self.shape)

    @property
    def num_dynamic_dims(self) -> int:
        return self.shape.count(DYNAMIC)

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    get_dynamic_stride_or_offset = get_dynamic_size

    @staticmethod
    def is_dynamic_size(size: int) -> bool:
        return size == DYNAMIC

    def with_element_type(self, element_type: Type) -> Self:
        return self._unique(self.parameters[0], element_type, *self.parameters[2:])

    def _print(self, p: Printer, keyword: str, *attributes: Attribute | None) -> None:
        sizes = ["?" if s == DYNAMIC else s for s in self.shape] if self.has_rank else ["*"]
        p.write(f"{keyword}<{''.join([f'{size}x' for size in sizes])}")
        p.print_type(self.element_type)
        for attribute in filter(None, attributes):
            p.write(", ")
            if keyword == "tensor":
                p.print_attribute(attribute)
            else:
                p.print_attribute_eliding_default_type(attribute)
        p.write(">")

    def _verify_sizes(self, kind: str) -> None:
        if self.has_rank and any(size < 0 and size != DYNAMIC for size in self.shape):
            raise VerificationError(f"invalid {kind} size")


class VectorType(ShapedType):
    __slots__ = ()
    NAME = "builtin.vector"
    INTERFACES = _SHAPED | {"ValueSemantics"}

    scalable_dims = Parameter[tuple[bool, ...]](2)

    @classmethod
    def get(
        cls,
        shape: Iterable[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Collection[int] = (),
    ) -> Self:
        """`scalable` has a flag for each dimension; `scalable_dims` lists dimensions instead."""
        sizes = _sizes(shape)
        flags = scalable or [dim in scalable_dims for dim in range(len(sizes))]
        return cls._unique(sizes, element_type, tuple(map(bool, flags)))

    @property
    def scalable(self) -> bool:
        return any(self.scalable_dims)

    def verify_definition(self) -> None:
        if not might_have_interface(self.element_type, "VectorElementTypeInterface"):
            raise VerificationError(f"invalid vector element type '{self.element_type}'")
        if any(size <= 0 for size in self.shape):
            raise VerificationError("vector types must have positive constant sizes")
        if len(self.scalable_dims) != self.rank:
            raise VerificationError("a vector type needs one scalable flag for each dimension")

    def print_custom(self, p: Printer) -> None:
        p.write("vector<")
        for size, scalable in zip(self.shape, self.scalable_dims, strict=True):
            p.write(f"[{size}]x" if scalable else f"{size}x")
        p.print_type(self.element_type)
        p.write(">")


class TensorType(ShapedType):
    """A ranked or unranked tensor."""

    __slots__ = ()
    INTERFACES = _SHAPED | {"ValueSemantics"}

    def verify_definition(self) -> None:
        self._verify_sizes("tensor dimension")
        require_attributes(each for each in self.parameters[2:] if each is not None)
        if is_builtin(self.element_type) and not _is_number_or_vector(self.element_type):
            raise VerificationError(f"invalid tensor element type: '{self.element_type}'")

    def print_custom(self, p: Printer) -> None:
        self._print(p, "tensor", *self.parameters[2:])


def _is_number_or_vector(type: Type) -> bool:
    scalar = is_builtin(type) and "VectorElementTypeInterface" in type.INTERFACES
    return scalar or isinstance(type, ComplexType | VectorType)


class RankedTensorType(TensorType):
    __slots__ = ()
    NAME = "builtin.tensor"

    encoding = Parameter[Attribute | None](2)

    @classmethod
    def get(
        cls, shape: Iterable[int | None], element_type: Type, encoding: Attribute | None = None
    ) -> Self:
        return cls._unique(_sizes(shape), element_type, encoding)


class UnrankedTensorType(TensorType):
    __slots__ = ()
    NAME = "builtin.unranked_tensor"

    @classmethod
    def get(cls, element_type: Type) -> Self:
        return cls._unique(None, element_type)


def _memory_space(space: Attribute | int | None) -> Attribute | None:
    if isinstance(space, EnumCase):
        return space._as_attribute()
    if not (space is None or isinstance(space, Attribute)):
        space = IntegerAttr.get(i64, space)
    return None if isinstance(space, IntegerAttr) and space.value == 0 else space


def is_plain_memory_space(space: Attribute) -> bool:
    """Whether every version of MLIR takes this attribute as a memory space."""
    return not is_builtin(space) or isinstance(space, IntegerAttr | StringAttr | DictionaryAttr)


class BaseMemRefType(ShapedType):
    """A ranked or unranked memref."""

    __slots__ = ()
    INTERFACES = _SHAPED | {"PtrLikeTypeInterface", "MemRefElementTypeInterface"}

    memory_space = Parameter[Attribute | None](-1)

    def verify_definition(self) -> None:
        self._verify_sizes("memref")
        element = self.element_type
        if not (
            _is_number_or_vector(element)
            or might_have_interface(element, "MemRefElementTypeInterface")
        ):
            raise VerificationError("invalid memref element type")

    def print_custom(self, p: Printer) -> None:
        self._print(p, "memref", *self.parameters[2:])


class MemRefType(BaseMemRefType):
    __slots__ = ()
    NAME = "builtin.memref"

    @classmethod
    def get(
        cls,
        shape: Iterable[int | None],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | int | None = None,
    ) -> Self:
        sizes = _sizes(shape)
        if isinstance(layout, AffineMapAttr) and layout.value is AffineMap.get_identity(len(sizes)):
            layout = None
        return cls._unique(sizes, element_type, layout, _memory_space(memory_space))

    @property
    def layout(self) -> Attribute:
        layout: Attribute | None = self.parameters[2]
        return layout or AffineMapAttr.get(AffineMap.get_identity(self.rank))

    @property
    def has_identity_layout(self) -> bool:
        """Whether the layout maps each index to its place in row-major order."""
        layout = self.parameters[2]
        return layout is None or (isinstance(layout, AffineMapAttr) and layout.value.is_identity)

    @property
    def affine_map(self) -> AffineMap:
        layout = self.layout
        if not isinstance(layout, AffineMapAttr | StridedLayoutAttr):
            raise VerificationError(f"the layout of '{self}' has no known affine map")
        return layout.value if isinstance(layout, AffineMapAttr) else layout.affine_map

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        """Raises `VerificationError` if the layout is not strided."""
        layout: Any = self.layout
        if isinstance(layout, StridedLayoutAttr):
            return list(layout.strides), layout.offset
        if self.has_identity_layout:
            return row_major_strides(self.shape), 0
        return strides_of_map(self.affine_map)

    def verify_definition(self) -> None:
        super().verify_definition()
        layout = self.parameters[2]
        if isinstance(layout, AffineMapAttr) and layout.value.n_dims != self.rank:
            raise VerificationError(
                "memref layout mismatch between rank and affine map:"
                f" {self.rank} != {layout.value.n_dims}"
            )
        if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != self.rank:
            raise VerificationError("expected the number of strides to match the rank")

    def print_custom(self, p: Printer) -> None:
        layout = None if self.has_identity_layout else self.layout
        self._print(p, "memref", layout, self.memory_space)


class UnrankedMemRefType(BaseMemRefType):
    __slots__ = ()
    NAME = "builtin.unranked_memref"

    @classmethod
    def get(cls, element_type: Type, memory_space: Attribute | int | None = None) -> Self:
        return cls._unique(None, element_type, _memory_space(memory_space))


def element_type_or_self(type: Type) -> Type:
    return type.element_type if isinstance(type, ShapedType) else type
