"""Runs the same chunks through mlir-opt and through the runtime."""

import re

from tdconv import ir
from tdconv.diagnostics import Source, SourceError
from tests.ir.toy import DIALECTS
from tests.support.programs import reference_mlir

SEPARATOR = ir.SPLIT_MARKER + "\n"
_FLAGS = {
    "generic": "--mlir-print-op-generic",
    "debug_info": "--mlir-print-debuginfo",
    "local_scope": "--mlir-print-local-scope",
}
_DIALECT_NAME = re.compile(
    r'"(?!builtin\.module)(?=[\w.]+"\()|[#!](?=\w+[.<])|[{ ](?=\w+\.[\w.]+[ ,}])'
)


def run_mlir_opt(text, *flags):
    flags = ["--split-input-file", "--allow-unregistered-dialect", *flags]
    return reference_mlir().run("mlir-opt", flags, input=text).stdout


def ours(chunk, **options):
    try:
        module = DIALECTS.parse(chunk, allow_unregistered_dialects=True)
    except SourceError:
        return ""
    return module.get_asm(assume_verified=True, **options) + "\n"


def differences(chunks, **options):
    """The (input, expected, actual) of each chunk that differs. A rejected one prints nothing."""
    text = ("\n" + SEPARATOR).join(chunks)
    expected = run_mlir_opt(text, *(_FLAGS[name] for name in options)).split(SEPARATOR)
    actual = [ours(chunk, **options) for chunk in ir.split_input(Source("<stdin>", text))]
    return [row for row in zip(chunks, expected, actual, strict=True) if row[1] != row[2]]


def disguise(generic_text):
    """Rename every dialect, so that mlir-opt knows as little of them as the runtime does."""
    return _DIALECT_NAME.sub(r"\g<0>x", generic_text)


def holding(attribute):
    return f'"t.op"() {{a = {attribute}}} : () -> ()'
