"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self

from tdconv.ir.builtin.affine import AffineDimExpr, AffineExpr, as_expr
from tdconv.ir.builtin.base import Element, Parameter
from tdconv.ir.errors import VerificationError


class _Space(Element):
    __slots__ = ()

    n_dims = Parameter[int](0)
    n_symbols = Parameter[int](1)

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols

    def _inputs_text(self) -> str:
        dimensions = ", ".join([f"d{n}" for n in range(self.n_dims)])
        symbols = ", ".join([f"s{n}" for n in range(self.n_symbols)])
        return f"({dimensions})[{symbols}]" if symbols else f"({dimensions})"


class AffineMap(_Space):
    __slots__ = ()

    results = Parameter[tuple[AffineExpr, ...]](2)

    @classmethod
    def get(cls, dim_count: int, symbol_count: int, exprs: Iterable[AffineExpr | int]) -> Self:
        return cls._unique(dim_count, symbol_count, tuple(map(as_expr, exprs)))

    @classmethod
    def get_constant(cls, value: int) -> Self:
        return cls.get(0, 0, [value])

    @classmethod
    def get_empty(cls) -> Self:
        return cls.get(0, 0, [])

    @classmethod
    def get_identity(cls, n_dims: int) -> Self:
        return cls.get_minor_identity(n_dims, n_dims)

    @classmethod
    def get_minor_identity(cls, n_dims: int, n_results: int) -> Self:
        """The map that keeps the last `n_results` dimensions."""
        if n_results > n_dims:
            raise VerificationError("a minor identity has no more results than dimensions")
        return cls.get(n_dims, 0, map(AffineDimExpr.get, range(n_dims - n_results, n_dims)))

    @classmethod
    def get_permutation(cls, permutation: Sequence[int]) -> Self:
        if sorted(permutation) != list(range(len(permutation))):
            raise VerificationError(f"{list(permutation)} is not a permutation")
        return cls.get(len(permutation), 0, map(AffineDimExpr.get, permutation))

    @property
    def is_identity(self) -> bool:
        return self.results == self.get_identity(self.n_dims).results

    @property
    def is_minor_identity(self) -> bool:
        count = len(self.results)
        return count <= self.n_dims and self is self.get_minor_identity(self.n_dims, count)

    @property
    def is_projected_permutation(self) -> bool:
        dimensions = {result for result in self.results if isinstance(result, AffineDimExpr)}
        return self.n_symbols == 0 and len(dimensions) == len(self.results)

    @property
    def is_permutation(self) -> bool:
        return self.is_projected_permutation and len(self.results) == self.n_dims

    def __str__(self) -> str:
        return f"{self._inputs_text()} -> ({', '.join(map(str, self.results))})"


class IntegerSet(_Space):
    """The points where each constraint is zero, if its flag is set, or else not negative."""

    __slots__ = ()

    constraints = Parameter[tuple[AffineExpr, ...]](2)
    eq_flags = Parameter[tuple[bool, ...]](3)

    @classmethod
    def get(
        cls, num_dims: int, num_symbols: int, exprs: Iterable[AffineExpr], eq_flags: Iterable[bool]
    ) -> Self:
        return cls._unique(num_dims, num_symbols, tuple(exprs), tuple(map(bool, eq_flags)))

    def __str__(self) -> str:
        pairs = zip(self.constraints, self.eq_flags, strict=True)
        texts = [f"{expr} {'==' if is_equality else '>='} 0" for expr, is_equality in pairs]
        return f"{self._inputs_text()} : ({', '.join(texts)})"
