"""Python op classes, parsers and printers from MLIR's TableGen definitions."""

from tdconv.diagnostics import SourceError, SourceLocation, TdconvError
from tdconv.version import __version__

__all__ = ["SourceError", "SourceLocation", "TdconvError", "__version__"]
