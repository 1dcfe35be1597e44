"""The results and limits of the instructions that exchange values or synchronize threads."""

from __future__ import annotations

from tdconv import ir
from tdconv.custom import Cases, Faults, inference
from tdconv.dialects.common.faults import absent
from tdconv.dialects.common.gpus import gpu_verifier, present_only_if
from tdconv.dialects.upstream.llvm.attributes import ConstantRangeAttr
from tdconv.dialects.upstream.llvm.types import LLVMStructType
from tdconv.ir import opdef

_QUERY = "nvvm.clusterlaunchcontrol.query.cancel"


class _Question(Cases):
    BALLOT, ALL, IS_CANCELED = "ballot", "all", "is_canceled"


class _Permutation(Cases):
    DEFAULT, FORWARD, BACKWARD = "default", "f4e", "b4e"


class Reduction(Cases):
    MIN, MAX, FMIN, FMAX = "min", "max", "fmin", "fmax"


def struct_of(dialects: ir.Dialects, *members: ir.Type) -> ir.Type:
    cls = dialects.type_class("llvm.struct")
    assert cls and issubclass(cls, LLVMStructType)
    return cls.get_literal(members)


@inference("nvvm.shfl.sync")
def _shuffled(dialects: ir.Dialects, val: ir.Value, return_value_and_is_valid: bool) -> ir.Type:
    return struct_of(dialects, val.type, ir.i1) if return_value_and_is_valid else val.type


@inference("nvvm.vote.sync")
def _votes(dialects: ir.Dialects, kind: _Question) -> ir.Type:
    return ir.i32 if kind is _Question.BALLOT else ir.i1


@inference("nvvm.match.sync")
def _matches(dialects: ir.Dialects, kind: _Question) -> ir.Type:
    return struct_of(dialects, ir.i32, ir.i1) if kind is _Question.ALL else ir.i32


@inference(_QUERY)
def _answer(dialects: ir.Dialects, query_type: _Question) -> ir.Type:
    return ir.i1 if query_type is _Question.IS_CANCELED else ir.i32


@gpu_verifier("nvvm.shfl.sync", "nvvm.vote.sync", "nvvm.match.sync", _QUERY)
def returns_inferred(op: opdef.Op) -> Faults:
    [expected] = op.infer_result_types(ir.OperationState(op.operands, (), op.properties))
    found = op.result.type
    # A struct may have a name.
    if len({t.body if isinstance(t, LLVMStructType) else t for t in (expected, found)}) > 1:
        yield f"must return '{expected}', not '{found}'"


@gpu_verifier("nvvm.setmaxregister")
def _register_count(op: ir.Operation, reg_count: int) -> Faults:
    if reg_count not in range(24, 257, 8):
        yield "new register count must be a multiple of 8 from 24 to 256"


@gpu_verifier("nvvm.barrier")
def _barrier(
    op: opdef.Op,
    barrier_id: ir.Value | None,
    number_of_threads: ir.Value | None,
    reduction_op: opdef.IntEnum | None = None,
    reduction_predicate: ir.Value | None = None,
) -> Faults:
    # From MLIR 23 on, a barrier with a reduction is another op.
    if barrier_id is not None and reduction_op is not None:
        yield "can have a reduction only on the default barrier"
    if "reductionOp" in op.FIELDS and barrier_id is None and number_of_threads is not None:
        yield "needs a barrier id with a number of threads"
    if (reduction_op is None) != (reduction_predicate is None):
        yield "needs both a reduction and its predicate, or neither"


@gpu_verifier("nvvm.read.ptx.sreg.*")
def _range(op: ir.Operation, range: ConstantRangeAttr | None) -> Faults:
    # Equal bounds stand for all values or for none, and LLVM has one way to write each.
    if range and range.lower == range.upper and range.lower not in (0, -1):
        yield f"has an invalid range: both bounds are {range.lower}"


@gpu_verifier("nvvm.pmevent")
def _event(op: ir.Operation, event_id: int | None, masked_event_id: int | None) -> Faults:
    if (event_id is None) == (masked_event_id is None):
        yield "needs an id or a mask, and not both"
    if event_id is not None and not 0 <= event_id <= 15:
        yield f"expects an id from 0 to 15, but has {event_id}"


@gpu_verifier("nvvm.prmt")
def _permute(op: ir.Operation, mode: _Permutation, hi: ir.Value | None) -> Faults:
    yield from present_only_if(mode in [*_Permutation], f"in the mode {mode}", hi=hi)


@gpu_verifier("nvvm.redux.sync")
def _reduce(op: ir.Operation, kind: Reduction, abs: bool, nan: bool) -> Faults:
    type = op.result.type
    if type is not ir.f32:
        yield from absent(f"for {type}", abs=abs, nan=nan)
    if (type is ir.f32) != (kind in (Reduction.FMIN, Reduction.FMAX)):
        yield f"cannot reduce '{type}' with {kind}"
