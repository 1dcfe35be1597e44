"""The modules of patterns, passes and traits of a Python package, from the cache or the emitter."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from tdconv.project.extras import ExtraFiles
from tdconv.project.targets import Emitted, Omission, PythonTarget, from_module


class ExtraModules:
    """`package` are the dialects that get modules."""

    def __init__(self, target: PythonTarget, own: ExtraFiles, package: Sequence[str]) -> None:
        self._target, self._library = target, target.library
        self._own, self._package = own, package
        taken = {name.lower() for name in target.module_names(package).values()}

        def free(name: str) -> str:
            while name in taken:
                name += "_"
            taken.add(name)
            return name

        #: The file that each module of patterns is for.
        self.patterns = {
            free(name): file for file, name in _module_names(own.pattern_files).items()
        }
        self._emitters: dict[str, Callable[[str], Emitted]] = {
            free("passes"): self._passes,
            free("traits"): self._traits,
            **dict.fromkeys(self.patterns, self._patterns),
        }
        self.names = [*self._emitters]

    @cached_property
    def upstreams(self) -> ExtraFiles:
        return ExtraFiles.of_upstreams_passes(self._library)

    def emitted(self, name: str) -> Emitted:
        return self._emitters[name](name)

    def _cached(self, make: Callable[[], Emitted], *parts: object) -> Emitted:
        key = self._target.cache_key(*parts, self._library.root_dirs)
        return self._library.store.get_or_make(key, Emitted, make)

    def _passes(self, name: str) -> Emitted:
        def make() -> Emitted:
            from tdconv.emit.python.extra_modules import emit_passes
            from tdconv.ods.merge import unique

            passes = unique(
                [*self._own.model.passes, *self.upstreams.model.passes], lambda p: p.name
            )
            return from_module(emit_passes(name, sorted(passes, key=lambda p: p.name), roots))

        roots = self._library.roots
        made = self._cached(make, name, self._own.passes_digest, self.upstreams.digest)
        for file, _, error in (*self._own.failures, *self.upstreams.failures):
            reason = f"it does not load: {str(error).splitlines()[0]}"
            made.omissions.append(Omission("meaning", roots.shorten(file), reason, is_unknown=True))
        return made

    def _traits(self, name: str) -> Emitted:
        def make() -> Emitted:
            from tdconv.emit.python.extra_modules import emit_traits

            return from_module(emit_traits(name, self._target.index(tuple(self._package))))

        return self._cached(make, name, self._target.index_digest(tuple(self._package)))

    def _patterns(self, name: str) -> Emitted:
        target, library, file = self._target, self._library, self.patterns[name]
        used = sorted(self._own.dialects & library.names)
        known = tuple(library.with_dependencies([*used, "builtin"]))

        def make() -> Emitted:
            from tdconv.emit.python.extra_modules import emit_patterns

            own = [p for p in self._own.model.patterns if os.path.abspath(p.location.file) == file]
            module = emit_patterns(
                name,
                own,
                [*map(target.dialect, used)],
                target.index(known),
                target.all_counterparts,
                library.roots,
                library.toolchain.major,
            )
            made = from_module(module)
            made.patterns = len(own)
            return made

        return self._cached(
            make, name, file, self._own.digest, [target.key(n, known) for n in used]
        )


def _module_names(files: Sequence[str]) -> dict[str, str]:
    """`Fold.td` is `fold_patterns`. Files of one name, or only `Patterns`, gain their folders'."""

    def name(file: str, depth: int) -> str:
        path = "_".join(re.sub(r"\.td(\.inc)?$", "", file).split(os.sep)[-depth:])
        words = [
            word.lower() for word in re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", path)
        ]
        stem = "_".join(words if "patterns" in words else [*words, "patterns"])
        return "" if stem == "patterns" else "_" * stem[0].isdigit() + stem

    found: dict[str, str] = {}
    for depth in (1, 2, 3, 4):
        names = {file: name(file, depth) for file in files if file not in found}
        counts = Counter([*names.values(), *found.values()])
        found |= {
            f: n or "patterns" for f, n in names.items() if (n and counts[n] == 1) or depth == 4
        }
    return dict(sorted(found.items()))
