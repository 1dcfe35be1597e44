"""The model document of named inputs, with what generated code would leave unchecked."""

from __future__ import annotations

from tdconv.diagnostics import SourceError
from tdconv.emit.python import Counterparts, Index, emit_dialect
from tdconv.ods.document import Unchecked, model_to_json
from tdconv.project.extras import ExtraFiles, extras_of
from tdconv.project.library import Library


def export_model(library: Library) -> bytes:
    models = {name: library.dialect(name) for name in library.package_names()}
    dialects, toolchain = [models[name] for name in library.requested], library.toolchain
    index, counterparts = Index.of(models.values()), Counterparts()
    unchecked = []
    for dialect in dialects:
        try:
            module = emit_dialect(dialect, index, counterparts, library.roots, toolchain.major)
        except SourceError as error:
            # The model of a faulty format is still worth having: it holds the fault.
            unchecked.append(Unchecked(dialect.name, "every constraint", error.message))
            continue
        omitted = (omission for omission in module.omissions if omission.kind == "check")
        unchecked += [Unchecked(o.subject, o.part, f"it needs {o.reason}") for o in omitted]
    own = ExtraFiles.of_project(library)
    extras, failures = extras_of(library, own, {each.name: each for each in dialects}, True)
    for failure in (*own.failures, *failures):
        raise failure.error
    return model_to_json(dialects, toolchain.version, library.roots, unchecked, extras)
