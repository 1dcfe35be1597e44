"""Translates the C++ in definitions to Python."""
