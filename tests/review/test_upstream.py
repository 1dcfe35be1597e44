"""The faults that shipped in MLIR 22, and what changed since 21."""

import runpy
from pathlib import Path

import pytest

from tdconv.lint.findings import Finding

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "confirm_lint.py"))


def verdict(mlir, finding):
    judge = SCRIPT["Judge"](mlir, mlir.program("mlir-opt"))
    return SCRIPT["confirm"](judge, Finding(**finding))[0]


@pytest.fixture(scope="module")
def findings(report):
    return report("lint", "nvvm", "amdgpu", "nvgpu", "--ignore", "missing")["findings"]


@pytest.fixture(scope="module")
def bump(report):
    return report("diff", "--from", "21", "--to", "22", "nvvm", "amdgpu", "rocdl")


@pytest.mark.parametrize(
    ("op", "rule", "words"),
    [
        ("nvvm.barrier", "format-takes-attr-dict", "nvvm.barrier {"),
        ("nvvm.barrier", "format-swallows-next-op", "reductionOp"),
        ("nvvm.prefetch", "format-drops-data", "in_param_space"),
        ("amdgpu.raw_buffer_atomic_fadd", "format-dangling-separator", ">,` does not parse"),
        ("amdgpu.raw_buffer_atomic_cmpswap", "format-dangling-separator", "indices"),
        ("amdgpu.make_dma_descriptor", "example-invalid", "make_dma_base"),
        ("nvvm.inline_ptx", "example-invalid", ""),
        ("nvvm.tcgen05.ld", "example-invalid", ""),
        ("nvgpu.mbarrier.create", "example-invalid", "mbarrier.barrier"),
        ("nvgpu.mbarrier.init", "example-invalid", "'nvgpu.mbarrier.init'"),
    ],
)
def test_mlir_opt_confirms_a_fault_that_shipped(mlir, findings, op, rule, words):
    found = next(
        f for f in findings if (f["op"], f["rule"]) == (op, rule) and words in f["message"]
    )
    assert verdict(mlir, found) == "holds"


def test_the_script_can_refute_a_finding(mlir, findings):
    for rule in ("example-invalid", "format-drops-data", "effect-erased"):
        sound = findings[0] | {"rule": rule, "op": "nvvm.barrier0", "example": "nvvm.barrier0"}
        assert verdict(mlir, sound) == "does not hold"


@pytest.mark.slow
def test_findings_on_all_of_mlir_hold():
    assert SCRIPT["main"]([]) == 0


@pytest.mark.parametrize(
    ("op", "wrong", "words"),
    [
        ("amdgpu.make_dma_descriptor", "$iterate_count", "did you mean `iteration_count`"),
        ("nvvm.cp.async.bulk.tensor.reduce", "redOp", "did you mean `redKind`"),
        ("TMAReduxKind", "TMAReduxKind", "MAX = 2 before MIN = 1"),
        ("TMAReduxKind", "TMAReduxKind", "spellings with ReduxKind"),
    ],
)
def test_a_finding_points_at_the_wrong_word(findings, op, wrong, words):
    (found,) = (each for each in findings if each["op"] == op and words in each["message"])
    line = Path(found["file"]).read_text().split("\n")[found["line"] - 1]
    assert line[found["column"] - 1 :].startswith(wrong)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (
            "cases/ods/ambiguous-formats.td",
            {
                ("kiln.tail", "format-swallows-next-op"),
                ("kiln.pair", "format-ambiguous-start"),
                ("kiln.swap", "format-ambiguous-start"),
                ("kiln.bulk", "format-unreadable"),
            },
        ),
        ("cases/ods/enum-collision.td", {("Pace", "python-name-clash")}),
        (
            "corpus/proposals/tma-multicast.td",
            {
                (
                    "nvvm.cp.async.bulk.tensor.shared.cluster.global.multicast",
                    "design-optional-operand",
                )
            },
        ),
        (
            "corpus/proposals/dma-descriptor.td",
            {
                ("amdgpu.make_dma_base", "design-mixed-list"),
                ("amdgpu.make_dma_descriptor", "design-mixed-list"),
                ("amdgpu.make_dma_descriptor", "description-unknown-name"),
            },
        ),
    ],
)
def test_cases_and_proposals(shared, report, path, expected):
    findings = report("lint", shared / path, "--ignore", "missing")["findings"]
    assert {(finding["op"], finding["rule"]) for finding in findings} >= expected


def test_counts_from_21_to_22(bump):
    ops = {name: counts["ops"] for name, counts in bump["summary"].items() if name}
    counts = {name: (each["added"], each["removed"]) for name, each in ops.items()}
    assert counts == {"nvvm": (38, 11), "amdgpu": (11, 0), "rocdl": (139, 0)}


def test_successors_and_changed_text(bump):
    changes = {change["name"]: change for change in bump["changes"] if change["kind"] == "op"}
    assert changes["nvvm.mbarrier.init.shared"]["successor"] == "nvvm.mbarrier.init"
    assert changes["nvvm.griddepcontrol.wait"]["successor"] == "nvvm.griddepcontrol"
    assert "custom-text" in changes["rocdl.wmma.f16.16x16x16.f16"]["breaks"]
    assert "custom-text" not in changes["nvvm.barrier"]["breaks"]


def test_a_version_against_itself_shows_nothing(run):
    result = run("diff", "--from", "22", "--to", "22", "nvvm")
    assert (result.exit_code, result.stdout) == (0, "no changes\n")
