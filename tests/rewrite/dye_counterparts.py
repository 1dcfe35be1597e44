"""The C++ functions that `dye_patterns.td` calls, which `test_against_cpp.py` has in C++."""

from tdconv import ir
from tdconv.custom import cpp_function


def build(dialects, name, *arguments, **keywords):
    return dialects.op_class(name)(*arguments, **keywords).result


@cpp_function("halves")
def halves(dialects, rewriter, loc, cloth):
    return [build(dialects, name, cloth, loc=loc) for name in ("dye.wax", "dye.dry")]


@cpp_function("matchSoak")
def match_soak(dialects, op):
    return (op.cloth, op.properties["hours"]) if op.name == "dye.soak" else None


@cpp_function("bundle")
def bundle(dialects, rewriter, loc, *cloths):
    return build(dialects, "dye.pile", cloths, result_type=ir.i32, loc=loc)
