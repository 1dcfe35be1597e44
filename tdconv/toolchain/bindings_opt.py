"""Acts as mlir-opt with MLIR's Python bindings: `bindings_opt.py PACKAGE DIALECT,... [FLAG...]`.

It runs in the Python that has the bindings, so it imports nothing of tdconv.
"""

from __future__ import annotations

import contextlib
import importlib
import pkgutil
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

_MARKER = "// -----"


def _functions(modules: Sequence[str], name: str) -> Iterator[Callable[[Any], None]]:
    for module in modules:
        with contextlib.suppress(ImportError):
            if function := getattr(importlib.import_module(module), name, None):
                yield function


def _context_maker(package: str, dialects: Sequence[str]) -> Callable[[], Any]:
    """Projects register their dialects with a registry, or each one with a context."""
    ir = importlib.import_module(f"{package}.ir")
    libraries = importlib.import_module(f"{package}._mlir_libs")
    extensions = pkgutil.iter_modules(libraries.__path__, f"{libraries.__name__}.")
    registry = ir.DialectRegistry()
    for register in _functions([each.name for each in extensions], "register_dialects"):
        register(registry)
    own = [*_functions([f"{package}.dialects.{name}" for name in dialects], "register_dialect")]

    def make() -> Any:
        context = ir.Context()
        context.append_dialect_registry(registry)
        for register in own:
            register(context)
        return context

    return make


def _report(error: Any, chunk: str, first_line: int) -> None:
    for each in error.error_diagnostics:
        place = re.search(r'"-":(\d+):(\d+)', str(each.location))
        line, column = map(int, place.groups()) if place else (1, 1)
        text = "".join(chunk.split("\n")[line - 1 : line])
        message = f"<stdin>:{first_line + line - 1}:{column}: error: {each.message}"
        print(message, text, "^".rjust(column), sep="\n", file=sys.stderr, flush=True)


def main(package: str, dialects: str, *flags: str) -> int:
    make_context = _context_maker(package, dialects.split(","))
    ir = importlib.import_module(f"{package}.ir")
    text = sys.stdin.buffer.read().decode("utf-8", "replace")
    printed, line = [], 1
    for chunk in text.split(_MARKER) if "--split-input-file" in flags else [text]:
        with make_context() as context:
            context.allow_unregistered_dialects = "--allow-unregistered-dialect" in flags
            try:
                module = ir.Module.parse(chunk)
                asm = module.operation.get_asm(
                    print_generic_op_form="--mlir-print-op-generic" in flags,
                    use_local_scope="--mlir-print-local-scope" in flags,
                )
                printed.append(asm + "\n")
            except ir.MLIRError as error:
                _report(error, chunk, line)
                printed.append("")
        line += chunk.count("\n")
    sys.stdout.buffer.write(f"{_MARKER}\n".join(printed).encode())
    return int(not all(printed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
