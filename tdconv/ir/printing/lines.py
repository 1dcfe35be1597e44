"""Generic text for upstream's programs, and the way back from one of its lines to an op."""

from __future__ import annotations

import re

from tdconv.ir.core.op_errors import error_at, with_its_text
from tdconv.ir.core.operation import Operation
from tdconv.ir.errors import OpError

# The generic form starts each op on a line of its own, and a string holds no line break.
_OP_LINE = re.compile(r' *(%[^"=]* = )?"')
_RESOURCES = "{-#"


def standalone_text(op: Operation, *, debug_info: bool) -> str:
    return op.get_asm(generic=True, debug_info=debug_info, assume_verified=True)


def error_on_line(root: Operation, text: str, line: int, message: str) -> OpError:
    """`message` as an error of the op that starts last by that `line` of `root`'s `text`."""
    lines = text.split("\n")[:line]
    count = sum(bool(_OP_LINE.match(each)) for each in lines)
    ops = [*Operation.walk(root)]
    is_in_an_op = count and _RESOURCES not in lines
    return with_its_text(error_at(ops[count - 1] if is_in_an_op else root, message))
