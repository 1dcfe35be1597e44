"""Which vector ops stand for a matrix that a warp holds, and in what role."""

from __future__ import annotations

from typing import Any

from tdconv import ir
from tdconv.tensorcore.errors import UnsupportedError
from tdconv.tensorcore.fragments import MatMulOperandRole, WarpMatrixInfo
from tdconv.tensorcore.memory import get_memref_operand, get_value_stored, has_contiguous_rows

_READ, _WRITE = "vector.transfer_read", "vector.transfer_write"
_PRODUCERS = (_READ, "vector.contract", "vector.extract_strided_slice", "arith.constant")


def user_contract(op: ir.Operation) -> ir.Operation | None:
    """A `vector.contract` that uses a result of `op`. Of several it is, as upstream, the newest."""
    users = (user for result in op.results for user in reversed(result.users))
    return next((user for user in users if user.OPERATION_NAME == "vector.contract"), None)


def _matrix(op: ir.Operation) -> ir.Value:
    if op.OPERATION_NAME == _WRITE:
        return get_value_stored(op)
    if op.OPERATION_NAME in _PRODUCERS:
        return op.results[0]
    known = ", ".join([*_PRODUCERS, _WRITE])
    raise UnsupportedError(f"'{op.OPERATION_NAME}' has no warp matrix; these have: {known}")


def warp_matrix_info(op: ir.Operation) -> WarpMatrixInfo:
    """The vector that `op` makes or writes. It is C unless a contraction multiplies it."""
    matrix = _matrix(op)
    if not isinstance(matrix.type, ir.VectorType):
        raise UnsupportedError(f"'{op.OPERATION_NAME}' gives {matrix.type}, which is not a vector")
    contract = user_contract(op)
    role = MatMulOperandRole(contract.operands.index(matrix)) if contract else MatMulOperandRole.C
    return WarpMatrixInfo(matrix.type, role)


def can_lower_to_warp_matrix_operation(op: ir.Operation) -> bool:
    """Whether the lanes of a warp can share a `vector.transfer_read` or `transfer_write`."""
    if op.OPERATION_NAME not in (_READ, _WRITE):
        raise UnsupportedError(f"'{op.OPERATION_NAME}' is not a vector transfer")
    transfer: Any = op
    vector = warp_matrix_info(op).vector_type
    return (
        vector.rank == 2
        and not vector.scalable
        and transfer.mask is None
        and all(transfer.in_bounds)
        and has_contiguous_rows(get_memref_operand(op).type)
        and (op.OPERATION_NAME == _READ or transfer.permutation_map.is_minor_identity)
    )
