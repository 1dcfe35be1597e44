"""The `scf` dialect."""

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.common.regions import SwitchCases as SwitchCases
from tdconv.custom.scf.branches import *
from tdconv.custom.scf.loops import *
from tdconv.custom.scf.parallel_loops import *


@counterpart("scf")
class SCFDialect(ir.Dialect):
    pass
