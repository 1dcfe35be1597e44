"""Run upstream's programs and tdconv's own command line."""

import os
import subprocess
import sys
from functools import cache

import pytest

from tdconv import toolchain

# Tests write their inputs in this version's syntax.
REFERENCE = 22
# 24 is a snapshot of main, which moves, so its tests are among the slow ones.
NEWER = [23, pytest.param(24, marks=pytest.mark.slow)]
REFERENCE_AND_NEWER = [REFERENCE, *NEWER]


@cache
def mlir_of(version):
    """That MLIR with its programs. Raises, and so fails the test, where it is missing."""
    return toolchain.resolve(str(version), programs=True)


def reference_mlir():
    return mlir_of(REFERENCE)


def mlir_opt(text, *flags, version=REFERENCE):
    """What mlir-opt prints for `text`, which it must accept."""
    result = mlir_of(version).run("mlir-opt", flags, input=text)
    assert result.ok, result.describe()
    return result.stdout


def tdconv_cli(*args, input="", cwd=None, env=None, timeout=300):
    """Run `tdconv` in a process of its own, which must not end in a traceback.

    `env` adds to the environment. The result has `returncode`, `stdout` and `stderr`.
    """
    result = subprocess.run(
        [sys.executable, "-m", "tdconv", *map(str, args)],
        input=input,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        timeout=timeout,
    )
    assert "Traceback (most recent call last)" not in result.stderr, result.stderr
    return result


def compiler_for(mlir):
    """The environment in which an oracle builds. An unpacked package needs its own C library."""
    own = mlir.prefix / "bin/c++"
    return {"CXX": str(own)} if own.exists() else {}
