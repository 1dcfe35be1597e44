"""Which missing counterpart, if any, explains why our text differs from mlir-opt's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tdconv import ir
from tdconv.conform.subject import Subject
from tdconv.samples.case import Case

_VALUE_OR_BLOCK = re.compile(r"([%^])[\w$.-]+(?:[:#]\d+)?(?:, %[\w$.-]+(?:[:#]\d+)?)*")
_ALIAS = re.compile(r"^([#!][\w$.-]+) = ([#!])(\w+)[.<](\w+)", re.MULTILINE)
_ELEMENT = re.compile(r"([#!])(\w+)[.<]\"?([\w.]+)")
_NAMING_HOOKS = ("result_names", "block_argument_names", "block_names")


class Gap(NamedTuple):
    """A missing piece. It is `incidental` if it belongs to something beside the op."""

    piece: str
    incidental: bool


def missing_syntax(subject: Subject, case: Case, fallbacks: Sequence[ir.Fallback]) -> Gap | None:
    def has_custom_form(name: str) -> bool:
        defined = subject.op(name)
        return defined is not None and (defined.has_cpp_syntax or defined.format is not None)

    lacking = [each.op for each in fallbacks if each.reason == "missing syntax"]
    lacking = [op for op in lacking if has_custom_form(op.OPERATION_NAME)]
    own = [op for op in lacking if case.op.name == op.OPERATION_NAME]
    for op in own or lacking:
        piece = getattr(op, "MISSING_SYNTAX", None) or "a counterpart of its C++ syntax"
        return Gap(piece if own else f"for '{op.OPERATION_NAME}', {piece}", not own)
    return None


def missing_elements(subject: Subject, text: str) -> Gap | None:
    """A type or an attribute in `text` that is only kept as text."""
    for sigil, namespace, mnemonic in _ELEMENT.findall(text):
        if dialect := subject.dialects.dialect(namespace):
            cls = (dialect.types if sigil == "!" else dialect.attributes).get(mnemonic)
            if not (cls and cls.HAS_SYNTAX):
                return Gap(f"a counterpart of the syntax of {sigil}{namespace}.{mnemonic}", True)
    return None


def missing_defaults(subject: Subject, case: Case) -> Gap | None:
    reasons = subject.omissions(case.op.name, "default")
    return Gap(f"for a default, {reasons[0]}", False) if reasons else None


def missing_property_printer(case: Case) -> Gap | None:
    has_own = "printProperties(" in case.op.cpp_declarations
    return Gap("a counterpart of its C++ printProperties", False) if has_own else None


def missing_names(
    subject: Subject, case: Case, module: ir.Operation, ours: str, upstream: str
) -> Gap | None:
    """Aliases, or names of values, that C++ without a counterpart chooses."""
    for alias, sigil, namespace, mnemonic in _ALIAS.findall(upstream):
        dialect = subject.dialects.dialect(namespace)
        if f"{alias} = " not in ours and type(dialect) is ir.Dialect:
            return Gap(f"a counterpart of the alias of {sigil}{namespace}.{mnemonic}", True)
    if _VALUE_OR_BLOCK.sub(r"\1", ours) != _VALUE_OR_BLOCK.sub(r"\1", upstream):
        return None
    for op in ir.Operation.walk(module):
        hooks = (getattr(type(op), hook) is getattr(ir.Operation, hook) for hook in _NAMING_HOOKS)
        if "OpAsmOpInterface" in op.TRAITS and all(hooks) and not op.DEFAULT_DIALECT:
            name = op.OPERATION_NAME
            return Gap(f"a counterpart of the OpAsmOpInterface of '{name}'", name != case.op.name)
    return None
