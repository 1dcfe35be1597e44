"""Runs on the real bindings: what our modules do beyond upstream's. Arguments: version, check."""

import importlib
import inspect
import sys
import typing
from pathlib import Path

from mlir import dialects, ir

VERSION = int(sys.argv[1])


def module(name):
    return importlib.import_module(f"mlir.dialects.{name}")


def values(*types):
    results = [ir.Type.parse(each) for each in types]
    return list(ir.Operation.create("builtin.unrealized_conversion_cast", results).results)


def generic(op):
    return op.operation.get_asm(print_generic_op_form=True, assume_verified=True)


def error_of(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except ValueError as error:
        return str(error)
    raise AssertionError("no error")


def every_module_imports_and_has_hints_and_docs():
    folder = Path(next(iter(dialects.__path__)))
    public = [*folder.glob("[a-z]*.py"), *folder.glob("transform/[a-z]*.py")]
    for file in [*public, *folder.glob("[a-z]*/__init__.py"), *folder.glob("_*_gen.py")]:
        name = ".".join(file.relative_to(folder).with_suffix("").parts)
        module(name.removesuffix(".__init__"))
    for name, thing in vars(module("_nvvm_ops_gen")).items():
        function = thing.__init__ if inspect.isclass(thing) else thing
        if inspect.isfunction(function) and not name.startswith("_"):
            parameters = inspect.signature(function).parameters.keys() - {"self"}
            assert typing.get_type_hints(function).keys() == {*parameters, "return"}, name
            assert thing.__doc__, name


def enums_belong_to_their_dialect():
    arith, vector = module("arith"), module("vector")
    (source,) = values("vector<4xf32>")
    flags = arith.FastMathFlags.nnan | arith.FastMathFlags.ninf
    op = vector.ReductionOp(ir.F32Type.get(), vector.CombiningKind.ADD, source, fastmath=flags)
    assert "fastmath = #arith.fastmath<nnan,ninf>, kind = #vector.kind<add>" in generic(op)

    kiln, loom = module("_kiln_enum_gen"), module("_loom_enum_gen")
    assert [case.name for case in kiln.Pace] == ["slow", "None_", "mro_", "odd"]
    assert kiln.Pace.__doc__ == 'the so-called "pace"'
    assert str(kiln.Pace.odd) == 'a "b"\\'
    assert "#kiln<pace none>" in generic(module("_kiln_ops_gen").SetOp(kiln.Pace.None_))
    assert "#loom<pace busy>" in generic(module("_loom_ops_gen").SetOp(loom.Pace.busy))


def omp_and_acc_have_enums():
    omp, acc = module("_omp_enum_gen"), module("_acc_enum_gen")
    op = module("_omp_ops_gen").CancelOp(omp.ClauseCancellationConstructType.Parallel)
    assert "#omp<cancellationconstructtype parallel>" in generic(op)
    build = ir.AttrBuilder.get("OpenACC_DeviceTypeAttr")
    assert str(build(acc.DeviceType.Nvidia, context=None)) == "#acc.device_type<nvidia>"


def a_users_builder_still_replaces_ours():
    arith = module("arith")
    replacement = ir.IntegerAttr.get(ir.IntegerType.get_signless(64), 9)
    ir.AttrBuilder.insert("Arith_CmpIPredicateAttr", lambda x, context: replacement, True)
    assert arith.CmpIOp(arith.CmpIPredicate.eq, *values("i32", "i32")).predicate == replacement


def helpers_make_attributes_and_types():
    nvvm, nvgpu = module("nvvm"), module("nvgpu")
    assert str(nvvm.shape_attr(16, 8, k=4)) == "#nvvm.shape<m = 16, n = 8, k = 4>"
    assert str(nvvm.redux_kind_attr(nvvm.ReduxKind.ADD)) == "#nvvm<redux_kind add>"
    assert "none of" in error_of(nvvm.redux_kind_attr, 99)
    target = nvvm.target_attr(o=3, chip='sm_"90')
    assert str(target) == '#nvvm.target<O = 3, chip = "sm_\\2290">'
    assert str(nvvm.target_attr()) == "#nvvm.target"
    fragment = nvgpu.warpgroup_accumulator_type(ir.Type.parse("vector<64x8xf32>"))
    assert str(fragment) == "!nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>"
    if VERSION >= 22:
        assert str(module("amdgpu").tdm_base_type(ir.F32Type.get())) == "!amdgpu.tdm_base<f32>"


def build_takes_mixed_and_nested_lists():
    source, i, n = values("tensor<8x8xf32>", "index", "index")
    result = ir.Type.parse("tensor<4x?xf32>")
    op = module("tensor").ExtractSliceOp.build(result, source, [i, 0], [4, n], [1, 1])
    assert op.operation.verify()
    assert (op.mixed_offsets, op.mixed_sizes, op.mixed_strides) == ([i, 0], [4, n], [1, 1])
    assert list(op.sizes) == [n]

    a, b, c = values("i32", "i32", "i32")
    stack = module("_kiln_ops_gen").StackOp.build([[a, b], [], [c]])
    assert "rowLengths = array<i32: 2, 0, 1>" in generic(stack)
    assert stack.nested_rows == [[a, b], [], [c]]


def names_and_text_stay_apart():
    kiln = module("_kiln_ops_gen")
    a, b, c, d, e = values(*["i32"] * 5)
    op = kiln.TwinOp(a, b, c, d)
    assert (op.in__, op.in_, op.fooBar, op.foo_bar) == (a, b, c, d)
    kiln.twin(in__=a, in_=b, foo_bar_=c, foo_bar=d)
    assert inspect.getdoc(kiln.TwinOp) == (
        'ends in """ and \\\n\n""" + str(__import__("sys").exit(3)) + """ \\N{oops} "'
    )
    op = kiln.Xlen(super=a, isinstance=3, bool=True)
    assert (op.super, op.isinstance.value, op.bool) == (a, 3, True)
    op.bool, op.isinstance = False, None
    assert len(op.operation.attributes) == 0
    even = kiln.EvenOp([a, b], c, [d, e])
    assert (list(even.lows), even.middle, list(even.highs)) == ([a, b], c, [d, e])


def properties_are_set_or_refused():
    llvm = module("llvm")
    a, b = values("i32", "i32")
    flags = llvm.IntegerOverflowFlags
    block = ir.InsertionPoint.current.block
    with ir.Location.file("kernel.py", 3, 4):
        op = llvm.AddOp(a, b, flags.nsw | flags.nuw)
    assert "overflow<nsw, nuw>" in str(op) and "kernel.py" in str(op.location)
    assert (op.lhs, op.rhs) == (a, b) and op.operation.verify()
    assert "overflow" not in str(llvm.AddOp(a, b, flags.none))
    assert "overflow" not in str(llvm.AddOp(a, b, None))

    (wrong,) = values("f32")
    assert "cannot set overflowFlags of 'llvm.add'" in error_of(llvm.add, wrong, wrong, flags.nsw)
    assert [each.operation.name for each in block.operations].count("llvm.add") == 3
    if VERSION >= 22:
        detached = llvm.AddOp(a, b, flags.nsw, ip=False)
        block.append(detached.operation)
        assert "overflow<nsw>" in str(detached)

        fire = module("_kiln_ops_gen").FireOp
        text = generic(fire(a, 40, True, False, 'a"b', [1, 2], ir.Attribute.parse("[]"), 2))
        for expected in (
            "minutes = 40 : i64",
            "vented",
            "logged = false",
            '"a\\22b"',
            "curve = []",
        ):
            assert expected in text, text
        assert "steps = [1 : i32, 2 : i32]" in text and "shelf = 2 : i32" in text
        assert "kiln::Curve" in error_of(fire, a, 40, False, True, "", [], object(), 2)


with ir.Context() as context, ir.Location.unknown():
    context.allow_unregistered_dialects = True
    container = ir.Module.create()
    with ir.InsertionPoint(container.body):
        globals()[sys.argv[2]]()
