"""Time and peak memory of a command."""

import os
import subprocess
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: int


def measure(command: list[object], *, self_timed: bool = False, **options: object) -> Cost:
    """Wall time, or with `self_timed` the seconds that the command prints."""
    start = time.perf_counter()
    output = subprocess.PIPE if self_timed else subprocess.DEVNULL
    with subprocess.Popen([*map(str, command)], stdout=output, **options) as process:
        printed = process.stdout.read() if self_timed else None
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status and not (
        "diff" in command and os.waitstatus_to_exitcode(status) == 1
    ):  # It found some.
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(float(printed) if self_timed else seconds, usage.ru_maxrss // 1024)
