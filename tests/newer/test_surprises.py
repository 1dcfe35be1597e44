"""What this tdconv does not know, in an MLIR's own files, costs one definition."""

import shutil
import subprocess
import sys

import pytest

from tdconv.toolchain.layout import VERSION_FILE

KILN = """include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Kiln : Dialect { let name = "kiln"; }
class Novelty;
def Novel : Novelty;
def Kiln_CoolOp : Op<Kiln, "cool"> { let assemblyFormat = "`slowly` attr-dict"; }
"""
FIRE = 'def Kiln_FireOp : Op<Kiln, "fire"%s> { let arguments = (ins I32Attr:$heat%s); %s }\n'
DIRECTIVE = FIRE % ("", "", 'let assemblyFormat = "sparkle($heat) attr-dict";')
SURPRISES = {
    "directive": (DIRECTIVE, "sparkle"),
    "trait": (FIRE % (', [NativeOpTrait<"Glows">]', "", ""), "unknown trait 'Glows'"),
    "argument": (FIRE % ("", ", Novel:$odd", ""), "'Novel'"),
    "parameter": (
        FIRE % ("", "", "") + 'def Cone : AttrDef<Kiln, "Cone"> '
        '{ let mnemonic = "cone"; let parameters = (ins Novel:$odd); '
        'let assemblyFormat = "$odd"; }\n',
        "cone",
    ),
}
USE = """from gen import kiln, parse
assert str(kiln.CoolOp()).strip() == "kiln.cool slowly"
print(parse(kiln.FireOp(900).get_asm(generic=True)).get_asm(generic=True))
"""


@pytest.fixture
def tree(mlir, tmp_path):
    """An MLIR with only the core of the definitions, and room for a dialect of its own."""
    root = tmp_path / "mlir/include/mlir"
    for folder in ("IR", "Interfaces"):
        only_td = shutil.ignore_patterns("*.h", "*.inc")
        shutil.copytree(mlir.include_dirs[0] / "mlir" / folder, root / folder, ignore=only_td)
    (tmp_path / "mlir" / VERSION_FILE).write_text('PACKAGE_VERSION "24.0.0"')
    (root / "Dialect/Kiln").mkdir(parents=True)
    return tmp_path / "mlir"


@pytest.mark.parametrize(("definition", "reason"), SURPRISES.values(), ids=SURPRISES)
def test_the_op_keeps_its_class_and_strict_refuses(tree, tmp_path, tdconv_cli, definition, reason):
    (tree / "include/mlir/Dialect/Kiln/KilnOps.td").write_text(KILN + definition)
    command = "generate", "kiln", "--mlir", tree, "-o", tmp_path / "gen"

    refused = tdconv_cli(*command, "--strict")
    assert refused.returncode == 1 and reason in refused.stderr, refused.stderr
    assert not (tmp_path / "gen").exists()

    result = tdconv_cli(*command)
    assert result.returncode == 0, result.stderr
    _, listed = result.stdout.split("Not understood by this tdconv: 1\n")
    assert "KilnOps.td:" in listed.splitlines()[0] and reason in listed.splitlines()[0]
    used = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert '"kiln.fire"() <{heat = 900 : i32}>' in used.stdout, used.stderr


@pytest.mark.parametrize(("version", "status"), [("24.0.0", 1), ("25.0.0", 0)])
def test_a_user_s_unknown_directive_is_an_error_unless_the_mlir_is_unknown_too(
    tree, tmp_path, tdconv_cli, version, status
):
    (tree / VERSION_FILE).write_text(f'PACKAGE_VERSION "{version}"')
    (tmp_path / "Mine.td").write_text(KILN + DIRECTIVE)
    result = tdconv_cli("generate", "Mine.td", "--mlir", tree, "-o", "gen", cwd=tmp_path)
    assert result.returncode == status
    assert "Mine.td:7:" in (result.stderr if status else result.stdout)
