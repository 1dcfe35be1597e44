"""The major versions of MLIR that have each behaviour which only their C++ shows.

Projects pin LLVM between releases, so what the definitions show (a field, a class, an op's
arguments) is read from them, and is not listed here. Test a name with `major in NAME`, or give it
to a counterpart as `versions=NAME`.
"""

from __future__ import annotations

import sys

NEWEST_TESTED_MAJOR = 24


def _since(major: int) -> range:
    return range(major, sys.maxsize)


def _before(major: int) -> range:
    return range(major)


# mlir-tblgen's assembly formats

STORED_DEFAULT_IS_AN_ANCHOR = _before(20)
OPTIONAL_ATTRIBUTE_NEEDS_A_GROUP = _since(23)
#: The space after a mnemonic belongs to the full form, and the stripped form starts without it.
SPACE_BELONGS_TO_MNEMONIC = _since(23)
#: `struct` writes an array that another parameter follows as `[1, 2]`.
STRUCT_BRACKETS_ARRAYS = _since(23)
ENUM_DIRECTIVE = _since(24)
OILIST_SEPARATOR = _since(24)

# The builtin language

#: The types that some versions lack, by keyword.
KEYWORD_TYPES = {"token": _since(23), "f8E5M3FNU": _since(24)}
UNSIGNED_FLOATS_REFUSE_A_MINUS = _since(24)
