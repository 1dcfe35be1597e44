"""Finds the Python counterparts of C++, in `tdconv.custom` and in the user's modules."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple

from tdconv.custom.marks import Mark, MarkKind, marks_of
from tdconv.emit.python.scope.index import Index, Symbol, names_same_thing
from tdconv.emit.python.scope.names import module_name, snake_case
from tdconv.emit.python.scope.namespace import Namespace
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.ir import opdef

_SHARED = "tdconv.custom.common"
_RUNTIME_BASES = frozenset(
    [*opdef.Op.__mro__, *opdef.TypeDefinition.__mro__, *opdef.AttributeDefinition.__mro__]
)


class Found(NamedTuple):
    """A marked class or function, and where generated code imports it from."""

    module: str
    attribute: str
    value: Any
    mark: Mark

    def _classes(self) -> list[type]:
        return [cls for cls in self.value.__mro__ if cls not in _RUNTIME_BASES]

    def defines(self, method: str) -> bool:
        return any(method in vars(cls) for cls in self._classes())

    def takes(self, count: int) -> bool:
        """Whether the function can be called with that many arguments. C++ has overloads."""
        try:
            inspect.signature(self.value).bind(*range(count))
        except TypeError:
            return False
        return True

    def uses(self) -> set[str]:
        """The accessors that the class declares."""
        declared = (name for cls in self._classes() for name in inspect.get_annotations(cls))
        return {name for name in declared if not name.isupper() and not name.startswith("_")}

    def needs(self) -> set[str]:
        """The accessors that it cannot do without."""
        return {name for name in self.uses() if not self.defines(name)}


def returns_bool(function: object) -> bool:
    """Whether a function or a property is annotated so."""
    annotations = getattr(getattr(function, "fget", function), "__annotations__", {})
    return annotations.get("return") in (bool, "bool")


class _Module(NamedTuple):
    marked: dict[tuple[MarkKind, str], list[Found]]
    cpp_classes: dict[str, Sequence[str]]


def _scan(name: str, module: ModuleType) -> _Module:
    contents = vars(module)
    marked: dict[tuple[MarkKind, str], list[Found]] = {}
    for attribute, value in contents.items():
        for mark in () if attribute.startswith("_") else marks_of(value):
            marked.setdefault((mark.kind, mark.name), []).append(
                Found(name, attribute, value, mark)
            )
    return _Module(marked, contents.get("CPP_CLASSES", {}))


class Counterparts:
    """The user's modules are searched first, then the dialect's own, then the shared one.

    `user_modules` are given by the name, absolute or relative, that generated code imports.
    """

    def __init__(self, user_modules: Mapping[str, ModuleType] | None = None) -> None:
        given = user_modules or {}
        self.user_modules = tuple(given)
        self._scanned: dict[str, _Module | None] = {n: _scan(n, m) for n, m in given.items()}

    def _modules(self, dialects: Iterable[str]) -> Iterator[_Module]:
        own = (f"tdconv.custom.{module_name(dialect)}" for dialect in dialects)
        for name in (*self.user_modules, *own, _SHARED):
            if name not in self._scanned:
                exists = importlib.util.find_spec(name)
                self._scanned[name] = _scan(name, importlib.import_module(name)) if exists else None
            if module := self._scanned[name]:
                yield module

    def named(self, kind: MarkKind, name: str, dialect: str, version: int) -> list[Found]:
        every = (f for m in self._modules([dialect]) for f in m.marked.get((kind, name), ()))
        return [found for found in every if _fits(found, version)]

    def every(self, kind: MarkKind, dialects: Iterable[str], version: int) -> list[Found]:
        marked = (f for m in self._modules(dialects) for fs in m.marked.values() for f in fs)
        return [found for found in marked if found.mark.kind == kind and _fits(found, version)]

    def cpp_classes(self, dialects: Iterable[str]) -> dict[str, Sequence[str]]:
        """C++ classes with no definition of their own, and the definitions that they cover."""
        modules = reversed(list(self._modules(dialects)))
        return {name: covered for m in modules for name, covered in m.cpp_classes.items()}


def _fits(found: Found, version: int) -> bool:
    return found.mark.versions is None or version in found.mark.versions


class DialectCounterparts:
    """The counterparts that one dialect's module can use, and how it names them."""

    def __init__(
        self,
        counterparts: Counterparts,
        dialect: str,
        index: Index,
        namespace: Namespace,
        mlir_major: int,
    ) -> None:
        self._all = counterparts
        self._dialect = dialect
        self._index = index
        self._namespace = namespace
        self._major = mlir_major

    def named(self, kind: MarkKind, name: str, dialect: str | None = None) -> list[Found]:
        return self._all.named(kind, name, dialect or self._dialect, self._major)

    def whole_definitions(self, dialect: str) -> list[Found]:
        """The classes that stand for a type or attribute with no `.td` definition."""
        defined = {s.name for s in self._index.symbols if s.dialect == dialect}
        return [
            found
            for found in self._all.every("counterpart", [dialect], self._major)
            if found.mark.defines
            and found.mark.name[1:].startswith(dialect + ".")
            and found.mark.name[1:] not in defined
        ]

    def of(self, symbol: Symbol) -> Found | None:
        name = ("!" if symbol.kind == "type" else "#") + symbol.name
        accessors = {accessor for _, accessor in symbol.members}
        found = self.named("counterpart", name, symbol.dialect)
        return next((f for f in found if f.mark.defines or f.needs() <= accessors), None)

    def cpp_classes(self) -> dict[str, Sequence[str]]:
        return self._all.cpp_classes(self._index.dialects)

    def imported(self, found: Found) -> str:
        return f"{self._namespace.alias(found.module)}.{found.attribute}"

    def untyped(self, found: Found) -> str:
        """A name for a directive, whose arguments vary from use to use."""
        anything = self._namespace.typing("Any")
        return self._namespace.constant(snake_case(found.attribute), self.imported(found), anything)

    def directive(self, name: str, kinds: Sequence[str]) -> str:
        for found in self.named("directive", name):
            if found.mark.arguments in (None, tuple(kinds)):
                return self.untyped(found)
        raise UntranslatableError(f"a counterpart of custom<{name}>({', '.join(kinds)})")

    @cached_property
    def _functions(self) -> list[Found]:
        return self._all.every("function", [self._dialect, *self._index.dialects], self._major)

    def function(self, cpp_name: str) -> Found | None:
        """A function's counterpart. One named with no namespace is for its own dialect alone."""
        for found in self._functions:
            is_local = "::" not in found.mark.name or "::" not in cpp_name
            visible = not is_local or found in self.named("function", found.mark.name)
            if visible and names_same_thing(found.mark.name, cpp_name):
                return found
        return None
