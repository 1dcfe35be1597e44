"""Runs the same chunks through mlir-opt and through the runtime."""

import re
from functools import cache

from tdconv import ir
from tdconv.diagnostics import Source, SourceError
from tests.ir.toy import make_dialects
from tests.support.programs import REFERENCE, mlir_of

SEPARATOR = ir.SPLIT_MARKER + "\n"
_FLAGS = {
    "generic": "--mlir-print-op-generic",
    "debug_info": "--mlir-print-debuginfo",
    "local_scope": "--mlir-print-local-scope",
}
_DIALECT_NAME = re.compile(
    r'"(?!builtin\.module)(?=[\w.]+"\()|[#!](?=\w+[.<])|[{ ](?=\w+\.[\w.]+[ ,}])'
)


_dialects = cache(make_dialects)


def run_mlir_opt(text, *flags, version=REFERENCE):
    flags = ["--split-input-file", "--allow-unregistered-dialect", *flags]
    return mlir_of(version).run("mlir-opt", flags, input=text).stdout


def ours(chunk, version=REFERENCE, **options):
    try:
        module = _dialects(version).parse(chunk, allow_unregistered_dialects=True)
    except SourceError:
        return ""
    return module.get_asm(assume_verified=True, **options) + "\n"


def differences(chunks, version=REFERENCE, **options):
    """The (input, expected, actual) of each chunk that differs. A rejected one prints nothing."""
    text = ("\n" + SEPARATOR).join(chunks)
    flags = [_FLAGS[name] for name in options]
    expected = run_mlir_opt(text, *flags, version=version).split(SEPARATOR)
    actual = [ours(chunk, version, **options) for chunk in ir.split_input(Source("<stdin>", text))]
    return [row for row in zip(chunks, expected, actual, strict=True) if row[1] != row[2]]


def disguise(generic_text):
    """Rename every dialect, so that mlir-opt knows as little of them as the runtime does."""
    return _DIALECT_NAME.sub(r"\g<0>x", generic_text)


def holding(attribute):
    return f'"t.op"() {{a = {attribute}}} : () -> ()'
