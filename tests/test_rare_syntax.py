"""Custom syntax that neither the corpus nor the cases of the suite are sure to reach."""

import pytest

from tests.support import corpus
from tests.support.programs import mlir_opt

MAP = "omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses({}) capture(ByRef) {} -> !llvm.ptr"


def assert_printed_as_upstream(text, version):
    assert f"{corpus.parse(text, version)}\n" == mlir_opt(text, version=version)


@pytest.mark.not_quick
@pytest.mark.parametrize(
    ("version", "members"), [(19, "[0,-1], [1,2]"), (20, "[0], [1, 2]"), (21, "[0], [1, 2]")]
)
def test_maps_whose_flags_are_an_integer(version, members):
    listed = f"members(%0, %1 : {members} : !llvm.ptr, !llvm.ptr)"
    text = f"""func.func @f(%p: !llvm.ptr) {{
      %0 = {MAP.format("present, close, always, tofrom, delete", "")}
      %1 = {MAP.format("ompx_hold, implicit", "")}
      %2 = {MAP.format("return_param", listed)}
      return
    }}"""
    assert_printed_as_upstream(text, version)


@pytest.mark.parametrize("word", ["", "mutable", "nested"])
def test_the_word_after_an_imported_global(word):
    assert_printed_as_upstream(f'wasmssa.import_global "g" from "m" as @g {word} : i32', 22)
