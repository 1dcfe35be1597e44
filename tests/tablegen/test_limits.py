"""Runaway input is refused, and long flat input is read, in a process with 2 GB of memory."""

import json
import resource
import subprocess
import sys

import pytest

MANY = 10_000
DEEP = 100_000
RUNAWAYS = {
    "include cycle": ('include "input.td"', "includes are nested"),
    "class recursion": (
        "class A<int n> { int v = A<!add(n, 1)>.v; } def a : A<0>;",
        "class instances are nested",
    ),
    "endless chain of records": (
        "class A<int n> { A next = A<!add(n, 1)>; } def a : A<0>;",
        "class instances are nested",
    ),
    "branching recursion": (
        "class A<int n, int k> { int v = !if(n, !add(A<!sub(n, 1), !mul(k, 2)>.v,"
        " A<!sub(n, 1), !add(!mul(k, 2), 1)>.v), 1); } def a : A<60, 1>;",
        "more work",
    ),
    "range": ("defvar x = !range(1000000000000);", "more than 1,048,576 elements"),
    "foreach range": ("foreach i = 0...1000000000000 in def a#i;", "more than 1,048,576"),
    "slice": ("defvar x = [1][0...1000000000000];", "more than 1,048,576"),
    "splat": ("defvar x = !listsplat(0, 1000000000000);", "more than 1,048,576"),
    "splat of splats": (
        "defvar x = !listsplat(!listsplat(0, 1000000), 1000000);",
        "more than 1,048,576",
    ),
    "doubling string": ('defvar x = !foldl("a", !range(64), s, i, s # s);', "a string has more"),
    "doubling list": (
        "defvar x = !foldl([1], !range(64), s, i, s # [1]);\n"
        "defvar y = !foldl([1], !range(64), s, i, !listconcat(s, s));",
        "more than 1,048,576",
    ),
    "doubling dag": ("def o; defvar x = !foldl((o), !range(64), d, i, (o d, d));", "more than"),
    "deep dag": ("def o; def a { dag x = !foldl((o), !range(100000), d, i, (o d)); }", "deeply"),
    "nested loops": (
        "defvar r = !range(1000000); defvar x = !foreach(i, r, !size(!filter(j, r, !eq(i, j))));",
        "more work",
    ),
    "many defs": ("foreach i = 0...999 in foreach j = 0...999999 in def a#i#_#j;", "more work"),
    "many long strings": (
        'defvar s = !foldl("a", !range(23), t, i, t # t);'
        "defvar x = !foreach(i, !range(100000), !strconcat(s, !cast<string>(i)));",
        "more work",
    ),
    "many long ranges": (
        "class A<list<int> l> { int n = 1; }"
        "defvar x = !foreach(i, !range(500), A<!range(i, 1000000)>.n);",
        "more work",
    ),
    "wide bits": ("def a { bits<1000000000000> b; }", "width of bits"),
    "brackets": (f"defvar x = {'[' * DEEP}1{']' * DEEP};", "brackets are nested"),
    "operators": (f"defvar x = {'!not(' * DEEP}1{')' * DEEP};", "brackets are nested"),
    "statements": (f"{'if 1 then ' * DEEP} def a;", "nested too deeply"),
    "suffixes": (f"defvar x = 1{'{0}' * DEEP};", "nested too deeply"),
    "long number": (f"defvar x = {'9' * DEEP};", "out of range"),
}


def run_capped(tmp_path, text):
    (tmp_path / "input.td").write_text(text)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "tdconv", "records", "input.td"]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=cap)


@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_input_gets_a_located_error(tmp_path, name):
    text, message = RUNAWAYS[name]
    result = run_capped(tmp_path, text)
    assert result.returncode == 1
    assert result.stderr.startswith("input.td:")
    assert message in result.stderr.splitlines()[0]


def test_long_flat_input_is_read(tmp_path):
    pastes = " # ".join(["x"] * MANY)
    lines = [
        f"class A<string x> {{ string s = {pastes}; int n = !add({', '.join(['1'] * MANY)}); }}",
        'def a : A<"ab">;',
        f"def b {{ list<int> l = {' # '.join(['[1]'] * MANY)}; }}",
        "/*" * DEEP + "*/" * DEEP,
        *(f"#ifndef M{i}\ndef d{i} {{ int v = {i}; }}" for i in range(MANY)),
        *["#endif"] * MANY,
    ]
    result = run_capped(tmp_path, "\n".join(lines))
    assert result.stderr == ""
    records = json.loads(result.stdout)
    assert (records["a"]["s"], records["a"]["n"]) == ("ab" * MANY, MANY)
    assert records["b"]["l"] == [1] * MANY
    assert records[f"d{MANY - 1}"]["v"] == MANY - 1
