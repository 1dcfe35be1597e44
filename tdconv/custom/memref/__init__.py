"""The `memref` dialect."""

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.memref.accesses import *
from tdconv.custom.memref.allocations import *
from tdconv.custom.memref.views import *


@counterpart("memref")
class MemRefDialect(ir.Dialect):
    pass
