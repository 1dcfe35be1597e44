"""Locations in the errors of lowering, and in its output."""

import re
import runpy
from pathlib import Path

import pytest

import tdconv
from tdconv import SourceError, ir
from tdconv.lowering import lower, lower_in_stages
from tests.support.programs import REFERENCE_AND_NEWER

EXAMPLE = Path(__file__).parents[2] / "examples/hopper_gemm.py"


@pytest.fixture(autouse=True)
def beside_the_example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE.parent)


def line_of(text, path=EXAMPLE):
    return next(n for n, line in enumerate(path.read_text().split("\n"), 1) if text in line)


def built(path):
    with ir.python_locations():
        return runpy.run_path(str(path))["build"]()


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_the_gemm_assembles_and_its_ptx_has_python_lines(version, mlir, monkeypatch):
    monkeypatch.setenv("TDCONV_MLIR", str(version))
    module = built(EXAMPLE)
    assert module.verify()
    lowered = lower_in_stages(module, "ptx", chip="sm_90a", line_info=True)
    for instruction in ("cp.async.bulk.tensor.2d", "mbarrier.try_wait", "wgmma.mma_async"):
        assert instruction in lowered.assembly
    assert re.findall(r"wgmma\.wait_group\S*\s+(\d+)", lowered.assembly) == ["0"] * 4
    before_the_loads = lowered.assembly.partition("cp.async.bulk.tensor")[0]
    assert "fence.proxy.tensormap" in before_the_loads and "fence.proxy.async" in before_the_loads
    assert lowered.binary or not mlir.find_program("ptxas")
    lines = {*map(int, re.findall(r"\.loc\s+1 (\d+)", lowered.assembly))}
    assert {line_of("nvgpu.warpgroup_mma("), line_of("tma_async_load(b,")} <= lines
    assert f'"{EXAMPLE}"' in lowered.assembly
    assert ".loc" not in lower(module, "ptx", chip="sm_90a").replace(".local", "")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("in_shared(B_TILE))", "in_shared([32, 64]))", "tma_async_load(b,", "memref<32x64xf16, 3>"),
        ("get(C_TILE, ir.f32)", "get([128, 128], ir.f32)", "warpgroup_mma(", r"add \[128, 128\]"),
    ],
)
def test_a_wrong_tile_is_reported_at_its_python_line(tmp_path, right, wrong, line, message):
    path = tmp_path / "gemm.py"
    text = EXAMPLE.read_text().replace(right, wrong)
    path.write_text(
        text.replace('("b_tile", B_TILE)', '("b_tile", [32, 64])') if "32," in wrong else text
    )
    with pytest.raises(SourceError, match=message) as raised:
        built(path).verify()
    assert raised.value.location[:2] == (str(path), line_of(line, path))


@pytest.mark.parametrize("line_info", [False, True])
def test_an_error_of_lowering_points_at_the_builder(line_info):
    gen = tdconv.load("nvvm", "tensor")
    with ir.python_locations():
        function = gen.func.FuncOp.create("f", [], [ir.RankedTensorType.get([2], ir.f32)])
        with ir.InsertionPoint(function.entry_block):
            gen.func.return_([gen.tensor.empty(result_type=function.result_types[0])])
    with pytest.raises(SourceError, match="no lowering") as raised:
        lower(function, "ptx", line_info=line_info)
    assert raised.value.location.file == __file__ and "tensor.empty(" in raised.value.line_text
    assert '"tensor.empty"()' in raised.value.notes[0]


def test_the_command_keeps_the_lines_of_a_file(tdconv_cli, tmp_path):
    file = tmp_path / "my kernel.mlir"
    file.write_text(
        "llvm.func @f() -> i32 {\n\n%0 = nvvm.read.ptx.sreg.tid.x : i32\nllvm.return %0 : i32\n}"
    )
    ptx = tdconv_cli("lower", file, "--to", "ptx", "--line-info").stdout
    assert re.search(r"\.loc\s+1 3 ", ptx) and "my kernel.mlir" in ptx
