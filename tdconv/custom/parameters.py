"""What the annotations of a marked function say about the values that it takes.

In `def _load(op, memref: ir.Value[ir.MemRefType], kind: Kind | None)`, each parameter after the
first names an accessor. Its annotation is read into `Forms` and used twice. Generating compares it
with what the definition gives. A call converts each enum to its `Cases`, and gives up if a value
has a type that we cannot look inside.
"""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from types import NoneType, UnionType
from typing import Any, NamedTuple, Self, TypeVar, Union, get_args, get_origin

from tdconv import ir
from tdconv.ir import opdef

_T = TypeVar("_T")


class CannotJudge(Exception):
    """Ends a verifier without a verdict, as when it meets a type that is kept as text."""


def known(thing: object, cls: type[_T]) -> _T:
    """`thing`, if it is a `cls`. Otherwise the verifier cannot judge."""
    if not isinstance(thing, cls):
        # Printing an op verifies it, which would come back here.
        shown = thing.OPERATION_NAME if isinstance(thing, ir.Operation) else thing
        raise CannotJudge(f"'{shown}' is no {cls.__name__}")
    return thing


class Cases(enum.StrEnum):
    """The cases of a definition's enum that a counterpart mentions. The values are spellings.

    The generated enum belongs to one package, so a counterpart cannot name it. A case that is not
    listed here becomes a value of its own, so a new MLIR may add some.
    """

    @classmethod
    def of(cls, case: opdef.IntEnum | opdef.BitEnum) -> Self:
        return cls(str(case))

    @classmethod
    def _missing_(cls, value: object) -> Self:
        other = str.__new__(cls, value)
        other._name_ = other._value_ = str(value)
        return other


class Form(NamedTuple):
    """A class, with the forms of a value's type or of a list's items. Without those, any does."""

    cls: type
    inside: tuple[Form, ...] = ()

    def __str__(self) -> str:
        name = "None" if self.cls is NoneType else self.cls.__name__
        return f"{name}[{describe(self.inside)}]" if self.inside else name


#: The members of a union.
Forms = tuple[Form, ...]


def describe(forms: Forms) -> str:
    return " | ".join(map(str, forms))


def forms_of(annotation: object) -> Forms:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return tuple(form for each in arguments for form in forms_of(each))
    cls = origin or annotation
    if cls is Any or not isinstance(cls, type):
        return (Form(object),)
    has_inside = arguments and issubclass(cls, ir.Value | Iterable) and cls is not tuple
    return (Form(cls, forms_of(arguments[0]) if has_inside else ()),)


def accepts(wanted: Forms, given: Forms) -> bool:
    """Whether a parameter can take all that an accessor gives."""
    return not wanted or all(any(_accepts(w, each) for w in wanted) for each in given)


def _accepts(wanted: Form, given: Form) -> bool:
    if issubclass(wanted.cls, Cases):
        return issubclass(given.cls, enum.Enum)
    # A definition often names only a base class, and says the rest in a predicate.
    may_narrow = given.cls is object or issubclass(given.cls, ir.Type | ir.Attribute)
    is_related = issubclass(given.cls, wanted.cls) or (
        may_narrow and issubclass(wanted.cls, given.cls)
    )
    return is_related and accepts(wanted.inside, given.inside)


def adapter(forms: Forms, on_misfit: Callable[[object], None]) -> Callable[[Any], object] | None:
    """What a call does to an accessor's value; None if that is nothing.

    `on_misfit` gets each type or attribute that is not of the annotated class.
    """
    for form in forms:
        if issubclass(form.cls, Cases):
            cases = form.cls
            return lambda case: case if case is None else cases.of(case)
        if issubclass(form.cls, ir.Type | ir.Attribute):
            return _checking(forms, on_misfit)
        if inner := adapter(form.inside, on_misfit):
            is_value = issubclass(form.cls, ir.Value)
            return _checking_type(form.inside, on_misfit) if is_value else _through_items(inner)
    return None


def _checking(forms: Forms, on_misfit: Callable[[object], None]) -> Callable[[object], object]:
    classes = (NoneType, *(form.cls for form in forms))

    def check(thing: object) -> object:
        if not isinstance(thing, classes):
            on_misfit(thing)
        return thing

    return check


def _checking_type(forms: Forms, on_misfit: Callable[[object], None]) -> Callable[[object], object]:
    classes = tuple(form.cls for form in forms)

    def adapt(value: object) -> object:
        if isinstance(value, ir.Value) and not isinstance(value.type, classes):
            on_misfit(value.type)
        return value

    return adapt


def _through_items(adapt: Callable[[object], object]) -> Callable[[object], object]:
    return lambda items: [*map(adapt, items)] if isinstance(items, list | tuple) else items
