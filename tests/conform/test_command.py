import json

import pytest

from tdconv.conform import Check, Subject, Verdict, run_suite

SOME_OPS = ["nvvm.shfl.sync", "nvvm.prefetch"]
EXPECTING = """
// OP: nvvm.read.ptx.sreg.tid.x
// LLVM: @llvm.nvvm.read.ptx.sreg.tid.{llvm}(
// ASSEMBLY: %tid.{ptx}
func.func @f() -> i32 {{
  %0 = nvvm.read.ptx.sreg.tid.x : i32
  return %0 : i32
}}
"""


def test_every_format_directive_agrees_with_mlir_tblgen(forms):
    report = run_suite(forms, jobs=1)
    assert len(report.ops) == 14
    for name, op in report.ops.items():
        for check in (Check.BUILD, Check.GENERIC, Check.PRINT, Check.PARSE):
            assert op.checks[check] in (Verdict.PASS, Verdict.UPSTREAM_FAULT), (name, check)
            assert op.details[check].passed, (name, check)
        assert op.checks[Check.LOWER] is Verdict.NOT_APPLICABLE
    assert not report.failed


def test_one_seed_gives_one_report(tdconv_cli, tmp_path):
    def report(folder, ops, hash_seed):
        options = [f"--op={op}" for op in ops]
        result = tdconv_cli(
            "conform",
            *options,
            "--seed=3",
            "--report",
            tmp_path / folder,
            env={"PYTHONHASHSEED": hash_seed},
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return (tmp_path / folder / "report.json").read_bytes()

    first = report("first", SOME_OPS, 1)
    assert first == report("second", SOME_OPS, 2)
    whole, part = json.loads(first), json.loads(report("part", SOME_OPS[:1], 3))
    assert whole["seed"] == 3 and whole["tools"]["mlir-opt"].startswith("22.")
    assert part["ops"] == {SOME_OPS[0]: whole["ops"][SOME_OPS[0]]}


@pytest.mark.parametrize(
    ("llvm", "ptx", "verdicts"),
    [("x", "x", ("pass", "pass")), ("y", "x", ("fail", "pass")), ("x", "y", ("pass", "fail"))],
)
def test_a_corpus_can_state_a_lowering(mlir, tmp_path, llvm, ptx, verdicts):
    file = tmp_path / "my kernel.mlir"
    file.write_bytes(
        b"\xef\xbb\xbf" + EXPECTING.format(llvm=llvm, ptx=ptx).replace("\n", "\r\n").encode()
    )
    report = run_suite(Subject(mlir, ["nvvm"]), ops=["nvvm.read.ptx.sreg.tid.x"], corpus=[tmp_path])
    (op,) = report.ops.values()
    assert (op.checks[Check.LOWER], op.checks[Check.CODEGEN]) == verdicts


def test_a_missing_counterpart_is_unsupported_and_never_a_pass(mlir):
    (op,) = run_suite(Subject(mlir, ["pdl_interp"]), ops=["pdl_interp.func"]).ops.values()
    assert op.checks[Check.GENERIC] is Verdict.PASS
    assert op.checks[Check.PRINT] is op.checks[Check.PARSE] is Verdict.UNSUPPORTED
    assert "counterpart" in op.details[Check.PRINT].reason


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name dialects or .td files"),
        (["--op", "ub.poisn"], "did you mean 'ub.poison'?"),
        (["defs/forms.td"], "does not have the dialect 'forms'"),
        (["ub", "--mlir-opt", "no-such-opt"], "cannot run no-such-opt"),
    ],
)
def test_wrong_arguments_are_explained(tdconv_cli, forms_td, arguments, message):
    result = tdconv_cli("conform", *arguments, cwd=forms_td.parent.parent)
    assert result.returncode == 2 and message in result.stderr


@pytest.mark.parametrize("version", ["19", "20", "21"])
def test_the_suite_runs_on_earlier_versions(tdconv_cli, version):
    result = tdconv_cli("conform", "--op", "nvvm.shfl.sync", "--mlir", version)
    assert "No failure in 1 op" in result.stdout, result.stderr


def test_an_operand_count_that_only_cpp_demands_is_no_failure(tdconv_cli):
    # The definition makes `shift` optional, and a C++ trait needs it.
    result = tdconv_cli("conform", "--op", "tosa.mul", "--mlir", "20")
    assert "No failure in 1 op" in result.stdout, result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("version", ["19", "20", "21"])
def test_all_dialects_of_earlier_versions_conform(tdconv_cli, version):
    result = tdconv_cli("conform", "--all", "--mlir", version, timeout=7200)
    assert result.returncode == 0, result.stdout


@pytest.mark.slow
def test_all_dialects_conform(tdconv_cli, tmp_path):
    result = tdconv_cli("conform", "--all", "--report", tmp_path, timeout=7200)
    assert result.returncode == 0, result.stdout
    ops = json.loads((tmp_path / "report.json").read_text())["ops"].values()
    passing = [
        op for op in ops if all(op["checks"][c] == "pass" for c in ("generic", "print", "parse"))
    ]
    assert len(passing) >= 0.8 * len(ops)
