"""Migrates all the files of one run. Nothing is written here."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tdconv.diagnostics import Source, SourceError, read_bytes
from tdconv.migrate.edits import Outcome, Place, Rewrite
from tdconv.migrate.files import GENERATED, Files
from tdconv.migrate.lit.mending import Mender, Verdict
from tdconv.migrate.lit.programs import Programs
from tdconv.migrate.lit.verdicts import add_rejections
from tdconv.migrate.migration import Migration
from tdconv.migrate.python.modules import PythonMigrator
from tdconv.migrate.python.packages import Packages
from tdconv.migrate.saving import as_saved, save, unified_diff
from tdconv.migrate.text.chunks import migrate_text


@dataclass
class Migrated:
    """`data` is what the file held when it was read. A file that is a test has a `verdict`."""

    data: bytes
    source: Source
    outcome: Outcome
    verdict: Verdict | None = None
    is_written: bool = False

    @property
    def path(self) -> str:
        return self.source.name

    @cached_property
    def _saved(self) -> Rewrite:
        return as_saved(self.data.decode("utf-8", "surrogateescape"), self.outcome.edits)

    def diff(self) -> str:
        return unified_diff(self.path, self._saved)

    def write(self) -> None:
        new = self._saved.new.encode("utf-8", "surrogateescape")
        self.is_written = save(self.path, self.data, new)
        if not self.is_written:
            self.refuse("it changed while this ran, so it is left as it is; run this again")

    def refuse(self, why: str) -> None:
        self.outcome.left.insert(0, Place(min(self.outcome.edits).start, "", why))
        self.outcome.edits = []

    def located(self, places: Sequence[Place]) -> Iterator[SourceError]:
        """At their lines in the file as it now is."""
        rewrite = Rewrite(self.source.text, self.outcome.edits * self.is_written)
        source = Source(self.path, rewrite.new) if places else self.source
        return (source.error(p.message, rewrite.forward(p.at)) for p in sorted(set(places)))


def migrate_files(
    files: Files,
    migration: Migration,
    packages: Packages,
    programs: Programs | None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Migrated]:
    """Without `programs`, nothing is run and no check is looked at."""
    python, mender = PythonMigrator(migration, packages), programs and Mender(migration, programs)
    migration.passes  # noqa: B018 (reading them uses all cores, which needs a lone thread)
    lock = mender.lock if mender else nullcontext()

    def migrate(path: str) -> Migrated | None:
        data = read_bytes(path)
        source = Source.from_bytes(path, data)
        if source.is_bytecode or source.text.startswith(GENERATED):
            files.skipped[path] = "it is bytecode" if source.is_bytecode else "it is generated"
            return None
        if path.endswith(".py"):
            with lock:
                return Migrated(data, source, python.migrated(source))
        with lock:
            outcome = migrate_text(source.text, migration)
            outcome.add_apart(migration.passes.in_test(source.text))
        return Migrated(data, source, outcome, mender.mend(source, outcome) if mender else None)

    results = []
    # Threads are of use only while they wait for programs.
    pool = ThreadPoolExecutor(os.cpu_count()) if programs and programs.are_there else None
    try:
        for done, result in enumerate((pool.map if pool else map)(migrate, files.paths), 1):
            results += [result] if result else []
            on_progress(done, len(files.paths))
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
    if programs and programs.are_there:
        untested = (each for each in results if each.verdict is None or each.verdict.not_run)
        add_rejections(
            [(m.source, m.outcome) for m in untested if Path(m.path).suffix != ".py"], programs
        )
    return results
