"""The model document of named inputs, with what generated code would leave unchecked."""

from __future__ import annotations

from collections.abc import Sequence

from tdconv.diagnostics import SourceError
from tdconv.emit.python import Counterparts, Index, emit_dialect
from tdconv.ods.document import Unchecked, model_to_json
from tdconv.project.definitions import read_definitions
from tdconv.toolchain import Toolchain


def export_model(
    toolchain: Toolchain,
    inputs: Sequence[str],
    *,
    include_dirs: Sequence[str] = (),
    defines: Sequence[str] = (),
) -> bytes:
    definitions = read_definitions(
        toolchain, inputs, include_dirs=include_dirs, defines=defines, with_dependencies=True
    )
    dialects = [definitions.dialects[name] for name in definitions.requested]
    index, counterparts = Index.of(definitions.dialects.values()), Counterparts()
    unchecked = []
    for dialect in dialects:
        try:
            module = emit_dialect(dialect, index, counterparts, definitions.roots, toolchain.major)
        except SourceError as error:
            # The model of a faulty format is still worth having: it holds the fault.
            unchecked.append(Unchecked(dialect.name, "every constraint", error.message))
            continue
        omitted = (omission for omission in module.omissions if omission.kind == "check")
        unchecked += [Unchecked(o.subject, o.part, f"it needs {o.reason}") for o in omitted]
    return model_to_json(dialects, toolchain.version, definitions.roots, unchecked)
