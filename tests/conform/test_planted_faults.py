"""The suite can fail: each fault is planted in generated code, and the right check finds it."""

import copy
import importlib
import shutil

import pytest

from tdconv.conform import Verdict, run_suite

# The check that must fail, the text to find from the class or enum on, and what replaces it.
FAULTS = {
    "operands swapped in the builder": ("build", "(lhs, rhs), (result", "(rhs, lhs), (result"),
    "arguments swapped in the function": (
        "build",
        "lhs, rhs, side, bias=",
        "rhs, lhs, side, bias=",
    ),
    "a dropped attribute": ("build", '"note": SubtractOp.note.encode(note),', ""),
    "a wrong default": ("build", "default=7", "default=8"),
    "a wrong enum value": ("build", "Top = 5", "Top = 4"),
    "a wrong inferred type": ("build", "or _api.type_of(lhs)", "or ir.f32"),
    "a getter of the wrong field": (
        "build",
        "    def _verify_type_rules(",
        "    def __getattribute__(self, name):\n"
        "        return super().__getattribute__(name.replace('lhs', 'rhs'))\n"
        "    def _verify_type_rules(",
    ),
    "a missing space": ("print", 'p.write(" from ")', 'p.write(" from")'),
    "a wrong enum spelling": ("print", '"right"', '"rihgt"'),
    "a default that is printed": ("print", 'if opdef.is_set(self, "bias")', "if True"),
    "a dropped dictionary": ("print", 'opdef.attr_dict(self, "side", "bias")', "{}"),
    "operands swapped in the parser": (
        "parse",
        "p.resolve_operand(lhs, lhs_type), p.resolve_operand(rhs, lhs_type)",
        "p.resolve_operand(rhs, lhs_type), p.resolve_operand(lhs, lhs_type)",
    ),
    "a wrong keyword in the parser": ("parse", 'p.accept("plus")', 'p.accept("minus")'),
    "a rule that always holds": (
        "verify",
        "_api.same_types(op.lhs, op.rhs, op.difference)",
        "True",
    ),
    "a constraint that is too lax": (
        "verify",
        "_api.is_case(a, Side)",
        "isinstance(a, ir.IntegerAttr)",
    ),
    "a constraint that is too strict": ("verify", '_api.is_integer(t, prefix="i")', "False"),
}


@pytest.fixture(scope="module")
def package(tmp_path_factory, tdconv_cli, forms_td):
    folder = tmp_path_factory.mktemp("clean") / "package"
    assert tdconv_cli("generate", forms_td, "-o", folder).returncode == 0
    return folder


def with_fault(subject, package, folder, monkeypatch, old, new):
    """`subject` with its generated code replaced by a copy that has the fault."""
    name = f"planted_{folder.name}".replace("-", "_")
    module = shutil.copytree(package, folder / name) / "forms.py"
    source = module.read_text()
    start = (
        source.index("class SubtractOp") if old in source.partition("class SubtractOp")[2] else 0
    )
    assert old in source[start:]
    module.write_text(source[:start] + source[start:].replace(old, new, 1))
    monkeypatch.syspath_prepend(folder)
    planted = copy.copy(subject)
    planted.dialects = importlib.import_module(name).DIALECTS
    planted.type, planted.attribute = planted._read_type, planted._read_attribute
    return planted


@pytest.mark.parametrize("fault", FAULTS)
def test_the_fault_is_caught(fault, forms, package, tmp_path, monkeypatch):
    check, old, new = FAULTS[fault]
    subject = with_fault(forms, package, tmp_path, monkeypatch, old, new)
    report = run_suite(subject, ops=["forms.subtract"])
    op = report.ops["forms.subtract"]
    assert op.checks[check] is Verdict.FAIL, op.checks
    assert report.failed
    reproducer = op.details[check].findings[0].reproducer
    assert "forms.subtract" in reproducer.text and reproducer.file in reproducer.command


def test_a_failure_is_shrunk(forms, package, tmp_path, monkeypatch):
    subject = with_fault(forms, package, tmp_path, monkeypatch, *FAULTS["a missing space"][1:])
    (finding,) = (
        run_suite(subject, ops=["forms.subtract"]).ops["forms.subtract"].details["print"].findings
    )
    assert not {"note", "bias", "tag", "other."} & set(
        finding.reproducer.text.replace("{", " ").split()
    )
    assert " from%" in finding.example.ours and " from %" in finding.example.upstream
