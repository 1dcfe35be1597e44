"""Read IR, and compare rewrites with upstream's."""

from functools import partial

from tests.support import corpus
from tests.support.corpus import GENERIC, MARKER, parse
from tests.support.programs import REFERENCE, mlir_opt

CLEAN_UP = "--canonicalize", "--cse"
SPLIT = "--split-input-file"


def ops(module, name):
    return [op for op in module.walk() if op.name == name]


def upstream(chunks, *flags, version=REFERENCE):
    """What mlir-opt makes of each chunk, in one run."""
    flags = SPLIT, "--allow-unregistered-dialect", *flags
    return mlir_opt(MARKER.join(chunks), *flags, version=version).split(MARKER)


def assert_same_as_upstream(chunks, rewrite, *flags, clean_up=CLEAN_UP, version=REFERENCE):
    """Rewrite each chunk on both sides, clean up both, and give our results.

    A newer version gets the generic form of the chunks, and only those that it accepts.
    """
    run = partial(upstream, version=version)
    if version != REFERENCE:
        generic = MARKER.join(upstream(chunks, GENERIC))
        chunks = [text for text in corpus.upstream(generic, version=version) if text]
    modules = [parse(text, version) for text in run(chunks, GENERIC)]
    results = []
    for module in modules:
        before = module.get_asm(generic=True)
        results.append(rewrite(module))
        module.verify()
        assert bool(results[-1]) == (module.get_asm(generic=True) != before)
    ours = run([module.get_asm(generic=True) + "\n" for module in modules], *clean_up)
    expected = run(run(chunks, *flags), *clean_up)
    for chunk, found, wanted in zip(chunks, ours, expected, strict=True):
        assert found == wanted, chunk
    return results


def nvgpu_chunks(shared):
    """The valid chunks of the GPU cases and of LLVM's NVGPU tests."""
    paths = [*shared.glob("cases/gpu/pass_*"), *shared.glob("corpus/mlir/[gsr]*/*NVGPU*")]
    return [chunk for path in sorted(paths) for chunk in path.read_text().split(MARKER)]
