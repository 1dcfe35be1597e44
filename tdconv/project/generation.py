"""From settings to an output folder that is up to date."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tdconv import toolchain
from tdconv.diagnostics import TdconvError
from tdconv.project.changes import Changes, compare
from tdconv.project.description import Project
from tdconv.project.digests import file_digest, text_digest
from tdconv.project.extra_modules import ExtraModules
from tdconv.project.extras import ExtraFiles
from tdconv.project.library import Library, mlir_of
from tdconv.project.manifest import MANIFEST, Manifest, is_plain_path
from tdconv.project.output import LEFTOVERS, Plan, update
from tdconv.project.targets import Emitted, MlirTarget, PythonTarget, Target, python_target
from tdconv.toolchain.store import Store


class Generation(NamedTuple):
    """What a run did, or with `check` would do. `changes` is None for a first run."""

    output: str
    mlir: str
    dialects: dict[str, Emitted]
    plan: Plan
    changes: Changes | None
    unmatched_marks: list[str]
    #: The modules of patterns, passes and traits.
    others: dict[str, Emitted]

    @property
    def was_stale(self) -> bool:
        return bool(self.plan.written or self.plan.removed)


class _LastRun(msgspec.Struct):
    """What a run read and wrote, and what it had to say. It spares the next one all other work."""

    files: dict[str, str | None]
    absent: set[str]
    leftovers: list[str]
    mlir: str
    dialects: dict[str, Emitted]
    marks: list[str]
    others: dict[str, Emitted]

    def still_holds(self) -> bool:
        if any(map(os.path.isfile, self.absent)) or any(map(os.path.lexists, self.leftovers)):
            return False
        return all(file_digest(path) == known for path, known in self.files.items())


def generate(project: Project, *, check: bool = False, force: bool = False) -> Generation:
    """Write what `project` asks for. `check` writes nothing; `force` discards edits."""
    if project.is_empty:
        raise TdconvError(
            "nothing to generate: this folder has no op definitions, so name dialects or .td "
            "files, pass --all, or set `dialects` or `files` in tdconv.toml"
        )
    if not project.output:
        raise TdconvError("no output folder: pass -o DIR, or set `output` in the configuration")
    if project.mlir_package is not None and project.target != "mlir":
        raise TdconvError("--mlir-package is for the mlir target: pass --target mlir too")
    target = _target(project)
    library, key = target.library, target.run_key((project, os.getcwd()))
    last = library.store.get(key, _LastRun)
    if last and not project.fence and last.still_holds():
        nothing = Plan(None, [], [], [], [])
        return Generation(
            project.output, last.mlir, last.dialects, nothing, None, last.marks, last.others
        )
    names, others, common, extras = _beside_dialects(target)
    dialects = _emit_all(target, names)
    if project.strict:
        _refuse_losses([*dialects.values(), *others.values()])
    files = _joined([common, *(each.files for each in (*dialects.values(), *others.values()))])
    read = {path: known for name in names for path, known in library.files(name).items()}
    read |= {path: known for each in extras for path, known in each.files.items()}
    inputs = sorted((library.roots.shorten(path), known or "") for path, known in read.items())
    manifest = Manifest(
        target=project.target,
        mlir=library.toolchain.version,
        commit=library.toolchain.commit,
        inputs=dict(inputs),
        files={path: text_digest(data) for path, data in files.items()},
        model={name: msgspec.Raw(target.outline(name)) for name in names},
    )
    plan = update(Path(project.output), files, manifest, check=check, force=force)
    changes = compare(plan.earlier, manifest) if plan.earlier else None
    mlir, marks = manifest.mlir_and_commit, target.unmatched_marks(names, *extras[:1])
    readings = [reading for name in names for reading in library.readings(name)]
    readings += (reading for each in extras for reading in each.readings.values())
    if all(each.is_lasting for each in readings) and not any(each.failures for each in extras):
        written = manifest.files | {MANIFEST: text_digest(manifest.encode())}
        last = _LastRun(
            files=read | {os.path.join(project.output, p): known for p, known in written.items()},
            absent={path for reading in readings for path in reading.absent},
            leftovers=[os.path.join(project.output, name) for name in LEFTOVERS],
            mlir=mlir,
            dialects={n: replace(each, files={}) for n, each in dialects.items()},
            marks=marks,
            others={n: replace(each, files={}) for n, each in others.items()},
        )
        with suppress(UnicodeEncodeError):  # The folder's name may be any bytes.
            library.store.put(key, last)
    return Generation(project.output, mlir, dialects, plan, changes, marks, others)


def _beside_dialects(
    target: Target,
) -> tuple[list[str], dict[str, Emitted], dict[str, bytes], list[ExtraFiles]]:
    """The dialects to emit, the other modules, the package's own files, and what those need."""
    if not isinstance(target, PythonTarget):
        if not target.library.requested:
            raise TdconvError("nothing to generate: the mlir target has no patterns or passes")
        return target.package_names(), {}, {}, []
    own = ExtraFiles.of_project(target.library)
    names = target.package_names(own.dialects)
    modules = ExtraModules(target, own, names)
    others = {name: modules.emitted(name) for name in modules.names}
    return names, others, target.common_files(names, modules.names), [own, modules.upstreams]


def _refuse_losses(dialects: Iterable[Emitted]) -> None:
    losses = [o for each in dialects for o in each.omissions if o.is_unknown or o.kind == "syntax"]
    if losses:
        lines = "".join(f"\n  {each}" for each in losses)
        raise TdconvError(
            f"with --strict, no definition may lose anything, and these would:{lines}"
        )


def _target(project: Project) -> Target:
    mlir = mlir_of(project)
    catalogue, store = toolchain.upstream.Catalogue(mlir), Store()
    if not store.has(catalogue.key):
        # A tree that is new must be surveyed, and the other core has time to prepare for it.
        prepare = partial(_prepare_for, project.target)
        store.fill(lambda _: catalogue.names, [catalogue.key], meanwhile=prepare)
    library = Library(project, mlir, catalogue=catalogue)
    if project.target == "mlir":
        return MlirTarget(library)
    return python_target(library)


def _prepare_for(target: str) -> None:
    """What each worker would otherwise do for itself."""
    from tdconv.ods.cpp import parse_cpp
    from tdconv.ods.format.parse import parse_format, syntax_tree
    from tdconv.tablegen.source.parser import lark_parser

    lark_parser()
    parse_format("attr-dict")
    parse_cpp("true")
    for module in ("ods.read.dialects", "project.outline", f"emit.{target}"):
        import_module(f"tdconv.{module}")
    if target == "python":
        from tdconv.custom.lookup import SHARED, built_in

        syntax_tree("attr-dict")
        built_in(SHARED)


def _emit_all(target: Target, names: Sequence[str]) -> dict[str, Emitted]:
    missing = [name for name in names if not target.library.store.has(target.key(name, names))]
    target.library.fill_cache(lambda n: (target.emitted(n, names), target.outline(n)), missing)
    return {name: target.emitted(name, names) for name in names}


def _joined(parts: Sequence[dict[str, bytes]]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    folded: set[str] = set()
    for path, data in sorted(file for part in parts for file in part.items()):
        if not is_plain_path(path):
            raise TdconvError(f"a dialect's name gives the file {path!r}, which is no plain name")
        # Many file systems ignore case.
        if path.casefold() in folded:
            raise TdconvError(f"the names of two dialects both give the file {path}")
        folded.add(path.casefold())
        files[path] = data
    return files
