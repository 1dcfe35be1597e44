"""Input from a file or `-`, and output to stdout or to a file that appears whole or not at all."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tdconv.diagnostics import MAX_FILE_BYTES, Source, TdconvError
from tdconv.stale_bytecode import outdate_bytecode

_AT_ONCE = 2**20


def read_input(path: str) -> Source:
    """The text of the file `path`, or of stdin for `-`."""
    if path != "-":
        return Source.read(path)
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TdconvError(f"the input is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return Source.from_bytes("<stdin>", data)


def write_output(path: str | None, *texts: str) -> None:
    """Write `texts` as `open_output` does. Encoding a long one whole would double its memory."""
    with open_output(path) as file:
        for text in texts:
            file.writelines(text[at : at + _AT_ONCE] for at in range(0, len(text), _AT_ONCE))


@contextmanager
def open_output(path: str | None) -> Iterator[TextIO]:
    """Stdout for None or `-`; else a file that replaces `path` only if the block succeeds."""
    if path is None or path == "-":
        yield sys.stdout
        return
    # Renaming would replace a device or a pipe, such as /dev/null, with a plain file.
    is_special = os.path.exists(path) and not os.path.isfile(path)
    try:
        with _open(path) if is_special else _replacing(Path(os.path.realpath(path))) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TdconvError(f"cannot write {path}: {error.strerror}") from None


def _open(path: str | Path) -> TextIO:
    return open(path, "w", encoding="utf-8", errors="surrogateescape", newline="\n")


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    partial = target.with_name(f".tdconv-{os.urandom(6).hex()}.partial")
    try:
        with _open(partial) as file:
            yield file
        if target.exists():
            shutil.copymode(target, partial)
        outdate_bytecode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
