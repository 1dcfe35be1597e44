"""`tdconv gaps` on the ops that hold the others: modules, classes, and ops that bind operands."""

import re

import pytest

import tdconv
from tdconv import ir
from tests.support.definitions import write_kiln
from tests.support.programs import mlir_opt

DEFINITIONS = """
include "mlir/IR/SymbolInterfaces.td"
class Cpp<string name, list<Trait> traits = []> : Kiln_Op<name, traits> {
  let hasCustomAssemblyFormat = 1;
}
class Holder<string name> : Cpp<name, [Symbol, IsolatedFromAbove]> {
  let regions = (region AnyRegion:$body);
}
def Clay : TypeDef<Kiln, "Clay"> {
  let mnemonic = "clay"; let parameters = (ins "int":$kilos); let assemblyFormat = "`<` $kilos `>`";
}
def Vents : TypeDef<Kiln, "Vents"> {
  let mnemonic = "vents"; let hasCustomAssemblyFormat = 1;
  let parameters = (ins ArrayRefParameter<"::kiln::Vent">:$vents);
}
def OvenOp : Holder<"oven"> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<Vents>:$oven_type,
    OptionalAttr<DictArrayAttr>:$per_vent_attrs, ArrayAttr:$settings);
}
def FlueOp : Holder<"flue"> {
  let arguments = (ins SymbolNameAttr:$sym_name, DenseBoolArrayAttr:$portDirections,
    StrArrayAttr:$portNames, TypeArrayAttr:$portTypes);
}
def StyleOp : Holder<"style"> {
  let arguments = (ins SymbolNameAttr:$sym_name, StrArrayAttr:$paramNames,
    StrArrayAttr:$fieldNames, DictionaryAttr:$fieldTypes);
}
class Binder<string name> : Cpp<name> {
  let arguments = (ins Variadic<AnyType>:$pots); let results = (outs Variadic<AnyType>:$done);
  let regions = (region SizedRegion<1>:$body);
}
def BatchOp : Binder<"batch">;
def LoadOp : Binder<"load">;
def UseOp : Kiln_Op<"use"> {
  let arguments = (ins FlatSymbolRefAttr:$oven, Variadic<AnyType>:$inputs,
    StrArrayAttr:$inputNames, StrArrayAttr:$outputNames);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = [{ $oven `` custom<In>($inputs, type($inputs), $inputNames) `->`
    custom<Out>(type($outputs), $outputNames) attr-dict }];
}
def EndOp : Kiln_Op<"end", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
"""
END = "kiln.end %a : i32"
CHUNKS = {
    "oven": "kiln.oven private @o(in %a: i32 {kiln.hot}, out b: !kiln.clay<2>, in %c: i1) {\n"
    f"{END}\n}}",
    "no body": 'kiln.oven @o(in %a: i32, out "b c": i1) attributes {kiln.old}',
    "renamed": f'kiln.oven @o(in %a "a 1": i32) {{\n{END}\n}}',
    "spelling": "kiln.oven @o() attributes {kiln.like = !kiln.vents<input a : i1, output b : i1>}",
    "flue": f"kiln.flue @f(in %a: i32, out %b: !kiln.clay<1>) {{\n{END}\n}}",
    "style": f"kiln.style @s(%a: i32, %b: !kiln.clay<1>) -> (z: i32, y: i1) {{\n{END}\n}}",
    "no fields": f"kiln.style @s(%a: i32) {{\n{END}\n}}",
    "batch": "kiln.style @s(%x: i32, %y: !kiln.clay<1>) {\n"
    f"%0 = kiln.batch with(%x as %a: i32, %y as %b: !kiln.clay<1>) -> i32 {{\n{END}\n}}\n"
    "kiln.end\n}",
    "load": "kiln.style @s(%x: i32, %y: i1) {\n"
    f"kiln.load(%a = %x : i32, %b = %y : i1) {{\n{END}\n}}\n"
    f"kiln.load(%a = %x : i32) {{\n{END}\n}}\nkiln.end\n}}",
    "use": "kiln.style @s(%x: i32) {\n%0 = kiln.use @o(a: %x: i32) -> (b: i1)\nkiln.end\n}",
}


@pytest.fixture(scope="module")
def found(tmp_path_factory, tdconv_cli):
    folder = tmp_path_factory.mktemp("ports")
    write_kiln(folder, DEFINITIONS)
    (folder / "tests.mlir").write_text("\n// -----\n".join(CHUNKS.values()))
    report = tdconv_cli("gaps", "kiln.td", "--corpus=.", "--write=found.py", cwd=folder)
    assert "10 of 10 chunks (100.0%) parse" in report.stdout, report.stdout + report.stderr
    return tdconv.load(folder / "kiln.td", counterparts=[folder / "found.py"])


def first(gen, chunk):
    return gen.parse(CHUNKS[chunk]).body.operations[0]


def test_ports_go_into_the_type_as_the_tests_spell_it(found):
    oven = first(found, "oven")
    expected = "!kiln.vents<input a : i32, output b : !kiln.clay<2>, input c : i1>"
    assert str(oven.properties["oven_type"]) == expected
    assert str(oven.properties["per_vent_attrs"]) == "[{kiln.hot}, {}, {}]"
    assert [each.type for each in oven.body.blocks[0].arguments] == [ir.i32, ir.i1]


def test_ports_go_into_lists(found):
    flue, style = first(found, "flue"), first(found, "style")
    assert {name: str(each) for name, each in flue.properties.items()} == {
        "sym_name": '"f"',
        "portDirections": "array<i1: false, true>",
        "portNames": '["a", "b"]',
        "portTypes": "[i32, !kiln.clay<1>]",
    }
    assert [[*style.param_names], [*style.field_names]] == [["a", "b"], ["z", "y"]]
    assert str(style.properties["fieldTypes"]) == "{y = i1, z = i32}"


@pytest.mark.parametrize("chunk", CHUNKS)
def test_each_is_printed_as_written_and_reads_back(found, chunk):
    module = found.parse(CHUNKS[chunk])
    printed, generic = str(module), module.get_asm(generic=True)

    def words(text):
        return re.sub(r"%\w+", "%", text).split()

    assert words(printed)[2:-1] == words(CHUNKS[chunk])
    assert found.parse(printed).get_asm(generic=True) == generic
    assert mlir_opt(generic, "--allow-unregistered-dialect")


@pytest.mark.parametrize(
    ("chunk", "name", "value"),
    [
        ("oven", "settings", "[1]"),
        ("oven", "oven_type", "!kiln.vents<input a : i8, output b : i1, input c : i1>"),
        ("oven", "oven_type", "!kiln.vents<sideways a : i32>"),
        ("flue", "portNames", '["a"]'),
        ("style", "fieldTypes", "{x = i1, y = i1, z = i32}"),
    ],
)
def test_what_the_ports_cannot_show_is_printed_generically(found, chunk, name, value):
    op = first(found, chunk)
    op.properties[name] = found.parse_attribute(value)
    assert str(op).startswith('"kiln.')
