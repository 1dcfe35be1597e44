"""The private definitions that a generated module carries, since it cannot import tdconv."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

_PRIVATE_NAME = re.compile(r"\b_ods_\w+")
_VERSIONS = re.compile(r"# MLIR (\d+)?\.\.(\d+)?\n")
_DEFINED = re.compile(r"^(?:def |class )?(_ods_\w+)", re.MULTILINE)
_FROM_BUILTINS = "classmethod int isinstance len map property str sum"
_FROM_TYPING = "Mapping Sequence TYPE_CHECKING Union"


@cache
def _definitions(major: int) -> dict[str, str]:
    """The blocks of `support.py.in` that hold for this version, by the name that each defines."""
    found = {}
    for block in Path(__file__).with_name("support.py.in").read_text("utf-8").split("\n\n\n")[1:]:
        if versions := _VERSIONS.match(block):
            if not int(versions[1] or major) <= major <= int(versions[2] or major):
                continue
            block = block[versions.end() :]
        found[_DEFINED.findall(block)[0]] = block.rstrip()
    return found


def support_for(code: str, major: int) -> tuple[list[str], list[str]]:
    """The imports and the definitions that `code` needs."""
    definitions = _definitions(major)
    needed: set[str] = set()
    pending = set(_PRIVATE_NAME.findall(code))
    while pending := pending - needed:
        needed |= pending
        pending = set(_PRIVATE_NAME.findall(" ".join(definitions.get(n, "") for n in pending)))
    imports = [
        f"from {module} import {name} as _ods_{name}"
        for module, names in (("builtins", _FROM_BUILTINS), ("typing", _FROM_TYPING))
        for name in names.split()
        if f"_ods_{name}" in needed
    ]
    return imports, [block for name, block in definitions.items() if name in needed]
