"""Writes Python text: lines, literals and expressions. It knows nothing of MLIR."""
