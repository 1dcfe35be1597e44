"""Every changed file is read, or is named as not read."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.repositories import (
    attribute,
    commit_all,
    dialect,
    edit,
    enum,
    git,
    guarded,
    includes,
    ops,
    put,
)

OVEN = dialect("oven") + ops("oven", "heat", "bake")
BELT = dialect("belt") + ops("belt", "run", "stop")
BAKE, STOP = ops("oven", "bake"), ops("belt", "stop")


def start(files):
    put(files)
    commit_all()


@pytest.mark.parametrize(
    ("files", "changed"),
    [
        pytest.param(
            {
                "include/Oven/OvenOps.td": OVEN,
                "include/Oven/Oven.td": includes("Oven/OvenOps.td"),
                "python/OvenOps.td": includes("Oven/Oven.td"),
            },
            "include/Oven/OvenOps.td",
            id="a wrapper of the same name",
        ),
        *(
            pytest.param({"Oven.td": dialect("oven") + includes(name), name: BAKE}, name, id=name)
            for name in ("Ops.td.inc", "ops.def", "my opérations/Ops.td")
        ),
    ],
)
def test_a_removed_op_is_found_wherever_it_stood(review, files, changed):
    start(files)
    edit(changed, BAKE, "")
    found = review()
    assert (found.status, found.changes) == (1, {"removed oven.bake"})
    assert found.files == {changed: ["oven"]}


def test_a_named_entry_file_brings_what_it_includes(review):
    start({"Oven.td": dialect("oven") + includes("Ops.inc"), "Ops.inc": BAKE})
    put({"Ops.inc": ""})
    assert review("Oven.td").changes == {"removed oven.bake"}


def test_an_attribute_file_that_no_op_includes_counts(review):
    base = includes("Base.td")
    files = {"Base.td": guarded("b", dialect("oven")), "Ops.td": base + BAKE}
    start(files | {"Attrs.td": base + attribute("oven", "hot")})
    put({"Attrs.td": base + attribute("oven", "warm")})
    assert review().changes == {"removed oven.hot", "added oven.warm"}


def test_a_new_include_of_another_dialect_adds_nothing(review):
    start({"a/Oven.td": OVEN, "b/Belt.td": guarded("belt", BELT)})
    put({"a/Oven.td": includes("b/Belt.td") + OVEN})
    found = review()
    assert (found.status, found.changes, found.files) == (0, set(), {"a/Oven.td": ["oven"]})


@pytest.mark.parametrize("arguments", [(), ("oven",), ("New.td",)])
def test_a_renamed_entry_file_changes_nothing(review, arguments):
    start({"Old.td": OVEN})
    os.rename("Old.td", "New.td")
    found = review(*arguments)
    assert (found.status, found.changes) == (0, set())


def test_a_deleted_dialect_is_removed(review):
    start({"Oven.td": OVEN, "Belt.td": BELT})
    os.unlink("Belt.td")
    assert review().changes == {"removed belt", "removed belt.run", "removed belt.stop"}


@pytest.mark.parametrize("arguments", [(), ("Oven.td",)])
def test_a_fragment_that_nothing_includes_is_not_passed(run, review, arguments):
    start({"Oven.td": OVEN})
    put({"More.td": ops("oven", "grill")})
    found = review(*arguments)
    assert (found.status, found.files) == (2, {"More.td": "not-judged"})
    assert "More.td is not judged" in found.stderr and not found.document["complete"]
    for format in ("text", "markdown", "github", "sarif"):
        result = run("review", "--base", "HEAD", "--format", format, *arguments)
        assert result.exit_code == 2
        assert "More.td" in result.stdout and "no changes" not in result.stdout


def test_a_dialect_that_the_settings_lack_is_not_passed(review):
    start({"Oven.td": OVEN, "Belt.td": BELT, "tdconv.toml": 'files = ["Oven.td"]\n'})
    edit("Belt.td", STOP, "")
    assert review().status == 2
    put({"tdconv.toml": 'files = ["Oven.td"]\nexclude = ["B*.td"]\n'})
    found = review()
    assert (found.status, found.files) == (0, {"Belt.td": "not-asked-for"})


def test_a_dialect_that_the_arguments_leave_out_is_named(run):
    start({"a/Oven.td": OVEN, "b/Belt.td": BELT})
    edit("b/Belt.td", STOP, "")
    result = run("review", "--base", "HEAD", "oven", "--format", "text")
    assert result.exit_code == 0
    assert "b/Belt.td: not read" in result.stdout and "no changes" not in result.stdout


@pytest.mark.parametrize(
    "text",
    [
        "// RUN: not mlir-tblgen %s\n" + dialect("bad") + ops("bad", "x"),
        "class Register; def R0 : Register;\n",
    ],
    ids=["a lit test", "no MLIR"],
)
def test_a_file_with_nothing_to_judge_passes(review, text):
    start({"Oven.td": OVEN})
    put({"Other.td": text})
    found = review()
    assert (found.status, found.files) == (0, {"Other.td": "nothing-to-judge"})


@pytest.mark.parametrize("broken", ["def X : Nonsense;\n", "def {", 'include "Gone.td"\n'])
@pytest.mark.parametrize("side", ["old", "new"])
def test_the_others_are_judged_when_a_dialect_does_not_load(review, side, broken):
    start({"a/Oven.td": OVEN, "b/Belt.td": BELT + broken * (side == "old")})
    put({"a/Oven.td": OVEN.replace(BAKE, ""), "b/Belt.td": BELT + broken * (side == "new")})
    found = review()
    assert (found.status, found.changes) == (2, {"removed oven.bake"})
    (fault,) = found.document["faults"]
    assert (fault["side"], fault["dialects"], fault["line"]) == (side, ["belt"], 6)
    assert found.stderr.startswith("b/Belt.td:6:") and found.files["b/Belt.td"] == "not-judged"


def test_a_dialect_that_loads_in_part_loses_nothing(review):
    base = includes("Base.td")
    files = {"Base.td": guarded("b", dialect("oven")), "Attrs.td": base + attribute("oven", "hot")}
    start(files | {"All.td": base + includes("Ops.inc"), "Ops.inc": BAKE})
    os.unlink("Ops.inc")
    found = review()
    assert (found.status, found.changes) == (2, set())


def test_lint_judges_the_others_too(run):
    put({"a/Oven.td": OVEN, "b/Belt.td": BELT + "def {"})
    result = run("lint", "--verbose")
    assert result.exit_code == 2 and "b/Belt.td:6:" in result.stderr
    assert "oven.bake" in result.stdout and "incomplete" in result.stdout
    assert run("lint", "--write-baseline", "known.json").exit_code == 2
    assert not Path("known.json").exists()


def test_counterparts_that_do_not_import_are_not_passed_over(run):
    format = '{ let assemblyFormat = "($x^)? attr-dict"; }'
    tail = f'def T : Op<oven_Dialect, "t">, Arguments<(ins Optional<I32>:$x)> {format}'
    put({"Oven.td": OVEN + tail, "mine.py": "1 / 0\n"})
    result = run("lint", "--counterparts", "mine.py")
    assert result.exit_code == 2 and "mine.py:1:1: error" in result.stderr


def test_text_behind_a_macro_is_not_passed(review):
    start({"Oven.td": guarded("oven", dialect("oven") + f"#ifdef FANCY\n{BAKE}#endif\n")})
    edit("Oven.td", BAKE, "")
    assert (review().status, review().files) == (2, {"Oven.td": "not-judged"})
    assert review("-D", "FANCY").changes == {"removed oven.bake"}


def test_a_macro_of_the_build_is_defined(review):
    build = {"CMakeLists.txt": "mlir_tablegen(Ops.h.inc -gen-op-decls -DFANCY)\n"}
    start(build | {"Oven.td": dialect("oven") + f"#ifdef FANCY\n{BAKE}#endif\n"})
    edit("Oven.td", BAKE, "")
    assert review().changes == {"removed oven.bake"}


def test_dialects_of_one_name_are_judged_apart(review):
    start({f"chapter{n}/Ops.td": OVEN for n in (1, 2, 3)})
    edit("chapter2/Ops.td", BAKE, "")
    edit("chapter3/Ops.td", BAKE, BAKE + ops("oven", "grill"))
    assert review().changes == {"removed oven.bake", "added oven.grill"}


def test_a_file_of_enums_alone_is_its_dialect_s(review):
    start({"Oven.td": OVEN, "Enums.td": enum("oven", "Fan", "Grill")})
    put({"Enums.td": enum("oven", "Fan")})
    found = review()
    assert (found.status, found.changes) == (1, {"changed oven.Mode"})


def test_an_enum_that_no_dialect_owns_is_compared_where_it_is_used(review):
    user = 'def Set : Op<oven_Dialect, "set">, Arguments<(ins Mode:$mode)>;\n'
    start({"Oven.td": includes("util/E.td") + OVEN + user, "util/E.td": enum("util", "A", "B")})
    put({"util/E.td": enum("util", "A")})
    found = review()
    assert (found.status, found.changes) == (1, {"changed oven.Mode"})


def test_links_are_followed(review):
    start({"src/Oven.td": dialect("oven") + includes("proj/Ops.td"), "src/real.txt": BAKE})
    os.symlink("real.txt", "src/Ops.td")
    os.mkdir("include")
    os.symlink("../src", "include/proj")
    commit_all()
    put({"src/real.txt": ""})
    assert review().changes == {"removed oven.bake"}


def test_what_a_build_generates_serves_both_sides(review):
    oven = dialect("oven") + includes("gen/Ops.td") + BAKE
    start({".gitignore": "build\n", "build/include/gen/Ops.td": ops("oven", "x"), "Oven.td": oven})
    edit("Oven.td", BAKE, "")
    assert review().changes == {"removed oven.bake"}


def test_line_ends_and_a_byte_order_mark_are_no_change(review):
    start({"Oven.td": OVEN})
    Path("Oven.td").write_bytes(b"\xef\xbb\xbf" + OVEN.replace("\n", "\r\n").encode())
    assert (review().status, review().files) == (0, {})


def test_it_is_the_same_from_a_folder_below(review, monkeypatch):
    start({"a/Oven.td": OVEN, "b/Belt.td": BELT})
    edit("b/Belt.td", STOP, "")
    monkeypatch.chdir("a")
    assert (review().changes, review().files) == ({"removed belt.stop"}, {"../b/Belt.td": ["belt"]})


def test_a_folder_inside_the_working_tree_is_a_side(report):
    put({"old/include/Oven.td": OVEN, "include/Oven.td": OVEN.replace(BAKE, "")})
    changes = report("diff", "--from", "old")["changes"]
    assert [(each["status"], each["name"]) for each in changes] == [("removed", "oven.bake")]


def test_a_saved_model_is_compared_with_the_tree(run, report):
    put({"include/Oven.td": OVEN})
    assert run("model", "-o", "model.json").exit_code == 0
    edit("include/Oven.td", BAKE, "")
    assert [each["name"] for each in report("diff", "--from", "model.json")["changes"]] == [
        "oven.bake"
    ]


def as_patch(change, *options):
    change()
    git("add", "--all")
    text = git("diff", "--cached", *options)
    git("reset", "--hard")
    return text


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text,
        lambda text: text.replace(".inc\n", ".inc \n"),
        lambda text: "".join(text.splitlines(True)[2:]).replace(".inc\n", ".inc  \n"),
        lambda text: text.replace("a/", "").replace("b/", ""),
        lambda text: text.replace("\n", "\r\n"),
    ],
    ids=["plain", "a space after names", "and no git header", "no prefix", "CRLF"],
)
def test_a_patch_as_it_is_mailed(review, respell):
    start({"in/Oven.td": dialect("oven") + includes("Ops.inc"), "in/Ops.inc": BAKE + "\n"})
    text = as_patch(lambda: edit("in/Ops.inc", BAKE, ""))
    Path("change.patch").write_bytes(respell(text).encode())
    found = review("--patch", "change.patch")
    assert (found.status, found.changes) == (1, {"removed oven.bake"})


def test_a_patch_that_renames_a_file_out_of_sight(review):
    start({"Oven.td": OVEN, "Belt.td": BELT})
    put({"change.patch": as_patch(lambda: shutil.move("Belt.td", "Belt.txt"), "-M")})
    assert "removed belt.stop" in review("--patch", "change.patch").changes


def test_a_patch_that_changes_nothing_that_is_read_says_so(run):
    start({"Oven.td": OVEN, "README": "a\n"})
    put({"change.patch": as_patch(lambda: put({"README": "b\n"}))})
    result = run("review", "--patch", "change.patch")
    assert result.exit_code == 0
    assert "touches no file that a dialect is read from" in result.stdout
    assert "README" in result.stdout and "no changes" not in result.stdout


def test_what_is_no_patch_is_refused(review):
    start({"Oven.td": OVEN, "change.patch": "Dear all,\n"})
    assert review("--patch", "change.patch").status == 2
