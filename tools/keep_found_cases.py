"""Keep the cases that only some seeds find, in conformance/found/, so that every seed has them.

for seed in 0 1 2; do tdconv conform nvvm --seed $seed --report report$seed; done
python tools/keep_found_cases.py report?/report.json
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from tdconv.conform.report import Check, OpReport, Report, Verdict

FOUND = Path(__file__).parent.parent / "conformance" / "found"
HEADING = "// Cases that the search found by chance. tools/keep_found_cases.py adds to them.\n"


def achievements(op: OpReport) -> Iterator[tuple[str, str]]:
    """What a run reached for the op, each with an input that reaches it."""
    if sample := op.details[Check.BUILD].sample:
        yield "valid", sample.input
    for case in op.lowering.cases if op.lowering else ():
        if not case.among_others:
            yield "compiled" if case.assembly else "lowered", case.input
    for finding in op.details[Check.PRINT].findings:
        if finding.verdict is Verdict.UPSTREAM_FAULT:
            yield "fault", finding.example.input


def lucky_inputs(runs: list[OpReport]) -> Iterator[str]:
    inputs: dict[str, list[set[str]]] = defaultdict(lambda: [set() for _ in runs])
    for number, op in enumerate(runs):
        for what, text in achievements(op):
            inputs[what][number].add(text)
    if "compiled" in inputs:
        inputs.pop("lowered", None)
    # Any valid case will do, so one is kept only if some run had none.
    if "compiled" in inputs or all(inputs["valid"]):
        del inputs["valid"]
    for by_run in inputs.values():
        if any(by_run) and not set.intersection(*by_run):
            yield min(set.union(*by_run), key=lambda text: (len(text), text))


def main(paths: list[str]) -> None:
    reports = [msgspec.json.decode(Path(path).read_bytes(), type=Report) for path in paths]
    for name, op in reports[0].ops.items():
        for text in lucky_inputs([report.ops[name] for report in reports]):
            path = FOUND / f"{op.dialect}.mlir"
            kept = path.read_text() if path.exists() else HEADING
            text = text.replace(' loc("case")', "").strip()
            if text.startswith("module {\n"):
                text = "\n".join(line[2:] for line in text.splitlines()[1:-1])
            if text not in kept:
                path.write_text(f"{kept}// -----\n// OP: {name}\n{text}\n")


if __name__ == "__main__":
    main(sys.argv[1:] if len(sys.argv) > 2 else sys.exit(__doc__))
