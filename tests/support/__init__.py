"""Helpers that tests share. The fixtures made from them are in `tests/conftest.py`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
