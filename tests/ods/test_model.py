import json
from importlib import resources

import jsonschema
import pytest

from tdconv import SourceError, TdconvError
from tdconv.diagnostics import Source
from tdconv.ods.document import model_from_json, model_schema
from tdconv.toolchain import upstream
from tests.support.definitions import PRELUDE, kiln_model, write_kiln


@pytest.fixture(scope="module")
def nvgpu(tdconv_cli):
    result = tdconv_cli("model", "nvgpu")
    assert result.returncode == 0, result.stderr
    return result.stdout


def shipped_schema():
    return json.loads((resources.files("tdconv.ods") / "model.schema.json").read_text())


def test_shipped_schema_is_current():
    """To renew it: tdconv model --schema -o tdconv/ods/model.schema.json"""
    assert shipped_schema() == json.loads(json.dumps(model_schema()))


def test_model_validates_and_a_damaged_one_does_not(nvgpu):
    validator = jsonschema.Draft202012Validator(shipped_schema())
    document = json.loads(nvgpu)
    validator.validate(document)
    document["dialects"][0]["ops"][0]["arguments"][0]["kind"] = "banana"
    assert not validator.is_valid(document)


def test_model_reads_back_and_names_no_folder_of_the_machine(nvgpu, mlir):
    model = model_from_json(Source("nvgpu.json", nvgpu))
    assert (model.version, [dialect.name for dialect in model.dialects]) == (1, ["nvgpu"])
    assert str(mlir.prefix) not in nvgpu


def test_model_of_a_later_format_is_refused(nvgpu):
    with pytest.raises(TdconvError, match="upgrade tdconv"):
        model_from_json(Source("later.json", nvgpu.replace('"version": 1', '"version": 2', 1)))


def test_ops_and_their_arguments_are_those_that_llvm_tblgen_sees(nvgpu, mlir):
    arguments = ["--dump-json", "-I", mlir.include_dirs[0], upstream.entry_files(mlir, "nvgpu")[0]]
    records = json.loads(mlir.run("llvm-tblgen", arguments).stdout)
    expected = {
        "nvgpu." + records[name]["opName"]: [arg for _, arg in records[name]["arguments"]["args"]]
        for name in records["!instanceof"]["Op"]
    }
    (dialect,) = model_from_json(Source("nvgpu.json", nvgpu)).dialects
    assert {op.name: [a.name for a in op.arguments] for op in dialect.ops} == expected


def test_unknown_cpp_is_listed_as_unchecked(tmp_path, tdconv_cli):
    path = write_kiln(
        tmp_path,
        """def Hot : Type<CPred<"::kiln::isHot($_self)">, "hot type">;
        def Kiln_AOp : Kiln_Op<"a"> { let arguments = (ins Hot:$x, I32:$y); }""",
    )
    assert json.loads(tdconv_cli("model", path).stdout)["unchecked"] == [
        {
            "subject": "kiln.a",
            "constraint": "x: hot type",
            "reason": "it needs a counterpart of kiln::isHot",
        }
    ]


def test_bit_enum_with_groups(tmp_path):
    (enum,) = kiln_model(
        tmp_path,
        """def A : I16BitEnumCaseBit<"a", 0>;  def B : I16BitEnumCaseBit<"b", 3>;
        def Both : BitEnumCaseGroup<"both", [A, B]>;
        def Flags : I16BitEnum<"Flags", "", [I16BitEnumCaseNone<"none">, A, B, Both]>;""",
    ).enums
    assert (enum.is_bit_enum, enum.width) == (True, 16)
    assert [(c.symbol, c.value) for c in enum.cases] == [
        ("none", 0),
        ("a", 1),
        ("b", 8),
        ("both", 9),
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("let arguments = (ins I32:$x, I32:$x);", "two fields named 'x'"),
        ("let arguments = (ins Variadic<I32>:$x, Variadic<I32>:$y);", "AttrSizedOperandSegments"),
        ("let arguments = (ins I32Attr);", "must have a name"),
        ("let arguments = (ins 3:$x);", "must be a constraint"),
        ("let results = (outs I32Attr:$x);", "must be a type constraint"),
        ('let arguments = (ins VariadicOfVariadic<I32, "n">:$x);', "no attribute 'n'"),
    ],
)
def test_faulty_definition_gets_a_located_error(tmp_path, fields, message):
    with pytest.raises(SourceError, match=message) as caught:
        kiln_model(tmp_path, f'def Kiln_AOp : Kiln_Op<"a"> {{\n{fields}\n}}')
    assert caught.value.location.line == PRELUDE.count("\n") + 2
    assert caught.value.line_text == fields


def test_fault_in_a_format_points_into_it(tmp_path, tdconv_cli):
    path = write_kiln(
        tmp_path, 'def Kiln_AOp : Kiln_Op<"a"> {\n let assemblyFormat = [{\n  attr-dict $nope }];}'
    )
    result = tdconv_cli("generate", path, "-o", tmp_path / "gen")
    assert result.returncode == 1
    assert result.stderr.splitlines()[1:3] == ["  attr-dict $nope }];}", "            ^"]
    assert not (tmp_path / "gen" / "kiln.py").exists()


def test_predicate_that_doubles_is_refused(tmp_path):
    doubling = "".join(f"def P{n + 1} : And<[P{n}, P{n}]>;\n" for n in range(40))
    body = f"""def P0 : CPred<"true">;\n{doubling}
    def Kiln_AOp : Kiln_Op<"a"> {{ let arguments = (ins Type<P40>:$x); }}"""
    with pytest.raises(SourceError, match="more than 100,000 conditions"):
        kiln_model(tmp_path, body)
