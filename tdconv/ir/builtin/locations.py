"""Source locations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Self

from tdconv.diagnostics import Source, SourceLocation
from tdconv.ir.builtin.base import Attribute, Parameter
from tdconv.ir.builtin.spelling import quote

if TYPE_CHECKING:
    from tdconv.ir.printing.printer import Printer


class Location(Attribute):
    """Where an op came from. Ops built inside `with location:` get it."""

    __slots__ = ()

    @staticmethod
    def unknown() -> UnknownLoc:
        return UnknownLoc._unique()

    @staticmethod
    def file(
        filename: str, line: int, col: int, end_line: int | None = None, end_col: int | None = None
    ) -> FileLineColRange:
        if end_line is None and end_col is None:
            return FileLineColRange._unique(filename, line, col)
        return FileLineColRange._unique(
            filename,
            line,
            col,
            line if end_line is None else end_line,
            col if end_col is None else end_col,
        )

    @staticmethod
    def name(name: str, child_loc: Location | None = None) -> NameLoc:
        return NameLoc._unique(name, child_loc or Location.unknown())

    @staticmethod
    def callsite(callee: Location, frames: Location | Sequence[Location]) -> CallSiteLoc:
        """`frames` are the callers, from the innermost out."""
        *inner, caller = [frames] if isinstance(frames, Location) else frames
        for frame in reversed(inner):
            caller = CallSiteLoc._unique(frame, caller)
        return CallSiteLoc._unique(callee, caller)

    @staticmethod
    def fused(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
        """Merge locations. Unknown and repeated ones are dropped, and like fusions flattened."""
        parts: dict[Location, None] = {}
        for loc in locations:
            if isinstance(loc, FusedLoc) and loc.metadata is metadata:
                parts.update(dict.fromkeys(loc.locations))
            elif not isinstance(loc, UnknownLoc):
                parts[loc] = None
        kept = tuple(parts) or (Location.unknown(),)
        return kept[0] if len(kept) == 1 and metadata is None else FusedLoc._unique(kept, metadata)

    @staticmethod
    def current() -> Location:
        return LOCATIONS.get()[0]

    def __enter__(self) -> Self:
        LOCATIONS.set((self, LOCATIONS.get()))
        return self

    def __exit__(self, *exception: object) -> None:
        LOCATIONS.set(LOCATIONS.get()[1])

    def source_location(self) -> SourceLocation | None:
        """The first place in a file that this location names."""
        inner = (loc.source_location() for loc in self.sub_elements() if isinstance(loc, Location))
        return next(filter(None, inner), None)

    def alias(self) -> str:
        return "loc"

    def print_custom(self, p: Printer) -> None:
        p.write("loc(")
        self._print_body(p)
        p.write(")")

    def _print_body(self, p: Printer) -> None:
        p.write("unknown")

    def _print_nested(self, p: Printer) -> None:
        p.write(p._text(self).removeprefix("loc(").removesuffix(")"))


LocationAttr = Location


class UnknownLoc(Location):
    __slots__ = ()
    NAME = "builtin.unknown_loc"


class FileLineColRange(Location):
    """A point or a range in a file."""

    __slots__ = ()
    NAME = "builtin.file_line_range"

    filename = Parameter[str](0)
    start_line = Parameter[int](1)
    start_col = Parameter[int](2)
    end_line = Parameter[int](-2)
    end_col = Parameter[int](-1)

    @classmethod
    def of_line(cls, filename: str, line: int) -> Self:
        # Prints like column 0, but upstream tells the two apart and gives each an alias.
        return cls._unique(filename, line, 0, None, line, 0)

    def source_location(self) -> SourceLocation:
        return SourceLocation(self.filename, self.start_line, self.start_col)

    def _print_body(self, p: Printer) -> None:
        p.write(f"{quote(self.filename)}:{self.start_line}:{self.start_col}")
        if self.end_line != self.start_line:
            p.write(f" to {self.end_line}:{self.end_col}")
        elif self.end_col != self.start_col:
            p.write(f" to :{self.end_col}")


FileLineColLoc = FileLineColRange


class NameLoc(Location):
    __slots__ = ()
    NAME = "builtin.name_loc"

    name_str = Parameter[str](0)
    child_loc = Parameter[Location](1)

    def _print_body(self, p: Printer) -> None:
        p.write(quote(self.name_str))
        if not isinstance(self.child_loc, UnknownLoc):
            p.write("(")
            self.child_loc._print_nested(p)
            p.write(")")


class CallSiteLoc(Location):
    __slots__ = ()
    NAME = "builtin.call_site_loc"

    callee = Parameter[Location](0)
    caller = Parameter[Location](1)

    def _print_body(self, p: Printer) -> None:
        p.write("callsite(")
        self.callee._print_nested(p)
        p.write(" at ")
        self.caller._print_nested(p)
        p.write(")")


class FusedLoc(Location):
    __slots__ = ()
    NAME = "builtin.fused_loc"

    locations = Parameter[tuple[Location, ...]](0)
    metadata = Parameter[Attribute | None](1)

    def _print_body(self, p: Printer) -> None:
        p.write("fused[" if self.metadata is None else f"fused<{p._text(self.metadata)}>[")
        p.print_comma_separated(self.locations, lambda loc: loc._print_nested(p))
        p.write("]")


def location_at(source: Source, offset: int) -> Location:
    return Location.file(*source.location(offset))


# The innermost `with location:`, paired with the entry of the one around it.
_OUTERMOST = (Location.unknown(), None)
LOCATIONS: ContextVar[tuple[Location, Any]] = ContextVar("loc", default=_OUTERMOST)
