import pytest

INPUT = """#map = affine_map<(d0) -> (d0 + 1)>
%0 = arith.constant {m = #map} 1 : i32 loc("a.py":1:2)
// -----
"other.op"() : () -> !other.type
// -----
%0 = arith.constant 1.0 : f32
%1 = arith.addi %0, %0 : f32
// -----
"""


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--allow-unregistered-dialect"],
        ["--allow-unregistered-dialect", "--mlir-print-op-generic"],
        ["--mlir-print-local-scope", "--mlir-print-debuginfo"],
    ],
)
def test_prints_and_exits_as_mlir_opt(tmp_path, mlir, tdconv_cli, flags):
    path = tmp_path / "in.mlir"
    path.write_text(INPUT)
    expected = mlir.run("mlir-opt", ["--split-input-file", *flags, path])
    result = tdconv_cli("opt", "--split-input-file", *flags, path)
    assert (result.returncode, result.stdout) == (1, expected.stdout)
    assert f"{path}:7:6: error: 'arith.addi' op operand 'lhs' must be" in result.stderr


def test_failure_leaves_the_output_file_alone(tmp_path, tdconv_cli):
    output = tmp_path / "out.mlir"
    assert tdconv_cli("opt", "-o", output, input="module {}").returncode == 0
    assert tdconv_cli("opt", "-", "-o", output, input="module {").returncode == 1
    assert output.read_text() == "module {\n}\n\n"
