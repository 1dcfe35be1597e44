"""The decorators that say which piece of C++ a class or function stands for."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Literal, NamedTuple, TypeVar

_T = TypeVar("_T")
_ATTRIBUTE = "__tdconv_marks__"

MarkKind = Literal["counterpart", "directive", "parameter", "function"]


class Mark(NamedTuple):
    kind: MarkKind
    name: str
    versions: Container[int] | None = None
    defines: str | None = None
    arguments: tuple[str, ...] | None = None


def marks_of(thing: object) -> tuple[Mark, ...]:
    """The marks on `thing` itself, and not those of its base classes."""
    marks: tuple[Mark, ...] = getattr(thing, "__dict__", {}).get(_ATTRIBUTE, ())
    return marks


def _marker(*marks: Mark) -> Callable[[_T], _T]:
    def mark(thing: _T) -> _T:
        setattr(thing, _ATTRIBUTE, marks_of(thing) + marks)
        return thing

    return mark


def counterpart(
    *names: str, versions: Container[int] | None = None, defines: str | None = None
) -> Callable[[_T], _T]:
    """Make a class the base of the generated class of each of `names`.

    A name is an op (`"scf.for"`), a type (`"!llvm.struct"`), an attribute (`"#dlti.map"`) or a
    dialect (`"llvm"`). The class's annotations name the accessors that it needs; one with a
    value is used only where the definition has it. `versions` limits the class to those major
    versions of MLIR. `defines` gives the C++ name of a type or attribute that has no `.td`
    definition, for which the class is then the whole definition.
    """
    return _marker(*(Mark("counterpart", name, versions, defines) for name in names))


def directive(
    name: str, arguments: str | None = None, *, versions: Container[int] | None = None
) -> Callable[[_T], _T]:
    """Make a class with static `parse` and `print` methods stand for `custom<name>(...)`.

    `arguments` limits it to uses with these kinds of argument, such as
    `"operand, attribute, ref(type)"`.
    """
    kinds = None if arguments is None else tuple(kind.strip() for kind in arguments.split(","))
    return _marker(Mark("directive", name, versions, arguments=kinds))


def parameter(*names: str) -> Callable[[_T], _T]:
    """Make a class with static `parse` and `print` methods the syntax of some parameters.

    Those are the parameters of attributes and types whose TableGen record, TableGen class or
    C++ type has one of `names`.
    """
    return _marker(*(Mark("parameter", name) for name in names))


def cpp_function(*names: str) -> Callable[[_T], _T]:
    """Make a function stand for a C++ function or constant that definitions mention.

    It is called with the `ir.Dialects` of the package, and then the C++ call's arguments.
    """
    return _marker(*(Mark("function", name) for name in names))
