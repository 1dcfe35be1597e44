"""Counterparts that many dialects share."""

from tdconv.custom.common.index_lists import DynamicIndexList, ScalableDynamicIndexList
from tdconv.custom.common.open_dialects import OpenDialect

__all__ = ["DynamicIndexList", "OpenDialect", "ScalableDynamicIndexList"]
