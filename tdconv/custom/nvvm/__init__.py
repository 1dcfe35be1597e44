"""The nvvm dialect."""

from tdconv.custom.nvvm.checks import *
from tdconv.custom.nvvm.dialect import *
from tdconv.custom.nvvm.mma import *
from tdconv.custom.nvvm.tma import *
