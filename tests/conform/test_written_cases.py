"""The suite passes over a case that mlir-opt rejects, so a slip in one would go unseen."""

import pytest

from tdconv.conform.cases.found import own_texts
from tdconv.resources import conformance_dir
from tests.support import corpus

DIALECTS = sorted(path.stem for path in (conformance_dir() / "cases").glob("*.mlir"))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_mlir_opt_verifies_each_case(dialect):
    chunks = [chunk for text in own_texts(dialect, 22) for chunk in text.split(corpus.MARKER)]
    chunks = [chunk for chunk in chunks if "// REJECTED" not in chunk]
    printed = corpus.upstream(f"\n{corpus.MARKER}".join(chunks), corpus.GENERIC)
    assert [chunk for chunk, text in zip(chunks, printed, strict=True) if not text] == []
