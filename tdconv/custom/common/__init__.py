"""Counterparts that many dialects share."""

from tdconv.custom.common.index_lists import DynamicIndexList, ScalableDynamicIndexList

__all__ = ["DynamicIndexList", "ScalableDynamicIndexList"]
