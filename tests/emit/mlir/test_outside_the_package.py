"""Modules that import the bindings from a named package, for a dialect that it does not have."""

import subprocess
import sys

import pytest

from tdconv.project.single_module import generate_module
from tests.support import bindings
from tests.support.programs import mlir_of

DEFINITIONS = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def K_Dialect : Dialect { let name = "k"; let cppNamespace = "::k"; }
def K_Glaze : AttrDef<K_Dialect, "Glaze"> {
  let mnemonic = "glaze";
  let parameters = (ins "unsigned":$coats, OptionalParameter<"::mlir::StringAttr">:$hue);
  let assemblyFormat = "`<` struct(params) `>`";
}
def K_Tile : TypeDef<K_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int64_t":$size, "::mlir::Type":$element,
                        OptionalParameter<"GlazeAttr">:$glaze);
  let assemblyFormat = "`<` $size `x` $element (`,` $glaze^)? `>`";
}
def K_SortOp : Op<K_Dialect, "sort"> {
  let arguments = (ins K_Tile:$cls, I32Attr:$count, OptionalAttr<K_Glaze>:$glaze);
  let results = (outs K_Tile:$sorted);
}
"""
PROGRAM = """
from {package} import ir
from mine import _k_enum_gen, _k_ops_gen as k
with ir.Context() as context, ir.Location.unknown():
    context.allow_unregistered_dialects = True
    f32, glaze = ir.F32Type.get(), k.glaze_attr(2, hue="red")
    assert glaze == ir.Attribute.parse('#k.glaze<coats = 2, hue = "red">')
    assert k.tile_type(4, f32) == ir.Type.parse("!k.tile<4 x f32>")
    tile = k.tile_type(4, f32, glaze=k.glaze_attr(1))
    assert tile == ir.Type.parse("!k.tile<4 x f32, <coats = 1>>")
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        made = ir.Operation.create("k.make", [tile]).result
        assert k.sort(tile, cls=made, count=3).owner.attributes["count"].value == 3
    print(module)
"""


def run_with(package, version, site, tdconv_cli, folder):
    (folder / "k.td").write_text(DEFINITIONS)
    options = "--target=mlir", f"--mlir-package={package}", f"--mlir={version}", "-o", "mine"
    assert tdconv_cli("generate", "k.td", *options, cwd=folder).returncode == 0
    program = f"import sys; sys.path.append({str(site)!r})" + PROGRAM.format(package=package)
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=folder, capture_output=True, text=True
    )
    assert '"k.sort"(%0) {count = 3 : i32}' in result.stdout, result.stderr


def test_with_upstream_s_package(tdconv_cli, tmp_path):
    run_with("mlir", 22, bindings.package(22).parent, tdconv_cli, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "version", "wheel"),
    [("jaxlib.mlir", 23, "jax==0.10.2"), ("iree.compiler", 24, "iree-base-compiler==3.13.0")],
)
def test_with_a_wheel(package, version, wheel, tdconv_cli, tmp_path):
    run_with(package, version, bindings.wheel(wheel), tdconv_cli, tmp_path)


def test_hints_follow_the_definitions_as_in_mlir_tblgen(tmp_path):
    (path := tmp_path / "k.td").write_text(
        DEFINITIONS
        + """include "mlir/Bindings/Python/PythonBindings.td"
        def : PythonTypeName<"::k::TileType", "k.TileType">;
        def : PythonAttrType<"K_Glaze", "k.Coats">;
        def : PythonTypeName<"::mlir::Type", "exit()">;"""
    )
    mlir = mlir_of(23)
    flags = ["-gen-python-op-bindings", "-bind-dialect=k", f"-I{mlir.include_dirs[0]}"]
    (sound := tmp_path / "sound.td").write_text(path.read_text().rpartition("def :")[0])
    theirs = mlir.run("mlir-tblgen", [*flags, sound]).stdout
    ours = generate_module("ops", str(path), dialect="k", mlir="23").text
    for hint in ("cls: _ods_ir.Value[k.TileType]", "-> _ods_ir.OpResult[k.TileType]", "k.Coats"):
        assert hint in theirs and hint in ours
    assert "exit()" not in ours
