"""The `cf` dialect."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import ClassVar

from tdconv import behaviours, ir
from tdconv.custom import Faults, directive, effects, verifier
from tdconv.dialects.common import switches
from tdconv.dialects.common.memory import Effects
from tdconv.ir import opdef


@verifier("cf.switch")
def _switch(
    op: ir.Operation,
    flag: ir.Value,
    case_values: ir.DenseElementsAttr | None,
    case_operands: Sequence[Sequence[ir.Value]],
) -> Faults:
    yield from switches.case_faults(op, flag, case_values)
    if len(case_operands) < (count := len(op.successors) - 1):
        yield f"needs a list of operands for each of its {count} cases"


def _parse_target(p: ir.Parser) -> switches.Destination:
    p.expect(":")
    return switches.parse_destination(p, may_be_empty=False)


@directive(
    "SwitchOpCases", "ref(type), successor, operand, type, attribute, successor, operand, type"
)
class SwitchOpCases:
    _SIGNED_IN: ClassVar[Container[int]] = behaviours.CF_SWITCH_CASES_ARE_SIGNED

    @staticmethod
    def parse(p: ir.Parser, flag_type: ir.Type) -> tuple[object, ...]:
        p.expect("default")
        default, numbers, cases = _parse_target(p), [], []
        while p.accept(","):
            numbers.append(opdef.parse_integer(p, 64))
            cases.append(_parse_target(p))
        return *default, switches.case_values(p, flag_type, numbers), *switches.destinations(cases)

    @classmethod
    def print(
        cls,
        p: ir.Printer,
        op: ir.Operation,
        flag_type: ir.IntegerType,
        default: ir.Block,
        default_operands: Sequence[ir.Value],
        default_types: object,
        values: ir.DenseElementsAttr | None,
        blocks: Sequence[ir.Block],
        operands: Sequence[Sequence[ir.Value]],
        types: object,
    ) -> None:
        p.require(len(operands) == len(blocks) == len(values or ()), "its lists disagree")
        p.write("  default: ")
        p.print_successor_and_use_list(default, default_operands)
        labels = switches.case_labels(p, flag_type, values, signed=p.mlir_version in cls._SIGNED_IN)
        for label, block, passed in zip(labels, blocks, operands, strict=False):
            p.write(",")
            p.print_newline()
            p.write(label)
            p.print_successor_and_use_list(block, passed)
        if values is not None:
            p.print_newline()


@effects("cf.assert")
def _assert_effects(op: ir.Operation) -> Effects:
    yield ir.MemoryEffect("Write")
