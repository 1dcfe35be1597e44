"""Copies, pickles, threads and other processes."""

import copy
import gc
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from tdconv import ir
from tests.support import corpus
from tests.support.programs import mlir_opt

TEXT = """
#id = distinct[0]<unit>
!list = !llvm.struct<"list", (i32, ptr)>
!node = !spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, Uniform>)>
func.func @f(%a: memref<4xf32, affine_map<(d0) -> (d0 + 1)>>, %c: i1, %l: !list, %n: !node)
    attributes {x.first = #id, x.second = #id} {
  %0 = arith.constant dense_resource<blob> : tensor<2xi8> loc("here":1:2)
  cf.cond_br %c, ^end, ^end
^end:
  return
}
{-#
  dialect_resources: { builtin: { blob: "0x010000000102" } },
  external_resources: { tool: { key: "text" } }
#-}
"""
RECURSIVE = "!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, Uniform>)>"
TYPES = [
    "i32",
    "memref<?x4xbf16, strided<[?, 1]>, #gpu.address_space<workgroup>>",
    "!llvm.func<ptr<3> (i32, ...)>",
    '!llvm.struct<"pair", (i32, f32)>',
    "!unknown.thing<3>",
]
ATTRIBUTES = [
    "[1.5 : f16, @a::@b, {k = dense<[1, 2]> : tensor<2xi8>}]",
    "#arith.fastmath<nnan,ninf>",
    "affine_set<(d0)[s0] : (d0 - s0 >= 0)>",
    'loc(callsite("f" at "a.py":1:2))',
]


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def elements():
    dialects = corpus.dialects()
    return [*map(dialects.parse_type, TYPES), *map(dialects.parse_attribute, ATTRIBUTES)]


@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, pickled])
def test_types_and_attributes_come_back_as_themselves(again):
    for element in elements():
        assert again(element) == element
    assert str(again(corpus.dialects().parse_type(RECURSIVE))) == RECURSIVE


@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, pickled, ir.Operation.clone])
def test_a_copy_of_a_module_is_whole_and_independent(again):
    module = corpus.parse(TEXT)
    twin = again(module)
    for op in module.walk():
        op.attributes["x.changed"] = ir.UnitAttr.get()
    assert f"{twin}\n" == mlir_opt(TEXT)
    assert 'loc("here":1:2)' in twin.get_asm(debug_info=True)
    assert {*twin.walk()}.isdisjoint(module.walk())


def test_a_function_is_pickled_alone_and_an_op_that_needs_it_is_refused():
    function = corpus.parse(TEXT).body.operations[0]
    assert (pickled(function).sym_name, pickled(function).parent) == ("f", None)
    with pytest.raises(TypeError, match="pickle the module or function"):
        pickle.dumps(function.entry_block.terminator)


def _in_a_worker(module, given):
    module.body.operations[0].sym_name = "g"
    return module, given, [str(each) for each in given]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_process_pool_takes_and_returns_ir(method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        module, back, texts = pool.submit(_in_a_worker, corpus.parse(TEXT), elements()).result(120)
    assert (back, texts) == (elements(), [*map(str, elements())])
    assert module.dialects is corpus.dialects()
    assert f"{module}\n" == mlir_opt(TEXT.replace("@f", "@g"))


def test_threads_parse_at_once():
    deep = '"x.y"() ({' * 400 + "}) : () -> ()" * 400
    texts = [deep, TEXT, "%0 = arith.constant 1 : i8"] * 8
    expected = [mlir_opt(text, "--allow-unregistered-dialect") for text in texts[:3]] * 8
    before = sys.getrecursionlimit(), gc.isenabled()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert [*pool.map(lambda text: f"{corpus.parse(text)}\n", texts)] == expected
    finally:
        sys.setswitchinterval(interval)
    assert (sys.getrecursionlimit(), gc.isenabled()) == before


def test_a_clone_of_a_region_has_its_own_values_and_blocks():
    module = corpus.parse(TEXT)
    function = module.body.operations[0]
    twin = function.regions[0].clone()
    assert twin.owner is None
    assert twin.blocks[1].predecessors == [twin.blocks[0]] * 2
    assert twin.blocks[0].terminator.operands == (twin.blocks[0].arguments[1],)
    assert len(function.entry_block.arguments[1].uses) == 1


def test_two_ops_from_one_state_share_no_region():
    state = ir.OperationState(regions=[ir.Region([ir.Block()])])
    first, second = (corpus.dialects().op_class("builtin.module").from_state(state) for _ in "12")
    assert (first.body.owner, second.body.owner) == (first, second)


@pytest.mark.parametrize(
    ("old", "new"),
    [("%a, %b", "%b, %a"), ("nsw", "nuw"), ("i8", "i16"), ("{k}", ""), ("^x, ^y", "^y, ^x")],
)
def test_structural_equality(old, new):
    text = """func.func @f(%a: i8, %b: i8, %c: i1) {
      %0 = arith.subi %a, %b overflow<nsw> {k} : i8
      cf.cond_br %c, ^x, ^y
    ^x: return
    ^y: return
    }"""
    module, loose = corpus.parse(text), ir.OperationEquivalenceFlags.IGNORE_LOCATIONS
    assert module.is_structurally_equivalent(module.clone())
    assert module.is_structurally_equivalent(corpus.parse(mlir_opt(text)), loose)
    assert not module.is_structurally_equivalent(corpus.parse(mlir_opt(text)))
    assert not module.is_structurally_equivalent(corpus.parse(text.replace(old, new)), loose)
