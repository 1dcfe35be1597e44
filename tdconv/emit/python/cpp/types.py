"""The C++ type of an expression, as far as translating it needs one."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tdconv import ir
from tdconv.emit.python.scope.index import Symbol
from tdconv.emit.python.source.expressions import Expression
from tdconv.ods.cpp import Name, split_name


class Integer(Struct, frozen=True):
    """An integer type, `bool` or an enum. The value is known to lie from `low` to `high`."""

    width: int
    signed: bool
    low: int
    high: int
    enum: Symbol | None = None

    @staticmethod
    def of(width: int, *, signed: bool) -> Integer:
        low = -(1 << width - 1) if signed else 0
        return Integer(width, signed, low, low + (1 << width) - 1)

    @property
    def whole(self) -> Integer:
        """The same type, with nothing known of the value."""
        return Integer.of(self.width, signed=self.signed)

    def holds(self, low: int, high: int) -> bool:
        return self.low <= low and high <= self.high

    def within(self, low: int, high: int) -> Integer:
        return replace(self, low=low, high=high)


class Real(Struct, frozen=True):
    width: int


class Object(Struct, frozen=True):
    """A class. `item` is its template argument, and `symbol` is set for a dialect's own class.

    A class is `foreign` if only C++ defines it, so that only counterparts know its methods.
    """

    name: str
    item: CppType | None = None
    symbol: Symbol | None = None
    foreign: bool = False


class Braces(Struct, frozen=True):
    """`{a, b}`, which takes its type from the place where it is used."""

    items: tuple[Typed, ...]


class Position(Struct, frozen=True):
    """An iterator. In Python it is an index into the range."""

    over: Typed


CppType = Integer | Real | Object | Braces | Position


class Typed(NamedTuple):
    """A translated expression: the Python, and the type that it has in C++."""

    code: Expression
    type: CppType

    def __str__(self) -> str:
        return self.code.text


BOOL = Integer.of(1, signed=False)
INT, INT64, UINT64 = (Integer.of(w, signed=s) for w, s in ((32, True), (64, True), (64, False)))
TYPE, ATTRIBUTE, STRING = Object("Type"), Object("Attribute"), Object("StringRef")
OPERATION, REGION, NULL = Object("Operation"), Object("Region"), Object("nullptr_t")
#: What a counterpart returns, or a parameter of a C++ type that is not known here.
UNKNOWN = Object("?")

_LARGEST_COUNT = (1 << 31) - 1
_INTEGERS = {
    "bool": BOOL,
    **{f"int{n}_t": Integer.of(n, signed=True) for n in (8, 16, 32, 64)},
    **{f"uint{n}_t": Integer.of(n, signed=False) for n in (8, 16, 32, 64)},
    "short": Integer.of(16, signed=True),
    "unsigned short": Integer.of(16, signed=False),
    **dict.fromkeys(["int", "signed"], INT),
    **dict.fromkeys(["unsigned", "unsigned int"], Integer.of(32, signed=False)),
    **dict.fromkeys(["long", "long long", "intptr_t", "ptrdiff_t"], INT64),
    **dict.fromkeys(["size_t", "unsigned long", "unsigned long long"], UINT64),
}
_RANGES = ("ArrayRef", "SmallVector", "SmallVectorImpl", "vector")
# The classes that are no Python class, and the class whose methods each has too.
_BASES = {
    **dict.fromkeys(["FixedVectorType", "ScalableVectorType"], "VectorType"),
    **dict.fromkeys(["TypedAttr", "MemRefLayoutAttrInterface"], "Attribute"),
    **dict.fromkeys(["APInt", "APFloat", "StringRef", "AffineMap", "TypeID", "Builder"], ""),
    **dict.fromkeys(["MLIRContext", "Operation", "Value", "Region", "Block"], ""),
    **dict.fromkeys(["VectorType::Builder", "ArrayRef", "optional"], ""),
}


def range_of(item: CppType) -> Object:
    return Object("ArrayRef", item)


_ALIASES: dict[str, CppType] = {
    **_INTEGERS,
    "float": Real(32),
    "double": Real(64),
    "string": STRING,
    "StringLiteral": STRING,
    "OpBuilder": Object("Builder"),
    "TypeRange": range_of(TYPE),
    "ValueRange": range_of(Object("Value", TYPE)),
    "Value": Object("Value", TYPE),
    "APFloat::cmpResult": Integer.of(32, signed=False),
    "IntegerType::SignednessSemantics": Object("IntegerType::SignednessSemantics"),
}


def short_name(cpp_name: str) -> str:
    return cpp_name.strip().lstrip(":").removeprefix("mlir::")


@cache
def plain_name(cpp_type: str) -> Name:
    """A type's name without `const`, `&`, `*` or the namespaces of MLIR, LLVM and C++."""
    name = split_name(re.sub(r"\b(?:const|constexpr|static)\b|[&*]", "", cpp_type))
    return name._replace(text=re.sub(r"^(?:mlir|llvm|std)::", "", " ".join(name.text.split())))


def integer_type(cpp_type: str) -> Integer | None:
    """The type that a name such as `uint32_t` means. `bool` does not count."""
    found = _INTEGERS.get(plain_name(cpp_type).text)
    return None if found == BOOL else found


@cache
def builtin_class(cpp_name: str) -> type[ir.Type | ir.Attribute] | None:
    """The class of `tdconv.ir` for a builtin type or attribute."""
    found = getattr(ir, short_name(cpp_name), None)
    return found if isinstance(found, type) and issubclass(found, ir.Type | ir.Attribute) else None


@cache
def builtin_type(cpp_type: str) -> CppType | None:
    """The type of that name in C++, LLVM or MLIR's builtin language."""
    name = plain_name(cpp_type)
    if name.template and name.text in (*_RANGES, "optional", "count"):
        item = builtin_type(name.template[0])
        if name.text == "count" and isinstance(item, Integer):
            return item.within(0, _LARGEST_COUNT)
        return container(name.text, item) if item else None
    if name.text in _ALIASES:
        return _ALIASES[name.text]
    return Object(name.text) if name.text in _BASES or builtin_class(name.text) else None


def container(name: str, item: CppType) -> Object | None:
    if name in _RANGES:
        return range_of(item)
    return Object(name, item) if name == "optional" else None


def lineage(type: CppType) -> list[str]:
    """The classes whose methods an object has, its own first."""
    if not isinstance(type, Object):
        return []
    if type.symbol or type.foreign:
        is_type = type.symbol.kind == "type" if type.symbol else "Attr" not in type.name
        return ["Type" if is_type else "Attribute"]
    return _lineage_of_class(type.name)


@cache
def _lineage_of_class(name: str) -> list[str]:
    if name in _BASES:
        base = _BASES[name]
        return [name, *(_lineage_of_class(base) if base else ())]
    if cls := builtin_class(name):
        return [base.__name__ for base in cls.__mro__] + sorted(cls.INTERFACES)
    return [name]


def is_a(type: CppType, *names: str) -> bool:
    return not {*names}.isdisjoint(lineage(type))


def item_of(type: CppType, container_name: str = "ArrayRef") -> CppType | None:
    return type.item if isinstance(type, Object) and type.name == container_name else None


def is_part_of_ir(type: CppType) -> bool:
    """Whether it is or holds a value, an op, a block or a region, which are not interned."""
    if isinstance(type, Braces):
        return any(is_part_of_ir(item.type) for item in type.items)
    if isinstance(type, Position):
        return is_part_of_ir(type.over.type)
    item = type.item if isinstance(type, Object) else None
    return is_a(type, "Value", "Operation", "Region", "Block") or bool(item and is_part_of_ir(item))
