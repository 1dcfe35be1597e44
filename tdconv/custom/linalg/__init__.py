"""The `linalg` dialect."""

from __future__ import annotations

from tdconv.custom import counterpart, syntax
from tdconv.custom.common.names import NamedForTheOp
from tdconv.custom.linalg.payloads import *

_TILES = (
    " `inner_dims_pos` `=` $inner_dims_pos"
    " `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)"
    " `into` $dest attr-dict `:` type($source) `->` type($dest) tensors_among($result, $dest)"
)
_PERMUTATION = " (`outer_dims_perm` `=` $outer_dims_perm^)?"
_PADDING = " (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?"

syntax("linalg.pack", "$source" + _PADDING + _PERMUTATION + _TILES)
syntax("linalg.unpack", "$source" + _PERMUTATION + _TILES)
syntax("linalg.yield", "($values^)? attr-dict custom<YieldedTypes>(type($values))")


@counterpart("linalg.pack", "linalg.unpack")
class NamedResult(NamedForTheOp):
    __slots__ = ()
