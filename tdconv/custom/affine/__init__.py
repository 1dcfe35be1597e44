"""The `affine` dialect."""

from tdconv.custom.affine.dma import *
from tdconv.custom.affine.loops import *
from tdconv.custom.affine.parallel import *
