"""Python counterparts of what upstream writes in C++, one module or package a dialect.

The functions here mark them, in tdconv's modules and in a user's alike. Generated code imports a
marked class or function by its Python name, unless that starts with an underscore: such a one is
found by its MLIR name, through `find` or `hook`. Both kinds of name are part of a release.
"""

from tdconv.custom.hooks import Faults, hook
from tdconv.custom.lookup import find
from tdconv.custom.marks import (
    alias,
    argument_names,
    completion,
    counterpart,
    cpp_function,
    defaults,
    directive,
    inference,
    macro,
    parameter,
    result_names,
    syntax,
    verifier,
)

__all__ = [
    "Faults",
    "alias",
    "argument_names",
    "completion",
    "counterpart",
    "cpp_function",
    "defaults",
    "directive",
    "find",
    "hook",
    "inference",
    "macro",
    "parameter",
    "result_names",
    "syntax",
    "verifier",
]
