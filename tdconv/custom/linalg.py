"""The names of the results of linalg's declarative ops."""

from __future__ import annotations

from tdconv.custom import counterpart
from tdconv.custom.common.names import NamedForTheOp


@counterpart("linalg.pack", "linalg.unpack")
class NamedResult(NamedForTheOp):
    __slots__ = ()
