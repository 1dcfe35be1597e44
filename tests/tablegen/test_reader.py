"""The Python interface: values, locations, laziness, sharing and errors."""

import contextlib
import json
import random
import re
from pathlib import Path

import pytest

from tdconv import tablegen
from tdconv.diagnostics import SourceError, TdconvError


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="main.td"):
        Path(name).write_bytes(text.encode())
        return name

    return write


def text_at(location):
    return Path(location.file).read_text().splitlines()[location.line - 1][location.column - 1 :]


def test_values_are_plain_python(write):
    records = tablegen.read(
        write(
            "class A; class B : A; def z : A; def o : B { int u; dag d = (z 1:$x, $y, [[{c}]]); }"
        )
    )
    z, o = records.defs.values()
    assert records.derived_from("A") == [z, o]
    assert records.derived_from("Unknown") == []
    assert (o.superclasses, o.field_names, o.anonymous) == (("A", "B"), ("u", "d"), False)
    assert o["d"].operator is z
    assert o["d"].args == (("x", 1), ("y", None), (None, ("c",)))
    assert (o["u"], o.get("u", 3), o.get("missing", 4)) == (None, 3, 4)
    assert "u" in o
    assert "NAME" not in o
    with pytest.raises(KeyError):
        o["NAME"]


def test_locations_follow_values_through_arguments(write):
    path = write(
        """def ins; defvar shared = (ins 3:$c);
        class A<string s, dag d> { string text = s; dag args = !con(d, shared); string t = s # s; }
        class B<string s> : A<s, (ins 1:$a, 2:$b)>;
        multiclass M<string s> { def _x : B<s>; }
        defm outer : M<[{the code}]>;
        def user { A a = B<"quoted">; }"""
    )
    defs = tablegen.read(path).defs
    record = defs["outer_x"]
    assert text_at(record.location).startswith("outer :")
    assert text_at(record.field_location("text")).startswith("the code")
    assert text_at(record.field_location("t")).startswith("s # s")
    assert [text_at(record.location_of_argument("args", i))[:4] for i in range(3)] == [
        "1:$a",
        "2:$b",
        "3:$c",
    ]
    assert text_at(defs["user"]["a"].field_location("text")).startswith("quoted")


def test_a_field_is_computed_when_read(write):
    path = write("class A<int n> { int bad = !div(1, n); int good = n; }\ndef a : A<0>;")
    record = tablegen.read(path).defs["a"]
    assert record["good"] == 0
    for _ in range(2):
        with pytest.raises(SourceError, match=r"main.td:1:28: error: division by zero"):
            record["bad"]
    with pytest.raises(SourceError, match="division by zero"):
        tablegen.dump_json(path)


@pytest.mark.parametrize(
    "use",
    [
        "def a : A<0>;",
        "class B<int n> { A a = A<n>; } def b : B<0>;",
        "class B<A x> { A a = x; } class C<int n> : B<A<n>>; def c : C<0>;",
        "multiclass M<A x> { def d { A a = x; } } foreach i = [0] in defm m : M<A<i>>;",
    ],
)
def test_asserts_run_though_nothing_is_read(write, use):
    with pytest.raises(SourceError, match="assertion failed: n is 0"):
        tablegen.read(write('class A<int n> { assert n, "n is " # n; }' + use))


def test_long_chains_are_read_on_demand(write):
    fields = "".join(f"int f{i + 1} = !add(f{i}, 1);" for i in range(10_000))
    path = write(
        f"def a {{ int f0 = 0; {fields} }}"
        "class A<int n> { int v = !if(n, !add(A<!sub(n, 1)>.v, 1), 0); } def b : A<990>;"
        "def c { list<int> l = !foldl([]<int>, !range(10000), s, i, s # [i]); }"
    )
    a, b, c = tablegen.read(path).defs.values()
    assert (a["f10000"], b["v"], c["l"]) == (10_000, 990, tuple(range(10_000)))


def test_errors_show_the_include_chain(write):
    write("\ndef a : Missing;", "inner.td")
    write('\n\ninclude "inner.td"', "middle.td")
    with pytest.raises(SourceError) as caught:
        tablegen.read(write('include "middle.td"'))
    assert str(caught.value).splitlines() == [
        "inner.td:2:9: error: there is no class 'Missing'",
        "def a : Missing;",
        "        ^",
        "middle.td:3:1: note: included from here",
        "main.td:1:1: note: included from here",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def a { int x = 1 }", "1:19: error: expected ';', found '}'"),
        ("def a { int x = ; }", "1:17: error: expected a value, found ';'"),
        ("def a {", "1:8: error: expected a declaration, found the end of the file"),
        ("class A {};", "1:11: error: expected a statement, found ';'"),
    ],
)
def test_syntax_errors_say_what_was_expected(write, text, message):
    with pytest.raises(SourceError, match=re.escape(message)):
        tablegen.read(write(text))


def test_a_reader_shares_only_what_is_the_same(write):
    write("def fixed;", "fixed.td")
    write('def v { int n = size; bit e = !exists<A>("x"); }', "varies.td")
    write("class A;", "base.td")
    includes = 'include "fixed.td"\ninclude "varies.td"'
    reader = tablegen.Reader()
    one = reader.read(write(f'include "base.td"\ndefvar size = 1; def x : A;\n{includes}'))
    two = reader.read(write(f'include "base.td"\ndefvar size = 2;\n{includes}'))
    assert one.defs["fixed"] is two.defs["fixed"]
    assert [(r.defs["v"]["n"], r.defs["v"]["e"]) for r in (one, two)] == [(1, 1), (2, 0)]
    assert two.files == ("main.td", "base.td", "fixed.td", "varies.td")
    write("def changed;", "fixed.td")
    assert list(reader.read("main.td").defs) == ["changed", "v"]


def test_each_entry_file_may_complete_a_declared_class(write):
    write("class A;", "base.td")
    reader = tablegen.Reader()
    for number in (1, 2):
        path = write(f'include "base.td"\nclass A {{ int n = {number}; }} def a : A;')
        assert reader.read(path).defs["a"]["n"] == number
    assert "n" not in reader.read(write('include "base.td"\ndef a : A;')).defs["a"]


def test_files_as_editors_save_them(write):
    clean = '#ifndef G\n#define G\n// é\ndef a {\n\tcode c = [{x\ny}]; string s = "é"; }\n#endif\n'
    saved = "\ufeff" + clean.rstrip().replace("\n", "\r\n")
    expected = tablegen.dump_json(write(clean, "é b.td"))
    assert tablegen.dump_json(write(saved, "é b.td")) == expected


def test_a_bad_macro_name_is_refused():
    with pytest.raises(TdconvError, match="invalid macro name 'A=1'"):
        tablegen.Reader(defines=["A=1"])


def test_mutated_programs_are_read_or_get_a_located_error(write):
    lines = Path(__file__).with_name("corners.txt").read_text(encoding="utf-8").splitlines()
    programs = [re.findall(r'"[^"]*"|[!$]?\w+|\[\{|\}\]|\.\.\.|\S', line) for line in lines]
    vocabulary = [token for program in programs for token in program]
    generator = random.Random(1)
    accepted = 0
    for _ in range(2000):
        tokens = list(generator.choice(programs))
        tokens[generator.randrange(len(tokens))] = generator.choice(vocabulary)
        with contextlib.suppress(SourceError):
            accepted += bool(json.loads(tablegen.dump_json(write(" ".join(tokens)))))
    assert accepted > 50


def test_the_command(write, tdconv_cli, tmp_path):
    (tmp_path / "inc").mkdir()
    write('dump "hello";', "inc/own.td")
    write('include "own.td"\ninclude "mlir/IR/Traits.td"\n#ifdef X\ndef t : Trait;\n#endif\n')
    result = tdconv_cli("records", "main.td", "-I", "inc", "-D", "X", "-o", "out.json")
    assert (result.returncode, result.stderr) == (0, "inc/own.td:1:1: note: hello\n")
    before = Path("out.json").read_text()
    assert json.loads(before)["t"]["!superclasses"] == ["Trait"]
    result = tdconv_cli("records", "main.td", "-o", "out.json")
    assert result.returncode == 1
    assert result.stderr.startswith("main.td:1:9: error: could not find include file 'own.td'")
    assert Path("out.json").read_text() == before
