"""Symbol tables, the text of parts of a module, and memory effects."""

import re

import pytest

from tdconv import ir
from tests.support import corpus
from tests.support.programs import mlir_opt
from tests.support.snippets import in_function

SYMBOLS = """
module attributes {gpu.container_module} {
  func.func private @old()
  func.func @main(%i: index) attributes {x.uses = [{callee = @old}]} {
    call @old() : () -> ()
    %0 = constant @old : () -> ()
    gpu.launch_func @device::@kernel blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
  gpu.module @device {
    gpu.func @kernel() kernel { gpu.return }
  }
  module @other {
    func.func @old () { call @old () : () -> ()  return }
  }
}
"""


def test_renaming_follows_uses_and_stops_at_other_tables():
    module = corpus.parse(SYMBOLS)
    table = ir.SymbolTable(module)
    table.rename("old", "new")
    ir.SymbolTable(table["device"]).rename("kernel", "work")
    table.rename(table["device"], "card")
    text = re.sub("@old(?! [(])", "@new", SYMBOLS).replace("@kernel", "@work")
    text = text.replace("constant @old", "constant @new").replace("@device", "@card")
    assert f"{module}\n" == mlir_opt(text)
    assert ir.lookup_symbol(module, "new") is table["new"]
    assert ir.lookup_symbol(module, "old") is None
    with pytest.raises(ValueError, match="already has"):
        table.rename("new", "main")


def test_insert_finds_a_free_name_and_erase_removes():
    module = corpus.parse(SYMBOLS)
    table = ir.SymbolTable(module)
    assert [table.insert(table["old"].clone()).value for _ in "12"] == ["old_0", "old_1"]
    del table["old_0"]
    assert "old_0" not in table
    ir.SymbolTable.set_visibility(table["old_1"], "nested")
    assert f"{module}\n" == mlir_opt(SYMBOLS.removesuffix("}\n") + "func.func nested @old_1()}")


def test_lookup_sees_each_edit():
    module = corpus.parse(SYMBOLS)
    first, main = module.body.operations[:2]
    assert ir.lookup_symbol(module, "old") is first
    first.sym_name, main.sym_name = "main", "old"
    assert (ir.lookup_symbol(module, "old"), ir.lookup_symbol(module, "main")) == (main, first)
    first.erase()
    assert ir.lookup_symbol(module, "main") is None


PARTS = """
func.func @first(%a: i32) -> i32 { %0 = arith.addi %a, %a : i32  return %0 : i32 }
func.func @second(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %pair:2 = call @third() : () -> (i32, i32)
  cf.br ^next(%pair#1 : i32)
^next(%b: i32):
  return %b : i32
}
func.func private @third() -> (i32, i32)
"""


@pytest.mark.parametrize(
    "around", ["", "%c = arith.constant 1 : i32\n%d = arith.addi %c, %c : i32"]
)
def test_each_part_prints_as_it_does_in_the_whole(around):
    text = f"{around}\n{PARTS}"
    whole = mlir_opt(text)
    function = ir.lookup_symbol(corpus.parse(text), "second")
    region = function.regions[0]

    def words(part):
        return " ".join(str(part).split()).replace("func.", "")

    for part in (function, region.blocks[1], *region.blocks[0]):
        assert words(part) in words(whole)
    assert words(region).endswith(f"{words(region.blocks[1])} }}")
    _, call, _ = region.blocks[0]
    passed, taken = call.results[1].get_name(), region.blocks[1].arguments[0].get_name()
    assert f"cf.br ^bb1({passed} : i32)\n  ^bb1({taken}: i32)" in whole


UNUSED = [
    "arith.addi %n, %n : i32",
    "arith.divsi %n, %n : i32",
    "memref.load %m[%i, %i] : memref<4x8xf32>",
    "memref.atomic_rmw addf %f, %m[%i, %i] : (f32, memref<4x8xf32>) -> f32",
    "memref.alloca() : memref<f32>",
    "gpu.thread_id x",
    "scf.if %c -> f32 { scf.yield %f : f32 } else { scf.yield %f : f32 }",
    "scf.if %c -> f32 { memref.store %f, %d[%i] : memref<?xf32, 3>  scf.yield %f : f32 }"
    " else { scf.yield %f : f32 }",
    '"x.unknown"() : () -> i32',
]


@pytest.mark.parametrize("snippet", UNUSED)
def test_what_is_pure_is_what_mlir_opt_moves_out_of_a_loop(snippet):
    text = in_function(f"scf.for %j = %i to %i step %i {{\n%x = {snippet}\n}}")
    flags = "--allow-unregistered-dialect", "--loop-invariant-code-motion"
    is_moved = mlir_opt(text, *flags) != mlir_opt(text, flags[0])
    loop = corpus.parse(text).body.operations[0].entry_block.operations[0]
    assert ir.is_pure(loop.regions[0].blocks[0].operations[0]) == is_moved


def test_effects_name_their_values():
    text = in_function(
        "%x = memref.load %m[%i, %i] : memref<4x8xf32>\n"
        "scf.if %c { memref.store %x, %d[%i] : memref<?xf32, 3> }\n"
        "%y = arith.divsi %n, %n : i32\n"
        "func.call @other() : () -> ()"
    )
    module = corpus.parse(text + "func.func private @other()")
    load, branch, divide, call, _ = module.body.operations[0].entry_block
    store = branch.regions[0].blocks[0].operations[0]
    assert ir.memory_effects(load) == [("Read", load.memref)]
    assert ir.memory_effects(branch) == [ir.MemoryEffect("Write", store.memref)]
    assert ir.is_memory_effect_free(divide)
    assert ir.memory_effects(call) is None
