"""The four GPU dialects against the recorded verdicts, through the command."""

import json
import os
import re
import subprocess

import pytest

from tdconv.conform.lowering.intrinsics import read_intrinsics
from tests.conform.gpu_dialects import EXPECTATIONS, GPU, RECORDED, ROUND_TRIP
from tests.support.known_failures import assert_known

# The intrinsics that upstream's NVVM code names, and that no valid op becomes.
BEYOND_REACH = [
    r".*block_scale(?!.*scale_\dx)",  # For a scale vector size that the enum lacks.
    r"nvvm_mma_sp(?!.*scale).*_e\dm\d",  # Its verifier demands half the registers that these take.
    r"nvvm_wmma_(m8n32k16_load_a|m32n8k16_load_b)_[su]8",  # It demands a struct; these give i32.
]


@pytest.fixture(scope="module")
def run(tdconv_cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpu") / "report"
    result = tdconv_cli("conform", *GPU, "--report", folder, "--baseline", RECORDED, timeout=1500)
    return result, json.loads((folder / "report.json").read_text())["ops"], folder


def test_no_verdict_is_worse_than_recorded(run):
    result, _, _ = run
    assert result.returncode == 0, result.stdout + result.stderr


def test_every_op_round_trips_on_a_verified_case(run):
    _, ops, _ = run
    assert len(ops) == 565
    for name, op in ops.items():
        assert op["verified_cases"] > 0, name
        assert {op["checks"][check] for check in ROUND_TRIP} <= {"pass", "upstream-fault"}, name
        assert "fail" not in op["checks"].values(), name


def test_all_ops_but_one_reach_machine_code(run):
    _, ops, _ = run
    assert sum(op["checks"]["codegen"] != "pass" for op in ops.values()) == 1


def test_every_case_and_every_op_without_an_instruction_is_accounted_for(run):
    for name, op in run[1].items():
        for detail in op["details"].values():
            passed = detail.get("passed", 0) + detail.get("passed_unverified", 0)
            missed = sum(miss["cases"] for miss in detail.get("misses", []) if miss["reason"])
            assert passed + missed == detail.get("cases", 0), name
        if op["checks"]["codegen"] == "pass" and "machine_instructions" not in op["lowering"]:
            assert op["details"]["codegen"]["waived"], name


# The mnemonics are those of the PTX and CDNA manuals.
@pytest.mark.parametrize(
    ("name", "instructions"),
    [
        ("nvvm.shfl.sync", [f"shfl.sync.{mode}.b32" for mode in ("bfly", "down", "idx", "up")]),
        ("nvvm.cluster.wait", ["barrier.cluster.wait", "barrier.cluster.wait.aligned"]),
        ("nvvm.read.ptx.sreg.tid.x", ["mov.u32 %tid.x"]),
        ("nvvm.wgmma.fence.aligned", ["wgmma.fence.sync.aligned"]),
        ("rocdl.mfma.f32.16x16x32.fp8.fp8", ["v_mfma_f32_16x16x32_fp8_fp8"]),
        ("rocdl.s.nop", ["s_nop"]),
    ],
)
def test_an_op_has_the_instructions_of_all_its_forms_and_no_other(run, name, instructions):
    assert run[1][name]["lowering"]["machine_instructions"] == instructions


def unreached(intrinsics, ops):
    """Those of `intrinsics`, by record, that no op became. An overload adds types to a name."""
    made = {name for op in ops for name in op.get("lowering", {}).get("intrinsics", [])}
    made |= {re.sub(r"(\.(p\d+|v\d+\w+|i\d+))+$", "", name) for name in made}
    return {record for record, each in intrinsics.items() if each.name not in made}


def test_the_intrinsics_of_upstream_s_generated_nvvm_code_are_reached(run, mlir):
    folder = mlir.find_file("mlir/Dialect/LLVMIR/NVVMOps.td").parent
    code = "".join(path.read_text() for path in folder.glob("NVVM*.inc"))
    known = read_intrinsics(mlir)
    named = {record: known[record] for record in re.findall(r"Intrinsic::(nvvm_\w+)", code)}
    missed = unreached(named, run[1].values())
    beyond_reach = re.compile("|".join(BEYOND_REACH))
    assert len(named) == 579
    assert missed == set(filter(beyond_reach.match, named))
    assert_known("conform-nvvm-intrinsics-unreached", missed)


@pytest.mark.parametrize("kind", ["mfma", "wmma"])
def test_amdgpu_s_products_reach_the_intrinsics_of_rocdl_s(run, mlir, kind):
    known = read_intrinsics(mlir)
    definitions = mlir.find_file("mlir/Dialect/LLVMIR/ROCDLOps.td").read_text()
    records = [f"amdgcn_{name}" for name in re.findall(rf"def ROCDL_({kind}_\w+)", definitions)]
    ops = [run[1][f"amdgpu.{kind}"], run[1][f"amdgpu.scaled_{kind}"]]
    missed = unreached({record: known[record] for record in records}, ops)
    # Its result has another type than its accumulator, which amdgpu.wmma does not allow.
    assert missed == {"amdgcn_wmma_bf16f32_16x16x32_bf16"} & set(records) and len(records) > 30


def test_the_ops_that_hide_side_effects(run):
    faulty = [name for name, op in run[1].items() if op["checks"]["effects"] == "upstream-fault"]
    assert faulty == ["nvgpu.mma.sp.sync", "rocdl.flat.prefetch", "rocdl.global.prefetch"]


def test_a_lost_operand_is_named_and_shown(run):
    findings = run[1]["amdgpu.make_dma_descriptor"]["details"]["print"]["findings"]
    lost = next(each for each in findings if "without its operand" in each["reason"])
    assert lost["example"]["meant"].count("%") > lost["example"]["read_back"].count("%")


@pytest.mark.parametrize(("name", "expectations", "intrinsics"), EXPECTATIONS)
def test_the_expectations_hold(run, name, expectations, intrinsics):
    op = run[1][name]
    assert op["checks"]["lower"] == op["checks"]["codegen"] == "pass"
    assert op["details"]["codegen"]["passed"] >= expectations
    assert len(op["lowering"].get("intrinsics", [])) >= intrinsics


@pytest.mark.parametrize(
    ("name", "shown_by"),
    [
        ("nvvm.barrier", "tag = 1"),
        ("nvvm.barrier", '"other.step"'),
        ("amdgpu.raw_buffer_atomic_fadd", "memref<f32>"),
        ("amdgpu.raw_buffer_atomic_cmpswap", "memref<"),
        ("rocdl.raw.buffer.load", "tag = 1"),
        ("nvvm.prefetch", "in_param_space"),
    ],
)
def test_upstream_s_known_faults_are_found_with_proof(run, mlir, name, shown_by):
    _, ops, folder = run
    assert ops[name]["checks"]["print"] == "upstream-fault"
    findings = [each["reproducer"] for each in ops[name]["details"]["print"]["findings"]]
    reproducer = next(each for each in findings if shown_by in each["text"])
    assert "tdconv" not in reproducer["command"]
    shown = subprocess.run(
        ["bash", "-c", reproducer["command"]],
        cwd=folder / "reproducers",
        env=os.environ | {"PATH": f"{mlir.program('mlir-opt').parent}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert shown.returncode == 1 and name in shown.stdout
