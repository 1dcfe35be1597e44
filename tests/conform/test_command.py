import json

import pytest

from tdconv.conform import Check, Subject, Verdict, run_suite
from tdconv.emit.python.scope.parts import Parts
from tests.support.programs import mlir_of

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


@pytest.mark.slow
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


def test_a_missing_counterpart_is_unsupported_and_never_a_pass(mlir, monkeypatch, tmp_path):
    monkeypatch.setenv("TDCONV_CACHE", str(tmp_path))
    monkeypatch.setattr(Parts, "syntax", lambda self: None)
    (op,) = run_suite(Subject(mlir, ["pdl_interp"]), ops=["pdl_interp.func"]).ops.values()
    assert op.checks[Check.GENERIC] is Verdict.PASS
    assert op.checks[Check.PRINT] is op.checks[Check.PARSE] is Verdict.UNSUPPORTED
    assert "counterpart" in op.details[Check.PRINT].reason


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--op", "ub.poisn"], "did you mean 'ub.poison'?"),
        (["defs/forms.td"], "does not have the dialect 'forms'"),
        (["ub", "--mlir-opt", "no-such-opt"], "cannot run no-such-opt"),
    ],
)
def test_wrong_arguments_are_explained(tdconv_cli, forms_td, arguments, message):
    result = tdconv_cli("conform", *arguments, cwd=forms_td.parent.parent)
    assert result.returncode == 2 and message in result.stderr


def test_a_folder_with_no_definitions_is_explained(tdconv_cli, tmp_path):
    result = tdconv_cli("conform", cwd=tmp_path)
    assert result.returncode == 2 and "name dialects or .td files" in result.stderr


@pytest.mark.parametrize("version", ["19", "20", "21", "23"])
def test_the_suite_runs_on_other_versions(tdconv_cli, version):
    result = tdconv_cli("conform", "--op", "nvvm.shfl.sync", "--mlir", version)
    assert "No failure in 1 op" in result.stdout, result.stderr


def test_an_operand_count_that_only_cpp_demands_is_no_failure(tdconv_cli):
    # The definition makes `shift` optional, and a C++ trait needs it.
    result = tdconv_cli("conform", "--op", "tosa.mul", "--mlir", "20")
    assert "No failure in 1 op" in result.stdout, result.stdout


@pytest.mark.not_quick
@pytest.mark.parametrize(
    ("version", "ops"),
    [
        ("19", "affine.min emitc.cast omp.map.info spirv.INTEL.JointMatrixLoad spirv.Load"),
        ("19", "vector.mask vector.yield"),
        ("20", "acc.create affine.for linalg.conv_3d_ncdhw_fcdhw llvm.add spirv.ImageDrefGather"),
        ("21", "omp.map.info tosa.cond_if"),
    ],
)
@pytest.mark.slow
def test_ops_whose_cpp_differed_in_earlier_versions(tdconv_cli, version, ops):
    result = tdconv_cli("conform", "--mlir", version, *(f"--op={op}" for op in ops.split()))
    assert f"No failure in {len(ops.split())} ops" in result.stdout, result.stdout


def test_the_chunks_of_a_corpus_that_mlir_opt_rejects_are_listed(tdconv_cli, tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/a b.mlir").write_text("%0 = ub.poison : i32\n// -----\n\n%0 = ub.poisn\n")
    result = tdconv_cli("conform", "ub", "--corpus=tests", "--report=report", cwd=tmp_path)
    assert result.returncode == 0 and "gave no case: 1 of 2" in result.stdout
    assert "tests/a b.mlir:4: custom op 'ub.poisn' is unknown" in result.stdout
    for name in ("report.json", "report.md", "index.html"):
        assert "tests/a b.mlir" in (tmp_path / "report" / name).read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('echo "my-opt 1.0"; {opt} "$@"', "print each module and nothing else"),
        ('{opt} "$@" 2>/dev/null', "with its line and a caret"),
        ('{opt} "$@" | tr -d /', "--output-split-marker"),
        ('{opt} "$@" 2>err; sed s/stdin/input/ err >&2', "'<stdin>:LINE:COLUMN"),
    ],
)
def test_an_opt_program_that_differs_is_refused_at_once(tdconv_cli, mlir, tmp_path, line, message):
    program = tmp_path / "my-opt"
    program.write_text(f"#!/bin/sh\necho >>runs\n{line.format(opt=mlir.program('mlir-opt'))}\n")
    program.chmod(0o755)
    result = tdconv_cli("conform", "ub", "--mlir-opt", program, cwd=tmp_path)
    assert result.returncode == 2 and message in result.stderr
    assert (tmp_path / "runs").read_text() == "\n"


@pytest.mark.parametrize("version", ["19", "22", "23"])
def test_mlir_opt_itself_does_what_an_opt_program_must(tdconv_cli, version):
    program = mlir_of(int(version)).program("mlir-opt")
    result = tdconv_cli("conform", "--op=ub.poison", "--mlir", version, "--mlir-opt", program)
    assert "No failure in 1 op" in result.stdout, result.stderr


def test_an_op_is_credited_with_its_own_code_alone(mlir, tmp_path):
    (tmp_path / "kernel.mlir").write_text(
        "// OP: nvvm.bar.warp.sync\nfunc.func @f() {\n  %0 = nvvm.read.ptx.sreg.tid.x : i32\n"
        "  nvvm.bar.warp.sync %0 : i32\n  return\n}\n"
    )
    report = run_suite(Subject(mlir, ["nvvm"]), ops=["nvvm.bar.warp.sync"], corpus=[tmp_path])
    lowering = report.ops["nvvm.bar.warp.sync"].lowering
    assert lowering.intrinsics == ("llvm.nvvm.bar.warp.sync",)
    assert lowering.machine_instructions == ("bar.warp.sync",)
    assert [case.among_others for case in lowering.cases] == [False, True]
