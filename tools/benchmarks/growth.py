"""Loops over IR that must stay near linear. `growth.py NAME SIZE` prints the seconds of one.

Each function prepares IR of that size, and returns the work to time.
"""

import gc
import sys
import time

import tdconv
from tdconv import ir, rewrite


def _functions(gen, size):
    """Each calls the next."""
    return gen.parse(
        "\n".join(
            f"func.func @f{n}(%a: i32) -> i32 {{\n%0 = arith.addi %a, %a : i32\n"
            f"%1 = call @f{(n + 1) % size}(%0) : (i32) -> i32\nreturn %1 : i32\n}}"
            for n in range(size)
        )
    )


def _ladder(size):
    """Two chains of blocks, with branches across at each step and back to the start."""
    steps = (
        f"^l{n}: cf.cond_br %c, ^l{n + 1}, ^r{n + 1}\n^r{n}: cf.cond_br %c, ^r{n + 1}, ^l{n // 2}"
        for n in range(size)
    )
    start = "func.func @f(%c: i1) {\ncf.cond_br %c, ^l0, ^r0"
    return "\n".join([start, *steps, f"^l{size}: return", f"^r{size}: return", "}"])


def print_each_function(gen, size):
    """`str` of each function"""
    module = _functions(gen, size)
    return lambda: [str(function) for function in module.body]


def verify_each_function(gen, size):
    """`verify` of each function"""
    module = _functions(gen, size)
    return lambda: [function.verify() for function in module.body]


def look_up_each_callee(gen, size):
    """`lookup_symbol` for each call"""
    calls = [*_functions(gen, 10 * size).walk(gen.func.CallOp)]
    return lambda: [ir.lookup_symbol(call, call.callee) for call in calls]


def predecessors(gen, size):
    """`predecessors` of each block"""
    blocks = gen.parse(_ladder(5 * size)).body.operations[0].regions[0].blocks
    return lambda: [block.predecessors for block in blocks]


def index_each_op(gen, size):
    """`operations[i]` for each op"""
    body = gen.parse("arith.constant 0\n" * 20 * size).body
    return lambda: [body.operations[n] for n in range(len(body.operations))]


def create_blocks(gen, size):
    """`create_after` in a loop"""

    def work():
        block = ir.Region().append(ir.Block())
        for _ in range(10 * size):
            block = block.create_after()

    return work


def forward_references(gen, size):
    """An op with forward references"""
    names = [f"%{n}" for n in range(5 * size)]
    user = f'"x.use"({", ".join(names)}) : ({", ".join("i64" for _ in names)}) -> ()'
    text = "\n".join([user, *(f"{name} = arith.constant 0" for name in names)])
    return lambda: gen.parse(text, allow_unregistered_dialects=True)


def replace_each_operand(gen, size):
    """Replacing each operand of a wide op"""
    old, new = (ir.Block([ir.i32] * 5 * size).arguments for _ in range(2))
    op = gen.func.ReturnOp(old)

    def work():
        for number, (one, other) in enumerate(zip(old, new, strict=True)):
            one.replace_all_uses_with(other)
            op.set_operand(number, one)

    return work


def dominance(gen, size):
    """Dominance on a ladder of blocks"""
    return gen.parse(_ladder(size), verify=False).verify


def rewrite_each_op(gen, size):
    """Rewriting each op of a chain"""
    steps = (f"%{n + 1} = arith.muli %{n}, %0 : i64" for n in range(10 * size))
    body = "\n".join([*steps, f"return %{10 * size} : i64"])
    module = gen.parse(f"func.func @f(%0: i64) -> i64 {{\n{body}\n}}")

    def to_sum(op: gen.arith.MulIOp, rewriter):
        rewriter.replace_op(op, gen.arith.addi(op.lhs, op.rhs))

    return lambda: rewrite.apply_patterns_greedily(module, to_sum)


LOOPS = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(print_each_function, verify_each_function, look_up_each_callee, predecessors),
        *(index_each_op, create_blocks, forward_references, replace_each_operand, dominance),
        rewrite_each_op,
    )
}

if __name__ == "__main__":
    loop, package = LOOPS[sys.argv[1]], tdconv.load("arith", "cf")
    loop(package, 2)()
    work = loop(package, int(sys.argv[2]))
    gc.collect()  # What the preparation left is no part of the work.
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)
