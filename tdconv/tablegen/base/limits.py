"""Limits on input, all far above what real definitions need."""

from __future__ import annotations

MAX_BRACKET_DEPTH = 500
MAX_INCLUDE_DEPTH = 200
MAX_INHERITANCE = 2_000
MAX_CLASS_RECURSION = 1_000
MAX_LIST_LENGTH = 2**20
MAX_STRING_LENGTH = 2**24
MAX_BITS = 2**16

# A step is about one operator applied, or 64 bytes built.
BASE_STEPS = 16_000_000
STEPS_PER_CHARACTER = 40
