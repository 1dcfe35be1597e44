"""Effects that let `--canonicalize` or `--cse` break a program."""

from __future__ import annotations

import re

from tdconv.lint import harm
from tdconv.lint.findings import Check
from tdconv.ods.effects import Effects, effects_of
from tdconv.ods.model import Op, Operand

_ACCESSES = {
    "reads": re.compile(r"(load|read|gather)s?", re.IGNORECASE),
    "writes": re.compile(r"(store|write|fill|memset|memcpy)s?|copy|copies", re.IGNORECASE),
}
# An op with one of these words looks at the buffer's address or shape, and not into it.
_OF_THE_HANDLE = re.compile(
    r"\b(make|create|addr(ess)?|desc(riptor)?|dim(ension)?|rank|shape|size|stride|metadata)s?\b",
    re.IGNORECASE,
)


def check_effects(check: Check) -> None:
    for op in check.tried_ops:
        effects = effects_of(op)
        if not (effects.is_erasable and effects.at_most_read):
            continue
        if op.regions and not effects.includes_body:
            sample = check.sample(op, [region.name for region in op.regions])
            message = f"the op {_claim(effects)} whatever is in its regions, so `--canonicalize` "
            message += "erases it with a write inside"
            message += " (unless the C++ verifier forbids one)" * op.has_cpp_verifier
            example = harm.with_a_write_inside(sample)
            check.report("effect-ignores-body", op, message, example=example)
        elif not (op.results or op.regions):
            message = f"the op has no result and {_claim(effects)}, so `--canonicalize` erases "
            message += "every use of it"
            check.report("effect-erased", op, message, example=harm.unused(check.sample(op)))
        elif effects.are_none:
            _check_access(check, op)


def _claim(effects: Effects) -> str:
    return "only reads" if effects.own else "claims no effect"


def _check_access(check: Check, op: Op) -> None:
    words = [*re.split(r"[._]", op.name)[1:], *op.summary.split()[:1]]
    verb = next((v for v, form in _ACCESSES.items() if any(map(form.fullmatch, words))), None)
    if not verb or _OF_THE_HANDLE.search(" ".join([*words, op.summary])):
        return
    buffer = next((each for each in op.operands if _is_buffer(check, op, each)), None)
    if buffer is None:
        return
    sample = check.sample(op, [buffer.name] * (buffer.arity != "single"))
    if verb == "reads":
        outcome, example = "`--cse` merges two across a write", harm.twice_around_a_write(sample)
    else:
        outcome, example = "`--canonicalize` erases one that is unused", harm.unused(sample)
    message = f"the op claims no effect and {verb} '{buffer.name}', so {outcome}"
    check.report("effect-hidden-access", op, message, example=example)


def _is_buffer(check: Check, op: Op, operand: Operand) -> bool:
    """Whether it is meant for memory. A tensor of pointers is not, nor one that takes any type."""
    summary = operand.constraint.summary
    if "memref" not in summary and re.search("(tensor|vector) of", summary):
        return False
    sampler = harm.is_buffer(summary) and check.workspace.sampler(op)
    return bool(sampler and not {"i32", "f32"}.intersection(sampler.candidates(operand)))


def check_pure_with_effects(check: Check, op: Op) -> None:
    if op.declares_no_effects and (own := effects_of(op).own):
        trait = "Pure" if op.has_trait("AlwaysSpeculatableImplTrait") else "NoMemoryEffect"
        check.report(
            "design-pure-with-effects",
            op,
            f"the op is `{trait}` and also declares {', '.join(map(str, own))}",
            fix=f"Remove `{trait}`, or the effects. Now `--cse` keeps two across a write.",
            example=harm.twice_around_a_write(check.sample(op)),
        )
