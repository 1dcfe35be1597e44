"""The llvm dialect."""

from tdconv.custom.llvm.attributes import *
from tdconv.custom.llvm.branches import *
from tdconv.custom.llvm.calls import *
from tdconv.custom.llvm.casts import *
from tdconv.custom.llvm.dialect import *
from tdconv.custom.llvm.keywords import *
from tdconv.custom.llvm.memory import *
from tdconv.custom.llvm.overflow import *
from tdconv.custom.llvm.predicates import *
from tdconv.custom.llvm.symbols import *
from tdconv.custom.llvm.types import *
from tdconv.custom.llvm.values import *
