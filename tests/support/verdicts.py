"""Compare what tdconv and mlir-opt accept, and how they print it, on inputs that tests write."""

from tdconv import ir
from tdconv.diagnostics import SourceError
from tests.support import corpus


def disagreements(texts):
    """Each text that only one of the two accepts, or that they print differently, with why."""
    joined = f"\n{corpus.MARKER}".join(texts)
    forms = zip(
        texts, corpus.upstream(joined), corpus.upstream(joined, corpus.GENERIC), strict=True
    )
    found = {}
    for text, custom, generic in forms:
        if generic:
            found[text] = corpus.mismatch(corpus.Chunk("", text, custom, generic))
        elif not _is_rejected(text):
            found[text] = "only mlir-opt rejects it"
    return {text: problem for text, problem in found.items() if problem}


def accepted_count(texts):
    """How many of the texts mlir-opt accepts."""
    return sum(map(bool, corpus.upstream(f"\n{corpus.MARKER}".join(texts), corpus.GENERIC)))


def chunks_in(path):
    return path.read_text("utf-8").split(ir.SPLIT_MARKER + "\n")


def _is_rejected(text):
    try:
        corpus.parse(text)
    except SourceError:
        return True
    return False
