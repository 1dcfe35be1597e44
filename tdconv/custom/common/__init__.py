"""Counterparts that many dialects share."""

from tdconv.custom.common.casts import IndexCast
from tdconv.custom.common.index_lists import (
    DimensionList,
    DynamicIndexList,
    ScalableDynamicIndexList,
)
from tdconv.custom.common.literals import BoolLiteral
from tdconv.custom.common.open_dialects import OpenDialect
from tdconv.custom.common.types import i1_of_same_shape, is_strided

__all__ = [
    "BoolLiteral",
    "DimensionList",
    "DynamicIndexList",
    "IndexCast",
    "OpenDialect",
    "ScalableDynamicIndexList",
    "i1_of_same_shape",
    "is_strided",
]
