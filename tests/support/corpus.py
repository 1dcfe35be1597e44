"""Compare tdconv with mlir-opt on files of `// -----` chunks."""

import difflib
import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

from tdconv import TdconvError, ir, project, toolchain
from tdconv.diagnostics import Source
from tests.support.programs import REFERENCE, mlir_of

MARKER = ir.SPLIT_MARKER + "\n"
GENERIC = "--mlir-print-op-generic"


class Chunk(NamedTuple):
    """An input, and what mlir-opt prints for it in each form."""

    name: str
    text: str
    custom: str
    generic: str
    version: int = REFERENCE


def upstream(text, *flags, version=REFERENCE):
    """What mlir-opt prints for each chunk of `text`; nothing for one that it rejects."""
    mlir = mlir_of(version)
    built = mlir.program("mlir-opt").stat().st_mtime  # Snapshots of main share one version.
    key = hashlib.sha256(repr((mlir.version, built, flags, text)).encode()).hexdigest()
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


def chunks_of(paths, version=REFERENCE):
    """The chunks of these files that mlir-opt accepts.

    A newer version that rejects one as written gets a second try with 22's generic form of it.
    """

    def accepted(text):
        forms = (upstream(text, *flags, version=version) for flags in ([], [GENERIC]))
        rows = zip(text.split(ir.SPLIT_MARKER), *forms, strict=True)
        return {number: row for number, row in enumerate(rows) if row[2]}

    def read(path):
        text = Source.read(path).text
        rows = accepted(text)
        if version > REFERENCE and len(rows) <= text.count(ir.SPLIT_MARKER):
            again = accepted(MARKER.join(upstream(text, GENERIC)))
            rows = {number: row for number, row in again.items() if row[0].strip()} | rows
        return [Chunk(f"{path.name}#{n}", *rows[n], version) for n in sorted(rows)]

    with ThreadPoolExecutor(2) as pool:
        return [chunk for chunks in pool.map(read, paths) for chunk in chunks]


@cache
def dialects(version=REFERENCE):
    return project.load_on_demand(mlir=mlir_of(version).prefix)


def parse(text, version=REFERENCE):
    return dialects(version).parse(text, allow_unregistered_dialects=True)


def printed(module, *, generic=False):
    return module.get_asm(generic=generic, assume_verified=True) + "\n"


def is_upstream_fault(chunk):
    """Whether mlir-opt cannot read its own custom form back into the same IR."""
    return upstream(chunk.custom, GENERIC, version=chunk.version) != [chunk.generic]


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
        if not is_same(chunk.custom, chunk.generic, chunk.version) and not is_upstream_fault(chunk):
            return "mlir-opt's custom form is read as other IR"
    except TdconvError as error:
        return str(error)
    return None


def _reread(chunk):
    (custom,) = upstream(chunk.generic, version=chunk.version)
    (generic,) = upstream(chunk.generic, GENERIC, version=chunk.version)
    return chunk._replace(text=chunk.generic, custom=custom, generic=generic)


def _misprint(chunk):
    module = parse(chunk.text, chunk.version)
    if (ours := printed(module, generic=True)) != chunk.generic:
        return f"to generic:\n{_difference(chunk.generic, ours)}"
    if (ours := printed(module)) == chunk.custom:
        return None
    if is_upstream_fault(chunk) and upstream(ours, GENERIC, version=chunk.version) == [
        chunk.generic
    ]:
        return None
    return f"to custom:\n{_difference(chunk.custom, ours)}"


def is_same(text, generic, version=REFERENCE):
    try:
        return printed(parse(text, version), generic=True) == generic
    except TdconvError:
        return False


def is_identical_from_custom_form(chunk):
    try:
        return printed(parse(chunk.text, chunk.version)) == chunk.custom
    except TdconvError:
        return False


def losses(chunks):
    """Given the generic form, the chunks whose output mlir-opt does not read as the same IR."""
    found, outputs = {}, {}
    run = partial(upstream, version=chunks[0].version if chunks else REFERENCE)
    for chunk in chunks:
        try:
            outputs[chunk] = printed(parse(chunk.generic, chunk.version))
        except TdconvError as error:
            found[chunk.name] = str(error)
    reread = run(MARKER.join(outputs.values()), GENERIC) if outputs else []
    for (chunk, ours), generic in zip(outputs.items(), reread, strict=False):
        # mlir-opt fills in defaults as it reads the generic form, and simplifies affine maps.
        if not generic or (generic != chunk.generic and [generic] != run(chunk.generic, GENERIC)):
            found[chunk.name] = (
                _difference(chunk.generic, generic)
                if generic
                else ("mlir-opt rejects our output:\n" + _difference(chunk.custom, ours))
            )
    return found


def loses_only_defaults(chunk):
    modules = [parse(text, chunk.version) for text in (chunk.generic, chunk.custom)]
    for op in (op for module in modules for op in module.walk()):
        for name, field in getattr(op, "FIELDS", {}).items():
            if name in op.properties and op.properties[name] is field.default:
                del op.properties[name]
    is_as_upstream = printed(parse(chunk.generic, chunk.version)) == chunk.custom
    return is_as_upstream and len({printed(module, generic=True) for module in modules}) == 1
