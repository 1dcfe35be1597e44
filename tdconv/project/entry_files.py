"""Entry files to the models of their dialects, read again only when a file has changed."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

import msgspec

from tdconv.diagnostics import TdconvError
from tdconv.project.digests import data_digest, digest, file_digest, reading_code
from tdconv.toolchain.store import Store

if TYPE_CHECKING:
    from tdconv import tablegen
    from tdconv.fence import Fence
    from tdconv.ods.model import Dialect, Enum, Extras
    from tdconv.toolchain import Toolchain

_Model = TypeVar("_Model", "Dialect", "Extras")


class EntryFile(NamedTuple):
    """A file to read for one upstream `dialect`, or with None for all that a user put in it."""

    path: str
    include_dirs: tuple[str, ...]
    defines: tuple[str, ...] = ()
    dialect: str | None = None
    extension: str | None = None
    #: Whether it is read for its patterns, passes and interfaces alone.
    only_extras: bool = False


class Part(msgspec.Struct):
    """What one entry file says of one dialect. `digest` is the key of its model."""

    digest: str
    dependencies: tuple[str, ...]
    declared_by_user: bool
    defined_by_user: bool
    cpp_namespace: str = ""


class ExtrasPart(msgspec.Struct):
    """What one entry file has beside dialects. `digest` is the key of the model of that."""

    digest: str
    passes_digest: str
    dialects: tuple[str, ...]
    pattern_files: list[str]
    #: Whether the file, or one of the user's that it includes, defines any of it.
    is_own: bool


class Reading(msgspec.Struct):
    """`absent` are the places where a new file would be included instead of one of `files`.

    `loose_enums` are those of a user's file that declares no dialect, by their C++ namespace.
    `taken` and `skipped` are the branches of conditionals: a path, an offset, and maybe an end.
    """

    files: dict[str, str | None]
    absent: tuple[str, ...]
    parts: dict[str, Part]
    loose_enums: dict[str, Part]
    taken: list[tuple[str, int]]
    skipped: list[tuple[str, int, int]]
    is_lasting: bool
    extras: ExtrasPart | None


class EntryReader:
    """Reads entry files through the cache. `upstream` are the dialects of `toolchain`."""

    def __init__(
        self, store: Store, toolchain: Toolchain, upstream: Iterable[str], fence: Fence | None
    ) -> None:
        self._store = store
        self._mlir = toolchain.major, toolchain.include_dirs
        self._toolchain = toolchain
        self._upstream = upstream
        self._keys: dict[EntryFile, str] = {}
        self._fence = fence
        self._may_read = cache(fence.allows) if fence else lambda _: True
        self._started = time.time_ns()
        self._file_digest = cache(file_digest)
        self._is_file = cache(os.path.isfile)
        self._readings: dict[EntryFile, Reading] = {}
        self._models: dict[str, Dialect | Extras] = {}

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

    def model(self, entry: EntryFile, part: Part) -> Dialect:
        from tdconv.ods.model import Dialect

        return self._model(entry, part.digest, Dialect)

    def extras(self, entry: EntryFile, reading: Reading) -> Extras:
        from tdconv.ods.model import Extras

        return self._model(entry, reading.extras.digest, Extras) if reading.extras else Extras()

    def _model(self, entry: EntryFile, key: str, cls: type[_Model]) -> _Model:
        if key not in self._models:
            if stored := self._store.get(key, cls):
                self._models[key] = stored
            elif self._read(entry) and key not in self._models:
                raise TdconvError(f"{entry.path} changed while it was being read")
        return cast(_Model, self._models[key])

    @cached_property
    def _reader(self) -> tablegen.Reader:
        from tdconv import tablegen

        return tablegen.Reader()

    @cached_property
    def _code(self) -> str:
        return reading_code()

    def _key(self, entry: EntryFile) -> str:
        """The same in every copy of a tree, so the two sides of a review share what is alike."""
        if entry not in self._keys:
            content = self._file_digest(entry.path) if self._may_open(entry.path) else None
            is_mlirs = self._toolchain.has_file(os.path.realpath(entry.path))
            self._keys[entry] = digest("reading", self._code, content, is_mlirs, *entry, self._mlir)
        return self._keys[entry]

    def _may_open(self, path: str) -> bool:
        return self._is_file(path) and self._may_read(path)

    def _is_current(self, reading: Reading) -> bool:
        if not all(map(self._may_read, reading.files)):
            return False
        unchanged = (self._file_digest(path) == known for path, known in reading.files.items())
        return all(unchanged) and not any(map(self._is_file, reading.absent))

    def _read(self, entry: EntryFile) -> Reading:
        records = self._reader.read(
            entry.path, include_dirs=entry.include_dirs, defines=entry.defines, fence=self._fence
        )
        paths = [str(path) for path in records.files]
        # A pipe cannot be read twice, and a file saved just now may not be what was read.
        lasting = all(self._is_file(p) and os.stat(p).st_ctime_ns < self._started for p in paths)
        parts = {} if entry.only_extras else dict(self._parts(entry, records))
        is_loose = not (
            entry.dialect
            or entry.only_extras
            or any(part.defined_by_user for part in parts.values())
        )
        reading = self._readings[entry] = Reading(
            files={p: self._file_digest(p) if self._is_file(p) else None for p in paths},
            absent=records._absent,
            parts=parts,
            loose_enums=dict(self._loose_enums(entry, records)) if is_loose else {},
            taken=sorted(records._taken),
            skipped=sorted(records._skipped),
            is_lasting=lasting,
            extras=None if entry.dialect else self._extras(entry, records),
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
            files = [] if entry.dialect else [declaring, *reader.defining_files(name)]
            by_user = any(file == entry.path or is_users(file) for file in files)
            if by_user or name == entry.dialect or not (entry.dialect or name in self._upstream):
                model = reader.read(name)
                key = self._keep(model, entry)
                is_anew = is_users(declaring)
                yield name, Part(key, model.dependencies, is_anew, by_user, model.cpp_namespace)

    def _extras(self, entry: EntryFile, records: tablegen.Records) -> ExtrasPart:
        from tdconv.ods.read.extras import read_extras
        from tdconv.ods.read.origin import Origin

        origin = Origin(*self._mlir)
        is_own = cache(lambda file: file == entry.path or origin.is_users(file))
        model = read_extras(records, origin, is_own)
        has_interfaces = any(is_own(each.location.file) for each in model.interfaces)
        return ExtrasPart(
            digest=self._keep(model, entry),
            passes_digest=data_digest(msgspec.msgpack.encode(model.passes)) * bool(model.passes),
            dialects=model.dialects,
            pattern_files=sorted({each.location.file for each in model.patterns}),
            is_own=bool(model.patterns or model.passes or has_interfaces),
        )

    def _loose_enums(
        self, entry: EntryFile, records: tablegen.Records
    ) -> Iterator[tuple[str, Part]]:
        from tdconv.ods.read.dialects import DialectReader
        from tdconv.ods.read.origin import Origin

        origin = Origin(*self._mlir)
        whole = DialectReader(records, origin).read_enums("")
        enums: dict[str, list[Enum]] = {}
        for enum in whole.enums:
            if origin.is_users(enum.location.file):
                enums.setdefault(enum.cpp_name.rpartition("::")[0], []).append(enum)
        for namespace, own in enums.items():
            model = msgspec.structs.replace(whole, enums=tuple(own), attributes=())
            yield namespace, Part(self._keep(model, entry), (), False, False)

    def _keep(self, model: Dialect | Extras, entry: EntryFile) -> str:
        try:
            data = msgspec.msgpack.encode(model)
        except UnicodeEncodeError:
            raise TdconvError(f"the path of {entry.path} or an include is not UTF-8") from None
        key = digest("model", self._code, data_digest(data))
        self._store.put_bytes(key, data)
        self._models[key] = model
        return key
