"""Writes MLIR text. `printer.py` has the class that ops, types and attributes are handed."""
