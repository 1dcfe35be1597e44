"""What a verification error shows, and what an interface implies in a dialect of the user's."""

import inspect
import pickle

import pytest

import tdconv
from tdconv import SourceError, ir
from tests.support import corpus

DEFINITIONS = """
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"
def D : Dialect { let name = "d"; }
def D_JumpOp : Op<D, "jump", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$there);
}
def D_CallOp : Op<D, "call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
}
def D_ScopeOp : Op<D, "scope", [DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$body);
}
def D_LeaveOp : Op<D, "leave", [Terminator, ReturnLike]> {
  let arguments = (ins Variadic<AnyType>);
}
def D_FillOp : Op<D, "fill", [DestinationStyleOpInterface]> {
  let arguments = (ins AnyType:$dest);
  let results = (outs AnyType);
}
def D_SliceOp : Op<D, "slice",
    [SameVariadicOperandSize, OffsetSizeAndStrideOpInterface]> {
  let arguments = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
    DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
    DenseI64ArrayAttr:$static_strides);
}
"""
SLICE = '"d.slice"() <{{static_offsets = array<i64: 0>, static_sizes = array<i64: {}>, static_strides = array<i64: 1>}}> : () -> ()'  # noqa: E501


@pytest.fixture(scope="module")
def gen(tmp_path_factory):
    file = tmp_path_factory.mktemp("d") / "d.td"
    file.write_text(DEFINITIONS)
    return tdconv.load(file, "arith")


@pytest.mark.parametrize(
    ("text", "good", "bad", "message"),
    [
        ('"d.jump"(%i)[^b] : (i32) -> ()\n^b(%x: {}):', "i32", "i64", "successor #0 has 'i64'"),
        (
            '"d.call"(%i) <{{callee = @{}}}> : (i32) -> ()',
            "g",
            "gone",
            "@gone, which is not defined",
        ),
        ('"d.call"(%i) <{{callee = @{}}}> : (i32) -> ()', "g", "f", "has 1 operand, but @f has 2"),
        ('%0 = "d.scope"() ({{"d.leave"(%i) : (i32) -> ()}}) : () -> {}', "i32", "f32", "yields"),
        ('%0 = "d.fill"(%t) : (tensor<4xi8>) -> tensor<{}xi8>', "4", "5", "'tensor<5xi8>'"),
        (SLICE, "4", "-4", "non-negative sizes"),
        (SLICE, "4", "4, 4", "2 sizes and 1 strides"),
    ],
)
def test_an_interface_is_checked_with_no_counterpart(gen, text, good, bad, message):
    def parse(part):
        function = f"func.func @f(%i: i32, %t: tensor<4xi8>) {{\n{text.format(part)}\nreturn\n}}"
        return gen.parse(f"func.func private @g(i32)\n{function}")

    assert parse(good).verify()
    with pytest.raises(SourceError, match=message):
        parse(bad)


def test_the_arguments_of_a_branch(shared):
    text = (shared / "cases/faults/verify/branch-arguments.mlir").read_text()
    assert not any(corpus.upstream(text))
    for chunk in text.split(ir.SPLIT_MARKER):
        with pytest.raises(SourceError, match="successor #"):
            corpus.parse(chunk)


def mismatched(gen):
    function = gen.func.FuncOp.create("f", [ir.i32, ir.i64])
    with ir.InsertionPoint(function.entry_block):
        gen.arith.muli(*function.arguments)
        gen.func.return_()
    return function, inspect.currentframe().f_lineno - 2


def test_an_error_shows_the_op_and_the_types(gen):
    function, _ = mismatched(gen)
    with pytest.raises(ir.VerificationError) as raised:
        function.verify()
    first, note = str(raised.value).split("\n")
    assert "'i32' and 'i64'" in first and '%0 = "arith.muli"(%arg0, %arg1)' in note
    assert raised.value.op is function.entry_block.operations[0]
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_an_op_can_be_asked_for_an_interface(gen):
    assert ir.has_interface(gen.parse(""), "OpAsmOpInterface")
    assert not ir.has_interface(gen.parse(""), "CallOpInterface")


def test_python_locations(gen):
    with ir.python_locations():
        function, line = mismatched(gen)
        with ir.Location.name("mine") as mine:
            assert gen.func.return_().loc is mine
    with pytest.raises(SourceError) as raised:
        function.verify()
    assert raised.value.location == (__file__, line, 9)
    assert raised.value.line_text.strip() == "gen.arith.muli(*function.arguments)"
    assert gen.func.return_().loc is ir.Location.unknown()
