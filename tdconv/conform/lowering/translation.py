"""Take cases to LLVM IR, many functions to a module, since a module costs more than its ops."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from tdconv.conform.lowering.attempts import Attempt
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.lowering import LoweringError, llvm_functions
from tdconv.lowering.generic import dialects_used
from tdconv.samples.case import FUNCTION_NAME

_PACK = 32
_REFERENCE = re.compile(r'"[^"\n]*"|([#!]\d+|@[\w$.]+)')
_DEFINITION = re.compile(r"^(?:attributes |declare [^@\n]*)?([#!]\d+|@[\w$.]+).*", re.MULTILINE)


def to_llvm(toolchain: Lockstep, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Lower and translate each for its `chip`, and return those that gave what they should."""
    groups: dict[object, list[Attempt]] = {}
    for each in attempts:
        # The dialects in use choose the passes, so a pack has those of each of its cases.
        key = (each.case.op.name, each.chip, dialects_used(each.text)) if each.is_alone else each
        groups.setdefault(key, []).append(each)
    packs = [g[start : start + _PACK] for g in groups.values() for start in range(0, len(g), _PACK)]
    lowered: list[Attempt] = []
    while packs:
        results = toolchain.finish([partial(_translate, toolchain, pack) for pack in packs])
        lowered += [each for result in results for each in result or ()]
        undone = (pack for pack, result in zip(packs, results, strict=True) if result is None)
        packs = [[each] for pack in undone for each in pack]
    return lowered


def _translate(toolchain: Lockstep, pack: Sequence[Attempt]) -> list[Attempt] | None:
    """The cases that were lowered, or None if each must be translated by itself."""
    first, *others = pack
    names = [FUNCTION_NAME, *(f"{FUNCTION_NAME}_{number}" for number in range(len(others)))]
    text = "".join(
        each.text.replace(f'sym_name = "{FUNCTION_NAME}"', f'sym_name = "{name}"')
        for each, name in zip(pack, names, strict=True)
    )
    try:
        mlir, llvm_ir = first.translated(toolchain, text)
    except LoweringError as error:
        if others:
            return None
        first.refuse(error, toolchain.last_input)
        return []
    functions = llvm_functions(llvm_ir)
    if "\n@" in llvm_ir or functions.keys() != {*names}:  # There are globals, or other functions.
        return None if others else [first] * first.judge_llvm(mlir, llvm_ir)
    definitions = {line[1]: line[0] for line in _DEFINITION.finditer(llvm_ir)}
    texts = (functions[name].text.replace(f"@{name}(", f"@{FUNCTION_NAME}(", 1) for name in names)
    modules = zip(pack, (_module_of(text, definitions) for text in texts), strict=True)
    return [each for each, module in modules if each.judge_llvm(mlir, module)]


def _module_of(function: str, definitions: dict[str, str]) -> str:
    """The function with all that it refers to, numbered as if it had no neighbours."""
    lines = [function]
    names: dict[str, str] = {}

    def renamed(use: re.Match[str]) -> str:
        if (name := use[1]) not in definitions:
            return use[0]
        if name not in names:
            number = sum(other[0] == name[0] for other in names)
            names[name] = name if name[0] == "@" else f"{name[0]}{number}"
            lines.append(definitions[name])
        return names[name]

    # The list grows as its lines are read.
    return "".join(f"{_REFERENCE.sub(renamed, line)}\n" for line in lines)
