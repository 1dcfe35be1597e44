"""Import a generated package that has no folder."""

from __future__ import annotations

import importlib
import marshal
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType

from tdconv.project.digests import data_digest, digest
from tdconv.toolchain.store import Store

# The source of the package's module with this name, or None. The package itself is `__init__`.
Sources = Callable[[str], bytes | None]


def import_package(name: str, sources: Sources, store: Store) -> ModuleType:
    """The package `name`, which is made from `sources` unless this process has it already."""
    if not any(isinstance(f, _Importer) and f.package == name for f in sys.meta_path):
        sys.meta_path.insert(0, _Importer(name, sources, store))
    return importlib.import_module(name)


class _Importer:
    def __init__(self, package: str, sources: Sources, store: Store) -> None:
        self.package = package
        self._sources = sources
        self._store = store

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != self.package or self._source(name) is None:
            return None
        origin = f"{self.package}/{_module(name)}.py"
        # The abstract `Loader` is slow to import.
        return ModuleSpec(name, self, origin=origin, is_package="." not in name)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = f"{self.package}/{_module(module.__name__)}.py"
        exec(self._code(module.__name__, module.__file__), module.__dict__)

    def get_source(self, name: str) -> str | None:
        """For tracebacks and `inspect`."""
        source = self._source(name)
        return None if source is None else source.decode()

    def _source(self, name: str) -> bytes | None:
        return self._sources(_module(name))

    def _code(self, name: str, file: str) -> CodeType:
        source = self._source(name) or b""
        key = digest("bytecode", MAGIC_NUMBER, sys.flags.optimize, file, data_digest(source))
        if stored := self._store.get_bytes(key):
            code: CodeType = marshal.loads(stored)
            return code
        code = compile(source, file, "exec", dont_inherit=True)
        self._store.put_bytes(key, marshal.dumps(code))
        return code


def _module(name: str) -> str:
    return name.partition(".")[2] or "__init__"
