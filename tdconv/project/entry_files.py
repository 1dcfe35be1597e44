"""Entry files to the models of their dialects, read again only when a file has changed."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from tdconv.diagnostics import TdconvError
from tdconv.project.digests import data_digest, digest, file_digest, reading_code
from tdconv.toolchain.store import Store

if TYPE_CHECKING:
    from tdconv import tablegen
    from tdconv.ods.model import Dialect
    from tdconv.toolchain import Toolchain


class EntryFile(NamedTuple):
    """A file to read for one upstream `dialect`, or with None for all that a user put in it."""

    path: str
    include_dirs: tuple[str, ...]
    defines: tuple[str, ...] = ()
    dialect: str | None = None
    extension: str | None = None


class Part(msgspec.Struct):
    """What one entry file says of one dialect. `digest` is the key of its model."""

    digest: str
    dependencies: tuple[str, ...]
    declared_by_user: bool
    defined_by_user: bool


class Reading(msgspec.Struct):
    """`absent` are the places where a new file would be included instead of one of `files`."""

    files: dict[str, str | None]
    absent: tuple[str, ...]
    parts: dict[str, Part]
    is_lasting: bool


class EntryReader:
    """Reads entry files through the cache. `upstream` are the dialects of `toolchain`."""

    def __init__(self, store: Store, toolchain: Toolchain, upstream: Iterable[str]) -> None:
        self._store = store
        self._mlir = toolchain.major, toolchain.include_dirs
        self._upstream = upstream
        self._started = time.time_ns()
        self._file_digest = cache(file_digest)
        self._is_file = cache(os.path.isfile)
        self._readings: dict[EntryFile, Reading] = {}
        self._models: dict[str, Dialect] = {}
        self._readers: dict[tuple[tuple[str, ...], ...], tablegen.Reader] = {}

    def is_read(self, entry: EntryFile) -> bool:
        if entry not in self._readings:
            key = self._key(entry)
            reading = self._store.get(key, Reading)
            if reading is None or not self._is_current(reading):
                self._store.forget(key)
                return False
            self._readings[entry] = reading
        return True

    def reading(self, entry: EntryFile) -> Reading:
        return self._readings[entry] if self.is_read(entry) else self._read(entry)

    def model(self, entry: EntryFile, name: str) -> Dialect:
        from tdconv.ods.model import Dialect

        key = self.reading(entry).parts[name].digest
        if key not in self._models:
            if stored := self._store.get(key, Dialect):
                self._models[key] = stored
            elif self._read(entry).parts[name].digest != key:
                raise TdconvError(f"{entry.path} changed while it was being read")
        return self._models[key]

    @cached_property
    def _code(self) -> str:
        return reading_code()

    def _key(self, entry: EntryFile) -> str:
        return digest("reading", self._code, os.path.abspath(entry.path), *entry, self._mlir)

    def _is_current(self, reading: Reading) -> bool:
        unchanged = (self._file_digest(path) == known for path, known in reading.files.items())
        return all(unchanged) and not any(map(self._is_file, reading.absent))

    def _read(self, entry: EntryFile) -> Reading:
        from tdconv import tablegen

        settings = entry.include_dirs, entry.defines
        if settings not in self._readers:
            self._readers[settings] = tablegen.Reader(*settings)
        records = self._readers[settings].read(entry.path)
        paths = [str(path) for path in records.files]
        # A pipe cannot be read twice, and a file saved just now may not be what was read.
        lasting = all(self._is_file(p) and os.stat(p).st_ctime_ns < self._started for p in paths)
        reading = self._readings[entry] = Reading(
            files={p: self._file_digest(p) if self._is_file(p) else None for p in paths},
            absent=records._absent,
            parts=dict(self._parts(entry, records)),
            is_lasting=lasting,
        )
        if lasting:
            self._store.put(self._key(entry), reading)
        return reading

    def _parts(self, entry: EntryFile, records: tablegen.Records) -> Iterator[tuple[str, Part]]:
        from tdconv.ods.read.dialects import DialectReader
        from tdconv.ods.read.origin import Origin

        origin = Origin(*self._mlir)
        reader, is_users = DialectReader(records, origin), origin.is_users
        if entry.dialect and entry.dialect not in reader.names:
            key = self._keep(reader.read_enums(entry.dialect), entry)
            yield entry.dialect, Part(key, (), declared_by_user=False, defined_by_user=False)
        for name in reader.names:
            declaring = reader.declaring_file(name)
            files = [declaring, *reader.defining_files(name)]
            by_user = entry.dialect is None and any(f == entry.path or is_users(f) for f in files)
            if by_user or name == entry.dialect or not (entry.dialect or name in self._upstream):
                model = reader.read(name)
                key = self._keep(model, entry)
                yield name, Part(key, model.dependencies, is_users(declaring), by_user)

    def _keep(self, model: Dialect, entry: EntryFile) -> str:
        try:
            data = msgspec.msgpack.encode(model)
        except UnicodeEncodeError:
            raise TdconvError(f"the path of {entry.path} or an include is not UTF-8") from None
        key = digest("model", self._code, data_digest(data))
        self._store.put_bytes(key, data)
        self._models[key] = model
        return key
