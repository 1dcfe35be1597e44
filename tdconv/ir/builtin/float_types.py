"""The builtin float types."""

from __future__ import annotations

from typing import ClassVar

from tdconv.ir.builtin.floats import FORMATS, FloatFormat
from tdconv.ir.builtin.types import KeywordType


class FloatType(KeywordType):
    """The base of all float types."""

    __slots__ = ()
    INTERFACES = frozenset({"FloatType", "FloatTypeInterface", "VectorElementTypeInterface"})
    FORMAT: ClassVar[FloatFormat]

    def __init_subclass__(cls, keyword: str = "") -> None:
        super().__init_subclass__(keyword)
        cls.FORMAT = FORMATS[keyword]

    @property
    def width(self) -> int:
        return self.FORMAT.width


class Float4E2M1FNType(FloatType, keyword="f4E2M1FN"):
    __slots__ = ()


class Float6E2M3FNType(FloatType, keyword="f6E2M3FN"):
    __slots__ = ()


class Float6E3M2FNType(FloatType, keyword="f6E3M2FN"):
    __slots__ = ()


class Float8E3M4Type(FloatType, keyword="f8E3M4"):
    __slots__ = ()


class Float8E4M3Type(FloatType, keyword="f8E4M3"):
    __slots__ = ()


class Float8E4M3FNType(FloatType, keyword="f8E4M3FN"):
    __slots__ = ()


class Float8E4M3FNUZType(FloatType, keyword="f8E4M3FNUZ"):
    __slots__ = ()


class Float8E4M3B11FNUZType(FloatType, keyword="f8E4M3B11FNUZ"):
    __slots__ = ()


class Float8E5M2Type(FloatType, keyword="f8E5M2"):
    __slots__ = ()


class Float8E5M2FNUZType(FloatType, keyword="f8E5M2FNUZ"):
    __slots__ = ()


class Float8E5M3FNUType(FloatType, keyword="f8E5M3FNU"):
    __slots__ = ()


class Float8E8M0FNUType(FloatType, keyword="f8E8M0FNU"):
    __slots__ = ()


class BF16Type(FloatType, keyword="bf16"):
    __slots__ = ()


class F16Type(FloatType, keyword="f16"):
    __slots__ = ()


class FloatTF32Type(FloatType, keyword="tf32"):
    __slots__ = ()


class F32Type(FloatType, keyword="f32"):
    __slots__ = ()


class F64Type(FloatType, keyword="f64"):
    __slots__ = ()


class Float80Type(FloatType, keyword="f80"):
    __slots__ = ()


class Float128Type(FloatType, keyword="f128"):
    __slots__ = ()


# The names that these have in C++.
BFloat16Type = BF16Type
Float16Type = F16Type
Float32Type = F32Type
Float64Type = F64Type

bf16 = BF16Type.get()
f16 = F16Type.get()
tf32 = FloatTF32Type.get()
f32 = F32Type.get()
f64 = F64Type.get()
