"""Formats that mlir-tblgen rejects, and those that a concrete op shows not to round-trip."""

from __future__ import annotations

import re

from tdconv.ir.text import quote
from tdconv.ods.format.parse import is_keyword
from tdconv.ods.model import Definition, Enum, Hazard, Op
from tdconv.ods.model import formats as f
from tdconv.review.lint.findings import Check, in_format
from tdconv.review.lint.witnesses import Witness, find_witnesses

_RULES = {
    "greedy-list": "format-greedy-list",
    "hidden": "format-drops-data",
    "never-printed": "format-drops-data",
    "unreadable": "format-unreadable",
    "enum-spelling": "format-enum-spelling",
}
_COMBINATIONS = ("hidden", "needed")


def check_formats(check: Check) -> None:
    owners: list[Op | Definition] = [*check.ops, *check.definitions]
    for owner in owners:
        for error in owner.format.errors if owner.format else ():
            check.report("format-invalid", owner, error.message, at=in_format(owner, error.offset))
    for op in check.ops:
        if op.format and op.format.hazards and (sampler := check.samples.of(op)):
            for witness in find_witnesses(sampler):
                _report(check, op, witness)
    for definition in check.definitions:
        if (enum := check.dialect.enum(definition.enum)) and definition.format:
            _check_spellings(check, definition, enum)


def _report(check: Check, op: Op, witness: Witness) -> None:
    hazard = witness.hazard
    rule, cause = _explain(op, witness)
    printed = " ".join(witness.sample.op_text().split())
    outcome = "does not parse back" if witness.is_rejected else "reads back as a different op"
    having = "', '".join(sorted(witness.sample.shape.present))
    subject = f"an op with '{having}' prints as `{printed}`, which" if having else f"`{printed}`"
    in_doubt = op.has_cpp_verifier and (
        hazard.kind in _COMBINATIONS or witness.sample.shape.present
    )
    doubt = " (unless the C++ verifier forbids this op)" if in_doubt else ""
    check.report(
        rule,
        op,
        f"{cause}: {subject} {outcome}{doubt}",
        at=in_format(op, hazard.offset),
        example=witness.sample.text(generic=True),
        severity="warning" if in_doubt else None,
        fix="Name the property, or add `prop-dict`." if hazard.kind == "never-printed" else None,
    )


def _explain(op: Op, witness: Witness) -> tuple[str, str]:
    hazard, shape = witness.hazard, witness.sample.shape
    if hazard.kind == "needed":
        if isinstance(_element(op, hazard), f.TypeOf):
            cause = f"with no '{hazard.name}', the separator before its types is left dangling"
            return "format-dangling-separator", cause
        return "format-needs-value", hazard.message
    if hazard.kind != "ambiguous-absence":
        return _RULES[hazard.kind], hazard.message
    absent = f"when '{hazard.name}' is absent" if hazard.name else "when an optional part is absent"
    if shape.follower:
        return "format-swallows-next-op", f"{absent}, the parser takes the next op for it"
    if shape.tagged:
        return (
            "format-takes-attr-dict",
            f"{absent}, the parser takes the attribute dictionary for it",
        )
    return "format-ambiguous-start", f"{absent}, the parser takes the text that follows for it"


def _element(op: Op, hazard: Hazard) -> f.Element | None:
    elements = op.format.elements if op.format else ()
    return next((e for e in f.walk(elements) if e.offset == hazard.offset), None)


def _check_spellings(check: Check, wrapper: Definition, enum: Enum) -> None:
    """An attribute that wraps an `EnumAttrInfo` prints its cases without quotes."""
    lost = [case for case in enum.cases if not is_keyword(case.spelling)]
    elements = wrapper.format.elements if wrapper.format else ()
    is_plain = all(isinstance(e, f.Literal | f.Whitespace | f.Variable) for e in elements)
    if not (lost and enum.is_attribute and is_plain):
        return

    def attribute(case: str) -> str:
        body = "".join(getattr(element, "text", f" {case} ") for element in elements)
        return f"#{check.dialect.name}<{wrapper.mnemonic}{re.sub(r'(?<=<) | (?=>|$)', '', body)}>"

    written, quoted = attribute(lost[0].spelling), attribute(quote(lost[0].spelling))
    spellings = ", ".join(f"'{case.spelling}'" for case in lost)
    check.report(
        "format-enum-spelling",
        wrapper,
        f"{enum.name} prints {spellings} without quotes: `{written}` does not parse back",
        at=lost[0].location,
        example=f"module attributes {{example.case = {quoted}}} {{\n}}",
    )
