"""The Python target: modules that run on `tdconv.ir` and `tdconv.custom`."""

from tdconv.emit.python.context import Omission
from tdconv.emit.python.counterparts import Counterparts
from tdconv.emit.python.index import Index
from tdconv.emit.python.modules import Module, emit_dialect, emit_init

__all__ = ["Counterparts", "Index", "Module", "Omission", "emit_dialect", "emit_init"]
