"""The decorators and statements that say which piece of C++ some Python stands for."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, overload

_T = TypeVar("_T")
_MARKS = "__tdconv_marks__"
_STATEMENTS = "__tdconv_statements__"
_ARITY = re.compile(r"\b(?:single|optional|variadic|nested) ")

MarkKind = Literal[
    "counterpart", "directive", "parameter", "function", "syntax", "macro", "hook", "defaults"
]
_Versions = Container[int] | None


class Place(NamedTuple):
    module: str
    file: str
    line: int


class Mark(NamedTuple):
    kind: MarkKind
    name: str
    place: Place
    versions: _Versions = None
    defines: str | None = None
    arguments: tuple[str, ...] | None = None
    #: The method of an op, type or attribute that a function stands for.
    hook: str | None = None
    #: Whether a verifier rejects all that upstream's does.
    complete: bool = False

    def fits(self, kinds: Sequence[str]) -> bool:
        """Whether a directive is for a use with these arguments, which are given with arities."""
        if self.arguments is None:
            return True
        pairs = zip(self.arguments, kinds, strict=False)
        is_each_right = all(wanted in (kind, without_arity(kind)) for wanted, kind in pairs)
        return is_each_right and len(self.arguments) == len(kinds)


class Template(NamedTuple):
    """A macro that is a format, and the variables in it that stand for its arguments."""

    format: str
    parameters: tuple[str, ...]


def without_arity(kinds: str) -> str:
    return _ARITY.sub("", kinds)


def marks_of(thing: object) -> tuple[Mark, ...]:
    """The marks on `thing` itself, and not those of its base classes."""
    marks: tuple[Mark, ...] = getattr(thing, "__dict__", {}).get(_MARKS, ())
    return marks


def statements_in(module: object) -> list[tuple[Mark, Any]]:
    """What the module has stated without defining a class or function."""
    return getattr(module, _STATEMENTS, [])


def _marks(
    kind: MarkKind, names: str | Iterable[str], versions: _Versions, **more: Any
) -> tuple[Mark, ...]:
    """Marks that know where the public function which makes them was called."""
    frame = sys._getframe(2)
    place = Place(frame.f_globals["__name__"], frame.f_code.co_filename, frame.f_lineno)
    listed = [names] if isinstance(names, str) else names
    return tuple(Mark(kind, name, place, versions, **more) for name in listed)


def _marker(marks: tuple[Mark, ...]) -> Callable[[_T], _T]:
    def mark(thing: _T) -> _T:
        setattr(thing, _MARKS, marks_of(thing) + marks)
        return thing

    return mark


def _state(marks: tuple[Mark, ...], value: object) -> None:
    statements = sys._getframe(2).f_globals.setdefault(_STATEMENTS, [])
    statements += ((mark, value) for mark in marks)


def syntax(names: str | Iterable[str], format: str, *, versions: _Versions = None) -> None:
    """Give ops, types (`"!d.t"`) or attributes (`"#d.a"`) a format in place of their C++ syntax.

    A name may be a pattern such as `"linalg.*"`. Of several formats for one definition, the
    first that fits it is used.
    """
    _state(_marks("syntax", names, versions), format)


@overload
def macro(name: str, parameters: str, format: str, *, versions: _Versions = None) -> None: ...
@overload
def macro(name: str, *, versions: _Versions = None) -> Callable[[_T], _T]: ...
def macro(
    name: str, parameters: str = "", format: str | None = None, *, versions: _Versions = None
) -> Any:
    """Make a format stand for `custom<name>(...)`, and for `name(...)` in other such formats.

    `parameters` names the arguments, as in `"$value, $type"`. As a decorator, this marks a
    function from the text of each argument to the format.
    """
    marks = _marks("macro", name, versions)
    if format is None:
        return _marker(marks)
    _state(marks, Template(format, tuple(re.findall(r"\$\w+", parameters))))
    return None


def verifier(
    *names: str, complete: bool = False, regions: bool = False, versions: _Versions = None
) -> Callable[[_T], _T]:
    """Make a function the C++ verifier of ops, types or attributes.

    It takes the op, and then any of its accessors by name, and yields or raises what is wrong.
    `complete` says that it rejects all that upstream's verifier does. With `regions`, it runs after
    the ops inside are verified.
    """
    hook = "verify_regions" if regions else "verify_custom"
    return _marker(_marks("hook", names, versions, hook=hook, complete=complete))


def inference(*names: str, versions: _Versions = None) -> Callable[[_T], _T]:
    """Make a function give the result type, or the list of them, for builders and parsers.

    It takes the `ir.Dialects`, and then by name any operands and attributes, or the `state`.
    """
    return _marker(_marks("hook", names, versions, hook="infer_result_types"))


def completion(*names: str, versions: _Versions = None) -> Callable[[_T], _T]:
    """Make a function add what C++ builders and parsers add to a new op, such as its body.

    It takes what a verifier does. It runs after a builder, and after the custom form is read.
    """
    return _marker(_marks("hook", names, versions, hook="_add_implied"))


def effects(*names: str, versions: _Versions = None) -> Callable[[_T], _T]:
    """Make a function yield the `ir.MemoryEffect`s of ops whose `getEffects` is C++.

    It takes what a verifier does.
    """
    return _marker(_marks("hook", names, versions, hook="get_effects"))


@overload
def result_names(names: str | Iterable[str], name: str, *, versions: _Versions = None) -> None: ...
@overload
def result_names(
    names: str | Iterable[str], *, versions: _Versions = None
) -> Callable[[_T], _T]: ...
def result_names(
    names: str | Iterable[str], name: str | None = None, *, versions: _Versions = None
) -> Any:
    """Have the first result of these ops printed as `%name`.

    As a decorator, this marks a function that takes what a verifier does, and returns that name
    or pairs of a result and its name.
    """
    marks = _marks("hook", names, versions, hook="result_names")
    return _marker(marks) if name is None else _state(marks, name)


def argument_names(*names: str, versions: _Versions = None) -> Callable[[_T], _T]:
    """Mark a function from an op and one of its regions to pairs of an argument and its name."""
    return _marker(_marks("hook", names, versions, hook="block_argument_names"))


def alias(names: str | Iterable[str], name: str, *, versions: _Versions = None) -> None:
    """Have these types or attributes printed as `!name` or `#name`, defined at the top."""
    _state(_marks("hook", names, versions, hook="alias"), name)


def defaults(names: str | Iterable[str], /, **values: bool | int | Sequence[int] | None) -> None:
    """Make parameters of types or attributes optional, as their C++ parsers and builders do.

    The keywords are the parameters' names in the `.td` file. None stands for an empty value.
    """
    _state(_marks("defaults", names, None), values)


def counterpart(
    *names: str, versions: _Versions = None, defines: str | None = None, complete: bool = False
) -> Callable[[_T], _T]:
    """Make a class the base of the generated class of each of `names`.

    A name is an op (`"scf.for"`), a type (`"!llvm.struct"`), an attribute (`"#dlti.map"`) or a
    dialect (`"llvm"`). The class's annotations name the accessors that it needs; one with a
    value is used only where the definition has it. `versions` limits the class to those major
    versions of MLIR. `defines` gives the C++ name of a type or attribute that has no `.td`
    definition, for which the class is then the whole definition. `complete` is as for `verifier`.
    """
    return _marker(_marks("counterpart", names, versions, defines=defines, complete=complete))


def directive(
    name: str, arguments: str | None = None, *, versions: _Versions = None
) -> Callable[[_T], _T]:
    """Make a class with static `parse` and `print` methods stand for `custom<name>(...)`.

    `arguments` limits it to uses with these kinds of argument, such as
    `"operand, attribute, ref(variadic type)"`. The class may list the tokens that it begins with
    in `STARTS`, with `""` among them if it may print nothing.
    """
    kinds = None if arguments is None else tuple(kind.strip() for kind in arguments.split(","))
    return _marker(_marks("directive", name, versions, arguments=kinds))


def parameter(*names: str) -> Callable[[_T], _T]:
    """Make a class with static `parse` and `print` methods the syntax of some parameters.

    Those are the parameters of attributes and types whose TableGen record, TableGen class or
    C++ type has one of `names`.
    """
    return _marker(_marks("parameter", names, None))


def cpp_function(*names: str) -> Callable[[_T], _T]:
    """Make a function stand for a C++ function or constant that definitions mention.

    It is called with the `ir.Dialects` of the package, and then the C++ call's arguments.
    """
    return _marker(_marks("function", names, None))
