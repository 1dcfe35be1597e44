"""A process that answers questions, so that no file can stall or end the server."""

from __future__ import annotations

import asyncio
import importlib
import multiprocessing
import os
import sys
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from tdconv.diagnostics import TdconvError, TdconvWarning


class Worker:
    """It is started when it is needed. Generated classes are never freed, so it has a lifetime."""

    def __init__(self, warn: Callable[[str], None], *, questions_in_a_life: int) -> None:
        self._warn, self._life = warn, questions_in_a_life
        self._running: tuple[BaseProcess, Connection] | None = None
        self._left = 0
        self._turn = asyncio.Lock()

    def forget(self) -> None:
        """The next question goes to a new process, which reads the project anew."""
        self._left = 0

    def stop(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running = None

    async def ask(self, function: str, *arguments: object) -> Any:
        """Call `module.function` of this package there. Any failure is a `TdconvError`."""
        # An answer that is left in the pipe would be taken for that of the next question.
        return await asyncio.shield(self._ask(function, arguments))

    async def _ask(self, function: str, arguments: tuple[object, ...]) -> Any:
        async with self._turn:
            if self._left <= 0 or not self._running:
                self.stop()
                self._running, self._left = _start(), self._life
            self._left -= 1
            try:
                answer, said = await asyncio.to_thread(_call, self._running[1], function, arguments)
            except (EOFError, OSError):
                self.stop()
                raise TdconvError("tdconv failed on it; see the server's log") from None
        for warning in said:
            self._warn(warning)
        if isinstance(answer, TdconvError):
            raise answer
        return answer


def _start() -> tuple[BaseProcess, Connection]:
    # A new Python would else import from its current folder, which is the one that was opened.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _call(pipe: Connection, function: str, arguments: tuple[object, ...]) -> Any:
    pipe.send((function, arguments))
    return pipe.recv()


def _serve(pipe: Connection) -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A counterpart may print.
    sys.path[:] = filter(os.path.isabs, sys.path)
    while True:
        try:
            function, arguments = pipe.recv()
        except EOFError:
            return
        module, name = function.split(".")
        with warnings.catch_warnings(record=True, action="always", category=TdconvWarning) as said:
            try:
                answer = getattr(importlib.import_module(f"{__package__}.{module}"), name)(
                    *arguments
                )
            except (TdconvError, OSError) as error:
                answer = TdconvError(str(error))
        pipe.send((answer, [str(each.message) for each in said or ()]))
