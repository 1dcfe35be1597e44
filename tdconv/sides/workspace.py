"""One set of definitions under review, with generated classes to try ops on."""

from __future__ import annotations

import contextlib
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Literal, TypeVar

import msgspec
from msgspec.structs import replace

from tdconv import ir
from tdconv.diagnostics import SourceError, TdconvError
from tdconv.emit.python.scope.stated import StatedFormats
from tdconv.ir import opdef
from tdconv.ir.opdef.attribute_fields import InherentField
from tdconv.ods.locations import error_at
from tdconv.ods.merge import unique
from tdconv.ods.model import (
    Attribute,
    Definition,
    Dialect,
    Extras,
    Interface,
    Location,
    Op,
    Pass,
    Pattern,
    Property,
)
from tdconv.project.description import Project
from tdconv.project.digests import data_digest, digest
from tdconv.project.entry_files import Reading
from tdconv.project.extras import ExtraFiles, extras_of
from tdconv.project.importer import import_package
from tdconv.project.library import Failure, Library
from tdconv.project.targets import PythonTarget
from tdconv.project.user_counterparts import UserCounterparts
from tdconv.samples.judge import Judge
from tdconv.samples.pool import Pool
from tdconv.samples.shapes import Sampler
from tdconv.sides.coverage import Fault
from tdconv.toolchain import Toolchain
from tdconv.toolchain.generated import sources_of

_Owner = TypeVar("_Owner", Op, Definition)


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
    """The dialects of a project that load, or those of a `saved` model. `failed` are the others.

    Relative paths start from `folder`, in which `entered()` makes the process stand.
    """

    def __init__(
        self,
        project: Project,
        mlir: Toolchain | None = None,
        *,
        folder: str = os.curdir,
        saved: Sequence[Dialect] = (),
        saved_extras: Extras | None = None,
    ) -> None:
        self.project = project
        self._folder = os.path.abspath(folder)
        self._counterparts = UserCounterparts(project.counterparts, project.folder)
        self.real = cache(lambda file: os.path.realpath(os.path.join(self._folder, file)))
        with self.entered():
            library = self._library = _OverlaidLibrary(project, mlir, keep_going=True)
            self.dialects = {name: self._with_every_op(name) for name in library.requested}
            self._extras = ExtraFiles.of_project(library)
        self._is_saved, self._saved_extras = bool(saved), saved_extras
        self._failures = [*library.failures, *self._extras.failures]
        self.toolchain = library.toolchain
        self.failed = {name for each in library.failures for name in each.dialects}
        #: Dialects whose classes could not be made, so that no op of theirs could be tried.
        self._not_generated: dict[str, Failure] = {}
        self._files = {self.real(each.path) for each in project.files}
        self._loaded = {*self.dialects}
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
        """A file by the path that also holds for the original, if this is a copy."""
        file = str(next(iter(sources_of(self.toolchain, file)), file))
        root = self.project.fence.roots[0] if self.project.fence else self._folder
        is_inside = file.startswith(os.path.join(root, ""))
        return os.path.relpath(file, self._folder) if is_inside else os.path.normpath(file)

    def name(self, file: str) -> str:
        return os.path.relpath(self.real(file), self._folder)

    def leave_out(self, names: Collection[str]) -> None:
        self.failed |= self.dialects.keys() & names
        self.dialects = {n: dialect for n, dialect in self.dialects.items() if n not in names}

    def faults(self, side: Literal["old", "new"] | None = None) -> list[Fault]:
        """What does not load, and each of upstream's definitions that could not be read."""
        found: dict[str, Fault] = {}
        for file, dialects, error in (*self._failures, *self._not_generated.values()):
            file, line, _ = error.location if isinstance(error, SourceError) else (file, 1, 1)
            text = str(error).replace(os.path.join(self._folder, ""), "")
            text = text if isinstance(error, SourceError) else f"tdconv: error: {text}"
            dialects = tuple(sorted({*dialects, *(found[text].dialects if text in found else ())}))
            found[text] = Fault(self.shown_path(file), line, dialects, text, side)
        for unknown in (each for dialect in self.dialects.values() for each in dialect.unknown):
            file, place = self.shown_path(unknown.location.file), unknown.location
            text = f"{file}:{place.line}:{place.column}: error: {unknown.message}"
            found[text] = Fault(file, place.line, (), text, side)
        return [*found.values()]

    def errors(self) -> Iterator[TdconvError]:
        """What `faults` lists, as errors with their places."""
        yield from (each.error for each in (*self._failures, *self._not_generated.values()))
        for unknown in (each for dialect in self.dialects.values() for each in dialect.unknown):
            yield error_at(unknown.location, unknown.message)

    @property
    def failed_files(self) -> set[str]:
        return {self.name(each.file) for each in self._library.failures}

    def readings(self) -> list[Reading]:
        """The reading of each entry file, but for those of dialects that are left out."""
        names = self._loaded & self.dialects.keys()
        return [*{id(r): r for name in names for r in self._library.readings(name)}.values()]

    @property
    def extra_readings(self) -> list[Reading]:
        return [*self._extras.readings.values()]

    def extras(self, *, with_upstreams: bool = False) -> Extras | None:
        """The project's own, and maybe upstream's for its dialects. None if a model lacks them."""
        if self._is_saved:
            return self._saved_extras
        with self.entered():
            found, failures = extras_of(self._library, self._extras, self.dialects, with_upstreams)
        self._failures += (each for each in failures if each not in self._failures)
        return found

    def upstreams_passes(self) -> Sequence[Pass]:
        files = ExtraFiles.of_upstreams_passes(self._library)
        for failure in files.failures:  # Its passes would seem to be gone.
            raise failure.error
        return files.model.passes

    def defines(self, interface: Interface) -> bool:
        """Whether it is among what was asked for, and not merely used by that."""
        file = self.real(interface.location.file)
        is_named = file in {self.real(each.path) for each in self.project.transforms}
        return self.project.all or is_named or not self.toolchain.has_file(file)

    def _homes(self) -> dict[str, set[str]]:
        """The dialects that have a definition in each file."""
        homes: dict[str, set[str]] = defaultdict(set)
        for name, dialect in self.dialects.items():
            places = [dialect.location, *(each.location for each in dialect.members)]
            for place in (*places, *(enum.location for enum in dialect.enums if enum.owned)):
                homes[self.real(place.file)].add(name)
        return homes

    def files_read(self) -> dict[str, set[str]]:
        """Each file with the dialects that it defines, or whose own entry files include it."""
        homes, read = self._homes(), defaultdict[str, set[str]](set)
        for name in self._loaded & self.dialects.keys():
            for reading in self._library.readings(name):
                files = [*map(self.real, reading.files)]
                is_own = name in (homes.get(files[0]) or {name})
                for file in files:
                    read[file] |= {name} if is_own or name in homes.get(file, ()) else set()
        return {file: names for file, names in read.items() if names}

    def dialects_only_in(self, entries: Collection[str], read: Collection[str]) -> set[str]:
        """Those with definitions that these entry files reach, and that are not among `read`."""
        homes = self._homes()
        readings = (r for r in self.readings() if self.name(next(iter(r.files))) in entries)
        files = {file for each in readings for file in each.files if self.name(file) not in read}
        return {name for file in files for name in homes.get(self.real(file), ())}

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
        project, file = self.project, self.real(location.file)
        if project.all or dialect.name in project.dialects or file in self._files:
            return True
        # Settings and the tree give the entry files, and those stand for the whole project.
        home = os.path.join(self.real(project.folder), "")
        return not project.is_named and file.startswith(home) and not self.toolchain.has_file(file)

    def has_named(self, pattern: Pattern) -> bool:
        return not self.project.is_named or self.real(pattern.location.file) in self._files

    def is_users(self, dialect: Dialect, location: Location) -> bool:
        """Like `is_named`, and also true of any included file that does not come with MLIR."""
        is_mlirs = self.toolchain.has_file(self.real(location.file))
        return self.is_named(dialect, location) or not is_mlirs

    @cached_property
    def _target(self) -> PythonTarget:
        return PythonTarget(self._library, self._counterparts)

    def warn_of_dropped_counterparts(self, name: str) -> None:
        if self._counterparts.files and self.dialects[name].ops:
            self.op_class(self.dialects[name].ops[0])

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
                return target.source_to_run(name, target.with_dependencies(name))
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
        is_usable = self.op_class(op) and not any(self.misfit_defaults(op))
        return Sampler(*self._judge_and_pool, op) if is_usable else None

    def instance(self, definition: Definition) -> str | None:
        """The text of a valid type or attribute, with as many of its parameters as were found."""
        dialect = definition.name.partition(".")[0]
        try:
            return max(
                self._judge_and_pool[1].instances(dialect, definition), key=len, default=None
            )
        except TdconvError as error:
            self._not_generated[dialect] = Failure(definition.location.file, (dialect,), error)
            return None

    def misfit_defaults(self, op: Op) -> Iterator[tuple[Attribute | Property, str]]:
        """Each field whose default it would not accept, and why."""
        fields: list[Attribute | Property] = [*op.attributes, *op.properties]
        for field in (each for each in fields if each.default):
            made = (cls := self.op_class(op)) and cls.FIELDS.get(field.name)
            if not isinstance(made, InherentField):
                continue
            try:
                # Only the default that an op stores for an attribute is ever verified.
                stored = (
                    made.default
                    if made.default and made.is_attribute and not made.optional
                    else None
                )
                if stored and made.constraint and not made.constraint.accepts(stored):
                    yield field, f"breaks its constraint: {field.constraint.summary}"
            except ir.VerificationError:
                yield field, f"is no {field.constraint.summary or 'value of its type'}"

    def op_class(self, op: Op) -> type[opdef.Op] | None:
        """None for an op that has lost its name to an earlier one."""
        dialect = self.dialect(op.dialect)
        first = dialect and dialect.op(op.name)
        if first is None or (first.record, first.location) != (op.record, op.location):
            return None
        if op.dialect in self._not_generated:
            return None
        try:
            cls = self.runtime.op_class(op.name)
        except TdconvError as error:
            self._not_generated[op.dialect] = Failure(op.location.file, (op.dialect,), error)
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
