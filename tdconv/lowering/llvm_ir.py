"""What the functions of an LLVM IR module call."""

from __future__ import annotations

import re
from typing import NamedTuple

_NAME = r'@("[^"]*"|[\w$.-]+)'
_FUNCTION = re.compile(rf"^define [^@\n]*{_NAME}\(.*?^\}}", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(rf"^declare [^@\n]*{_NAME}\(", re.MULTILINE)
_CALL = re.compile(rf'\b(?:call|invoke|callbr) [^@"\n]*?(?:\basm [a-z ]*"([^"]*)"|{_NAME}\()')
_INSTRUCTION = re.compile(r"^  (?:%\S+ = )?(?:(?:must|no)?tail )?([a-z]\w*)", re.MULTILINE)


class LlvmFunction(NamedTuple):
    """A function definition. Each tuple is in the order of the code, with repeats."""

    text: str
    #: Full names, such as `llvm.nvvm.barrier0`, with the type suffixes of overloaded ones.
    intrinsics: tuple[str, ...]
    inline_assembly: tuple[str, ...]
    #: The other functions that it calls by name.
    callees: tuple[str, ...]
    #: The opcode of every instruction, such as `call`, `fence` or `ret`.
    instructions: tuple[str, ...]


def llvm_functions(llvm_ir: str) -> dict[str, LlvmFunction]:
    """The functions that `llvm_ir`, as mlir-translate prints it, defines."""
    return {_unquote(match[1]): _function(match[0]) for match in _FUNCTION.finditer(llvm_ir)}


def external_functions(llvm_ir: str) -> list[str]:
    """The functions that are called but not defined, intrinsics aside."""
    called = {name for function in llvm_functions(llvm_ir).values() for name in function.callees}
    return [name for name in map(_unquote, _DECLARATION.findall(llvm_ir)) if name in called]


def _function(text: str) -> LlvmFunction:
    calls = list(_CALL.finditer(text.partition("\n")[2]))
    names = [_unquote(call[2]) for call in calls if call[2]]
    return LlvmFunction(
        text,
        tuple(name for name in names if name.startswith("llvm.")),
        tuple(_unquote(call[1]) for call in calls if not call[2]),
        tuple(name for name in names if not name.startswith("llvm.")),
        tuple(_INSTRUCTION.findall(text)),
    )


def _unquote(text: str) -> str:
    def byte(escape: re.Match[bytes]) -> bytes:
        return b"\\" if escape[1] == b"\\" else bytes.fromhex(escape[1].decode())

    data = text.strip('"').encode("utf-8", "surrogateescape")
    return re.sub(rb"\\(\\|[0-9A-F]{2})", byte, data).decode("utf-8", "surrogateescape")
