"""A bar on standard error, where that is a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """Gives a function that takes how many are done, of how many, and of what."""
    from rich import console, progress

    stderr = console.Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "{task.description}")
    # Refreshing by itself would take a thread, and the work forks.
    bar = progress.Progress(
        *columns, console=stderr, auto_refresh=False, transient=True, disable=not stderr.is_terminal
    )
    task = bar.add_task("")
    with bar:
        yield lambda done, total, what: bar.update(
            task, completed=done, total=total, description=what, refresh=True
        )
