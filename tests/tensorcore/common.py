"""Read IR, and compare rewrites with upstream's."""

from tests.support.corpus import GENERIC, MARKER, dialects
from tests.support.programs import mlir_opt

CLEAN_UP = "--canonicalize", "--cse"
SPLIT = "--split-input-file"


def parse(text):
    return dialects().parse(text, allow_unregistered_dialects=True)


def ops(module, name):
    return [op for op in module.walk() if op.name == name]


def upstream(chunks, *flags):
    """What mlir-opt makes of each chunk, in one run."""
    return mlir_opt(MARKER.join(chunks), SPLIT, "--allow-unregistered-dialect", *flags).split(
        MARKER
    )


def assert_same_as_upstream(chunks, rewrite, *flags, clean_up=CLEAN_UP):
    """Rewrite each chunk on both sides, clean up both, and give our results."""
    modules = [parse(text) for text in upstream(chunks, GENERIC)]
    results = []
    for module in modules:
        before = module.get_asm(generic=True)
        results.append(rewrite(module))
        module.verify()
        assert bool(results[-1]) == (module.get_asm(generic=True) != before)
    ours = upstream([module.get_asm(generic=True) + "\n" for module in modules], *clean_up)
    expected = upstream(upstream(chunks, *flags), *clean_up)
    for chunk, found, wanted in zip(chunks, ours, expected, strict=True):
        assert found == wanted, chunk
    return results


def nvgpu_chunks(shared):
    """The valid chunks of the GPU cases and of LLVM's NVGPU tests."""
    paths = [*shared.glob("cases/gpu/pass_*"), *shared.glob("corpus/mlir/[gsr]*/*NVGPU*")]
    return [chunk for path in sorted(paths) for chunk in path.read_text().split(MARKER)]
