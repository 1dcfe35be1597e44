"""Writes the classes of enums, attributes and types."""
