"""Every dialect on every version, and other seeds. Each run takes ten minutes or more."""

import json

import pytest

from tests.conform.gpu_dialects import EXPECTATIONS, GPU, RECORDED, ROUND_TRIP
from tests.support.known_failures import assert_known

pytestmark = pytest.mark.slow


@pytest.fixture
def conform(tdconv_cli, tmp_path):
    """The ops of a run in which nothing fails."""

    def run(*arguments):
        result = tdconv_cli("conform", *arguments, "--report", tmp_path, timeout=7200)
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads((tmp_path / "report.json").read_text())["ops"]

    return run


def unlike_recorded(ops):
    recorded = json.loads(RECORDED.read_text())["ops"]
    return [name for name, op in recorded.items() if op["checks"] != ops[name]["checks"]]


@pytest.mark.parametrize("version", [24, 23])
def test_newer_versions(conform, version):
    ops = conform("--all", "--mlir", version)
    of_gpus = {name: op for name, op in ops.items() if op["dialect"] in GPU}
    for name, op in of_gpus.items():
        assert {op["checks"][check] for check in ROUND_TRIP} <= {"pass", "upstream-fault"}, name
    not_lowered = [name for name, op in of_gpus.items() if op["checks"]["lower"] != "pass"]
    assert_known(f"conform-gpu-not-lowered-{version}", not_lowered)
    for name, expectations, _ in EXPECTATIONS:
        assert ops[name]["checks"]["lower"] == ops[name]["checks"]["codegen"] == "pass", name
        assert ops[name]["details"]["codegen"]["passed"] >= expectations, name


@pytest.mark.parametrize("seed", [0, 20261229, 20261230])
def test_the_reference_version(conform, seed):
    ops = conform("--all", "--seed", seed)
    assert unlike_recorded(ops) == []
    for name, op in ops.items():
        detail = op["details"]["lower"]
        is_explained = detail.get("reason") or detail.get("misses") or detail.get("findings")
        assert op["checks"]["lower"] == "pass" or is_explained, name
    if seed == 0:
        checks = {name: {op["checks"][c] for c in ROUND_TRIP[1:]} for name, op in ops.items()}
        assert_known("conform-no-round-trip-22", [n for n in ops if checks[n] != {"pass"}])


@pytest.mark.parametrize("version", [21, 20, 19])
def test_earlier_versions(conform, version):
    assert {op["dialect"] for op in conform("--all", "--mlir", version).values()} >= {*GPU}


@pytest.mark.parametrize("seed", [1, 20261225])
def test_two_more_seeds_give_the_gpu_dialects_the_same_verdicts(conform, seed):
    assert unlike_recorded(conform(*GPU, "--seed", seed)) == []
