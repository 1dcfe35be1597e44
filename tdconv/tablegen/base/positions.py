"""Positions, which are offsets into all files laid end to end, and the faults that carry them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from tdconv.diagnostics import Source, SourceError, SourceLocation

NOWHERE = -1
TOO_DEEP = "definitions are nested too deeply"

# For the start of each file, the positions of the includes that led to it, outermost first.
IncludeChains = Mapping[int, Sequence[int]]


class Fault(Exception):
    """An error in the input. One raised without a position gets that of its operator."""

    def __init__(self, message: str, position: int = NOWHERE) -> None:
        super().__init__(message)
        self.message = message
        self.position = position
        self.notes: list[tuple[str, int]] = []

    def at(self, position: int) -> Fault:
        if self.position == NOWHERE:
            self.position = position
        return self

    def note(self, message: str, position: int) -> Fault:
        self.notes.append((message, position))
        return self


class SourceMap:
    """Gives each file its range of positions."""

    def __init__(self) -> None:
        self._starts = [0]
        self._sources: list[Source] = []

    def add(self, source: Source) -> int:
        start = self._starts[-1]
        self._sources.append(source)
        self._starts.append(start + len(source.text) + 1)
        return start

    def _find(self, position: int) -> tuple[Source, int]:
        index = bisect_right(self._starts, position) - 1
        return self._sources[index], self._starts[index]

    def location(self, position: int) -> SourceLocation:
        source, start = self._find(position)
        return source.location(position - start)

    def error(self, fault: Fault, chains: IncludeChains) -> SourceError:
        source, start = self._find(fault.position)
        notes = self._chain(fault.position, chains)
        # Endless recursion leaves a long trail, of which the two ends matter.
        trail = fault.notes if len(fault.notes) < 8 else fault.notes[:3] + fault.notes[-3:]
        notes += [f"{self.location(position)}: note: {text}" for text, position in trail]
        if trail and self._find(trail[-1][1])[1] != start:
            notes += self._chain(trail[-1][1], chains)
        return source.error(fault.message, fault.position - start, notes)

    def _chain(self, position: int, chains: IncludeChains) -> list[str]:
        includes = dict.fromkeys(reversed(chains.get(self._find(position)[1], ())))
        return [f"{self.location(include)}: note: included from here" for include in includes]
