"""Types and attributes that pass through as text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Self

from tdconv.ir.builtin.base import Attribute, DialectElement, Element, Parameter, Type

if TYPE_CHECKING:
    from tdconv.ir.core.dialect import Dialect
    from tdconv.ir.printing.printer import Printer

MNEMONIC = re.compile(r"[\w$.]*", re.ASCII)
_NEVER_TEXT = ("builtin.unparsed", "builtin.distinct", "builtin.dense_resource_elements")
_TOKEN = re.compile(r'//.*|("(?:[^"\\]|\\.)*"|[\w$.]+|\S)')


def _tokens(piece: str | Element) -> list[str | Element]:
    """A builtin type or attribute may also be written in place, where it stays text."""
    if isinstance(piece, Element):
        parts = [*piece.sub_elements()]
        is_flat = all(next(each.sub_elements(), None) is None for each in parts)
        is_local = any(each.NAME in _NEVER_TEXT for each in (piece, *parts))
        if is_local or not (is_flat and piece.NAME.startswith("builtin.")):
            return [piece]
    return [token for token in _TOKEN.findall(str(piece)) if token]


class OpaqueElement(Element):
    """A type or an attribute of a dialect that the package does not have."""

    __slots__ = ()

    dialect_namespace: Parameter[str] = Parameter(0)
    data: Parameter[str] = Parameter(1)  # the text after the dialect's name

    @property
    def name(self) -> str:
        mnemonic = MNEMONIC.match(self.data)
        return f"{self.dialect_namespace}.{mnemonic[0] if mnemonic else ''}"

    def print_custom(self, p: Printer) -> None:
        p.write(self.data)


class OpaqueType(OpaqueElement, Type):
    __slots__ = ()
    NAME = "builtin.opaque"

    @classmethod
    def get(cls, dialect_namespace: str, data: str) -> Self:
        return cls._unique(dialect_namespace, data)


class _WithOptionalType(Attribute):
    __slots__ = ()
    INTERFACES = frozenset({"TypedAttr"})

    type: Parameter[Type | None] = Parameter(-1)


class OpaqueAttr(OpaqueElement, _WithOptionalType):
    __slots__ = ()
    NAME = "builtin.opaque"

    @classmethod
    def get(cls, dialect_namespace: str, data: str, type: Type | None = None) -> Self:
        return cls._unique(dialect_namespace, data, type)


class UnparsedElement(Element):
    """A type or an attribute of a known dialect whose syntax has no Python counterpart.

    Its body is text, except for the aliases and the dialects' types and attributes in it. Two that
    differ only in their spaces, or in what they give an alias to, are the same.
    """

    __slots__ = ()

    dialect: Parameter[Dialect] = Parameter(0)
    mnemonic: Parameter[str] = Parameter(1)

    @property
    def name(self) -> str:
        return f"{self.dialect.name}.{self.mnemonic}"

    body: Parameter[tuple[str | Type | Attribute, ...]] = Parameter(2)  # what follows the mnemonic

    @property
    def definition(self) -> type[DialectElement] | None:
        """The generated class, if the dialect's `.td` files define this mnemonic."""
        table = self.dialect.types if isinstance(self, Type) else self.dialect.attributes
        return table.get(self.mnemonic)

    @classmethod
    def _remake(cls, *parameters: Any) -> Self:
        dialect, mnemonic, body, *more = parameters
        key = (dialect, mnemonic, tuple(token for each in body for token in _tokens(each)), *more)
        found: Self | None = cls._instances.get(key)
        return found if found is not None else cls._add(key, parameters)

    def print_custom(self, p: Printer) -> None:
        for piece in self.body:
            if isinstance(piece, str):
                p.write(piece)
            elif isinstance(piece, Type):
                p.print_type(piece)
            else:
                p.print_attribute(piece)


class UnparsedType(UnparsedElement, Type):
    __slots__ = ()
    NAME = "builtin.unparsed"

    @classmethod
    def get(cls, dialect: Dialect, mnemonic: str, body: tuple[Any, ...] = ()) -> Self:
        return cls._remake(dialect, mnemonic, body)


class UnparsedAttribute(UnparsedElement, _WithOptionalType):
    __slots__ = ()
    NAME = "builtin.unparsed"

    @classmethod
    def get(
        cls, dialect: Dialect, mnemonic: str, body: tuple[Any, ...] = (), type: Type | None = None
    ) -> Self:
        return cls._remake(dialect, mnemonic, body, type)


class UnparsedElementsAttr(_WithOptionalType):
    """`dense<...>` of a dialect's own shaped type, whose shape and element type only C++ knows."""

    __slots__ = ()
    NAME = "builtin.unparsed_elements"
    INTERFACES = frozenset({"ElementsAttr", "TypedAttr"})

    literal: Parameter[str] = Parameter(0)

    @classmethod
    def get(cls, literal: str, type: Type) -> Self:
        return cls._unique(literal, type)

    def print_custom(self, p: Printer) -> None:
        p.write(f"dense<{self.literal}>")
