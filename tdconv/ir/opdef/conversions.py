"""Between Python values and the attributes that store them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from types import FunctionType
from typing import Any, Generic, TypeVar

from tdconv import ir
from tdconv.ir.builtin.numbers import integer_of
from tdconv.ir.builtin.python_values import to_attribute as to_attribute
from tdconv.ir.opdef.enums import AnyEnum, as_enum, enum_width

_T = TypeVar("_T")
_A = TypeVar("_A", bound=ir.Attribute)


def now(value: Any) -> Any:
    """`value`, or what it returns if it is a lambda that put off loading another dialect."""
    return value() if isinstance(value, FunctionType) else value


class Conversion(Generic[_T]):
    """How a Python value of type `_T` is stored. An attribute is always stored as it is."""

    __slots__ = ("_encode", "decode")

    def __init__(self, encode: Callable[[Any], ir.Attribute], decode: Callable[[Any], _T]) -> None:
        self._encode = encode
        self.decode = decode

    def encode(self, value: object) -> ir.Attribute:
        return value if isinstance(value, ir.Attribute) else self._encode(value)


def expect(kind: type[_T], value: object) -> _T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {value!r}")
    return value


def _items(values: Any) -> Iterable[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"expected a list, not {values!r}")
    return values


def _stored_value(attribute: Any) -> Any:
    return attribute.value


def _symbol(value: Any) -> ir.Attribute:
    name = ir.symbol_name(value) if isinstance(value, ir.Operation) else value
    return ir.SymbolRefAttr.get(name if isinstance(name, str) else list(_items(name)))


ANY = Conversion[ir.Attribute](to_attribute, lambda attribute: attribute)
BOOL = Conversion[bool](lambda v: ir.IntegerAttr.get(ir.i1, integer_of(v)), lambda a: bool(a.value))
STRING = Conversion[str](
    lambda v: ir.StringAttr.get(expect(str, v)), lambda a: expect(ir.StringAttr, a).value
)
SYMBOL = Conversion[str](_symbol, lambda a: "::".join(a.names))
NESTED_SYMBOL = Conversion[ir.SymbolRefAttr](_symbol, lambda attribute: attribute)
TYPE = Conversion[ir.Type](to_attribute, _stored_value)
AFFINE_MAP = Conversion[ir.AffineMap](to_attribute, _stored_value)
INTEGER_SET = Conversion[ir.IntegerSet](to_attribute, _stored_value)


def instance_of(cls: type[_A] | Callable[[], type[_A]]) -> Conversion[_A]:
    """An attribute that has no simpler Python value."""

    def encode(value: object) -> ir.Attribute:
        return expect(now(cls), to_attribute(value))  # type: ignore[no-any-return]

    return Conversion(encode, lambda attribute: attribute)


def array_of(cls: type[_A] | Callable[[], type[_A]]) -> Conversion[_A]:
    """A dialect's attribute that holds only a list, as an `ArrayOfAttr` does."""
    return Conversion(lambda values: now(cls)(_items(values)), lambda attribute: attribute)


def integer(type: ir.Type) -> Conversion[int]:
    return Conversion(lambda value: ir.IntegerAttr.get(type, integer_of(value)), _stored_value)


def real(type: ir.Type) -> Conversion[float]:
    return Conversion(lambda value: ir.FloatAttr.get(type, value), _stored_value)


def array(element: Conversion[_T]) -> Conversion[Sequence[_T]]:
    return Conversion(
        lambda values: ir.ArrayAttr.get(map(element.encode, _items(values))),
        lambda attribute: ir.ReadOnlyList(map(element.decode, attribute.value)),
    )


def dense_array(element_type: ir.Type) -> Conversion[Sequence[Any]]:
    return Conversion(
        lambda values: ir.DenseArrayAttr.of(element_type, _items(values)),
        lambda attribute: ir.ReadOnlyList(attribute.value),
    )


def dense_elements(
    element_type: ir.Type, shape: Sequence[int] | None = None
) -> Conversion[Sequence[Any]]:
    """A tensor of numbers, as a flat list. With no `shape` given it has one dimension."""

    def encode(values: object) -> ir.Attribute:
        return ir.DenseElementsAttr.get(_items(values), element_type, shape=shape)

    return Conversion(encode, ir.ReadOnlyList)


def integer_enum(cls: type[AnyEnum] | Callable[[], type[AnyEnum]]) -> Conversion[AnyEnum]:
    """An enum that is stored as its number."""

    def encode(value: object) -> ir.Attribute:
        type = ir.IntegerType.get_signless(enum_width(now(cls)))
        return ir.IntegerAttr.get(type, int(as_enum(now(cls), value)))

    return Conversion(encode, lambda attribute: now(cls)(attribute.unsigned_value))


def wrapped(cls: Any) -> Conversion[Any]:
    """The one parameter of a dialect's attribute, such as the enum that it wraps."""
    return Conversion(lambda value: now(cls)(value), lambda attribute: attribute.parameters[0])
