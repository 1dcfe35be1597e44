"""The route to SMT-LIB."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tdconv.conform.cases.search import Findings
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.translations.common import Translation, output_of, placed
from tdconv.samples.case import Case, Frame, Value

# The exporter passes over an op that it does not know, so the script must have the op's symbol.
# These are the patterns for those that are not the op's name without its dots, as `bvadd` is.
_SYMBOLS = {
    "solver": r"reset",
    "reset": r"reset\)\s+\(reset",  # The solver adds one of its own.
    "set_logic": r"set-logic",
    "check": r"check-sat",
    "yield": r"forall|exists",
    "declare_fun": r"declare-(const|fun)",
    "apply_func": r"(?<=\()given\w*",
    "constant": r"true|false",
    "eq": r"=",
    "implies": r"=>",
    "array.broadcast": r"const",
    "array.select": r"select",
    "array.store": r"store",
    "bv.constant": r"#[bx][0-9a-fA-F]+",
    "bv.cmp": r"bv[su][lg][te]",
    "bv.concat": r"concat",
    "bv.extract": r"extract",
    "bv.repeat": r"repeat",
    "bv2int": r"[su]bv_to_int|bv2int|bv2nat",
    "int2bv": r"int_to_bv|int2bv",
    "int.constant": r"-?\d+",
    "int.abs": r"abs",
    "int.add": r"\+",
    "int.sub": r"-",
    "int.mul": r"\*",
    "int.div": r"div",
    "int.mod": r"mod",
    "int.cmp": r"[<>]=?",
}
_COMMENT = re.compile(r"^ *;.*", re.MULTILINE)


class ToSmtLib(Translation):
    end = "smtlib"

    def adapted(self, findings: Findings, cases: Sequence[Case]) -> Iterator[Case]:
        for case in cases:
            if case.is_written and "smt.solver" in case.text:
                yield case
            # SMT-LIB has no sum or conjunction of fewer than two terms.
            elif len(case.operands) > 1 or all(each.arity == "single" for each in case.op.operands):
                yield placed(case, _solver)

    def finish(self, toolchain: Lockstep, lowered: str) -> str:
        return output_of(toolchain, "mlir-translate", ["--export-smtlib"], lowered)

    def objection(self, case: Case, output: str) -> str:
        if not output.rstrip().endswith("(reset)"):
            return "the SMT-LIB breaks off"
        name = case.op.name.partition(".")[2]
        symbol = _SYMBOLS.get(name, re.escape(name.replace(".", "")))
        is_there = re.search(rf"(?<![^\s(])(?:{symbol})(?![^\s)])", _COMMENT.sub("", output))
        return "" if is_there else "the SMT-LIB does not have the op's symbol"


def _solver(operands: Sequence[Value], results: Sequence[Value]) -> Frame:
    """A solver that asserts something of the result, since nothing else is exported."""
    declared = "".join(f'{v.name} = smt.declare_fun "given" : {v.type}\n' for v in operands)
    asserted = "".join(map(_assertion, results[:1]))
    return Frame(f"smt.solver() : () -> () {{\n{declared}", f"{asserted}smt.yield\n}}\n")


def _assertion(result: Value) -> str:
    if result.type == "!smt.bool":
        return f"smt.assert {result.name}\n"
    return (
        f'%wanted = smt.declare_fun "wanted" : {result.type}\n'
        f"%same = smt.eq {result.name}, %wanted : {result.type}\n"
        "smt.assert %same\n"
    )
