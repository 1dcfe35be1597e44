"""The examples as a user starts them. With a Hopper GPU they also check their own results."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
INSTRUCTIONS = {
    "tma_multicast_reduce.py": [
        ".reqnctapercluster 2, 1, 1",
        "mbarrier::complete_tx::bytes.multicast::cluster",
        "cp.reduce.async.bulk.tensor.2d.global.shared::cta.add",
    ],
    "mma_tile.py": [
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16",
        "ldmatrix.sync.aligned.m8n8.x2.shared.b16",
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32",
    ],
}


@pytest.mark.parametrize("name", INSTRUCTIONS)
def test_example_gives_ptx_that_assembles(name, mlir, tmp_path):
    result = subprocess.run(
        [sys.executable, EXAMPLES / name], capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    assert result.stderr.endswith(("The kernel was not run.\n", "NumPy's.\n"))
    assert [text for text in INSTRUCTIONS[name] if text not in result.stdout] == []
    if not mlir.find_program("ptxas"):
        pytest.skip("the PTX is right as text, but there is no ptxas to assemble it")
    (tmp_path / "kernel.ptx").write_text(result.stdout)
    flags = ["-arch=sm_90a", str(tmp_path / "kernel.ptx"), "-o", str(tmp_path / "kernel.cubin")]
    assembled = mlir.run("ptxas", flags)
    assert assembled.ok, assembled.describe()
