"""Each target's files for a dialect, from the cache or else from its emitter.

The emitters are imported only on a miss: they take longer to load than a hit takes in all.
"""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import msgspec

from tdconv.diagnostics import TdconvWarning
from tdconv.project.digests import data_digest, digest, emitting_code
from tdconv.project.extras import ExtraFiles
from tdconv.project.library import Library
from tdconv.project.user_counterparts import UserCounterparts

if TYPE_CHECKING:
    from tdconv.emit import python
    from tdconv.emit.signatures import Api


class Omission(msgspec.Struct, frozen=True):
    """Something of a definition that the generated code lacks, and why."""

    kind: str
    subject: str
    reason: str
    place: str = ""
    is_unknown: bool = False
    #: The field or rule of the subject that it concerns.
    part: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.subject}: {self.reason}".removeprefix(": ")


def dropped_counterparts(omissions: Iterable[Omission]) -> list[str]:
    """A warning for each counterpart that does not fit its definition."""
    dropped = (each for each in omissions if each.kind == "counterpart")
    return [f"the counterpart of {each.subject} is not used: {each.reason}" for each in dropped]


class Emitted(msgspec.Struct):
    """Contents by path, and how many of the constraints in them are checked."""

    files: dict[str, bytes]
    omissions: list[Omission] = []
    checked_constraints: int = 0
    constraints: int = 0
    #: How many patterns it is for, with those that are left out.
    patterns: int = 0


class Target(ABC):
    def __init__(self, library: Library) -> None:
        self.library = library
        self._code = emitting_code()

    @abstractmethod
    def package_names(self) -> list[str]:
        """The dialects that get files."""

    @abstractmethod
    def key(self, name: str, package: Sequence[str]) -> str:
        """A digest of all that `emitted` depends on."""

    @abstractmethod
    def _emit(self, name: str, package: Sequence[str]) -> Emitted: ...

    @abstractmethod
    def _public_api(self, name: str) -> Api: ...

    def unmatched_marks(
        self, package: Sequence[str], patterns: ExtraFiles | None = None
    ) -> list[str]:
        """A warning for each mark in the user's counterparts that matches nothing."""
        return []

    def emitted(self, name: str, package: Sequence[str]) -> Emitted:
        """The files of one of the dialects in `package`."""
        key = self.key(name, package)
        return self.library.store.get_or_make(key, Emitted, lambda: self._emit(name, package))

    def outline(self, name: str) -> bytes:
        """The dialect's part of the manifest."""

        def make() -> bytes:
            from tdconv.project.manifest import encode_outline
            from tdconv.project.outline import outline

            return encode_outline(outline(self.library.dialect(name), self._public_api(name)))

        key = self.cache_key("outline", self.library.digest(name))
        return self.library.store.get_or_make(key, bytes, make)

    def run_key(self, settings: object) -> str:
        """A digest of all that a package depends on, but for the files that are read for it."""
        mlir = self.library.toolchain
        return self.cache_key("run", settings, mlir.version, mlir.commit, self.library.upstream_key)

    def cache_key(self, *parts: object) -> str:
        return digest(type(self).__name__, self._code, self.library.toolchain.major, *parts)


class PythonTarget(Target):
    def __init__(self, library: Library, counterparts: UserCounterparts) -> None:
        super().__init__(library)
        self.counterparts = counterparts
        self._index_part = cache(self._find_index_part)
        self.index_digest = cache(
            lambda package: data_digest(b"".join(map(self._index_part, package)))
        )
        self.index = cache(self._join_index)
        self.dialect = cache(library.dialect)

    def package_names(self, also: Iterable[str] = ()) -> list[str]:
        return self.library.package_names(self._index_part, also)

    def with_dependencies(self, name: str) -> list[str]:
        return self.library.with_dependencies([name, "builtin"], self._index_part)

    def common_files(self, package: Sequence[str], others: Sequence[str] = ()) -> dict[str, bytes]:
        version = self.library.toolchain.version

        def make() -> Emitted:
            from tdconv.emit.python import emit_init

            return from_module(emit_init(package, version, others))

        key = self.cache_key("init", tuple(package), version, tuple(others))
        return self.library.store.get_or_make(key, Emitted, make).files | self.counterparts.copies

    def module_names(self, package: Sequence[str]) -> dict[str, str]:
        """The name of each dialect's module."""

        def make() -> dict[str, str]:
            from tdconv.emit.python.scope.names import module_name

            return {name: module_name(name) for name in package}

        key = self.cache_key("modules", tuple(package))
        return self.library.store.get_or_make(key, dict[str, str], make)

    def source_to_run(self, name: str, package: Sequence[str]) -> bytes:
        """The dialect's module, with a warning for each counterpart that does not fit."""
        emitted = self.emitted(name, package)
        for warning in dropped_counterparts(emitted.omissions) if self.counterparts.files else ():
            warnings.warn(warning, TdconvWarning, stacklevel=1)
        return emitted.files[f"{self.module_names([name])[name]}.py"]

    def key(self, name: str, package: Sequence[str]) -> str:
        model, index = self.library.digest(name), self.index_digest(tuple(package))
        return self.cache_key(model, index, self.counterparts.digest, self.library.root_dirs)

    def run_key(self, settings: object) -> str:
        return super().run_key((settings, self.counterparts.digest, self.counterparts.files))

    def _find_index_part(self, name: str) -> bytes:
        def make() -> bytes:
            from tdconv.emit.python import Index

            return msgspec.msgpack.encode(Index.of_dialect(self.library.dialect(name)))

        key = self.cache_key("index", self.library.digest(name))
        return self.library.store.get_or_make(key, bytes, make)

    def _join_index(self, package: tuple[str, ...]) -> python.Index:
        from tdconv.emit.python import Index

        parts = map(self._index_part, package)
        return Index.join([msgspec.msgpack.decode(part, type=Index) for part in parts])

    @cached_property
    def all_counterparts(self) -> python.Counterparts:
        from tdconv.emit.python import Counterparts

        return Counterparts(self.counterparts.import_all(), self.counterparts.hidden)

    def unmatched_marks(
        self, package: Sequence[str], patterns: ExtraFiles | None = None
    ) -> list[str]:
        def make() -> list[str]:
            from tdconv.project.unmatched_marks import unmatched_marks

            return unmatched_marks(self.library, package, self.all_counterparts.users, patterns)

        if not self.counterparts.files:
            return []
        models = [*map(self.library.digest, package or self.library.requested)]
        key = self.cache_key(
            "marks",
            models,
            self.counterparts.digest,
            self.counterparts.files,
            self.library.root_dirs,
            patterns and patterns.digest,
        )
        return self.library.store.get_or_make(key, list[str], make)

    def _emit(self, name: str, package: Sequence[str]) -> Emitted:
        from tdconv.emit.python import emit_dialect

        library, index = self.library, self.index(tuple(package))
        dialect, major = library.dialect(name), library.toolchain.major
        return from_module(
            emit_dialect(dialect, index, self.all_counterparts, library.roots, major)
        )

    def _public_api(self, name: str) -> Api:
        from tdconv.emit.python.ops.signatures import public_api

        return public_api(self.library.dialect(name))


def python_target(library: Library) -> PythonTarget:
    project = library.project
    return PythonTarget(library, UserCounterparts(project.counterparts, project.folder))


def from_module(module: python.Module) -> Emitted:
    return Emitted(
        files={str(module.path): module.text.encode()},
        omissions=[
            Omission(o.kind, o.subject, o.reason, o.place, o.is_unknown, o.part)
            for o in module.omissions
        ],
        checked_constraints=module.checked_constraints,
        constraints=module.constraints,
    )


class MlirTarget(Target):
    def package_names(self) -> list[str]:
        names = sorted(self.library.requested)
        self.library.fill_cache(self.library.digest, self.library.unread(names))
        return names

    def key(self, name: str, package: Sequence[str]) -> str:
        return self.cache_key(self.library.digest(name), self.library.project.mlir_package)

    def _emit(self, name: str, package: Sequence[str]) -> Emitted:
        from tdconv.emit.mlir import emit_dialect

        library = self.library
        modules = emit_dialect(
            library.models(name), library.toolchain.major, library.project.mlir_package
        )
        helpers = [Omission("helper", *each) for m in modules for each in m.missing_helpers]
        return Emitted(
            files={module.path: module.text.encode() for module in modules},
            omissions=[*self._unknown(name), *helpers],
        )

    def _unknown(self, name: str) -> Iterator[Omission]:
        """These modules leave syntax and traits to C++, so only a definition left out counts."""
        for each in self.library.dialect(name).unknown:
            place = self.library.roots.place(each.location)
            yield Omission("meaning", name, each.message, place, is_unknown=True)

    def _public_api(self, name: str) -> Api:
        from tdconv.emit.mlir import public_api

        return public_api(self.library.dialect(name), self.library.toolchain.major)
