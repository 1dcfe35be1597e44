"""Verifies IR in which some ops were stepped over, and finds no fault that those could explain."""

from __future__ import annotations

import re

from tdconv import ir
from tdconv.editor.reading import Reader
from tdconv.ir import opdef
from tdconv.ir.core.verifier import Verifier
from tdconv.ir.core.walks import directly_inside
from tdconv.ir.errors import OpError

SYMBOL = re.compile(r'@(?:"(?:[^"\\\n]|\\.)*"|[\w$.-]+)')
_MAY_REFER = ir.SymbolRefAttr, ir.ArrayAttr


class PartialVerifier(Verifier):
    """An op that touches what was not read is checked against its own signature alone."""

    def __init__(self, root: ir.Operation, reader: Reader) -> None:
        super().__init__(root)
        self._unread, self._symbols = reader.unread, reader.unread_symbols
        self._holders = {ir.parent_of(op) for op in reader.unread} | reader.unread
        self._unread_depth = 0

    def verify_op(self, op: ir.Operation) -> None:
        if op in self._unread:
            self._unread_depth += 1
            for inner in directly_inside(op):
                self.verify_op(inner)
            self._unread_depth -= 1
        elif op._previous in self._unread and _is_implied(op):
            return  # The op before it was the terminator, and the parser could not know.
        elif self._touches_unread(op):
            self._verify_alone(op)
        else:
            super().verify_op(op)

    def _touches_unread(self, op: ir.Operation) -> bool:
        if self._unread_depth or op in self._holders:
            return True
        if any(operand._owner is None for operand in op._operands):
            return True
        references = (a for a in op.properties.values() if isinstance(a, _MAY_REFER))
        return any(self._symbols.intersection(SYMBOL.findall(str(each))) for each in references)

    def _verify_alone(self, op: ir.Operation) -> None:
        try:
            if isinstance(op, opdef.Op):
                op._verify_signature()
        except OpError:
            raise
        except ir.VerificationError as error:
            raise op.op_error(str(error)) from None
        for number, region in enumerate(op._regions):
            if region.blocks:
                self._verify_region(op, number, region)

    def _check_operand(self, op: ir.Operation, operand: ir.Value, reachable: bool) -> None:
        # An op that was not read may branch anywhere, and its regions may be graphs.
        owner = operand._owner
        home = owner._block if isinstance(owner, ir.Operation) else owner
        if home is not None and home.owner not in self._holders and not self._unread_depth:
            super()._check_operand(op, operand, reachable)


def _is_implied(op: ir.Operation) -> bool:
    parent = ir.parent_of(op)
    return parent is not None and op._origin == parent._origin
