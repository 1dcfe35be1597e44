"""Makes a marked function, such as a verifier, into a method of a generated class."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from tdconv import ir
from tdconv.custom.lookup import Found, built_in_named
from tdconv.custom.marks import marks_of
from tdconv.custom.parameters import CannotJudge, adapter
from tdconv.ir import opdef
from tdconv.ir.builtin.opaque import OpaqueElement, UnparsedElement
from tdconv.ir.builtin.shaped_types import is_builtin

#: What a verifier yields: each thing that is wrong. The first one ends the check.
Faults = Iterator[str]
_Method = Callable[..., object]
_Adapters = dict[str, Callable[[object], object] | None]


def hook(marked: _Method | str | None = None) -> Any:
    """For generated code, as in `verify_custom = hook()`.

    With no argument, the method is tdconv's own for the class, and is found when first used.
    """
    return _Hook(marked)


class _Hook:
    def __init__(self, marked: _Method | str | None) -> None:
        self._marked = marked

    def __set_name__(self, owner: type[opdef.Op | opdef.TypeDefinition], name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type) -> object:
        method = self._method()
        setattr(self._owner, self._name, method)
        return getattr(owner if instance is None else instance, self._name)

    def _find(self) -> Found:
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
        raise opdef.RuntimeMismatchError.lacking(f"the {self._name} of '{name}'")

    def _method(self) -> _Method | classmethod[opdef.Op, ..., object]:
        if isinstance(self._marked, str):
            return _constant(self._name, self._marked)
        found = self._find()
        if isinstance(found.value, str):
            return _constant(self._name, found.value)
        is_inference = self._name == "infer_result_types"
        adapters = {
            name: adapter(forms, _cannot_infer if is_inference else _give_up_if_foreign)
            for name, forms in found.forms().items()
            if hasattr(self._owner, name)
        }
        if is_inference:
            return classmethod(_inferring(found, adapters))
        return _calling(found.value, adapters, self._name)


def _give_up_if_foreign(thing: object) -> None:
    if isinstance(thing, ir.Type | ir.Attribute) and not is_builtin(thing):
        raise CannotJudge


def _cannot_infer(thing: object) -> None:
    raise ir.VerificationError(f"cannot infer its result from '{thing}'")


def _calling(function: _Method, adapters: _Adapters, hook: str) -> _Method:
    is_verifier, pairs = hook.startswith("verify"), [*adapters.items()]

    def method(subject: Any, *leading: object) -> object:
        try:
            given = {}
            for name, adapt in pairs:
                given[name] = adapt(getattr(subject, name)) if adapt else getattr(subject, name)
            answer: Any = function(subject, *leading, **given)
            if not hasattr(answer, "__next__"):
                return _first_result(subject, answer) if isinstance(answer, str) else answer
            if not is_verifier:
                return [*answer]
            for fault in answer:
                raise ir.VerificationError(fault)
        except CannotJudge:
            pass
        except AttributeError as error:
            # Without an annotation, nothing has kept such a type from reaching the function.
            if not isinstance(error.obj, OpaqueElement | UnparsedElement):
                raise
        return None if hook == "get_effects" else ()

    return method


def _first_result(op: ir.Operation, name: str) -> list[tuple[ir.Value, str]]:
    return [(result, name) for result in op.results[:1]]


def _constant(hook: str, name: str) -> _Method:
    return (lambda _: name) if hook == "alias" else lambda op: _first_result(op, name)


def _inferring(found: Found, adapters: _Adapters) -> _Method:
    function, takes_state = found.value, "state" in found.signature.parameters

    def infer(cls: type[opdef.Op], state: ir.OperationState) -> list[ir.Type]:
        given: dict[str, object] = {"state": state} if takes_state else {}
        for name, adapt in adapters.items():
            value = getattr(cls, name).in_state(state)
            given[name] = adapt(value) if adapt else value
        try:
            return opdef.as_list(function(cls.DIALECT.dialects, **given))
        except CannotJudge as reason:
            raise ir.VerificationError(f"cannot infer its result: {reason}") from None

    return infer
