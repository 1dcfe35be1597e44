"""Which machine instructions of a function are the work of the one op in it.

A function also loads its arguments, moves values between registers, waits and returns. Those
count only for an op that has nothing else, as `rocdl.s.nop` has only its `s_nop`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

#: What any function has is found by compiling this one.
EMPTY_FUNCTION = "define void @empty() {\n  ret void\n}\n"

_PTX_STATEMENT = re.compile(r"(?:[\s{}]|[\w$]+:(?!:)|@!?%?\w+)*+([a-z][^;]*)")
_SPECIAL_REGISTER = re.compile(r"^mov\.\S* .*, (%(?!(?:r[sdq]?|fd?|p)\d)[\w.]+)$")
_ARGUMENTS = re.compile(r"(ld|st)\.param")
# The older chips have no scratch instructions, and reach the stack as a buffer.
_STACK_ACCESS = re.compile(r"buffer_(load|store)_\w+ \S+, off, s\[0:3\], s3[23]\b")
_PLUMBING = re.compile(
    r"mov\.(pred|[buf]\d+)$|selp\.b|s_nop|s_delay_alu|s_code_end|s_set_?pc|s_wait_?[a-z_]*$"
    r"|[sv]_(dual_)?mov_|v_accvgpr_|v_readfirstlane|v_nop|s_clause|scratch_(load|store)"
)


def own_instructions(assembly: str, empty: str, *, is_ptx: bool) -> tuple[str, ...]:
    """`empty` is the assembly of `EMPTY_FUNCTION` for the same chip."""
    statements = _ptx_statements if is_ptx else _amdgcn_statements
    added = Counter(statements(assembly)) - Counter(statements(empty))
    names = {name for name in map(_name, added) if not _ARGUMENTS.match(name)}
    return tuple(sorted({name for name in names if not _PLUMBING.match(name)} or names))


def _name(statement: str) -> str:
    name, special = statement.partition(" ")[0], _SPECIAL_REGISTER.match(statement)
    return f"{name} {special[1]}" if special else name


def _ptx_statements(assembly: str) -> Iterator[str]:
    body = re.sub(r"//.*", "", assembly).partition("\n{\n")[2]
    for statement in filter(None, map(_PTX_STATEMENT.fullmatch, body.split(";"))):
        yield " ".join(statement[1].split())


def _amdgcn_statements(assembly: str) -> Iterator[str]:
    for line in re.findall(r"^\s+([a-z][^;\n]*)", assembly, re.MULTILINE):
        if not _STACK_ACCESS.match(line):
            yield " ".join(line.split())
