"""Finds the generated class that a C++ name means, from inside one dialect."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Literal

from tdconv import ir
from tdconv.emit.python.scope import names
from tdconv.emit.python.scope.counterparts import DialectCounterparts
from tdconv.emit.python.scope.index import Index, Symbol, enum_symbol, names_same_thing
from tdconv.emit.python.scope.namespace import Namespace
from tdconv.ods import model

_ROOT_CLASSES = ("", "Type", "Attribute", "LocationAttr")


class Classes:
    def __init__(
        self,
        dialect: model.Dialect,
        public: names.DialectNames,
        index: Index,
        counterparts: DialectCounterparts,
        namespace: Namespace,
        homes: Collection[str],
    ) -> None:
        self._homes = homes
        self._dialect = dialect
        self._index = index
        self._counterparts = counterparts
        self._namespace = namespace
        #: The class of one of the kinds that a name means in this dialect's C++, if there is one.
        self.find = cache(self._find)
        #: The names of the types or attributes that are of a class that only C++ defines.
        self.covered_by = cache(self._covered_by)
        owned = {symbol.cpp_name for symbol in index.symbols}
        #: The enums that this module defines: its own, and those whose owner is not in the package.
        self.enums = [e for e in dialect.enums if e.owned or e.cpp_name not in owned]
        copies: Iterable[Symbol] = (
            enum_symbol(dialect.name, e, public.classes[e.cpp_name])
            for e in self.enums
            if not e.owned
        )
        self._symbols: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in (*index.symbols, *copies, *self._without_definitions()):
            self._symbols[symbol.cpp_name.rpartition("::")[2]].append(symbol)

    def _without_definitions(self) -> Iterator[Symbol]:
        for dialect in self._index.dialects:
            for found in self._counterparts.whole_definitions(dialect):
                cpp_name, name = found.mark.defines or "", found.mark.name
                kind: Literal["type", "attribute"] = "type" if name[0] == "!" else "attribute"
                yield Symbol(kind, dialect, cpp_name, cpp_name.rpartition("::")[2], name[1:])

    def _find(self, cpp_name: str | None, *kinds: str) -> Symbol | None:
        written = (cpp_name or "").strip().lstrip(":")
        candidates = [
            symbol
            for symbol in self._symbols.get(written.rpartition("::")[2], ())
            if symbol.kind in kinds and names_same_thing(symbol.cpp_name, written)
        ]
        exact = [s for s in candidates if names_same_thing(written, s.cpp_name)]
        if (
            not exact
            and written.startswith("mlir::")
            and hasattr(ir, written.removeprefix("mlir::"))
        ):
            return None  # `mlir::TokenType` is not a dialect's own `TokenType`.
        own = [s for s in exact or candidates if s.dialect in self._homes]
        if exact or own:
            return (own or exact)[0]
        # A name with no dialect's namespace is not looked for in other dialects.
        return candidates[0] if "::" in written.removeprefix("mlir::") and candidates else None

    def wrapped_enum(self, cpp_name: str) -> Symbol | None:
        """The enum in the attribute class `cpp_name`, if that is an `EnumAttr`."""
        wrapper = self.find(cpp_name, "attribute")
        return self.find(wrapper.wraps, "enum") if wrapper else None

    def is_local(self, symbol: Symbol) -> bool:
        return symbol.dialect == self._dialect.name

    def reference(self, symbol: Symbol) -> str:
        if self.is_local(symbol):
            return symbol.python_name
        module = self._namespace.alias("." + names.module_name(symbol.dialect))
        return f"{module}.{symbol.python_name}"

    def lazy_reference(self, symbol: Symbol) -> str:
        """Another dialect's class goes in a lambda, so that its module loads on first use."""
        return (
            self.reference(symbol) if self.is_local(symbol) else f"lambda: {self.reference(symbol)}"
        )

    @cached_property
    def _cpp_classes(self) -> dict[str, Sequence[str]]:
        bases: dict[str, list[str]] = defaultdict(list)
        for symbol in self._index.symbols:
            if symbol.cpp_base.removeprefix("mlir::") not in _ROOT_CLASSES:
                # A base with no namespace is in that of the class that derives from it.
                namespace = (
                    "" if "::" in symbol.cpp_base else symbol.cpp_name.rpartition("::")[0] + "::"
                )
                bases[namespace + symbol.cpp_base].append(symbol.name)
        return {**bases, **self._counterparts.cpp_classes()}

    def _covered_by(self, cpp_name: str) -> Sequence[str] | None:
        for qualified, covered in self._cpp_classes.items():
            in_sight = "::" in cpp_name or names_same_thing(
                qualified, f"{self._dialect.cpp_namespace}::{cpp_name}"
            )
            if in_sight and names_same_thing(qualified, cpp_name):
                return covered
        return None
