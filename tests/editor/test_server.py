"""`tdconv lsp`, through a real client."""

import random

import pytest

from tests.support.editor import Editor

DIALECT = """include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def Pot : Dialect { let name = "pot"; let cppNamespace = "::pot"; }
class Pot_Op<string name, list<Trait> traits = []> : Op<Pot, name, traits>;
def Heat : I32EnumAttr<"Heat", "heat", [I32EnumAttrCase<"low", 0>, I32EnumAttrCase<"high", 1>]>;
include "pot/More.td.inc"
def Pot_Lid : TypeDef<Pot, "Lid"> {
  let mnemonic = "lid"; let parameters = (ins "int":$size); let hasCustomAssemblyFormat = 1;
}
"""
MORE = """def Pot_BoilOp : Pot_Op<"boil"> {
  let summary = "Boil the soup";
  let description = "It ![bubbles](http://x).";
  let arguments = (ins F32:$soup, Heat:$heat);
  let results = (outs F32:$hot);
  let assemblyFormat = "$soup `on` $heat attr-dict"; let hasVerifier = 1;
}
def Pot_StirOp : Pot_Op<"stir"> {
  let arguments = (ins AnyType:$soup);
  let results = (outs AnyType:$stirred);
  let regions = (region AnyRegion:$how);
  let hasCustomAssemblyFormat = 1;
}
"""
SWALLOWING = """def Pot_WaitOp : Pot_Op<"wait"> {
  let arguments = (ins Optional<Index>:$time);
  let assemblyFormat = "($time^)? attr-dict";
}
"""
TOP, PART = "include/pot/Pot.td", "include/pot/More.td.inc"


def make_project(folder):
    (folder / "include/pot").mkdir(parents=True)
    (folder / TOP).write_text(DIALECT)
    (folder / PART).write_text(MORE)
    return folder


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with Editor(make_project(tmp_path_factory.mktemp("é pot")), mlir="22") as editor:
        yield editor


def function(*lines):
    return "\n".join(["func.func @f(%x: f32, %n: i32) {", *lines, "return", "}"])


def places(found, *severities):
    return [(line, kind) for line, kind, _ in found if not severities or kind in severities]


def test_each_chunk_gets_its_error_unless_that_is_expected(editor):
    chunks = [
        function("%0 = pot.boil %x on low"),
        function("%0 = pot.boil %x on lo"),
        function('%0 = "pot.boil"(%n) <{heat = 0 : i32}> : (i32) -> f32'),
        function("// expected-error @+1 {{x}}", "%0 = pot.boil %y on low"),
        function("// expected-error@below {{x}}", "// expected-note@below {{x}}", "pot.bowl"),
        function("pot.bowl", "// expected-error@above {{x}}"),
        function("// expected-error {{x}}", "pot.bowl"),
    ]
    found = editor.check("a.mlir", "\n// -----\n".join(chunks).replace("\n", "\r\n"))
    assert places(found) == [(7, "Error"), (12, "Error"), (37, "Error")]


BOIL, NEGATE = "%0 = pot.boil %x on low", "%0 = arith.negf %x : f32"
INVALID, EXPECTED = "%1 = arith.addi %x, %x : f32", " // expected-error {{x}}"


@pytest.mark.parametrize(
    ("first", "second", "place"),
    [
        (BOIL + EXPECTED, INVALID, (3, "Hint")),
        (BOIL, INVALID, (3, "Error")),
        (INVALID, BOIL + EXPECTED, (2, "Error")),
        (NEGATE + EXPECTED, INVALID, (3, "Error")),  # It has no C++ verifier.
        (BOIL + EXPECTED, "pot.bowl", (3, "Error")),  # Parsing comes before all verifying.
    ],
)
def test_a_fault_behind_an_expected_one_of_a_cpp_verifier_is_a_hint(editor, first, second, place):
    assert places(editor.check("a.mlir", function(first, second))) == [place]


@pytest.mark.parametrize(
    ("inside", "after", "errors"),
    [
        ("%t = arith.addf %a, %x : f32", "%1 = pot.boil %0 on low", []),
        ("%t = arith.addf %a, %n : f32", "", [3]),
        ("%t = arith.addi %a, %x : f32", "", [3]),
        ("", "%1 = pot.boil %nothing on low", [6]),
        ("", "%1 = arith.addi %x, %x : f32", [6]),
        ("", "call @nobody() : () -> ()", [6]),
    ],
)
def test_an_op_of_unknown_syntax_gets_a_hint_and_the_rest_is_checked(editor, inside, after, errors):
    text = function("%0 = pot.stir %x with (%a: f32) {", inside, "scf.yield", "} : f32", after)
    found = editor.check("a.mlir", text)
    assert places(found, "Hint") == [(2, "Hint")]
    assert places(found, "Error") == [(line, "Error") for line in errors]


def test_what_an_unknown_op_defines_is_no_fault(editor):
    text = """hw.thing @g(in %a: i1) {
      %0 = arith.xori %a, %late : i1
      %late = hw.wire %0
      cf.br ^next
    ^next:
      hw.done %0
    }
    func.func @f() {
      call @g() : () -> ()
      %c = arith.constant true
      %r = scf.if %c -> i1 { other.yield %c } else { other.yield %c }
      other.return
    }"""
    assert places(editor.check("a.mlir", text)) == [(n, "Hint") for n in (1, 3, 6, 11, 11, 12)]


def test_what_is_kept_as_text_gets_a_hint(editor):
    text = function('"arth.x"() : () -> !pan.lid', '"arth.y"() {a = "#no.pe"} : () -> () // !no.pe')
    found = editor.check("a.mlir", text)
    assert places(found) == [(2, "Hint")] * 2 and "'arth'" in found[0][2] and "'pan'" in found[1][2]


def test_a_type_whose_parser_is_cpp_gets_one_hint(editor):
    text = "\nfunc.func private @f(!pot.lid<any text>) -> tensor<2x!pot<lid<3>>>"
    ((line, severity, message),) = editor.check("a.mlir", text)
    assert (line, severity) == (2, "Hint") and "'!pot.lid' is not checked" in message


def test_columns_are_in_the_editors_units(editor):
    editor.type("a.mlir", '"a.b"() {a = "😀"} : wrong')
    (found,) = editor.diagnostics("a.mlir")
    assert (found.range.start.character, found.range.end.character) == (20, 21)


PROGRAM = """#one = affine_map<(i) -> (i)>
module @inner {
  func.func private @g()
}
func.func private @g()
func.func @f(%x: f32) attributes {a = @inner::@g, b = #one} {
  %0 = pot.stir %x {
  } : f32
  %1 = pot.boil %0 on low
  %2 = arith.addf %1, %x : f32
  call @g() : () -> ()
  %half = arith.
  return
}"""


@pytest.mark.parametrize(
    ("cursor", "expected"),
    [
        ("pot.b‸oil", ("More.td.inc", 1)),
        ("addf %‸1", ("a.mlir", 9)),
        ("%1, %x‸", ("a.mlir", 6)),
        ("boil ‸%0", ("a.mlir", 7)),
        ("stir %‸x", ("a.mlir", 6)),
        ("call @‸g", ("a.mlir", 5)),
        ("@inner::@‸g", ("a.mlir", 3)),
        ("@in‸ner::", ("a.mlir", 2)),
        ("b = #o‸ne", ("a.mlir", 1)),
        ("lo‸w", None),
    ],
)
def test_definitions_in_a_half_typed_file(editor, cursor, expected):
    text = PROGRAM.replace(cursor.replace("‸", ""), cursor)
    assert editor.definition("a.mlir", text) == expected


def test_hover_has_the_description_and_the_format(editor):
    shown = editor.hover("a.mlir", PROGRAM.replace("pot.boil", "pot.b‸oil"))
    assert all(part in shown for part in ("Boil the soup", "$soup `on` $heat", "bubbles"))
    assert editor.hover("a.mlir", PROGRAM.replace("return", "ret‸urn")).startswith("func.return")
    assert editor.definition("a.mlir", PROGRAM.replace("addf", "ad‸df"))[0] == "ArithOps.td"


@pytest.mark.parametrize(
    ("line", "some", "start"),
    [
        ("%0 = pot.b‸", {"pot.boil", "pot.stir"}, 5),
        ("  po‸", {"pot", "arith"}, 2),
        ("%0 = pot.boil %x on h‸", {"low", "high"}, 20),
        ("%0 = arith.cmpi ‸", {"slt", "eq"}, 16),
        ('"a.b"() {s = #gpu.address_space<‸', {"workgroup", "private"}, 32),
    ],
)
def test_completions(editor, line, some, start):
    items = editor.complete("a.mlir", function(line))
    assert some <= {each.label for each in items}
    assert {each.text_edit.range.start.character for each in items} == {start}


def test_a_fragment_is_checked_from_its_unsaved_text(editor):
    assert places(editor.check(PART, MORE), "Error") == []
    assert places(editor.check(PART, MORE.replace("F32:$hot", "F33:$hot")), "Error") == [
        (5, "Error")
    ]
    assert places(editor.check(PART, MORE.replace("$heat attr", "$hea attr")), "Error") == [
        (6, "Error")
    ]
    # This takes a trial of the op. Moving the op takes none, and the finding moves with it.
    assert places(editor.check(PART, MORE + SWALLOWING), "Error") == [(16, "Error")]
    editor.type(PART, f"\n\n{MORE}{SWALLOWING}")
    moved = editor.diagnostics(PART, final=False)
    assert [d.range.start.line + 1 for d in moved if d.code == "format-swallows-next-op"] == [18]
    mended = SWALLOWING.replace("($time", "(`for` $time")
    assert places(editor.check(PART, MORE + mended), "Error") == []


def test_an_error_in_another_file_is_shown_too(editor):
    editor.check(PART, "def ;;" + MORE.replace("Pot_Op", "Pan_Op"))
    editor.type(TOP, DIALECT)
    (found,) = editor.diagnostics(TOP)
    assert found.related_information[0].location.uri == editor.uri(PART)
    editor.check(PART, MORE)


def test_hover_and_definitions_in_tablegen(editor):
    shown = editor.hover(PART, MORE.replace("Pot_BoilOp", "Pot_B‸oilOp"))
    assert "= pot.boil %" in shown and "pot.boil(soup, heat, " in shown
    assert editor.definition(PART, MORE.replace("Heat:", "He‸at:") + "def {") == ("Pot.td", 5)
    assert editor.definition(PART, MORE.replace("AnyRegion", "Any‸Region"))[0].endswith(".td")
    assert editor.definition(TOP, DIALECT.replace("pot/More", "pot/‸More")) == ("More.td.inc", 1)


def test_no_half_typed_file_ends_the_server(editor):
    rng = random.Random(0)
    for name, text, count in (("a.mlir", PROGRAM, 40), (PART, MORE, 6)):
        for cut in rng.sample(range(len(text)), count):
            half = f"{text[:cut]}‸{text[cut + rng.choice([3, 30, 3000]) :]}"
            editor.definition(name, half), editor.hover(name, half), editor.complete(name, half)
            said = [each.message for each in editor.diagnostics(name)]
            assert not any("file is not checked" in each for each in said), half
    assert places(editor.check(PART, MORE), "Error") == []


def test_saving_a_definition_checks_the_open_mlir_again(tmp_path):
    with Editor(make_project(tmp_path), mlir="22") as editor:
        assert places(editor.check("a.mlir", function("%0 = pot.boil %x at low"))) == [(2, "Error")]
        editor.save(PART, MORE.replace("`on`", "`at`"))
        assert not editor.diagnostics("a.mlir")
        editor.save(PART, "def {")
        assert [d.severity.name for d in editor.diagnostics("a.mlir")] == ["Warning", "Hint"]


@pytest.mark.parametrize("is_allowed", [False, True])
def test_the_folders_python_runs_only_if_the_editor_allows_it(tmp_path, is_allowed):
    mark = f"open({str(tmp_path / 'ran')!r}, 'w')\nprint('noise')\n"
    stir = 'syntax("pot.stir", "$soup $how attr-dict `:` functional-type(operands, results)")'
    (tmp_path / "mine.py").write_text(f"from tdconv.custom import syntax\n{mark}{stir}")
    for name in () if is_allowed else ("multiprocessing", "pickle", "sitecustomize", "difflib"):
        (tmp_path / f"{name}.py").write_text(mark)
    (tmp_path / "tdconv.toml").write_text('mlir = "22"\ncounterparts = ["mine.py"]')
    with Editor(make_project(tmp_path), allowCounterparts=is_allowed) as editor:
        found = editor.check("a.mlir", function("%0 = pot.stir %x {} : (f32) -> f32"))
        editor.check(PART, MORE)
    assert (tmp_path / "ran").exists() == is_allowed
    assert places(found) == [(2, "Hint")] * (not is_allowed)
    assert any("allowCounterparts" in each for each in editor.said) != is_allowed


def test_bad_settings_are_no_all_clear(tmp_path):
    (tmp_path / "tdconv.toml").write_text("fiels = []")
    with Editor(tmp_path) as editor:
        ((_, severity, message),) = editor.check("a.mlir", "")
    assert severity == "Error" and "not checked" in message and "fiels" in message
