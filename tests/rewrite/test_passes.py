"""The functions of `passes`, with mlir-opt as the judge."""

import re
import typing

import pytest

import tdconv
from tdconv import mlir_opt, rewrite
from tests.support.programs import REFERENCE_AND_NEWER, mlir_of

TWICE = """
func.func @f(%x: i32, %m: memref<4xi32>) -> (i32, i32) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %x, %x : i32
  affine.for %i = 0 to 2 { memref.store %0, %m[%i] : memref<4xi32> }
  return %0, %1 : i32, i32
}"""


#: Options whose text a pass reads as soon as it is made.
WORDS = {
    "pipeline": "cse",
    "op_pipelines": ["func.func(cse,canonicalize)", "any(cse)"],
    "client_api": "opencl",
    "custom_op_domain_to_opcode": ["a:1", "b:2"],
}


def value_for(name, hint):
    if typing.get_origin(hint) is typing.Literal:
        return typing.get_args(hint)[-1]
    if name in WORDS:
        return WORDS[name]
    if typing.get_args(hint):
        return [value_for(name, typing.get_args(hint)[0])] * 2
    return {bool: True, int: 2, float: 0.5, str: "a b"}[hint]


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_mlir_opt_accepts_every_pass_with_each_option_set(version):
    mlir, module = mlir_of(version), tdconv.load("ub", mlir=version).passes
    listed = mlir.run("mlir-opt", ["--help"]).stdout.partition("Passes:")[2]
    registered = {*re.findall(r"^ {6}--([\w-]+)", listed, re.MULTILINE)}
    passes = []
    for function in vars(module).values():
        if getattr(function, "__module__", "") == module.__name__ and function().name in registered:
            hints = typing.get_type_hints(function)
            del hints["return"]
            options = {name: value_for(name, typing.get_args(h)[0]) for name, h in hints.items()}
            passes.append(function(**options))
    # The module is empty, so each pass is made and none runs.
    pipeline = rewrite.Pipeline(rewrite.Pipeline(*passes, on="any"))
    said = mlir.run("mlir-opt", [f"--pass-pipeline={pipeline}", "--dump-pass-pipeline"]).stderr
    assert "Pass Manager with" in said and len(passes) > 200, said
    for each in passes:
        options = re.search(rf"(?<![\w-]){each.name}(?![\w-])(.*)", said)[1]
        assert [name for name in each.options if f"{name}=" not in options] == [], each.name


def test_passes_compose_and_find_their_own_ops():
    gen = tdconv.load("arith", "affine", "memref")
    passes, module = gen.passes, gen.parse(TWICE)
    unroll = passes.affine_loop_unroll(unroll_factor=2)
    nested = rewrite.Pipeline(unroll, passes.cse(), on=gen.func.FuncOp)
    expected = str(
        mlir_opt.run_passes(module, "func.func(affine-loop-unroll{unroll-factor=2},cse)")
    )
    assert "affine.for" not in expected and expected.count("arith.addi") == 1
    for pipeline in (nested, [unroll, passes.cse()], rewrite.Pipeline([unroll], "cse")):
        assert str(mlir_opt.run_passes(module, pipeline)) == expected


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda p: p.canonicalise(), AttributeError),
        (lambda p: p.canonicalize(topdown=True), TypeError),
        (lambda p: p.canonicalize(top_down="false"), TypeError),
        (lambda p: p.canonicalize(max_iterations=True), TypeError),
        (lambda p: p.canonicalize(region_simplify="agressive"), TypeError),
        (lambda p: p.canonicalize(enable_patterns="one"), TypeError),
        (lambda p: p.canonicalize(enable_patterns=["a},inline{"]), ValueError),
        (lambda p: rewrite.Pipeline(p.cse), TypeError),
    ],
)
def test_a_mistake_is_caught_before_anything_runs(gen, call, error):
    with pytest.raises(error):
        call(gen.passes)


def test_a_file_of_passes_needs_no_dialect(tmp_path):
    (tmp_path / "Passes.td").write_text("""include "mlir/Pass/PassBase.td"
    def Card : Pass<"card-wool", "func::FuncOp"> {
      let summary = "Card the wool";
      let options = [Option<"from", "from", "unsigned", "1", "The first comb">,
                     ListOption<"teeth", "teeth", "int64_t", "Their sizes">];
    }""")
    card = tdconv.load(tmp_path / "Passes.td").passes.card_wool
    assert str(card(from_=2, teeth=[1, 3])) == "card-wool{from=2 teeth={1,3}}"
    assert "Card the wool" in card.__doc__ and "The first comb (default: 1)" in card.__doc__
