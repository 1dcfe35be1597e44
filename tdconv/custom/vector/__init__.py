"""The `vector` dialect."""

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.vector.masks import *
from tdconv.custom.vector.memory import *
from tdconv.custom.vector.products import *
from tdconv.custom.vector.shapes import *
from tdconv.custom.vector.transfers import *


@counterpart("vector")
class VectorDialect(ir.Dialect):
    pass
