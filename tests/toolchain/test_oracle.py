import shutil
from pathlib import Path

import pytest

from tdconv import toolchain
from tdconv.diagnostics import TdconvError
from tdconv.toolchain import Outcome, run_program
from tdconv.toolchain.oracle import build_oracle

TWO_DIALECTS = Path(__file__).with_name("two_dialects.td")
DIALECTS = [("oven", "::kitchen::oven", "Oven"), ("sink", "sink", "Sink")]
# mlir-tblgen's printers put two spaces before an enum attribute that has no brackets.
PROGRAM = """\
module {
  func.func @f(%arg0: !oven.tray<2>) attributes {rack = #oven.rack<!oven.tray<3>>} {
    %0 = oven.bake  high %arg0 {fast = #arith.fastmath<nnan>} : !oven.tray<2>
    %1 = sink.pour
    %c1_i32 = arith.constant 1 : i32
    return
  }
}
"""
ONE_OP = """
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "%s"; let cppNamespace = "%s"; }
def AnOp : Op<D, "op"> { %s }
"""


@pytest.fixture(scope="module")
def oracle(mlir):
    return build_oracle(mlir, TWO_DIALECTS, DIALECTS, (), ["WITH_POUR"])


def test_the_oracle_reads_prints_and_verifies(oracle):
    assert run_program(oracle, input=PROGRAM).stdout.strip() == PROGRAM.strip()
    wrong = run_program(oracle, input='%0 = "sink.pour"() : () -> i32')
    assert wrong.outcome is Outcome.REJECTED
    assert "result #0 must be" in wrong.stderr


def test_the_cache_goes_by_content(mlir, oracle, tmp_path, monkeypatch):
    copy = tmp_path / "déjà vu" / TWO_DIALECTS.name
    copy.parent.mkdir()
    shutil.copy(TWO_DIALECTS, copy)
    monkeypatch.setenv("CXX", "no-such-compiler")
    assert build_oracle(mlir, copy, DIALECTS, (), ["WITH_POUR"]) == oracle
    with pytest.raises(TdconvError, match=r"needs a C\+\+ compiler, and there is no no-such"):
        build_oracle(mlir, copy, DIALECTS)
    assert [path for path in oracle.parent.parent.iterdir() if path.suffix == ".partial"] == []


def test_a_fault_in_the_definitions_is_shown_with_its_place(mlir, tmp_path):
    file = tmp_path / "bad.td"
    file.write_text(ONE_OP % ("d", "d", 'let assemblyFormat = "$nothing attr-dict";'))
    with pytest.raises(TdconvError, match=r"(?s)mlir-tblgen rejected.*bad\.td:4"):
        build_oracle(mlir, file, [("d", "d", "D")])


@pytest.mark.slow
def test_missing_cpp_is_named(mlir, tmp_path):
    file = tmp_path / "verified.td"
    file.write_text(ONE_OP % ("d", "d", "let hasVerifier = 1;"))
    with pytest.raises(TdconvError, match=r"(?s)not purely declarative.*d::AnOp::verify\(\)"):
        build_oracle(mlir, file, [("d", "d", "D")])


@pytest.mark.slow
def test_a_dialect_may_have_the_name_of_an_upstream_one(mlir, tmp_path):
    file = tmp_path / "proposal.td"
    text = ONE_OP % ("nvvm", "::mlir::NVVM", 'let assemblyFormat = "attr-dict";')
    file.write_text(text.replace("def D ", "def NVVM_Dialect ").replace("<D,", "<NVVM_Dialect,"))
    oracle = build_oracle(mlir, file, [("nvvm", "::mlir::NVVM", "NVVMDialect")])
    assert "  nvvm.op\n" in run_program(oracle, input='"nvvm.op"() : () -> ()').stdout


@pytest.mark.slow
@pytest.mark.parametrize("version", ["19", "21"])
def test_an_oracle_builds_on_conda_forge_s_mlir(version):
    mlir = toolchain.resolve(version, programs=True)
    oracle = build_oracle(mlir, TWO_DIALECTS, DIALECTS, (), ["WITH_POUR"])
    assert run_program(oracle, input=PROGRAM).stdout.strip() == PROGRAM.strip()
