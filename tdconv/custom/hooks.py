"""Makes a marked function, such as a verifier, into a method of a generated class."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from tdconv import ir
from tdconv.custom.lookup import Found, built_in_named
from tdconv.custom.marks import marks_of
from tdconv.ir import opdef

#: What a verifier yields: each thing that is wrong. The first one ends the check.
Faults = Iterator[str]
# Our verifiers raise these on a type that is kept as text, or where upstream's would crash.
_UNJUDGED = (AttributeError, LookupError, ZeroDivisionError)


def hook(marked: Callable[..., Any] | str | None = None) -> Any:
    """For generated code, as in `verify_custom = hook()`.

    With no argument, the method is tdconv's own for the class, and is found when first used.
    """
    return _Hook(marked)


class _Hook:
    def __init__(self, marked: Callable[..., Any] | str | None) -> None:
        self._marked = marked

    def __set_name__(self, owner: Any, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type) -> Any:
        method = self._method()
        setattr(self._owner, self._name, method)
        return method.__get__(instance, owner)

    def _find(self) -> Found | None:
        cls = self._owner
        if self._marked is not None:
            mark = next(each for each in marks_of(self._marked) if each.hook == self._name)
            return Found("", "", self._marked, mark)
        sigil = "!" if issubclass(cls, ir.Type) else "#"
        name = cls.OPERATION_NAME if issubclass(cls, ir.Operation) else sigil + cls.NAME
        for found in built_in_named(
            cls.DIALECT.name, "hook", name, cls.DIALECT.dialects.mlir_version
        ):
            if found.mark.hook == self._name and all(hasattr(cls, n) for n in found.needs()):
                return found
        return None

    def _method(self) -> Any:
        if isinstance(self._marked, str):
            return _constant(self._name, self._marked)
        found = self._find()
        if found is None:  # A later release has no use for it.
            return next(
                vars(b)[self._name] for b in self._owner.__mro__[1:] if self._name in vars(b)
            )
        if isinstance(found.value, str):
            return _constant(self._name, found.value)
        function = found.value
        accessors = [name for name in found.uses() if hasattr(self._owner, name)]
        if self._name == "infer_result_types":
            return classmethod(_inferring(function, accessors))

        if inspect.isgeneratorfunction(function) and self._name.startswith("verify"):
            return _complaining(function, accessors, _UNJUDGED if found.is_built_in else ())

        def method(subject: Any, *leading: object) -> Any:
            answer = function(
                subject, *leading, **{name: getattr(subject, name) for name in accessors}
            )
            return _first_result(subject, answer) if isinstance(answer, str) else answer

        return method


def _complaining(
    function: Callable[..., Faults], accessors: list[str], unjudged: tuple[type[Exception], ...]
) -> Callable[[Any], None]:
    def verify(subject: Any) -> None:
        try:
            faults = function(subject, **{name: getattr(subject, name) for name in accessors})
            fault = next(faults, None)
        except unjudged:
            return
        if fault is not None:
            raise ir.VerificationError(fault)

    return verify


def _first_result(op: ir.Operation, name: str) -> list[tuple[ir.Value, str]]:
    return [(result, name) for result in op.results[:1]]


def _constant(hook: str, name: str) -> Callable[[Any], object]:
    return (lambda _: name) if hook == "alias" else lambda op: _first_result(op, name)


def _inferring(function: Any, accessors: list[str]) -> Callable[[Any, ir.OperationState], Any]:
    code = function.__code__
    takes_state = "state" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]

    def infer(cls: Any, state: ir.OperationState) -> list[ir.Type]:
        given = {name: getattr(cls, name).in_state(state) for name in accessors}
        more = {"state": state} if takes_state else {}
        return opdef.as_list(function(cls.DIALECT.dialects, **given, **more))

    return infer
