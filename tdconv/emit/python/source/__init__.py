"""Writes Python text: lines, literals, expressions, and the calls that print a format."""
