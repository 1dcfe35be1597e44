"""StableHLO's and Triton's checkouts, which tests take from the environment."""

import os
from pathlib import Path

import pytest


def checkout(variable):
    if variable not in os.environ:
        pytest.skip(f"{variable} does not name a checkout")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def stablehlo():
    return checkout("STABLEHLO_CHECKOUT")


@pytest.fixture(scope="session")
def triton():
    return checkout("TRITON_CHECKOUT")
