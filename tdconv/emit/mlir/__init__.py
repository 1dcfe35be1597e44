"""Modules for upstream's own Python bindings, with the names and signatures of mlir-tblgen's."""

from tdconv.emit.mlir.api import public_api
from tdconv.emit.mlir.modules import Module, emit_dialect, emit_enums, emit_ops

__all__ = ["Module", "emit_dialect", "emit_enums", "emit_ops", "public_api"]
