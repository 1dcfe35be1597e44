"""Python names. Each is the one that mlir-tblgen gives, wherever that one works."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterable, Sequence

_PYTHON_RESERVED = {*keyword.kwlist, "callable", "issubclass", "type"}
_BINDINGS_RESERVED = {
    *("attributes", "context", "create", "get_asm", "ip", "loc", "operands", "operation"),
    *("print", "regions", "results", "self", "verify", "DIALECT_NAMESPACE", "OPERATION_NAME"),
}
_WORD_BREAK = re.compile(r"(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z0-9])(?=[A-Z])")


def word(text: str) -> str:
    """`text` with only the characters of a name."""
    return re.sub(r"[^A-Za-z0-9]", "_", text)


def identifier(text: str) -> str:
    # In a class, Python would rewrite a name with two leading underscores.
    name = re.sub(r"^__+|^(?=[0-9]|$)", "_", word(text))
    return f"{name}_" if keyword.iskeyword(name) else name


def member_name(text: str) -> str:
    """The name of an accessor, a constructor's parameter or a builder."""
    name = identifier(text)
    is_private = name.startswith("_ods_") or name.endswith("_ods")
    return f"{name}_" if is_private or name in _PYTHON_RESERVED | _BINDINGS_RESERVED else name


def class_name(text: str) -> str:
    name = identifier(text)
    return f"{name}_" if name.startswith("_ods_") or name == "_Dialect" else name


def case_name(symbol: str) -> str:
    name = identifier(symbol)
    is_enums_own = name == "mro" or (name.startswith("_") and name.endswith("_"))
    return f"{name}_" if is_enums_own or name in _PYTHON_RESERVED else name


def snake_case(name: str) -> str:
    return identifier(_WORD_BREAK.sub("_", name).lower())


def distinct(
    names: Sequence[str], written: Sequence[str] = (), taken: Iterable[str] = ()
) -> list[str]:
    """`names`, with underscores added to those that clash.

    One that is as it was `written` in the definition keeps its name first, and then the earlier.
    """
    used, result = set(taken), list(names)
    for index in sorted(range(len(names)), key=lambda i: bool(written) and names[i] != written[i]):
        while result[index] in used:
            result[index] += "_"
        used.add(result[index])
    return result
