"""Python trusts the bytecode of a file that has the same size and is from the same second."""

import os
from contextlib import suppress
from pathlib import Path

_MOST_SECONDS_AHEAD = 60


def outdate_bytecode(target: Path, replacement: Path) -> None:
    """Call this before `replacement`, which need not exist, takes the place of `target`."""
    if target.suffix != ".py":
        return
    for bytecode in target.parent.glob(f"__pycache__/{target.stem}.*.pyc"):
        with suppress(OSError):
            bytecode.unlink()
    # Bytecode may also be elsewhere, as with PYTHONPYCACHEPREFIX, or be written just now.
    with suppress(OSError):
        old, new = int(target.stat().st_mtime), int(replacement.stat().st_mtime)
        if 0 <= old - new < _MOST_SECONDS_AHEAD:
            os.utime(replacement, (old + 1, old + 1))
