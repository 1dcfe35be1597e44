"""How to write a counterpart: Python that stands for what a dialect has in C++.

The functions here mark one, in `tdconv.dialects` and in a user's modules alike. Generated code
finds tdconv's own by their MLIR names, through `find` or `hook`. It imports by a Python name only
what a type checker has to see: a class or function whose name has no leading underscore.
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
    effects,
    inference,
    macro,
    parameter,
    result_names,
    syntax,
    verifier,
)
from tdconv.custom.named_ports import port_arguments
from tdconv.custom.parameters import CannotJudge, Cases, known

__all__ = [
    "CannotJudge",
    "Cases",
    "Faults",
    "alias",
    "argument_names",
    "completion",
    "counterpart",
    "cpp_function",
    "defaults",
    "directive",
    "effects",
    "find",
    "hook",
    "inference",
    "known",
    "macro",
    "parameter",
    "port_arguments",
    "result_names",
    "syntax",
    "verifier",
]
