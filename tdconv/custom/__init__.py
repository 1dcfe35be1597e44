"""Python counterparts of what upstream writes in C++, one module or package a dialect.

The decorators here mark them, in tdconv's modules and in a user's alike. Generated code
imports each by its name in that module, so the names are part of a release.
"""

from tdconv.custom.marks import counterpart, cpp_function, directive, parameter

__all__ = ["counterpart", "cpp_function", "directive", "parameter"]
