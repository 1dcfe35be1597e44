from pathlib import Path

import pytest

import tdconv

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def dye():
    """The package of `dye_patterns.td`."""
    return tdconv.load(HERE / "dye_patterns.td", counterparts=[HERE / "dye_counterparts.py"])


@pytest.fixture(scope="session")
def gen():
    return tdconv.load("arith", "scf", "memref", "gpu")
