"""The file in an output folder that says what tdconv wrote there, and from what."""

from __future__ import annotations

import re
from pathlib import Path

import msgspec

from tdconv.diagnostics import Source, TdconvError
from tdconv.project.outline import Outline

MANIFEST = "tdconv-manifest.json"

_VERSION = 1
# Whoever wrote the manifest, it cannot name a file outside its folder.
_PLAIN_PATH = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")


class _Versioned(msgspec.Struct):
    version: int = _VERSION


class Manifest(_Versioned):
    """`inputs` and `files` are SHA-256 digests by path; `model` has each dialect's outline.

    `commit` is that of llvm-project, and is written only for definitions fetched from there.
    """

    target: str = ""
    mlir: str = ""
    commit: str | None = None
    inputs: dict[str, str | None] = {}
    files: dict[str, str] = {}
    model: dict[str, msgspec.Raw] = {}

    def outline(self, dialect: str) -> Outline:
        try:
            return msgspec.json.decode(self.model.get(dialect, b"{}"), type=Outline)
        except msgspec.ValidationError as error:
            raise TdconvError(f"the model in {MANIFEST} is damaged: {error}") from None

    def encode(self) -> bytes:
        fields = msgspec.structs.asdict(self).items()
        return _one_a_line({name: _field(v) for name, v in fields if v is not None}) + b"\n"

    @property
    def mlir_and_commit(self) -> str:
        return f"{self.mlir} at {self.commit[:12]}" if self.commit else self.mlir


def encode_outline(outline: Outline) -> bytes:
    """JSON with a line for each definition, so that a diff of manifests is short."""
    return _one_a_line({name: _field(v) for name, v in msgspec.structs.asdict(outline).items()})


def _field(value: object) -> bytes:
    if isinstance(value, dict) and value:
        return _one_a_line({key: msgspec.json.encode(item) for key, item in value.items()})
    return msgspec.json.encode(value)


def _one_a_line(members: dict[str, bytes]) -> bytes:
    lines = (b"%b: %b" % (msgspec.json.encode(key), value) for key, value in members.items())
    return b"{\n%b\n}" % b",\n".join(lines)


def is_plain_path(path: str) -> bool:
    return _PLAIN_PATH.fullmatch(path) is not None


def read_manifest(folder: Path, *, force: bool) -> Manifest | None:
    """The manifest in `folder`, if it has one. With `force`, a damaged one counts as none."""
    path = folder / MANIFEST
    if not path.exists():
        return None
    text = Source.read(path).text
    try:
        if msgspec.json.decode(text, type=_Versioned).version > _VERSION:
            raise TdconvError(f"{path} was written by a later tdconv; upgrade to use this folder")
        manifest = msgspec.json.decode(text, type=Manifest)
        if not all(map(is_plain_path, manifest.files)):
            raise ValueError("it lists a file outside its folder")
    except (ValueError, RecursionError) as error:
        if force:
            return None
        raise TdconvError(f"{path} is damaged ({error}); --force writes it anew") from None
    return manifest
