"""The methods that a generated class or a counterpart overrides, each with its default."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdconv.ir.builtin.base import Attribute
    from tdconv.ir.core.blocks import Block, Region
    from tdconv.ir.core.effects import MemoryEffect
    from tdconv.ir.core.values import Value


class OpHooks:
    __slots__ = ()

    @classmethod
    def populate_defaults(cls, properties: dict[str, Attribute]) -> None:
        """Add the default of each property that a parsed op lacks."""

    def _restore_defaults(self) -> bool:
        """Put back the default of each property that was deleted, and say whether one was."""
        return False

    def _add_implied(self) -> None:
        """Add what upstream's builders and parser add to a new op, such as a body."""

    def verify_definition(self) -> None:
        """Check what the op's definition states."""

    def verify_custom(self) -> None:
        """Check what upstream checks in C++, before the ops inside are verified."""

    def verify_regions(self) -> None:
        """Check an op that has regions, after the ops inside are verified."""

    def result_names(self) -> Iterable[tuple[Value, str]]:
        """Names for results. A named result starts a group, and "" gives it a number."""
        return ()

    def block_argument_names(self, region: Region) -> Iterable[tuple[Value, str]]:
        return ()

    def block_names(self) -> Iterable[tuple[Block, str]]:
        return ()

    def get_effects(self) -> Sequence[MemoryEffect] | None:
        """The op's own memory effects, where C++ gives them. None means that it may have any."""
        return None
