"""Patterns, passes and interfaces in `diff` and `review`."""

import pytest

from tests.support.repositories import commit_all, dialect, edit, includes, put

OPS = (
    dialect("oven")
    + """
def Warm : OpInterface<"Warm"> {
  let cppNamespace = "::oven";
  let methods = [InterfaceMethod<"", "int", "getHeat", (ins "bool":$inside)>];
}
def oven_HeatOp : Op<oven_Dialect, "heat"> { let arguments = (ins I32:$dish, I32:$lid); }
def oven_BakeOp : Op<oven_Dialect, "bake"> { let arguments = (ins I32:$dish); }
"""
)
PATTERNS = (
    includes("Oven.td", "mlir/IR/PatternBase.td")
    + """
def Bake : Pat<(oven_HeatOp $x, $y), (oven_BakeOp $x)>;
def : Pat<(oven_BakeOp $x), (oven_BakeOp $x), [(Constraint<CPred<"cold($0)">> $x)]>;
"""
)
PASSES = (
    includes("mlir/Pass/PassBase.td")
    + """
def Cool : Pass<"cool"> { let options = [Option<"slowly", "slow", "bool", "false", "">]; }
def Air : Pass<"air">;
"""
)


@pytest.fixture(params=[{}, {"tdconv.toml": 'files = ["Oven.td"]\n'}], ids=["found", "settings"])
def changed(request, review):
    put({"Oven.td": OPS, "Patterns.td": PATTERNS, "Passes.td": PASSES} | request.param)
    commit_all()

    def changed(*arguments):
        edit(*arguments)
        found = review()
        details = {
            f"{each['status']} {each['kind']} {each['name']}": [d["text"] for d in each["details"]]
            for each in found.document["changes"]
            if not each["dialect"]
        }
        assert found.document["complete"]
        return found.status, details

    return changed


@pytest.mark.parametrize(
    ("change", "status", "expected"),
    [
        (
            ("Patterns.td", "$y), (oven_BakeOp $x)", "$y), (oven_BakeOp $y)"),
            0,
            {"changed pattern Bake": ["the results changed"]},
        ),
        (
            ("Patterns.td", "cold(", "warm("),
            0,
            {"changed pattern a pattern of oven_BakeOp": ["the C++ in the constraints changed"]},
        ),
        (
            ("Oven.td", "I32:$lid", "I32:$lid, UnitAttr:$fan"),
            1,
            {
                "changed pattern Bake": [
                    "mlir-tblgen rejects it after the change to oven.heat:"
                    " 'oven.heat' has 3 arguments, and the pattern gives it 2"
                ]
            },
        ),
        (
            ("Oven.td", "I32:$dish, I32:$lid", "I32:$lid, I32:$dish"),
            1,
            {
                "changed pattern Bake": [
                    "it was not edited, and oven.heat moved its arguments dish, lid"
                ]
            },
        ),
        (("Passes.td", 'def Air : Pass<"air">;', ""), 1, {"removed pass air": []}),
        (("Passes.td", '"air"', '"vent"'), 1, {"removed pass air": [], "added pass vent": []}),
        (
            ("Passes.td", '"slow", "bool"', '"gently", "bool"'),
            1,
            {"changed pass cool": ["option 'slow' renamed to 'gently'"]},
        ),
        (
            ("Passes.td", '"false"', '"true"'),
            0,
            {"changed pass cool": ["option 'slow' defaults to true, and did to false"]},
        ),
        (
            ("Oven.td", '"bool":$inside', '"unsigned":$shelf'),
            0,
            {
                "changed interface Warm": [
                    "method is int getHeat(unsigned), and was int getHeat(bool)"
                ]
            },
        ),
        (("Passes.td", "def Air", "// A comment.\ndef Air"), 0, {}),
    ],
)
def test_a_change_is_reported(changed, change, status, expected):
    assert changed(*change) == (status, expected)


def test_a_file_of_patterns_that_stops_loading_is_not_passed(review):
    put({"Oven.td": OPS, "Patterns.td": PATTERNS})
    commit_all()
    edit("Oven.td", "def oven_BakeOp", "def oven_RoastOp")
    found = review()
    assert found.status == 2 and "Patterns.td" in found.stderr


def test_passes_that_were_not_named_are_not_called_unchanged(run):
    put({"Oven.td": OPS, "Passes.td": PASSES})
    commit_all()
    edit("Passes.td", '"air"', '"vent"')
    said = run("review", "--base", "HEAD", "Oven.td").stdout
    assert "not read: it has passes" in said and "no changes" not in said


@pytest.mark.not_quick
def test_upstream_s_passes_and_interfaces_are_compared_with_their_dialect(run):
    said = run("diff", "--from", 20, "--to", 21, "cf", "func").stdout
    assert "changed interface CallOpInterface" in said
    assert "method added: ArrayAttr getArgAttrsAttr()" in said
    assert "changed pass convert-func-to-llvm" not in said and "pass canonicalize" not in said
