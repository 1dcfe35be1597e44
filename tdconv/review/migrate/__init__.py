"""Carries a user's MLIR and Python files from old definitions to new ones."""
