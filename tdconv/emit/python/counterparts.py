"""Finds the Python counterparts of C++, in `tdconv.custom` and in the user's modules."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from tdconv.custom.marks import Mark, MarkKind, marks_of
from tdconv.emit.python.names import module_name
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
