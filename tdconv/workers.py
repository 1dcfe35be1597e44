"""Shares work among cores.

Workers are forked, since generated classes cannot be pickled and a fork starts at no cost. Each
takes the number of its next item from one pipe, and appends its results to a file of its own.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import IO, Generic, NoReturn, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_NUMBER_BYTES = 4
_MAX_TICKETS = 1024  # They must all fit in a pipe.


def usable_cores() -> int:
    """How many workers can run at once. That is 1 where forking is not safe."""
    is_safe = sys.platform == "linux" and threading.active_count() == 1
    return len(os.sched_getaffinity(0)) if is_safe else 1


def share_out(
    work: Callable[[_Item], _Result],
    items: Sequence[_Item],
    jobs: int,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[_Result]:
    """The result for each item, in no fixed order, from up to `jobs` processes.

    This process is one of them, and calls `meanwhile` before it joins in. What another fails at is
    done again here, and so fails in the open.
    """
    left = dict(enumerate(items))
    others = min(jobs, len(items) + bool(meanwhile)) - 1 if usable_cores() > 1 else 0
    tickets, writer = os.pipe()
    count = min(len(items), _MAX_TICKETS) if others > 0 else 0
    os.write(writer, b"".join(number.to_bytes(_NUMBER_BYTES) for number in range(count)))
    os.close(writer)
    parent = os.getpid()

    def taken() -> Iterator[tuple[int, _Result]]:
        while parent in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, _NUMBER_BYTES)):
            yield (number := int.from_bytes(ticket)), work(items[number])

    def finished(workers: list[_Worker[_Result]]) -> Iterator[tuple[int, _Result]]:
        for own in taken():
            yield own
            yield from (each for worker in workers for each in worker.news())
        for worker in workers:
            worker.wait()
            yield from worker.news()

    with ExitStack() as stack:
        stack.callback(os.close, tickets)
        workers = []
        for _ in range(others):
            file = stack.enter_context(open(os.memfd_create("results"), "wb"))
            workers.append(_Worker(taken(), file))
            stack.callback(workers[-1].kill)
        if meanwhile:
            meanwhile()
        for number, result in finished(workers):
            del left[number]
            yield result
    yield from map(work, left.values())


class _Worker(Generic[_Result]):
    def __init__(self, results: Iterator[tuple[int, _Result]], file: IO[bytes]) -> None:
        self._file, self._read_up_to = file, 0
        self._pid = os.fork() or self._run(results)

    def _run(self, results: Iterator[tuple[int, _Result]]) -> NoReturn:
        try:
            for data in map(pickle.dumps, results):
                self._file.write(len(data).to_bytes(_NUMBER_BYTES) + data)
                self._file.flush()
        finally:
            os._exit(0)

    def news(self) -> Iterator[tuple[int, _Result]]:
        """The results that it has written in full since the last call."""
        descriptor = self._file.fileno()
        while size := int.from_bytes(os.pread(descriptor, _NUMBER_BYTES, self._read_up_to)):
            data = os.pread(descriptor, size, self._read_up_to + _NUMBER_BYTES)
            if len(data) < size:
                return
            self._read_up_to += _NUMBER_BYTES + size
            yield pickle.loads(data)

    def wait(self) -> None:
        os.waitpid(self._pid, 0)
        self._pid = 0

    def kill(self) -> None:
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)
            self.wait()
