"""Files as Windows and editors save them give the same result as clean ones."""

from pathlib import Path

import pytest

OVEN = (Path(__file__).parent.parent / "defs/oven.td").read_text()
INPUT = """func.func @f(%t: !oven.tray<6>) {
  %0 = oven.bake %t for 5 with grill : !oven.tray<6>
  return
}
"""
SETTINGS = 'files = ["oven.td"]\noutput = "gen"\n'
# Each takes a file's text and how a comment starts there.
WAYS = {
    "clean": lambda text, _: text,
    "windows": lambda text, _: "\ufeff" + text.replace("\n", "\r\n"),
    "sloppy": lambda text, comment: (
        text.rstrip().replace("\n  let", "\n\tlet") + f" {comment} café ☕"
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory, tdconv_cli):
    found = {}
    for way, save in WAYS.items():
        folder = tmp_path_factory.mktemp("saved") / f"{way} café"
        folder.mkdir()
        for name, text, comment in (
            ("oven.td", OVEN, "//"),
            ("in.mlir", INPUT, "//"),
            ("tdconv.toml", SETTINGS, "#"),
        ):
            (folder / name).write_bytes(save(text, comment).encode())
        assert tdconv_cli("generate", cwd=folder).returncode == 0
        printed = tdconv_cli("opt", "--td", folder / "oven.td", folder / "in.mlir").stdout
        found[way] = (folder / "gen/oven.py").read_bytes(), printed
    return found


@pytest.mark.parametrize("way", ["windows", "sloppy"])
def test_same_result(results, way):
    assert "oven.bake %arg0 for 5 with grill" in results["clean"][1]
    assert results[way] == results["clean"]
