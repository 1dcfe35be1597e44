"""The `scf` dialect."""

from tdconv import ir
from tdconv.custom import counterpart
from tdconv.custom.scf.branches import ExecuteRegionOp, IfOp, IndexSwitchOp, SwitchCases
from tdconv.custom.scf.loops import ForOp, WhileOp
from tdconv.custom.scf.parallel_loops import ForallOp, InParallelOp, ParallelOp, ReduceOp

__all__ = [
    "ExecuteRegionOp",
    "ForOp",
    "ForallOp",
    "IfOp",
    "InParallelOp",
    "IndexSwitchOp",
    "ParallelOp",
    "ReduceOp",
    "SCFDialect",
    "SwitchCases",
    "WhileOp",
]


@counterpart("scf")
class SCFDialect(ir.Dialect):
    pass
