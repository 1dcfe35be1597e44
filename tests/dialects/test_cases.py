"""Each dialect's own cases, with mlir-opt as the judge. tests/support/cases.py gives their form."""

import pytest

from tdconv import SourceError
from tdconv.diagnostics import Source
from tests.support import corpus
from tests.support.cases import cases_in, dialects_with, judged
from tests.support.mutants import faults_in_mutants
from tests.support.programs import REFERENCE

VERSIONS = range(19, 25)


def each_file(kind):
    """A dialect with each version that some of its cases are written for."""
    return pytest.mark.parametrize(
        ("dialect", "version"),
        [
            pytest.param(dialect, version, marks=[pytest.mark.slow] * (version == VERSIONS[-1]))
            for dialect in dialects_with(kind)
            for version in sorted({case.version for case in cases_in(dialect, kind)})
        ],
    )


def written_for(dialect, kind, version):
    return [case for case in cases_in(dialect, kind) if case.version == version]


def error_in(text, version):
    try:
        corpus.parse(text, version)
    except SourceError as error:
        return error.message
    return None


@each_file("valid")
def test_valid_cases_are_printed_as_by_mlir_opt(dialect, version):
    chunks = judged(written_for(dialect, "valid", version), version)
    assert [chunk.name for chunk in chunks if not chunk.generic] == [], "mlir-opt rejects these"
    assert {chunk.name: found for chunk in chunks if (found := corpus.mismatch(chunk))} == {}


def test_an_error_can_point_at_each_op_even_one_that_the_text_leaves_out():
    cases = [case for d in dialects_with("valid") for case in written_for(d, "valid", REFERENCE)]
    modules = [corpus.parse(case.text) for case in cases]
    ops = [op for module in modules for op in module.walk() if op is not module]
    assert ops and [op.name for op in ops if not isinstance(op.op_error(""), SourceError)] == []


@pytest.mark.parametrize(
    ("statement", "made"),
    [
        (
            "linalg.map { arith.negf } ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)",
            ['"arith.negf"', '"linalg.yield"'],
        ),
        (
            '%0 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%c, %c) : (i32, i32) -> i32',
            ['"spirv.mlir.yield"'],
        ),
    ],
)
def test_an_op_that_a_parser_makes_has_upstreams_location(statement, made, mlir_opt):
    text = f"func.func @f(%m: memref<4xf32>) {{\n%c = spirv.Constant 1 : i32\n{statement}\nreturn}}"
    module = corpus.parse(Source("<stdin>", text))
    flags = corpus.GENERIC, "--mlir-print-debuginfo", "--mlir-print-local-scope"
    prints = module.get_asm(generic=True, debug_info=True, local_scope=True), mlir_opt(text, *flags)
    for name in made:
        (ours,), (theirs,) = ([x for x in each.split("\n") if name in x] for each in prints)
        assert ours == theirs


@each_file("invalid")
def test_invalid_cases_are_rejected_with_the_reason(dialect, version):
    cases = written_for(dialect, "invalid", version)
    accepted = [chunk.name for chunk in judged(cases, version) if chunk.generic]
    assert accepted == [], "mlir-opt accepts these"
    errors = {case: error_in(case.text, version) or "" for case in cases}
    assert {case.place: error for case, error in errors.items() if case.error not in error} == {}


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("dialect", dialects_with("valid"))
def test_what_any_version_accepts_is_accepted(dialect, version):
    chunks = judged([*cases_in(dialect, "valid"), *cases_in(dialect, "invalid")], version)
    errors = {chunk.name: error_in(chunk.generic, version) for chunk in chunks if chunk.generic}
    assert {name: error for name, error in errors.items() if error} == {}


@pytest.mark.parametrize("count", [3, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("dialect", dialects_with("valid"))
def test_a_changed_case_gets_a_verdict_and_no_wrong_rejection(dialect, count):
    cases = cases_in(dialect, "valid")
    version = min({case.version for case in cases}, key=lambda each: abs(each - REFERENCE))
    chunks = judged(written_for(dialect, "valid", version), version)
    assert faults_in_mutants(chunks, dialect, count) == {}
