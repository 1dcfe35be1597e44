"""Patterns, and sets of them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import update_wrapper
from types import SimpleNamespace
from typing import Any, Generic, Self, TypeVar, get_args, get_type_hints, overload

from tdconv import ir
from tdconv.rewrite.rewriter import PatternRewriter

_Op = TypeVar("_Op", bound=ir.Operation)
_Function = Callable[[_Op, PatternRewriter], object]


class Pattern(Generic[_Op]):
    """A function of an op and a rewriter. It returns without a change if it does not apply.

    It is tried on ops of the `root` class, or else of the class that its first parameter names.
    """

    def __init__(
        self, function: _Function[_Op], benefit: int = 1, root: type[_Op] | None = None
    ) -> None:
        update_wrapper(self, function)
        self.function = function
        self.benefit = benefit
        self.name: str = getattr(function, "__name__", repr(function))
        self.roots = (root,) if root else self._annotated_roots()

    def __call__(self, op: _Op, rewriter: PatternRewriter) -> None:
        self.function(op, rewriter)

    def __repr__(self) -> str:
        return f"<pattern {self.name}>"

    def _annotated_roots(self) -> tuple[type[ir.Operation], ...]:
        first = next(iter(inspect.signature(self.function).parameters.values()), None)
        # The other annotations may name what only a type checker imports.
        alone = SimpleNamespace(__annotations__={"op": first and first.annotation})
        try:
            hint = get_type_hints(alone, getattr(self.function, "__globals__", {}))["op"]
        except NameError:
            hint = None
        roots = get_args(hint) or (hint,)
        if not all(isinstance(root, type) and issubclass(root, ir.Operation) for root in roots):
            raise TypeError(
                f"cannot tell which ops the pattern '{self.name}' is for: annotate its first"
                " parameter with an op class that its module can name, or add it with its class"
            )
        return roots


def pattern(*, benefit: int = 1) -> Callable[[_Function[_Op]], Pattern[_Op]]:
    """Give a pattern a benefit. Of those for one op, the highest is tried first."""
    return lambda function: Pattern(function, benefit)


class RewritePatternSet:
    """Patterns, in the order in which those of equal benefit are tried."""

    def __init__(self, *patterns: _Function[Any] | Iterable[_Function[Any]]) -> None:
        self._patterns: list[Pattern[Any]] = []
        for given in patterns:
            for each in [given] if callable(given) else given:
                self.add(each)

    @overload
    def add(self, function: _Function[_Op], /, *, benefit: int | None = None) -> Self: ...
    @overload
    def add(
        self, root: type[_Op], function: _Function[_Op], /, benefit: int | None = None
    ) -> Self: ...
    def add(self, first: Any, second: Any = None, /, benefit: int | None = None) -> Self:
        """Add a pattern, for the ops that its annotation names or for those of a class."""
        root, given = (None, first) if second is None else (first, second)
        added = copy(given) if isinstance(given, Pattern) else Pattern(given, root=root)
        added.roots = (root,) if root else added.roots
        added.benefit = added.benefit if benefit is None else benefit
        self._patterns.append(added)
        return self

    def __iter__(self) -> Iterator[Pattern[Any]]:
        return iter(self._patterns)

    def __len__(self) -> int:
        return len(self._patterns)
