"""`tdconv migrate`, with the new version's mlir-opt as the judge."""

from pathlib import Path

import pytest

from tdconv import TdconvError, toolchain
from tdconv.diagnostics import Source
from tdconv.lowering import lower
from tdconv.review.migrate.carrying import Carrier
from tdconv.review.migrate.chunks import Chunk
from tdconv.review.migrate.rules import UPSTREAM_RULES, read_rules, rules_between
from tests.support import corpus
from tests.support.programs import NEWER, mlir_of

OLD = """def K_GoOp : Op<K, "go">, Arguments<(ins I32:$far, I32Attr:$speed)> {
  let assemblyFormat = "$far `at` $speed attr-dict";
}
def K_StopOp : Op<K, "stop"> { let assemblyFormat = "attr-dict"; }
def K_GoneOp : Op<K, "gone"> { let assemblyFormat = "attr-dict"; }
"""
NEW = """def K_GoOp : Op<K, "go">, Arguments<(ins I32:$far, I32Attr:$pace)> {
  let assemblyFormat = "$far `pace` `(` $pace `)` attr-dict";
}
def K_HaltOp : Op<K, "halt"> { let assemblyFormat = "attr-dict"; }
"""
RULES = """[[rule]]
names = ["k.go"]
rename = { speed = "pace" }
[[rule]]
names = ["k.stop"]
becomes = "k.halt"
"""
BEFORE = """// A café.
!number = i32
func.func @f(%distance : !number) {
\t// CHECK: k.go %{{.*}} at 3
\tk.go   %distance  // far
\t    at 3
\t"k.stop"() : () -> ()
\treturn
}
"""
AFTER = BEFORE.replace("    at 3", "    pace(3)").replace("k.stop", "k.halt")


@pytest.fixture
def migrate(run, write):
    Path("rules.toml").write_text(RULES)
    sides = "--from", write(OLD, "old.td"), "--to", write(NEW, "new.td"), "--rules", "rules.toml"
    return lambda *more: run("migrate", *sides, *more)


def test_only_what_changed_is_rewritten(migrate):
    file = Path("my test.mlir")
    saved = ("\ufeff" + BEFORE.replace("\n", "\r\n")).encode()
    file.write_bytes(saved)
    result = migrate(file)
    assert result.exit_code == 1 and file.read_bytes() == saved
    assert "-\t    at 3" in result.stdout and "+\t    pace(3)" in result.stdout
    assert "my test.mlir:4: note: this may quote changed syntax" in result.stderr
    assert migrate("--write", file).exit_code == 0
    assert file.read_bytes() == ("\ufeff" + AFTER.replace("\n", "\r\n")).encode()
    again = migrate(file)
    assert (again.exit_code, again.stdout) == (0, "")


def test_what_has_no_sure_rewrite_is_reported_and_the_rest_goes_on(migrate):
    file = Path("a.mlir")
    file.write_text("k.gone\nk.stop\n// -----\nk.go ?\n// -----\nk.stop\n")
    result = migrate("--write", ".")
    assert result.exit_code == 1
    assert (
        "a.mlir:1:1: error: 'k.gone' op is gone" in result.stderr and "a.mlir:4:" in result.stderr
    )
    assert file.read_text() == "k.gone\nk.stop\n// -----\nk.go ?\n// -----\nk.halt\n"


def test_python(migrate):
    before = """from gen import k
from gen.k import stop

k.go(far,   speed = 3)  # fast
k.StopOp(), stop()
gen.parse('k.stop')
k.gone()
text = f"k.go %{name} at 3"
"""
    Path("use.py").write_text(before)
    result = migrate("--write", "use.py")
    after = (
        before.replace("speed =", "pace =")
        .replace("StopOp", "HaltOp")
        .replace("'k.stop", "'k.halt")
    )
    assert Path("use.py").read_text() == after.replace("import stop", "import halt as stop")
    assert [line.split(":")[1] for line in result.stderr.split("\n") if "error:" in line] == [
        "7",
        "8",
    ]


def test_bad_rules_are_refused(migrate):
    Path("a.mlir").write_text("k.stop")
    Path("rules.toml").write_text('[[rule]]\nnames = ["k.go"]\nbecome = "k.x"')
    result = migrate("a.mlir")
    assert result.exit_code == 2 and "become" in result.stderr


def test_what_only_the_new_mlir_opt_rejects_is_reported(run):
    text = "func.func @f(%x: i32) {\n  llvm.return %x : i32\n}\n"
    assert corpus.upstream(text)[0] and not corpus.upstream(text, version=23)[0]
    Path("a.mlir").write_text(f"module {{}}{corpus.MARKER}{text}".replace("}//", "}\n//"))
    result = run("migrate", "--from", 22, "--to", 23, "a.mlir")
    assert result.exit_code == 1 and "a.mlir:4:1: error: mlir-opt 23 says" in result.stderr


def migrated(text, old, new):
    carrier = Carrier(corpus.dialects(new), rules_between(old, new))
    return Chunk(Source("-", text), corpus.dialects(old), carrier, True).migrated()


def rule_cases():
    """Each has the last version on which it is valid in its first line."""
    for text in (Path(__file__).parent / "renamed.mlir").read_text().split(corpus.MARKER):
        yield int(text.split()[1]), text


def instructions(text, version):
    to = "amdgcn" if "amdgpu." in text or "rocdl." in text else "ptx"
    chip = "gfx942" if to == "amdgcn" else "sm_90a"
    lines = lower(text, to, chip=chip, mlir=mlir_of(version)).split("\n")
    marks = ("mbarrier", "griddep", "prefetch", "bar", "rcp", "buffer_", "v_mfma")
    words = (line.split()[0] for line in lines if line.startswith("\t") and line.strip())
    return [word for word in words if any(mark in word for mark in marks)]


@pytest.mark.not_quick
@pytest.mark.parametrize(("old", "text"), [*rule_cases()], ids=range(len([*rule_cases()])))
def test_each_rule_gives_what_the_next_version_accepts(old, text):
    if toolchain.find(str(old + 1), programs=True) is None:
        pytest.skip(f"MLIR {old + 1} is not installed")
    assert corpus.upstream(text, version=old)[0] and not corpus.upstream(text, version=old + 1)[0]
    new = migrated(text, old, old + 1)
    assert corpus.upstream(new, version=old + 1)[0]
    if "// LOWERS" in text:
        assert instructions(new, old + 1) == instructions(text, old) != []


def test_each_rule_has_a_case():
    for rule in (rule for rule in read_rules(UPSTREAM_RULES) if not rule.note):
        texts = [text for old, text in rule_cases() if old + 1 == rule.since]
        assert any(name.rstrip("*") in text for name in rule.names for text in texts), rule.names


@pytest.mark.not_quick
@pytest.mark.parametrize("version", NEWER)
def test_the_gpu_corpus(shared, version):
    done = refused = 0
    for chunk in corpus.chunks_of(sorted((shared / "corpus/mlir/gpu").glob("*.mlir"))):
        was_accepted = corpus.upstream(chunk.text, version=version)[0]
        try:
            new = migrated(chunk.text, 22, version)
        except TdconvError:
            assert not was_accepted, chunk.name
            refused += 1
            continue
        # The default chip of a target has changed, so the old one is written out.
        assert new == chunk.text or not was_accepted or "#nvvm.target" in chunk.text, chunk.name
        done += not was_accepted and bool(corpus.upstream(new, version=version)[0])
    assert done > refused


@pytest.mark.not_quick
@pytest.mark.parametrize("version", NEWER)
def test_distinct_attributes_and_aliases_keep_their_meaning(version):
    text = """#domain = #llvm.alias_scope_domain<id = distinct[7]<>>
    #a = #llvm.alias_scope<id = distinct[5]<>, domain = #domain>
    #b = #llvm.alias_scope<id = distinct[0]<>, domain = #domain>
    llvm.func @f(%p: !llvm.ptr) {
      %0 = llvm.load %p {alias_scopes = [#a], noalias_scopes = [#b]} : !llvm.ptr -> i32
      llvm.store %0, %p {alias_scopes = [#llvm.alias_scope<id = distinct[9]<>, domain = #domain>],
        noalias_scopes = [#b, #a]} : i32, !llvm.ptr
      llvm.return
    }"""
    new, (generic,) = migrated(text, 22, version), corpus.upstream(text, corpus.GENERIC)
    assert "[#b, #a]" in new and "distinct[9]" in new
    read = [corpus.upstream(each, corpus.GENERIC, version=version) for each in (new, generic)]
    assert read[0] == read[1] != [""]
