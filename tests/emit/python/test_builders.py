"""Builders and accessors. What they make is compared with what mlir-opt makes of the text."""

import inspect

import pytest

import tdconv
from tdconv import ir


@pytest.fixture(scope="module")
def gen():
    return tdconv.load("nvvm", "amdgpu", "nvgpu")


@pytest.fixture
def function(gen):
    """`function(*types)` gives the arguments of a function that ops are then built in."""
    module = gen.builtin.ModuleOp.create()
    places = []

    def start(*types):
        types = [gen.parse_type(type) for type in types]
        op = gen.func.FuncOp.create("f", types, ip=ir.InsertionPoint(module.body))
        end = gen.func.return_(ip=ir.InsertionPoint(op.entry_block))
        places.append(ir.InsertionPoint(end).__enter__())
        return op.arguments

    start.module = module
    yield start
    places.pop().__exit__()


def assert_body(function, mlir_opt, body):
    """The function holds what mlir-opt reads from `body`."""
    (op,) = function.module.body
    arguments = ", ".join(f"%{chr(97 + i)}: {value.type}" for i, value in enumerate(op.arguments))
    text = f"func.func @f({arguments}) {{\n{body}\nreturn }}"
    function.module.verify()
    assert function.module.get_asm(generic=True) + "\n" == mlir_opt(text, "--mlir-print-op-generic")


def test_defaults_segments_and_setters(gen, function, mlir_opt):
    nvvm = gen.nvvm
    desc, src, x, hint = function("!llvm.ptr", "!llvm.ptr<3>", "i32", "i64")
    op = nvvm.cp_async_bulk_tensor_reduce(desc, src, nvvm.TMAReduxKind.ADD, [x, x])
    assert (op.mode, op.coordinates, op.l2_cache_hint) == (nvvm.TMAStoreMode.TILE, [x, x], None)
    op.red_kind, op.mode = nvvm.TMAReduxKind.MAX, "im2col"
    op.coordinates, op.l2_cache_hint = [x, x, x], hint
    assert_body(
        function,
        mlir_opt,
        """nvvm.cp.async.bulk.tensor.reduce %a, %b, box[%c, %c, %c] l2_cache_hint = %d
        {redKind = #nvvm.tma_redux_kind<max>, mode = #nvvm.tma_store_mode<im2col>}
        : !llvm.ptr, !llvm.ptr<3>""",
    )
    assert hint.users == [op]


def test_mixed_lists(gen, function, mlir_opt):
    base, n = function("!amdgpu.tdm_base<i32>", "index")
    made = gen.amdgpu.make_dma_descriptor(
        base, global_sizes=[n, 64], global_strides=[n, 1], shared_sizes=[16, 16]
    )
    assert (made.owner.global_sizes, made.owner.global_dynamic_sizes) == ([n, 64], [n])
    made.owner.shared_sizes = [8, n]
    assert_body(
        function,
        mlir_opt,
        """%0 = amdgpu.make_dma_descriptor %a globalSize [%b, 64] globalStride [%b, 1]
        sharedSize [8, %b] : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor""",
    )


def test_result_types_are_inferred(gen, function, mlir_opt):
    buffer, i, v = function("memref<4xf16>", "index", "vector<4xf32>")
    loaded = gen.memref.load(buffer, [i])
    gen.arith.addf(loaded, gen.arith.ConstantOp(ir.FloatAttr.get(ir.f16, 2)), fastmath="nnan,ninf")
    gen.arith.cmpf(gen.arith.CmpFPredicate.OLT, v, v)
    gen.vector.interleave(v, v)
    assert_body(
        function,
        mlir_opt,
        """%0 = memref.load %a[%b] : memref<4xf16>
        %1 = arith.constant 2.0 : f16
        %2 = arith.addf %0, %1 fastmath<nnan,ninf> : f16
        %3 = arith.cmpf olt, %c, %c : vector<4xf32>
        %4 = vector.interleave %c, %c : vector<4xf32> -> vector<8xf32>""",
    )


def test_mistakes_are_named(gen, function):
    nvvm = gen.nvvm
    desc, src, x = function("!llvm.ptr", "!llvm.ptr<3>", "i32")
    with pytest.raises(TypeError, match="red_kind: expected a TMAReduxKind"):
        nvvm.cp_async_bulk_tensor_reduce(desc, src, nvvm.TMAStoreMode.TILE, [x])
    with pytest.raises(TypeError, match="must be a value, not 3"):
        nvvm.cp_async_bulk_tensor_reduce(desc, src, "add", [3])
    with pytest.raises(TypeError, match="pass result_type="):
        gen.arith.extsi(x)
    nvvm.cp_async_bulk_tensor_reduce(desc, desc, "add", [x])
    message = r"tensor.reduce' op operand 'srcMem' must be LLVM pointer in address space 3"
    with pytest.raises(ir.VerificationError, match=message):
        function.module.verify()


def test_signature_follows_the_rules(gen):
    parameters = inspect.signature(gen.nvvm.cp_async_bulk_tensor_reduce).parameters.values()
    shape = [(p.name, p.kind == p.KEYWORD_ONLY, p.default is not p.empty) for p in parameters]
    assert shape == [
        ("tma_descriptor", False, False),
        ("src_mem", False, False),
        ("red_kind", False, False),
        ("coordinates", False, True),
        ("mode", True, True),
        ("l2_cache_hint", True, True),
        ("loc", True, True),
        ("ip", True, True),
    ]


def test_attributes_and_types_are_values(gen):
    shape = gen.nvvm.MMAShapeAttr(16, 8, k=64)
    assert shape is gen.parse_attribute("#nvvm.shape<k = 64, m = 16, n = 8>")
    assert (shape.m, shape.k) == (16, 64)
    assert gen.amdgpu.TDMBaseType.get(ir.i32) is gen.parse_type("!amdgpu.tdm_base<i32>")
