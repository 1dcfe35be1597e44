"""Large, deep and damaged input."""

import random
from pathlib import Path

import pytest

from tdconv import ir
from tdconv.diagnostics import Source, SourceError, TdconvError
from tests.ir.oracle import SEPARATOR, holding, ours
from tests.ir.toy import DIALECTS

HERE = Path(__file__).parent
DEEP = 100_000


def parse(text):
    return DIALECTS.parse(text, allow_unregistered_dialects=True)


@pytest.mark.parametrize(
    "text",
    [
        holding("[" * DEEP),
        holding("{a = " * DEEP),
        holding("(" * DEEP),
        holding("tuple<" * DEEP),
        holding("dense<" + "[" * DEEP),
        holding("affine_map<() -> " + "(-" * DEEP),
        holding("loc(" + '"n"(' * DEEP),
        "module {" * DEEP,
        '"t.a"() ({' * DEEP,
    ],
    ids=range(9),
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(SourceError, match=f"deeper than the limit of {ir.MAX_NESTING}"):
        parse(text)


def test_nesting_at_the_limit_works():
    depth = ir.MAX_NESTING // 2
    module = parse("module {" * depth + holding("[" * depth + "]" * depth) + "}" * depth)
    assert str(module.clone()).count("module") == depth
    assert str(parse("module {" * ir.MAX_NESTING + "}" * ir.MAX_NESTING))


def test_aliases_cannot_nest_without_limit():
    chain = "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}]\n" for n in range(20_000))
    with pytest.raises(TdconvError, match="deeper than the limit"):
        str(parse(chain + holding("#a20000")))


def test_long_flat_input():
    ops = "".join(f"%{n + 1} = arith.andi %{n}, %0 : i1\n" for n in range(20_000))
    blocks = "".join(f'"t.br"()[^b{n}] : () -> () ^b{n}:\n' for n in range(5_000))
    module = parse(f"func.func @f(%0: i1) {{ {ops} {blocks} return }}")
    assert module.get_asm(assume_verified=True).count("\n") == 30_005
    assert ir.Type.parse(f"tensor<{'0x?x' * 25_000}f32>").shape == (0, ir.DYNAMIC) * 25_000
    terms = " + ".join(f"d{n % 2} floordiv {n + 2}" for n in range(10_000))
    assert str(ir.Attribute.parse(f"affine_map<(d0, d1) -> ({terms})>")).count("+") == 9_999


def test_errors_in_chunks_have_true_lines():
    source = Source("f.mlir", "\ufeffmodule {}\r\n// -----\r\n\r\n  oops.op")
    with pytest.raises(SourceError) as caught:
        parse(ir.split_input(source)[1])
    assert (caught.value.location, caught.value.line_text) == (("f.mlir", 4, 3), "  oops.op")


def test_damaged_input_gets_a_located_error_or_reads_back():
    rng = random.Random(0)
    texts = (HERE / "programs.mlir").read_text().split(SEPARATOR)
    texts += map(holding, (HERE / "attributes.txt").read_text(encoding="utf-8").splitlines())
    for _ in range(5_000):
        text, other = rng.choice(texts), rng.choice(texts)
        cut, start = rng.randrange(len(text) + 1), rng.randrange(len(other) + 1)
        damaged = (
            text[:cut] + other[start : start + rng.randrange(4)] + text[cut + rng.randrange(4) :]
        )
        # Upstream prints the least 64-bit constant of an affine map, and cannot read it either.
        if (output := ours(damaged)) and str(-(2**63)) not in output:
            assert ours(output), damaged


def test_text_that_multiplies_is_refused(monkeypatch):
    monkeypatch.setattr("tdconv.ir.printing.element_printer.MAX_FILE_BYTES", 2**20)
    chain = "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(99))
    with pytest.raises(TdconvError, match="over 1 MiB long"):
        str(parse(chain + holding("#a99")))
