"""A conformance report as files, as terminal text, and against a baseline."""

from tdconv.conform.render.baseline import (
    Comparison,
    CountChange,
    LoweringChange,
    VerdictChange,
    compare_with_baseline,
    read_baseline,
    write_baseline,
)
from tdconv.conform.render.directory import check_directory, write_report
from tdconv.conform.render.terminal import terminal_summary

__all__ = [
    "Comparison",
    "CountChange",
    "LoweringChange",
    "VerdictChange",
    "check_directory",
    "compare_with_baseline",
    "read_baseline",
    "terminal_summary",
    "write_baseline",
    "write_report",
]
