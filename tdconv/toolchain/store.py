"""The cache of models, generated text and bytecode. Any fault in it is only a miss."""

from __future__ import annotations

import os
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from tdconv.diagnostics import UNSAVED
from tdconv.toolchain.cache import cache_dir

_Value = TypeVar("_Value")

_FOLDER = "store-v1"
_DAY = 24 * 60 * 60
_UNUSED_DAYS = 30
_PRUNED_STAMP = "pruned"
# Each worker reads the common includes anew, so more would gain little.
_MAX_WORKERS = 8
# A link could lead to any file of ours, and opening a pipe would wait for ever.
_READ_FLAGS = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Store:
    """Values by key, which is a digest of all that the value depends on.

    Entries become code that runs, so only those that nobody else could have written are read.
    """

    def __init__(self) -> None:
        self._folder = os.path.join(cache_dir(), _FOLDER)
        self._entries: dict[str, bytes] = {}
        self._writable: bool | None = None

    def get(self, key: str, kind: type[_Value]) -> _Value | None:
        data = self.get_bytes(key)
        return None if data is None else msgspec.msgpack.decode(data, type=kind)

    def put(self, key: str, value: object) -> None:
        self.put_bytes(key, msgspec.msgpack.encode(value))

    def get_or_make(self, key: str, kind: type[_Value], make: Callable[[], _Value]) -> _Value:
        value = self.get(key, kind)
        if value is None:
            value = make()
            self.put(key, value)
        return value

    def fill(
        self,
        work: Callable[[str], object],
        names: Sequence[str],
        meanwhile: Callable[[], object] | None = None,
    ) -> None:
        """Call `work`, which stores its results, on `names` on all cores. With one, do nothing.

        So the caller must afterwards ask for each result as it would have anyway.
        """

        if len(names) + bool(meanwhile) < 2:
            return
        from tdconv.workers import share_out, usable_cores

        def for_its_effect(name: str) -> None:
            work(name)

        jobs = min(usable_cores(), _MAX_WORKERS, len(names) + bool(meanwhile))
        if jobs > 1 and self.is_writable():
            list(share_out(for_its_effect, names, jobs, meanwhile))

    def has(self, key: str) -> bool:
        return self.get_bytes(key) is not None

    def get_bytes(self, key: str) -> bytes | None:
        if key not in self._entries:
            with suppress(OSError):
                self._load(key)
        return self._entries.get(key)

    def forget(self, key: str) -> None:
        """Look at the disk again, where another process may have put a newer value."""
        self._entries.pop(key, None)

    def put_bytes(self, key: str, data: bytes) -> None:
        self._entries[key] = data
        if not self.is_writable():
            return
        partial = os.path.join(self._folder, f"partial-{os.urandom(8).hex()}")
        try:
            with open(partial, "xb", opener=_open_private) as file:
                file.writelines([_header(key, data), data])
            os.replace(partial, os.path.join(self._folder, key))
        except OSError:
            with suppress(OSError):
                os.unlink(partial)

    def is_writable(self) -> bool:
        if UNSAVED:  # Each keystroke would leave a model on the disk.
            return False
        if self._writable is None:
            self._writable = False
            with suppress(OSError):
                os.makedirs(self._folder, mode=0o700, exist_ok=True)
                self._writable = os.access(self._folder, os.W_OK)
                self._prune()
        return self._writable

    def _load(self, key: str) -> None:
        with open(os.path.join(self._folder, key), "rb", opener=_open_private) as file:
            if not _is_private(os.fstat(file.fileno())):
                return
            header, data = file.readline(), file.read()
        if header == _header(key, data):
            self._entries[key] = data

    def _prune(self) -> None:
        """Once a day, drop what has long been unused."""
        stamp, now = os.path.join(self._folder, _PRUNED_STAMP), time.time()
        if os.path.islink(self._folder) or (
            os.path.lexists(stamp) and now - os.lstat(stamp).st_mtime < _DAY
        ):
            return
        for entry in list(os.scandir(self._folder)):
            status = entry.stat(follow_symlinks=False)
            unused = now - max(status.st_atime, status.st_mtime) > _UNUSED_DAYS * _DAY
            if unused or entry.path == stamp:
                os.unlink(entry.path)
        open(stamp, "xb").close()


def _header(key: str, data: bytes) -> bytes:
    return f"{key} {zlib.crc32(data)}\n".encode()


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags | _READ_FLAGS, 0o600)


def _is_private(status: os.stat_result) -> bool:
    if not hasattr(os, "geteuid"):  # Windows keeps each user's cache private by other means.
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & 0o022
