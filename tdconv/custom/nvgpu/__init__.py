"""The nvgpu dialect, all of whose syntax is declarative."""

from tdconv import ir
from tdconv.custom import counterpart


@counterpart("nvgpu")
class NVGPUDialect(ir.Dialect):
    pass
