"""A pattern has a fault exactly where `mlir-tblgen -gen-rewriters` rejects it."""

import random
import re
from pathlib import Path

import pytest

from tdconv import SourceError, tablegen
from tdconv.ods.read.extras import read_extras
from tdconv.ods.read.origin import Origin
from tests.support.programs import REFERENCE_AND_NEWER, mlir_of

HERE = Path(__file__).parent
HEAD, *PATTERNS = re.split(
    r"^(?=def \w* ?: Pat)", (HERE / "dye_patterns.td").read_text(), flags=re.MULTILINE
)
OPS = re.findall(r"def (Dye_\w+Op)", (HERE / "dye.td").read_text())
HEADS = "either variadic replaceWithValue location returnType Sum Soaked HasOneUse I32 IsLong"
LEAVES = ["$x", "$y", "$a", "$_", "$new", "$x__0", "I32:$x", "I32Attr:$a", '"text"', "Dye_Red"]
LEAVES += ['ConstantAttr<I32Attr, "1">', "(location $x)", "(returnType $x)", "(Dye_DryOp $x)"]
LEAVES += ["(variadic $x)", "(either $x, $y)", "(TypeOf $x)", "TypeOf:$x", "(Dye_TearOp:$t $x)"]
EDITS = [
    (r"(?<=\()\w+(?=[ :])", [*OPS, *HEADS.split()]),
    (r"(?<= )\$\w+", LEAVES),
    (r"(?<=\$\w)(?=[,)])", [f", {leaf}" for leaf in LEAVES]),
    (r", \$\w+", [""]),
    (r"(?<=[a-z])(?= [$(])", [":$x", ":$n", ":$n__1"]),
]


def mutants(count, seed):
    rng = random.Random(seed)
    while count:
        pattern, (where, texts) = rng.choice(PATTERNS), rng.choice(EDITS)
        if places := [*re.finditer(where, pattern)]:
            place, count = rng.choice(places), count - 1
            yield pattern[: place.start()] + rng.choice(texts) + pattern[place.end() :]


def is_overlooked(fault, pattern):
    """mlir-tblgen writes C++ for these that reads a result or a list that is not there."""
    unbound = re.fullmatch(r"(\$\w+) is not bound", fault)
    is_listed = unbound and re.search(rf"\(variadic[^()]* {re.escape(unbound[1])}", pattern)
    return is_listed or "results, so there is no $" in fault


def disagreements(patterns, version, folder):
    mlir, reader, found = mlir_of(version), tablegen.Reader(), {}
    folders = [HERE, *mlir.include_dirs]
    for number, pattern in enumerate(patterns):
        (path := folder / f"{number}.td").write_text(HEAD + pattern)
        theirs = mlir.run("mlir-tblgen", ["-gen-rewriters", *(f"-I{f}" for f in folders), path])
        try:
            records = reader.read(path, include_dirs=folders)
            extras = read_extras(records, Origin(version, mlir.include_dirs), lambda _: True)
            fault = extras.patterns[0].fault
        except SourceError as error:
            fault = error.message
        # Where a value is missing, mlir-tblgen may leave a mark that no compiler accepts.
        is_accepted = theirs.ok and "<no-subst-found>" not in theirs.stdout
        if is_accepted == bool(fault) and not (fault and is_overlooked(fault, pattern)):
            found[pattern] = fault or theirs.stderr[:200] or theirs.outcome
    return found


EDGES = [
    "(Dye_WeighOp $x), (Dye_PileOp (Dye_ShredOp $x))",
    "(Dye_WeighOp $x), (Dye_PileOp (Second $x))",
    "(Dye_WeighOp $x), (Dye_PileOp $x)",
    "(Dye_WeighOp $x), (Dye_PileOp (variadic (Dye_DryOp $x)))",
    "(Dye_WeighOp (Dye_DryOp:$d $x)), (Dye_PileOp (variadic $d))",
    "(Dye_WeighOp $x), (Dye_BaleOp (variadic), (Dye_WeighOp $x))",
    "(Dye_PileOp Variadic<AnyInteger>:$x), (Dye_PileOp $x)",
    "(Dye_PileOp (variadic AnyInteger:$x)), (Dye_WeighOp $x)",
    "(Dye_TieOp $x, I32:$cord), (Dye_PileOp $x)",
    "(Dye_TieOp $x, (variadic $cord)), (Dye_PileOp $x)",
    "(Dye_PrintOp $x), (Dye_DryOp $x)",
    "(Dye_DryOp $x), (Dye_PrintOp $x)",
    "(Dye_DryOp $x), (Dye_PrintOp $x, ?, ?, ?)",
    "(Dye_DryOp $x), (Dye_DryOp $x), [], [], (addBenefit)",
    "(Dye_DryOp $x), (Dye_DryOp $x), [(SameType $x, $x, $x, $x, $x)]",
    "(Dye_DryOp $x), (Dye_DryOp:$y $x), [(HasOneUse $y)]",
    "(Dye_DryOp $x), (Dye_TearOp $x)",
    "(Dye_DryOp $x), (Dye_DryOp $x), [], [(Dye_ShowOp:$s $x)]",
    "(Dye_DryOp $x, (location $x)), (Dye_WaxOp $x)",
    "(Dye_MixOp (either (either $x, $y), $z)), (Dye_DryOp $x)",
    "(Dye_MixOp (either I32:$x, I64:$y)), (Dye_DryOp $x)",
    "(Dye_SoakOp $x, (Dye_DryOp $y)), (Dye_DryOp $x)",
    "(Dye_BoilOp (Dye_BoilOp $x, $heat), $heat), (Dye_DryOp $x)",
    "(ConstantLikeMatcher $x), (replaceWithValue $x)",
]


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_rare_constructs(version, tmp_path):
    assert disagreements((f"def : Pat<{each}>;" for each in EDGES), version, tmp_path) == {}


@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_seeded_edits_of_sound_patterns(version, tmp_path):
    assert disagreements(mutants(25, version), version, tmp_path) == {}


#: We reject these and mlir-tblgen does not. Each uses a C++ placeholder or `variadic` out of place.
STRICTER = {
    22: ["Swapped", "TheRestInCpp"],
    23: ["Attributes", "TwoFromCpp"],
    24: ["Properties"],
}


@pytest.mark.slow
@pytest.mark.parametrize("version", REFERENCE_AND_NEWER)
def test_many_seeded_edits(version, tmp_path):
    found = disagreements(mutants(400, version), version, tmp_path)
    assert [pattern.split()[1] for pattern in found] == STRICTER[version], found
