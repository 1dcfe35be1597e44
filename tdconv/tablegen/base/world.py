"""All that one entry file has defined so far."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tdconv.diagnostics import SourceError
from tdconv.tablegen.base.limits import BASE_STEPS
from tdconv.tablegen.base.positions import Fault, SourceMap

if TYPE_CHECKING:
    from tdconv.tablegen.base.types import Type
    from tdconv.tablegen.evaluation.execution import Multiclass
    from tdconv.tablegen.evaluation.expressions import Expression
    from tdconv.tablegen.evaluation.layout import Class
    from tdconv.tablegen.evaluation.record import Record

T = TypeVar("T")


class Table(Generic[T]):
    """A namespace that notes what was read from it and added to it since `begin`."""

    def __init__(self) -> None:
        self.entries: dict[Any, T] = {}
        self.begin()

    def begin(self) -> None:
        self.reads: dict[Any, T | None] = {}
        self.writes: dict[Any, T] = {}

    def get(self, key: Hashable) -> T | None:
        entry = self.entries.get(key)
        if key not in self.writes:
            self.reads[key] = entry
        return entry

    def add(self, key: Hashable, entry: T) -> None:
        self.entries[key] = self.writes[key] = entry


@dataclass(frozen=True)
class Effect:
    """What some statements read from each table, and what they added."""

    reads: list[dict[Any, Any]]
    writes: list[dict[Any, Any]]


@dataclass(eq=False)
class World:
    """If `exhaustive`, every field is computed and checked at once, as llvm-tblgen does."""

    sources: SourceMap
    numbers: Iterator[int]
    exhaustive: bool
    shares_classes: bool
    steps: int = BASE_STEPS
    include_chains: dict[int, tuple[int, ...]] = field(default_factory=dict)
    classes: Table[Class] = field(default_factory=Table)
    multiclasses: Table[Multiclass] = field(default_factory=Table)
    aliases: Table[Type] = field(default_factory=Table)
    defs: Table[Record] = field(default_factory=Table)
    variables: Table[Expression] = field(default_factory=Table)
    # The instances of classes that look records up by name, and so differ between worlds.
    instances: Table[Record] = field(default_factory=Table)
    repeatable: bool = True

    def spend(self, steps: int, position: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Fault("evaluation takes more work than the limit allows", position)

    def anonymous_name(self) -> str:
        return f"anonymous_{next(self.numbers)}"

    def error(self, fault: Fault) -> SourceError:
        return self.sources.error(fault, self.include_chains)

    def _tables(self) -> list[Table[Any]]:
        return [
            self.classes,
            self.multiclasses,
            self.aliases,
            self.defs,
            self.variables,
            self.instances,
        ]

    def begin_effect(self) -> None:
        self.repeatable = True
        for table in self._tables():
            table.begin()

    def end_effect(self) -> Effect:
        tables = self._tables()
        effect = Effect([table.reads for table in tables], [table.writes for table in tables])
        self.begin_effect()
        return effect

    def repeat(self, effect: Effect) -> bool:
        """Add what the statements added before, if all that they read is the same here."""
        tables = self._tables()
        for table, reads, writes in zip(tables, effect.reads, effect.writes, strict=True):
            entries = table.entries
            if not entries.keys().isdisjoint(writes):
                return False
            if any(entries.get(key) is not entry for key, entry in reads.items()):
                return False
        for table, writes in zip(tables, effect.writes, strict=True):
            table.entries.update(writes)
        return True
