"""Finds marks: those of any module, and tdconv's own by their MLIR names."""

from __future__ import annotations

import importlib
import importlib.util
import keyword
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import chain
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, get_type_hints

from tdconv import ir
from tdconv.custom.marks import Mark, MarkKind, Template, marks_of, statements_in, without_arity
from tdconv.custom.parameters import Forms, forms_of
from tdconv.ir import opdef

if TYPE_CHECKING:
    from inspect import Signature

SHARED = "common"
_OURS = "tdconv."
_FAMILIES = "tdconv.dialects.upstream", "tdconv.dialects.stablehlo", "tdconv.dialects.triton"
_SHARED_PACKAGES = "tdconv.dialects.common", "tdconv.custom.stock"
_RUNTIME_BASES = frozenset(
    [*opdef.Op.__mro__, *opdef.TypeDefinition.__mro__, *opdef.AttributeDefinition.__mro__]
)
#: How many parameters of a hook's function come before those that name accessors.
_LEADING_PARAMETERS = defaultdict(lambda: 1, block_argument_names=2)


class Found(NamedTuple):
    """A marked or stated `value`, which is called `attribute` in its module.

    `module` is that of a user's mark. For one of ours it is the dialect's whole package.
    """

    module: str
    attribute: str
    value: Any
    mark: Mark

    @property
    def is_built_in(self) -> bool:
        return self.module.startswith(_OURS)

    @property
    def signature(self) -> Signature:
        import inspect  # It is slow to import, and loading a dialect does not need it.

        return inspect.signature(self.value)

    def _classes(self) -> list[type]:
        return [cls for cls in getattr(self.value, "__mro__", ()) if cls not in _RUNTIME_BASES]

    def defines(self, method: str) -> bool:
        return method == self.mark.hook or any(method in vars(cls) for cls in self._classes())

    def takes(self, count: int) -> bool:
        """Whether the function can be called with that many arguments. C++ has overloads."""
        if isinstance(self.value, Template):
            return len(self.value.parameters) == count
        try:
            self.signature.bind(*range(count))
        except TypeError:
            return False
        return True

    def uses(self) -> set[str]:
        """The accessors that a class declares, or that a hook's function has as parameters."""
        return set(self._accessors())

    def needs(self) -> set[str]:
        """The accessors that it cannot do without."""
        return {name for name, is_needed in self._accessors().items() if is_needed}

    def forms(self) -> dict[str, Forms]:
        """What a hook's function takes for each accessor."""
        if not (self.mark.hook and callable(self.value)):
            return {}
        annotations = _annotations(self.value, self.is_built_in)
        return {name: forms_of(annotations.get(name)) for name in self._accessors()}

    def _accessors(self) -> dict[str, bool]:
        if self.mark.hook and callable(self.value):
            parameters = [*self.signature.parameters.values()]
            named = parameters[_LEADING_PARAMETERS[self.mark.hook] :]
            return {p.name: p.default is p.empty for p in named if p.name != "state"}
        from inspect import get_annotations

        declared = (name for cls in self._classes() for name in get_annotations(cls))
        return {n: not self.defines(n) for n in declared if not n.isupper() and n[0] != "_"}


@cache
def _annotations(function: object, is_ours: bool) -> dict[str, object]:
    try:
        return get_type_hints(function)
    except NameError:  # A user may import a name for the type checker alone.
        if is_ours:
            raise
        return {}


class Marks:
    """All the marks of some modules, or of packages and their modules."""

    def __init__(self, name: str, *modules: ModuleType) -> None:
        self.all: list[Found] = []
        self.cpp_classes: dict[str, Sequence[str]] = {}
        self._by_name: dict[tuple[str, str], list[Found]] = defaultdict(list)
        self.by_kind: dict[str, list[Found]] = defaultdict(list)
        self._patterns: dict[str, list[Found]] = defaultdict(list)
        is_ours = name.startswith(_OURS)
        seen: set[tuple[int, int]] = set()
        modules_of = _our_modules if is_ours else _users_modules
        for each in (each for module in modules for each in modules_of(module)):
            home = name if is_ours or each in modules else each.__name__
            self.cpp_classes |= vars(each).get("CPP_CLASSES", {})
            marked = [(n, v, m) for n, v in vars(each).items() for m in marks_of(v)]
            for attribute, value, mark in [*marked, *(("", v, m) for m, v in statements_in(each))]:
                made_in = mark.place.module
                is_own = made_in == each.__name__ if is_ours else not made_in.startswith(_OURS)
                if is_own and (id(value), id(mark)) not in seen:
                    seen.add((id(value), id(mark)))
                    self._add(Found(home, attribute, value, mark))

    def _add(self, found: Found) -> None:
        self.all.append(found)
        self.by_kind[found.mark.kind].append(found)
        if "*" in found.mark.name:
            self._patterns[found.mark.kind].append(found)
        else:
            rivals = self._by_name[found.mark.kind, found.mark.name]
            # A directive that names an arity wins over one that takes any.
            kinds = ", ".join(found.mark.arguments or ())
            rivals.insert(0 if kinds != without_arity(kinds) else len(rivals), found)

    def named(self, kind: MarkKind, name: str, version: int) -> list[Found]:
        """The marks with that very name first, then those whose pattern matches it."""
        found = self._by_name.get((kind, name), [])
        if kind in self._patterns:
            found = found + [f for f in self._patterns[kind] if fnmatchcase(name, f.mark.name)]
        return for_version(found, version) if found else []


def for_version(found: Iterable[Found], version: int) -> list[Found]:
    return [each for each in found if each.mark.versions is None or version in each.mark.versions]


def _our_modules(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for folder in getattr(module, "__path__", ()):
        for file in sorted(os.listdir(folder)):
            if file.endswith(".py") and file != "__init__.py":
                yield importlib.import_module(f"{module.__name__}.{file.removesuffix('.py')}")


def _users_modules(module: ModuleType) -> Iterator[ModuleType]:
    """A user's package may hold scripts, so only its files that name this one are imported."""
    import pkgutil

    yield module
    for found in pkgutil.iter_modules(getattr(module, "__path__", ()), module.__name__ + "."):
        spec: Any = importlib.util.find_spec(found.name)
        if found.ispkg or "tdconv.custom" in (spec.loader.get_source(found.name) or ""):
            yield from _users_modules(importlib.import_module(found.name))


@cache
def built_in(dialect: str) -> Marks | None:
    """tdconv's own marks for a dialect, or for `SHARED` those that any dialect may use."""
    if dialect == SHARED:
        return Marks(_SHARED_PACKAGES[0], *map(importlib.import_module, _SHARED_PACKAGES))
    module = f"{dialect}_dialect" if keyword.iskeyword(dialect) else dialect
    for name in (f"{family}.{module}" for family in _FAMILIES if dialect.isidentifier()):
        if importlib.util.find_spec(name):
            return Marks(name, importlib.import_module(name))
    return None


@cache
def _shared(package: str) -> Marks:
    return Marks(_SHARED_PACKAGES[0], importlib.import_module(package))


def built_in_named(dialect: str, kind: MarkKind, name: str, version: int) -> Iterator[Found]:
    """The dialect's own come first, so that most callers never import the shared ones."""
    own = None if dialect == SHARED else built_in(dialect)
    for marks in chain([own] if own else (), map(_shared, _SHARED_PACKAGES)):
        yield from marks.named(kind, name, version)


class _FoundWhenUsed:
    """Stands for a directive or a function, whose modules most programs never need."""

    def __init__(self, look: Callable[[], Any]) -> None:
        self._look = cache(look)

    def __call__(self, *arguments: object) -> object:
        return self._look()(*arguments)

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # Python's own tools ask for these, and need no import.
            raise AttributeError(name)
        setattr(self, name, member := getattr(self._look(), name))
        return member


def find(
    dialects: ir.Dialects,
    dialect: str,
    kind: MarkKind,
    name: str,
    arguments: Collection[str] = (),
) -> Any:
    """For generated code: one of tdconv's own counterparts, by the name that its mark gives.

    `arguments` tell several apart. They are a mark's kinds, or the accessors of a class.
    """

    def look() -> Any:
        for found in built_in_named(dialect, kind, name, dialects.mlir_version):
            if kind == "directive" and (found.mark.arguments or ()) != tuple(arguments):
                continue
            if kind != "counterpart" or not arguments or found.needs() <= set(arguments):
                return found.value
        raise opdef.RuntimeMismatchError.lacking(f"the {kind} '{name}'")

    return _FoundWhenUsed(look) if kind in ("directive", "function") else look()
