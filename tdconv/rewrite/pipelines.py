"""Passes with their options, and the text of a pipeline of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from itertools import accumulate
from numbers import Integral, Real
from typing import Literal, ParamSpec, get_args, get_origin, get_type_hints

from tdconv import ir

_P = ParamSpec("_P")
_NUMBERS: dict[object, type] = {int: Integral, float: Real}


@dataclass(frozen=True)
class Pass:
    """`anchor` is the C++ name of the op or interface that it runs on. None leaves a default."""

    name: str
    options: Mapping[str, object] = field(default_factory=dict)
    anchor: str = ""

    def __str__(self) -> str:
        given = [f"{name}={_text(v)}" for name, v in self.options.items() if v is not None]
        return f"{self.name}{{{' '.join(given)}}}" if given else self.name

    def _runs_on(self, op: type[ir.Operation] | None) -> bool:
        """None stands for a builtin module."""
        if op is None or op.OPERATION_NAME == "builtin.module":
            return self.anchor in ("", "ModuleOp", "SymbolTable")
        name = self.anchor.rpartition("::")[2]
        return not name or name == op.__name__ or name in op.TRAITS


class Pipeline:
    """Passes in order, `on` the ops of one class or name, or else on the module.

    A pass for other ops runs on those directly inside. Text is taken as it is.
    """

    def __init__(self, *passes: Step, on: type[ir.Operation] | str | None = None) -> None:
        self._on = on
        self._steps: list[Pass | Pipeline | str] = []
        pending = [*reversed(passes)]
        while pending:
            step = pending.pop()
            if isinstance(step, Pipeline) and step._on is None:
                pending += reversed(step._steps)
            elif isinstance(step, Pass | Pipeline | str):
                self._steps.append(step)
            elif isinstance(step, Iterable):
                pending += reversed([*step])
            else:
                hint = "; call it" if callable(step) else ""
                raise TypeError(f"a pipeline is made of passes, and {step!r} is none{hint}")

    def __str__(self) -> str:
        on = self._on

        def text(step: Pass | Pipeline | str) -> str:
            is_inner = isinstance(step, Pass) and not isinstance(on, str) and not step._runs_on(on)
            return f"any({step})" if is_inner else str(step)

        name = on if isinstance(on, str) else on.OPERATION_NAME if on else "builtin.module"
        return f"{name}({','.join(map(text, self._steps))})"


Step = Pass | Pipeline | str | Iterable["Step"]


def checks_options(function: Callable[_P, Pass]) -> Callable[_P, Pass]:
    """For generated code: a value that does not fit its annotation is an error at the call."""

    @wraps(function)
    def checked(*arguments: _P.args, **options: _P.kwargs) -> Pass:
        made, hints = function(*arguments, **options), get_type_hints(function)
        for name, value in options.items():
            if value is not None and not _fits(value, get_args(hints[name])[0]):
                wanted = function.__annotations__[name].removesuffix(" | None")
                raise TypeError(f"the option {name} of '{made.name}' is a {wanted}, not {value!r}")
        str(made)  # It raises for text that no pipeline can hold.
        return made

    return checked


def _fits(value: object, hint: type) -> bool:
    if get_origin(hint) is Literal:
        return value in get_args(hint)
    if get_origin(hint) is Sequence:
        is_list = isinstance(value, Sequence) and not isinstance(value, str)
        return is_list and all(_fits(each, get_args(hint)[0]) for each in value)  # type: ignore[attr-defined]
    return isinstance(value, _NUMBERS.get(hint, hint)) and isinstance(value, bool) == (hint is bool)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"{{{','.join(map(_text, value))}}}"
    if re.fullmatch(r"[\w.+:/-]+", text := str(value)):
        return text
    # mlir-opt finds the end of the options by counting braces, and knows no escapes.
    depths = [*accumulate((c == "{") - (c == "}") for c in text)] or [0]
    mark = next((mark for mark in "\"'" if mark not in text), None)
    if mark is None or min(depths) < 0 or depths[-1]:
        raise ValueError(f"no pipeline can hold {text!r}: it has both quotes, or a lone brace")
    return mark + text + mark
