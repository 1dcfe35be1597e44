"""Errors that point at an op."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tdconv.diagnostics import line_in_file
from tdconv.ir.builtin.locations import CallSiteLoc, Location
from tdconv.ir.errors import LocatedOpError, OpError

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation


def error_at(op: Operation, message: str) -> OpError:
    """An error that points at where the op was read, or else at its location."""
    if op._origin is not None:
        source, offset = op._origin
        place = source.location(offset)
        error: OpError = LocatedOpError(message, place, source.line_text(place.line))
    elif known := op._loc and op._loc.source_location():
        error = LocatedOpError(message, known)
    else:
        error = OpError(message)
    error.op = op
    return error


def with_its_text(error: OpError) -> OpError:
    """`error` as a user should see it: with the line of its file, and a note that shows its op."""
    from tdconv.ir.printing.whole import one_line

    if isinstance(error, LocatedOpError) and error.line_text is None:
        error.line_text = line_in_file(error.location)
    if error.op is not None and not error.notes:
        error.notes = (f"note: the op is {one_line(error.op)}", *_callers(error.op._loc))
    return error


def _callers(location: Location | None) -> Iterator[str]:
    while isinstance(location, CallSiteLoc):
        location = location.caller
        if place := location.source_location():
            line = (line_in_file(place) or "").strip()
            yield f"{place}: note: called from here" + (f": {line}" if line else "")
