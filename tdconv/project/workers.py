"""Fill the cache on all cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import NoReturn

from tdconv.toolchain.store import Store

# Each worker reads the common includes anew, so more would gain little.
_MAX_WORKERS = 8
_TICKET_BYTES = 2
_MAX_TICKETS = 2048  # They must all fit in a pipe.


def fill_cache(
    store: Store,
    work: Callable[[str], object],
    names: Sequence[str],
    meanwhile: Callable[[], object] | None = None,
) -> None:
    """Call `work` on `names`, in order, on as many cores as help; or do nothing.

    Results come back only through `store`, so the caller must afterwards ask for each as it
    would have anyway. What a worker failed at is then done again, and fails in the open.
    This process calls `meanwhile` before it joins in.
    """
    if sys.platform != "linux" or threading.active_count() > 1:
        return  # Forking is not safe there.
    jobs = len(names) + bool(meanwhile)
    others = min(len(os.sched_getaffinity(0)), jobs, _MAX_WORKERS) - 1
    if others < 1 or not store.is_writable():
        return
    tickets, writer = os.pipe()
    count = min(len(names), _MAX_TICKETS)
    os.write(writer, b"".join(number.to_bytes(_TICKET_BYTES) for number in range(count)))
    os.close(writer)
    parent = os.getpid()

    def take_tickets() -> None:
        while parent in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, _TICKET_BYTES)):
            work(names[int.from_bytes(ticket)])

    children: list[int] = []
    try:
        for _ in range(others):
            children.append(os.fork() or _run_and_exit(take_tickets))
        if meanwhile:
            meanwhile()
        take_tickets()
        while children:
            os.waitpid(children[-1], 0)
            children.pop()
    finally:
        os.close(tickets)
        for child in children:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _run_and_exit(work: Callable[[], None]) -> NoReturn:
    try:
        work()
    finally:
        os._exit(0)
