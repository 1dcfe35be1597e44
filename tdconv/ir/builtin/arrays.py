"""Between NumPy's arrays and packed elements. It is imported only when an array is at hand."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import numpy as np

from tdconv.ir.builtin.attributes import stored_number
from tdconv.ir.builtin.base import Type
from tdconv.ir.builtin.float_types import FloatType, bf16, f16, f32, f64
from tdconv.ir.builtin.packing import element_size, is_one_bit, unpack, without_spare_bits
from tdconv.ir.builtin.types import ComplexType, IndexType, IntegerType, KeywordType, i1

_NATIVE: dict[Type, str] = {
    f16: "<f2",
    f32: "<f4",
    f64: "<f8",
    ComplexType.get(f32): "<c8",
    ComplexType.get(f64): "<c16",
}
#: The names that the package ml_dtypes has for the other small floats.
_EXTENDED: dict[Type, str] = {bf16: "bfloat16"} | {
    cls.get(): f"float{keyword[1]}_{keyword[2:].lower()}"
    for keyword, cls in KeywordType.BY_KEYWORD.items()
    if keyword.startswith(("f4E", "f6E", "f8E"))
}


def element_type_of(array: Any, signless: bool) -> Type:
    name = array.dtype.name
    if name == "bool":
        return i1
    if name.startswith(("int", "uint")):
        signed = IntegerType.get_unsigned if name[0] == "u" else IntegerType.get_signed
        return (IntegerType.get_signless if signless else signed)(int(name.lstrip("uint")))
    names = {np.dtype(code).name: type for type, code in _NATIVE.items()}
    names |= {each: type for type, each in _EXTENDED.items()}
    if name not in names:
        raise TypeError(f"no element type stands for the dtype '{name}'; pass one as type=")
    return names[name]


def packed(array: Any, element_type: Type) -> bytes | None:
    """The array's numbers as elements of that type. None if they must be taken one by one."""
    kind = array.dtype.kind
    if _EXTENDED.get(element_type) == array.dtype.name:
        data: bytes = array.tobytes()
        return without_spare_bits(element_type, data)
    if kind not in "biufc" or (kind == "c" and not isinstance(element_type, ComplexType)):
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        if element_type in _NATIVE:
            return cast(bytes, array.astype(_NATIVE[element_type], copy=False).tobytes())
        if element_type is bf16:
            return _rounded_to_bf16(array)
    is_integer = isinstance(element_type, IntegerType | IndexType) and kind != "f"
    if not is_integer or (size := element_size(element_type)) not in (1, 2, 4, 8):
        return None
    for extreme in (array.min(), array.max()) if array.size else ():
        stored_number(element_type, int(extreme))  # It raises if that does not fit.
    return without_spare_bits(element_type, array.astype(f"<u{size}", copy=False).tobytes())


def _rounded_to_bf16(array: Any) -> bytes:
    exact = array.astype(np.float64).ravel()
    single = exact.astype(np.float32)
    bits = single.view(np.uint32).astype(np.int64)
    # Rounding twice may err at a tie, so the first step goes towards zero and notes any rest.
    bits = (bits - (np.abs(single) > np.abs(exact))) | (single != exact)
    halves = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    halves = np.where(np.isnan(exact), np.signbit(exact) * 0x8000 | 0x7FC0, halves)
    data: bytes = halves.astype("<u2").tobytes()
    return data


def _flat(element_type: Type, data: bytes) -> Any:
    """None if NumPy has no dtype for the type."""
    if element_type in _NATIVE or is_one_bit(element_type):
        return np.frombuffer(data, _NATIVE.get(element_type, "?"))
    if element_type in _EXTENDED:
        with suppress(ImportError, AttributeError):
            package = importlib.import_module("ml_dtypes")
            return np.frombuffer(data, getattr(package, _EXTENDED[element_type]))
    if element_type is bf16:
        return (np.frombuffer(data, "<u2").astype("<u4") << 16).view("<f4")
    if isinstance(element_type, FloatType) and element_type.width <= 8:
        values = [*map(element_type.FORMAT.to_float, range(1 << element_type.width))]
        return np.array(values, np.float32)[np.frombuffer(data, np.uint8)]
    if not isinstance(element_type, IntegerType | IndexType):
        return None
    size = 1 << (element_size(element_type) - 1).bit_length()
    code = f"<{'u' if getattr(element_type, 'is_unsigned', False) else 'i'}{size}"
    if element_type.width == 8 * size:
        return np.frombuffer(data, code)
    return np.array(unpack(element_type, data), code)


def as_array(element_type: Type, data: object, shape: Sequence[int], elements: Any) -> Any:
    """Read-only where it can share `data`. `elements` are for the types that have no dtype."""
    flat = _flat(element_type, data) if isinstance(data, bytes) else None
    if flat is None:
        flat = np.array([*elements])
    pairs = flat.shape[1:]  # Those of complex integers.
    if len(flat) == 1:
        return np.broadcast_to(flat[0], (*shape, *pairs))
    return flat.reshape((*shape, *pairs))


def as_asked(array: Any, dtype: Any, copy: bool | None) -> Any:
    """What `__array__` must return."""
    return np.array(array, dtype, order="C") if copy else np.asarray(array, dtype)
