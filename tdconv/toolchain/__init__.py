"""Find or install an MLIR, and run its programs."""

from tdconv.toolchain import upstream
from tdconv.toolchain.cache import cache_dir
from tdconv.toolchain.discovery import find, installed, resolve
from tdconv.toolchain.model import Toolchain
from tdconv.toolchain.process import Outcome, RunResult, run_program

__all__ = [
    "Outcome",
    "RunResult",
    "Toolchain",
    "cache_dir",
    "find",
    "installed",
    "resolve",
    "run_program",
    "upstream",
]
