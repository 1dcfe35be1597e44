"""The Python target: modules that run on `tdconv.ir` and `tdconv.custom`."""

from tdconv.emit.python.modules import Module, emit_dialect, emit_init
from tdconv.emit.python.scope.counterparts import Counterparts
from tdconv.emit.python.scope.index import Index
from tdconv.emit.python.scope.omissions import Omission

__all__ = ["Counterparts", "Index", "Module", "Omission", "emit_dialect", "emit_init"]
