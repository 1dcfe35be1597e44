"""The data folders that ship with tdconv, in a wheel or in a checkout."""

from __future__ import annotations

from pathlib import Path

__all__ = ["conformance_dir", "defs_dir"]


def _data_root() -> Path:
    package = Path(__file__).parent
    return package / "data" if (package / "data").is_dir() else package.parent


def defs_dir() -> Path:
    """The folder with `upstream.toml` and the project's own dialects."""
    return _data_root() / "defs"


def conformance_dir() -> Path:
    """The folder with the conformance suite's cases and recorded verdicts."""
    return _data_root() / "conformance"
