"""Compare tdconv with mlir-opt on files of `// -----` chunks."""

import difflib
import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from tdconv import TdconvError, ir, project, toolchain
from tdconv.diagnostics import Source
from tests.support.programs import reference_mlir

MARKER = ir.SPLIT_MARKER + "\n"
GENERIC = "--mlir-print-op-generic"


class Chunk(NamedTuple):
    """An input, and what mlir-opt prints for it in each form."""

    name: str
    text: str
    custom: str
    generic: str


def upstream(text, *flags):
    """What mlir-opt prints for each chunk of `text`; nothing for one that it rejects."""
    mlir = reference_mlir()
    key = hashlib.sha256(repr((mlir.version, flags, text)).encode()).hexdigest()
    kept = toolchain.cache_dir() / "mlir-opt-output" / key
    if not kept.exists():
        flags = ["--split-input-file", "--allow-unregistered-dialect", *flags]
        printed = mlir.run("mlir-opt", flags, input=text).stdout
        if printed.count(MARKER) != text.count(ir.SPLIT_MARKER):  # It crashed on some chunk.
            pieces = text.split(ir.SPLIT_MARKER)
            printed = MARKER.join(mlir.run("mlir-opt", flags, input=t).stdout for t in pieces)
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(printed, "utf-8", "surrogateescape")
    return kept.read_text("utf-8", "surrogateescape").split(MARKER)


def chunks_of(paths):
    """The chunks of these files that mlir-opt accepts."""

    def read(path):
        text = Source.read(path).text
        forms = zip(
            text.split(ir.SPLIT_MARKER), upstream(text), upstream(text, GENERIC), strict=True
        )
        return [Chunk(f"{path.name}#{n}", *form) for n, form in enumerate(forms) if form[2]]

    with ThreadPoolExecutor(2) as pool:
        return [chunk for chunks in pool.map(read, paths) for chunk in chunks]


@cache
def dialects():
    return project.load_on_demand(mlir=22)


def parse(text):
    return dialects().parse(text, allow_unregistered_dialects=True)


def printed(module, *, generic=False):
    return module.get_asm(generic=generic, assume_verified=True) + "\n"


def is_upstream_fault(chunk):
    """Whether mlir-opt cannot read its own custom form back into the same IR."""
    return upstream(chunk.custom, GENERIC) != [chunk.generic]


def _difference(expected, actual):
    lines = difflib.unified_diff(expected.splitlines(), actual.splitlines(), lineterm="", n=0)
    return "\n".join([line for line in lines if not line.startswith("@@")][2:8])


def mismatch(chunk):
    """How `tdconv opt` differs from mlir-opt, from either form to either form; or None."""
    try:
        if problem := _misprint(chunk):
            return f"from custom form {problem}"
        # mlir-opt simplifies some affine maps further each time that it reads them.
        if _misprint(chunk._replace(text=chunk.generic)) and (problem := _misprint(_reread(chunk))):
            return f"from generic form {problem}"
        if not is_same(chunk.custom, chunk.generic) and not is_upstream_fault(chunk):
            return "mlir-opt's custom form is read as other IR"
    except TdconvError as error:
        return str(error)
    return None


def _reread(chunk):
    (custom,), (generic,) = upstream(chunk.generic), upstream(chunk.generic, GENERIC)
    return Chunk(chunk.name, chunk.generic, custom, generic)


def _misprint(chunk):
    module = parse(chunk.text)
    if (ours := printed(module, generic=True)) != chunk.generic:
        return f"to generic:\n{_difference(chunk.generic, ours)}"
    if (ours := printed(module)) == chunk.custom:
        return None
    if is_upstream_fault(chunk) and upstream(ours, GENERIC) == [chunk.generic]:
        return None
    return f"to custom:\n{_difference(chunk.custom, ours)}"


def is_same(text, generic):
    try:
        return printed(parse(text), generic=True) == generic
    except TdconvError:
        return False


def is_identical_from_custom_form(chunk):
    try:
        return printed(parse(chunk.text)) == chunk.custom
    except TdconvError:
        return False


def losses(chunks):
    """Given the generic form, the chunks whose output mlir-opt does not read as the same IR."""
    found, outputs = {}, {}
    for chunk in chunks:
        try:
            outputs[chunk] = printed(parse(chunk.generic))
        except TdconvError as error:
            found[chunk.name] = str(error)
    reread = upstream(MARKER.join(outputs.values()), GENERIC) if outputs else []
    for (chunk, ours), generic in zip(outputs.items(), reread, strict=False):
        # mlir-opt fills in defaults as it reads the generic form, and simplifies affine maps.
        if not generic or (
            generic != chunk.generic and [generic] != upstream(chunk.generic, GENERIC)
        ):
            found[chunk.name] = (
                _difference(chunk.generic, generic)
                if generic
                else ("mlir-opt rejects our output:\n" + _difference(chunk.custom, ours))
            )
    return found
