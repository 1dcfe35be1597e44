"""One set of definitions under review, with generated classes to try ops on."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.emit.python.scope.stated import StatedFormats
from tdconv.ir import opdef
from tdconv.ods.merge import unique
from tdconv.ods.model import Definition, Dialect, Location, Op
from tdconv.project.digests import data_digest, digest
from tdconv.project.importer import import_package
from tdconv.project.library import Library, is_file_input
from tdconv.project.targets import PythonTarget
from tdconv.project.user_counterparts import UserCounterparts
from tdconv.samples.judge import Judge
from tdconv.samples.pool import Pool
from tdconv.samples.shapes import Sampler
from tdconv.toolchain import Toolchain

_Owner = TypeVar("_Owner", Op, Definition)


class Inputs(NamedTuple):
    """`names` are dialects and `.td` files."""

    names: tuple[str, ...] = ()
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    counterparts: tuple[str, ...] = ()

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(filter(is_file_input, self.names))

    @property
    def dialects(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if not is_file_input(name))


class _OverlaidLibrary(Library):
    """A library in which the dialects of `overlay` stand for what the files say."""

    overlay: Mapping[str, Dialect] = {}

    def models(self, name: str) -> list[tuple[str | None, Dialect]]:
        return [(None, self.overlay[name])] if name in self.overlay else super().models(name)

    def digest(self, name: str) -> str:
        if name in self.overlay:
            return data_digest(msgspec.msgpack.encode(self.overlay[name]))
        return super().digest(name)

    def with_dependencies(
        self, names: Iterable[str], prepare: Callable[[str], object] | None = None
    ) -> list[str]:
        wanted = set(names)
        while (
            more := {d for n in wanted & {*self.overlay} for d in self.overlay[n].dependencies}
            - wanted
        ):
            wanted |= more
        overlaid = wanted & {*self.overlay}
        return sorted({*overlaid, *super().with_dependencies(wanted - overlaid, prepare)})


class Workspace:
    """The dialects that `inputs` name or define, or those of a `saved` model.

    Relative paths start from `folder`, in which `entered()` makes the process stand.
    """

    def __init__(
        self,
        toolchain: Toolchain,
        inputs: Inputs,
        *,
        folder: str = os.curdir,
        saved: Sequence[Dialect] = (),
    ) -> None:
        self.toolchain = toolchain
        self.inputs = inputs
        self._folder = os.path.abspath(folder)
        self._counterparts = UserCounterparts(inputs.counterparts)
        with self.entered():
            library = _OverlaidLibrary(toolchain, inputs.names, inputs.include_dirs, inputs.defines)
            library.fill_cache(library.digest, library.unread(library.requested))
            self._library = library
            self.dialects = {name: self._with_every_op(name) for name in library.requested}
            self._files = {os.path.realpath(file) for file in inputs.files}
        self.dialects |= {dialect.name: dialect for dialect in saved}
        library.overlay = {
            name: usable
            for name, dialect in self.dialects.items()
            if (usable := _usable(dialect)) != dialect or saved
        }
        self.dialect = cache(self._dialect)
        self.sampler = cache(self._sampler)

    def entered(self) -> contextlib.chdir[str]:
        return contextlib.chdir(self._folder)

    def shown_path(self, file: str) -> str:
        """A file within the folder by its relative path, which also holds for the original."""
        is_inside = file.startswith(os.path.join(self._folder, ""))
        return os.path.relpath(file, self._folder) if is_inside else os.path.normpath(file)

    def _with_every_op(self, name: str) -> Dialect:
        """Merging keeps one op of each name, and the faults of the others count as well."""
        ops = (op for _, part in self._library.models(name) for op in part.ops)
        return replace(
            self._library.dialect(name), ops=unique(ops, lambda op: (op.name, op.record))
        )

    def _dialect(self, name: str) -> Dialect | None:
        if name in self.dialects:
            return self.dialects[name]
        return self._library.dialect(name) if name in self._library.names else None

    def is_named(self, dialect: Dialect, location: Location) -> bool:
        """Whether what is defined at `location` was asked for, and not merely included."""
        return (
            dialect.name in self.inputs.dialects or os.path.realpath(location.file) in self._files
        )

    def is_users(self, dialect: Dialect, location: Location) -> bool:
        """Like `is_named`, and also true of any included file that does not come with MLIR."""
        path = os.path.abspath(location.file)
        is_mlirs = any(path.startswith(os.path.join(d, "")) for d in self.toolchain.include_dirs)
        return self.is_named(dialect, location) or not is_mlirs

    @cached_property
    def _target(self) -> PythonTarget:
        return PythonTarget(self._library, self._counterparts)

    def with_users_format(self, op: Op) -> Op | None:
        """`op` with the format or the macros that the user's counterparts state for it, if any."""
        if not self._counterparts.files:
            return None
        counterparts, major = self._target.all_counterparts, self.toolchain.major
        return StatedFormats(counterparts, self.dialects[op.dialect], major).by_user(op)

    @cached_property
    def runtime(self) -> ir.Dialects:
        """The classes of these dialects and of all upstream's, each generated when first named."""
        library, target = self._library, self._target
        names = sorted({*library.names, *self.dialects})
        dialects = {module: name for name, module in target.module_names(names).items()}

        @cache
        def source(module: str) -> bytes | None:
            if name := dialects.get(module):
                return target.emitted(name, target.with_dependencies(name)).files[f"{module}.py"]
            return target.common_files(names).get(f"{module}.py")

        own = [library.digest(name) for name in self.dialects]
        identity = digest(library.root_dirs, own, self._counterparts.digest)
        runtime: ir.Dialects = import_package(f"tdconv_{identity}", source, library.store).DIALECTS
        return runtime

    @cached_property
    def _judge_and_pool(self) -> tuple[Judge, Pool]:
        def model_of(name: str) -> Dialect:
            return self.dialect(name) or self._library.dialect(name)

        judge = Judge(self.runtime, model_of, self.toolchain.major)
        return judge, Pool(judge)

    def _sampler(self, op: Op) -> Sampler | None:
        return Sampler(*self._judge_and_pool, op) if self.op_class(op) else None

    def op_class(self, op: Op) -> type[opdef.Op] | None:
        """None for an op that has lost its name to an earlier one."""
        dialect = self.dialect(op.dialect)
        first = dialect and dialect.op(op.name)
        if first is None or (first.record, first.location) != (op.record, op.location):
            return None
        try:
            cls = self.runtime.op_class(op.name)
        except TdconvError:
            return None
        return cls if cls and issubclass(cls, opdef.Op) else None


def _usable(dialect: Dialect) -> Dialect:
    """One rejected format would keep the whole dialect from being generated."""
    return replace(
        dialect,
        ops=tuple(map(_without_rejected_format, unique(dialect.ops, lambda op: op.name))),
        attributes=tuple(map(_without_rejected_format, dialect.attributes)),
        types=tuple(map(_without_rejected_format, dialect.types)),
    )


def _without_rejected_format(owner: _Owner) -> _Owner:
    is_rejected = owner.format and owner.format.errors
    return replace(owner, format=None, has_cpp_syntax=True) if is_rejected else owner
