"""`tdconv review` on a revision and on a patch."""

import difflib
from pathlib import Path

import pytest

OLD = """\
def K_OldOp : Op<K, "old">, Arguments<(ins Optional<I32>:$x)> {
  let assemblyFormat = "($x^)? attr-dict";
}
"""
NEW = """\
def K_NewOp : Op<K, "new">, Arguments<(ins I32:$batchSize, OptionalAttr<I32Attr>:$lo)> {
  let summary = "New";
  let assemblyFormat = "$batchSize (`lo` $lo^)? attr-dict";
}
"""


def patch(path, before, after):
    lines = difflib.unified_diff(
        before.splitlines(True), after.splitlines(True), f"a/{path}", f"b/{path}"
    )
    Path("change.patch").write_text("".join(lines))
    return "change.patch"


def test_only_new_findings_count(run, report, write, commit):
    write(OLD, "include/k.td")
    commit()
    assert run("review", "--base", "HEAD").exit_code == 0
    write(NEW + OLD, "include/k.td")
    found = report("review", "--base", "HEAD")
    assert [(c["name"], c["status"]) for c in found["changes"]] == [("k.new", "added")]
    assert [(f["rule"], f["file"], f["line"]) for f in found["findings"]] == [
        ("missing-description", "include/k.td", 6)
    ]
    result = run("review", "--base", "HEAD")
    assert result.exit_code == 0
    assert "```python\n  k.new(batch_size, *, lo=..., loc=..., ip=...)\n" in result.stdout
    assert "```mlir\n  k.new %arg0\n" in result.stdout


def test_a_new_file_with_an_error_fails(run, write, commit):
    Path("README").write_text("")
    commit()
    write(OLD)
    result = run("review", "--base", "HEAD", "--format", "github", "--ignore", "missing")
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "::error file=k.td,line=7,col=25,title=format-swallows-next-op::"
    )


@pytest.mark.parametrize("in_repository", [False, True])
def test_a_patch_is_applied_to_a_copy(run, write, commit, in_repository):
    before = Path(write(OLD)).read_text()
    if in_repository:
        commit()
    result = run("review", "--patch", patch("k.td", before, before.replace(OLD, NEW)))
    assert result.exit_code == 1
    assert "removed op `k.old`" in result.stdout
    assert Path("k.td").read_text() == before


def test_a_patch_to_llvm_needs_no_checkout(mlir, report):
    name = "mlir/Dialect/UB/IR/UBOps.td"
    before = mlir.find_file(name).read_text()
    start, _, end = before.rpartition("#endif")
    after = f'{start}def UB_TrapOp : Op<UB_Dialect, "trap">;\n#endif{end}'
    found = report("review", "--patch", patch(f"mlir/include/{name}", before, after))
    assert [(c["name"], c["file"]) for c in found["changes"]] == [
        ("ub.trap", f"mlir/include/{name}")
    ]
    assert {finding["op"] for finding in found["findings"]} == {"ub.trap"}


def test_bad_use_exits_with_2(run, write, commit):
    write(OLD)
    assert "needs a git repository" in run("review", "--base", "HEAD").stderr
    commit()
    stale = patch("k.td", "other\n", "text\n")
    for arguments in ([], ["--base", "none"], ["--patch", "absent"], ["--patch", stale]):
        result = run("review", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
