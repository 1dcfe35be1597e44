"""A project's Python bindings as an opt program, for a project that ships no other."""

from __future__ import annotations

import hashlib
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tdconv.diagnostics import TdconvError
from tdconv.toolchain.cache import build_once, cache_dir
from tdconv.toolchain.process import run_program

_SCRIPT = Path(__file__).with_name("bindings_opt.py")


class Bindings(NamedTuple):
    """`package` has upstream's `ir` module. `python` can import it, and None means this one."""

    package: str
    python: str | None = None

    @property
    def flags(self) -> list[str]:
        return [f"--bindings={self.package}", *([f"--python={self.python}"] if self.python else [])]

    def as_opt_program(self, dialects: Sequence[str]) -> Path:
        """A program that reads, verifies and prints with the bindings, which know `dialects`."""
        python = self.python or sys.executable
        python = str(Path(python).absolute()) if Path(python).name != python else python
        # Without -P, the modules beside the script would hide those of the same names.
        command = [python, "-P", str(_SCRIPT), self.package, ",".join(dialects)]
        if not (tried := run_program(command[0], command[1:])).ok:
            reason = tried.stderr.strip().rpartition("\n")[2]
            raise TdconvError(
                f"'{self.package}' cannot be the judge: {reason}. It must be a package with"
                " upstream's `ir` module, such as jaxlib.mlir"
            )
        text = f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'.encode("utf-8", "surrogateescape")
        program = cache_dir() / "oracles" / hashlib.sha256(text).hexdigest()[:24] / "bindings-opt"

        def fill(staging: Path) -> None:
            (staging / program.name).write_bytes(text)
            (staging / program.name).chmod(0o755)

        build_once(program.parent, fill, program.is_file)
        return program
