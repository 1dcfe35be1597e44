"""The names of the results of tensor ops."""

from __future__ import annotations

from tdconv.custom import counterpart
from tdconv.custom.common.names import NamedForTheOp

_OTHER_NAMES = {
    "collapse_shape": "collapsed",
    "expand_shape": "expanded",
    "extract": "extracted",
    "extract_slice": "extracted_slice",
    "generate": "generated",
    "insert": "inserted",
    "insert_slice": "inserted_slice",
    "pad": "padded",
}
_BY_MNEMONIC = "cast concat dim from_elements gather pack rank reshape scatter splat unpack"


@counterpart(*(f"tensor.{name}" for name in [*_OTHER_NAMES, *_BY_MNEMONIC.split()]))
class NamedResult(NamedForTheOp):
    __slots__ = ()

    OTHER_NAMES = _OTHER_NAMES
