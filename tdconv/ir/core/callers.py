"""Gives each new op the place in the user's Python that builds it."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from tdconv.ir.builtin.locations import LOCATIONS, Location
from tdconv.ir.core.dialect import Dialect


@contextmanager
def python_locations(
    *, depth: int = 10, skip: Iterable[ModuleType | str | os.PathLike[str]] = ()
) -> Iterator[None]:
    """Inside, an op that is given no location gets the file, line and column of its builder's call.

    With it come the calls that led there from the `with`, up to `depth` places in all. Frames in
    the modules, packages, files or folders of `skip` are left out, so that a library's errors
    point at its caller. An inner `with location:` or a `loc=` wins.
    """
    if isinstance(skip, str | ModuleType | os.PathLike):
        skip = [skip]
    paths = [os.path.abspath(path) for each in skip for path in _paths_of(each)]
    # The first frame above this one is that of `contextmanager`.
    tracing = _Tracing(sys._getframe(2), depth, tuple(os.path.join(path, "") for path in paths))
    outer = LOCATIONS.set(tracing)  # type: ignore[arg-type]
    try:
        yield
    finally:
        LOCATIONS.reset(outer)


def _paths_of(skipped: ModuleType | str | os.PathLike[str]) -> Iterable[str | os.PathLike[str]]:
    if isinstance(skipped, ModuleType):
        return getattr(skipped, "__path__", None) or [skipped.__file__ or ""]
    if not os.path.exists(skipped):
        raise ValueError(f"cannot skip {os.fspath(skipped)}: there is no such file or folder")
    return [skipped]


class _Tracing:
    """Stands in for an entry of `LOCATIONS`, so that builders have no switch to test."""

    def __init__(self, opener: FrameType, depth: int, skipped: tuple[str, ...]) -> None:
        self._opener, self._depth = opener, depth
        self._is_skipped = cache(
            lambda file: os.path.join(os.path.abspath(file), "").startswith(skipped)
        )

    def __getitem__(self, index: int) -> Any:
        frame: FrameType | None = sys._getframe(1)
        places: list[Location] = []
        is_past_opener = False
        while frame and len(places) < self._depth and not (places and is_past_opener):
            code = frame.f_code
            if not (_is_ours(frame) or self._is_skipped(code.co_filename)):
                places.append(_location_of(code.co_filename, code, frame.f_lasti))
            is_past_opener = is_past_opener or frame is self._opener
            frame = frame.f_back
        callee, *callers = places or [Location.unknown()]
        return Location.callsite(callee, callers) if callers else callee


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
