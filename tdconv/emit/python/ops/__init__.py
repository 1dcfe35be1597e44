"""Writes the class of an op, with its builder, parser and printer."""
