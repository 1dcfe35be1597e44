"""MLIR's builtin types, attributes, locations and affine maps."""
