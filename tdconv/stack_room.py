"""Room for deep recursion, with the cycle collector paused, that threads can share."""

from __future__ import annotations

import gc
import os
import sys
from threading import RLock
from types import TracebackType

_FRAMES = 15_000


class StackRoom:
    """The first to enter changes the process's settings, and the last to leave puts them back.

    The collector would scan the growing IR or records again and again, and find nothing.
    """

    __slots__ = ()

    def __enter__(self) -> None:
        with _shared.lock:
            _shared.inside += 1
            if _shared.inside == 1:
                _shared.limit, _shared.was_collecting = sys.getrecursionlimit(), gc.isenabled()
                gc.disable()
                sys.setrecursionlimit(max(_shared.limit, _FRAMES))

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with _shared.lock:
            _shared.inside -= 1
            if not _shared.inside:
                if sys.getrecursionlimit() == _FRAMES:  # Otherwise it is the program's own choice.
                    sys.setrecursionlimit(_shared.limit)
                if _shared.was_collecting:
                    gc.enable()


class _Shared:
    lock = RLock()
    inside = limit = 0
    was_collecting = False


_shared = _Shared()
if hasattr(os, "register_at_fork"):  # The thread that holds the lock does not live on in a child.
    os.register_at_fork(after_in_child=lambda: setattr(_shared, "lock", RLock()))
