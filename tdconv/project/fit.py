"""Tells from a project's `.mlir` files which of two MLIRs it is written for.

Its definitions often load with both. But the text of upstream's ops changes between versions, and
so does that of its own attributes where upstream's classes give the format.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, TdconvError
from tdconv.project.description import Project
from tdconv.project.loading import dialects_of
from tdconv.project.tree import Tree, is_below

_MOST_FILES, _MOST_CHUNKS, _LONGEST_FILE = 400, 400, 2**20
#: How far a chunk is read: a line and a column.
Progress = tuple[float, int]
WHOLE: Progress = float("inf"), 0


def sample_chunks(tree: Tree) -> list[Source]:
    """Some of the chunks below the current folder that are meant to be valid."""
    others = tree.copies_of_mlir | tree.submodules.keys()
    names = (name for name in tree.files if name.endswith(".mlir") and not is_below(name, others))
    here = Path.cwd()
    paths = [path for name in sorted(names) if (path := tree.root / name).is_relative_to(here)]
    chunks = [each for path in paths[:: len(paths) // _MOST_FILES + 1] for each in _chunks(path)]
    return chunks[:: len(chunks) // _MOST_CHUNKS + 1]


def _chunks(path: Path) -> Iterator[Source]:
    with suppress(OSError, TdconvError):
        if path.is_file() and path.stat().st_size <= _LONGEST_FILE:
            source = Source.read(path)
            chunks = () if source.is_bytecode else ir.split_input(source)
            yield from (chunk for chunk in chunks if "expected-error" not in chunk.text)


def progress(project: Project, chunks: list[Source]) -> list[Progress]:
    """A chunk that lacks a counterpart with each MLIR still shows which reads more of it."""
    dialects = dialects_of(project)

    def of(chunk: Source) -> Progress:
        try:
            dialects.parse(chunk, verify=False, allow_unregistered_dialects=True)
        except TdconvError as error:
            return error.location[1:] if isinstance(error, SourceError) else (0, 0)
        return WHOLE

    return [*map(of, chunks)]


def goes_further(these: list[Progress], those: list[Progress]) -> bool:
    return sum((this > that) - (this < that) for this, that in zip(these, those, strict=True)) > 0
