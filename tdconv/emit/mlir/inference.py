"""Whether mlir-tblgen's constructor for an op leaves the result types out."""

from __future__ import annotations

from enum import Enum, auto

from tdconv.ods.model import DerivedType, Op, SameTypes


class ResultSource(Enum):
    CALLER = auto()
    FIRST_OPERAND = auto()
    FIRST_ATTRIBUTE = auto()
    INTERFACE = auto()


def result_source(op: Op) -> ResultSource:
    if all(result.arity == "single" for result in op.results):
        if op.has_trait("SameOperandsAndResultType"):
            return ResultSource.FIRST_OPERAND
        if op.has_trait("FirstAttrDerivedResultType"):
            return ResultSource.FIRST_ATTRIBUTE
    return ResultSource.INTERFACE if infers_in_cpp(op) else ResultSource.CALLER


def infers_in_cpp(op: Op) -> bool:
    return not op.regions and (op.has_trait("InferTypeOpInterface") or _is_given_the_interface(op))


def _is_given_the_interface(op: Op) -> bool:
    """mlir-tblgen adds `InferTypeOpInterface` by itself where the traits fix every result."""
    if not (op.sees_type_inference and op.results):
        return False
    if any(result.arity != "single" for result in op.results):
        return False
    if op.has_trait("SameOperandsAndResultType"):
        return any(operand.arity == "single" for operand in op.operands)
    known = {argument.name for argument in op.arguments}
    known.update(result.name for result in op.results if result.constraint.builder)
    links = [(rule.source, rule.target) for rule in op.rules if isinstance(rule, DerivedType)]
    groups = [rule.names for rule in op.rules if isinstance(rule, SameTypes)]
    links += [(source, target) for names in groups for source in names for target in names]
    while found := {target for source, target in links if source in known} - known:
        known |= found
    return all(result.name in known for result in op.results)
