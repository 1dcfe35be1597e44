"""The check lower for spirv, emitc and smt."""

import pytest

from tdconv.conform import Check, Subject, Verdict, run_suite
from tests.support.programs import REFERENCE_AND_NEWER, mlir_of

# Each op with its end, and a text that the output must have by that language's specification.
SHOWN = {
    "emitc.bitwise_xor": ("cpp", " ^ "),
    "emitc.file": ("cpp", "void nothing()"),
    "emitc.member_of_ptr": ("cpp", "->y"),
    "smt.bv.add": ("smtlib", "(bvadd "),
    "smt.exists": ("smtlib", "(exists ((n Int))"),
    "smt.forall": ("smtlib", "(forall ((n Int))"),
    "spirv.Constant": ("spirv", "spirv.Constant"),
    "spirv.IAdd": ("spirv", "spirv.IAdd"),
    "spirv.Kill": ("spirv", "spirv.Kill"),
    "spirv.mlir.loop": ("spirv", "spirv.mlir.loop"),
}
# The ops with a valid case that upstream does not translate, by the first version that fails.
UNTRANSLATED = {
    "smt.bv2int": 22,
    "smt.int.abs": 22,
    "smt.int2bv": 22,
    "spirv.ARM.GraphEntryPoint": 22,
    "emitc.dereference": 23,
}


def checked(mlir, *ops):
    dialects = [op.partition(".")[0] for op in ops]
    return run_suite(Subject(mlir, dialects), ops=ops, jobs=1).ops


def test_each_end_has_its_op(mlir):
    for name, op in checked(mlir, *SHOWN).items():
        end, text = SHOWN[name]
        assert op.checks[Check.LOWER] is Verdict.PASS, op.details[Check.LOWER].reason
        assert op.lowering.end == end
        assert text in op.lowering.llvm_ir


def test_an_error_after_some_output_is_the_reason(mlir):
    op = checked(mlir, "smt.int2bv")["smt.int2bv"]
    assert op.checks[Check.LOWER] is Verdict.UNTESTED
    assert "not supported for SMTLIB" in op.details[Check.LOWER].reason


@pytest.mark.parametrize(
    ("name", "edit", "reason"),
    [
        ("spirv.ControlBarrier", "/spirv.ControlBarrier/d", "reads back without the op"),
        ("emitc.assign", "/ = /d", "the same without the op"),
        ("emitc.bitwise_xor", "s/\\^/^^/", "does not compile"),
        ("smt.bv.add", "s/bvadd/bvsub/", "does not have the op's symbol"),
        ("smt.bv.add", "/(reset)/d", "breaks off"),
    ],
)
def test_a_planted_fault_of_the_translator_is_no_pass(mlir, tmp_path, name, edit, reason):
    folder = tmp_path / "bin"
    folder.mkdir()
    for program in ("mlir-opt", "mlir-translate"):
        filter = f" | sed '{edit}'" if program == "mlir-translate" else ""
        (folder / program).write_text(f'#!/bin/sh\n"{mlir.program(program)}" "$@"{filter}\n')
        (folder / program).chmod(0o755)
    op = checked(mlir._replace(binary_root=tmp_path), name)[name]
    assert op.checks[Check.LOWER] is Verdict.UNTESTED
    assert reason in op.details[Check.LOWER].reason


def test_emitc_is_untested_without_a_compiler(mlir, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    op = checked(mlir, "emitc.add")["emitc.add"]
    assert op.checks[Check.LOWER] is Verdict.UNTESTED
    assert "no C++ compiler (no-such-compiler)" in op.details[Check.LOWER].reason


@pytest.mark.slow
@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_every_other_op_with_a_case_is_translated(version):
    report = run_suite(Subject(mlir_of(version), ["emitc", "smt", "spirv"]))
    missed = {
        name
        for name, op in report.ops.items()
        if op.verified_cases and op.checks[Check.LOWER] is not Verdict.PASS
    }
    assert missed == {name for name, since in UNTRANSLATED.items() if version >= since}
    assert not report.failed
