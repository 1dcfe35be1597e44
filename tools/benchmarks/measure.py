"""Time and peak memory of a command."""

import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process stands in between.
_WATCHER = """
import os, sys, time
output = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)] if sys.argv[1] == "False" else []
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ, file_actions=output)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss // 1024, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + f", {self.megabytes} MB" * bool(self.megabytes)


#: Does a piece of work once.
Trial = Callable[[], Cost]


def side_by_side(ours: Trial, peer: Trial, runs: int) -> tuple[Cost, Cost]:
    """The pair of runs with the median ratio. They take turns, as a machine's speed drifts."""
    pairs = [(ours(), peer()) for _ in range(runs)]
    return sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[runs // 2]


def measure(command: list[object], *, self_timed: bool = False, **options: object) -> Cost:
    """Wall time, or with `self_timed` the seconds that the command prints."""
    watched = [sys.executable, "-S", "-c", _WATCHER, str(self_timed), *map(str, command)]
    seconds, *_, megabytes, status = subprocess.check_output(watched, **options).split()
    # `diff` exits with 1 when it finds a breaking change.
    if int(status) not in ((0, 1) if "diff" in command else (0,)):
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(float(seconds), int(megabytes))
