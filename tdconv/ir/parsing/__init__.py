"""Reads MLIR text. `parser.py` has the class that ops, types and attributes are handed."""
