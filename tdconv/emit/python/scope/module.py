"""The parts of the scope in which one dialect's module is written."""

from __future__ import annotations

from collections.abc import Collection

from tdconv.emit.python.scope.classes import Classes
from tdconv.emit.python.scope.counterparts import Counterparts, DialectCounterparts
from tdconv.emit.python.scope.index import Index
from tdconv.emit.python.scope.names import DialectNames
from tdconv.emit.python.scope.namespace import Namespace
from tdconv.emit.python.scope.omissions import Omissions
from tdconv.emit.python.scope.stated import StatedFormats
from tdconv.ods import model
from tdconv.ods.locations import SourceRoots


class ModuleScope:
    def __init__(
        self,
        dialect: model.Dialect,
        index: Index,
        counterparts: Counterparts,
        roots: SourceRoots,
        mlir_major: int,
        homes: Collection[str] | None = None,
        names: DialectNames | None = None,
    ) -> None:
        """A module of patterns has an empty dialect. Its C++ is at home in those of `homes`."""
        self.is_for_patterns = homes is not None
        self.dialect = dialect
        self.index = index
        self.mlir_major = mlir_major
        self.names = names or DialectNames(dialect)
        self.namespace = Namespace(dialect, self.names)
        self.counterparts = DialectCounterparts(
            counterparts, dialect, index, self.namespace, mlir_major
        )
        self.classes = Classes(
            dialect, self.names, index, self.counterparts, self.namespace, homes or [dialect.name]
        )
        self.formats = StatedFormats(counterparts, dialect, mlir_major)
        self.omissions = Omissions(dialect, roots)
        self._roots = roots

    def defined_at(self, location: model.Location) -> str:
        return f"Defined at {self._roots.shorten(location.file)}:{location.line}."
