"""Gives each new op the place in the user's Python that builds it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from tdconv.ir.builtin.locations import LOCATIONS, Location
from tdconv.ir.core.dialect import Dialect


@contextmanager
def python_locations() -> Iterator[None]:
    """Inside, an op that is given no location gets the file, line and column of its builder's call.

    An inner `with location:` or a `loc=` wins.
    """
    outer = LOCATIONS.set(_Tracing())  # type: ignore[arg-type]
    try:
        yield
    finally:
        LOCATIONS.reset(outer)


class _Tracing:
    """Stands in for an entry of `LOCATIONS`, so that builders have no switch to test."""

    def __getitem__(self, index: int) -> Any:
        frame = sys._getframe(1)
        while frame.f_back and _is_ours(frame):
            frame = frame.f_back
        return _location_of(frame.f_code.co_filename, frame.f_code, frame.f_lasti)


def _is_ours(frame: FrameType) -> bool:
    """Whether the frame runs tdconv, or a module that tdconv generated."""
    names = frame.f_globals
    return names.get("__name__", "").startswith("tdconv.") or isinstance(
        names.get("DIALECT"), Dialect
    )


@lru_cache(maxsize=4096)
def _location_of(file: str, code: CodeType, offset: int) -> Location:
    # An instruction has two bytes.
    line, _, column, _ = next(islice(code.co_positions(), offset // 2, None))
    return Location.file(file, line or code.co_firstlineno, (column or 0) + 1)
