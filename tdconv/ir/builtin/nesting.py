"""The shape and the elements of nested lists."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tdconv.ir.builtin.base import Attribute
from tdconv.ir.errors import MAX_NESTING, VerificationError


def is_array(value: object) -> bool:
    """Whether NumPy can take it, as it can a JAX array or a PyTorch tensor."""
    return hasattr(value, "__array__") and not isinstance(value, Attribute | str | bytes)


def _is_row(value: object) -> bool:
    if is_array(value):
        return bool(getattr(value, "ndim", 1))
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Attribute)


def flattened(values: Any) -> tuple[tuple[int, ...], list[Any]]:
    """The shape, and the elements in row-major order."""
    items = [*values]
    shape = [len(items)]
    while len(shape) <= MAX_NESTING:
        # One of each class is asked, which keeps a long list of numbers quick.
        kinds = {_is_row(item) for item in {type(item): item for item in items}.values()}
        if True not in kinds:
            return tuple(shape), items
        rows = [[*item] for item in items] if len(kinds) == 1 else []
        if len({*map(len, rows)}) != 1:
            raise VerificationError("the rows of a constant must all have one length")
        shape.append(len(rows[0]))
        items = [item for row in rows for item in row]
    raise VerificationError(f"the list is nested deeper than the limit of {MAX_NESTING}")
