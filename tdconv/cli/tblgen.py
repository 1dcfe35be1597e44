"""`tdconv-tblgen`: the command line of mlir-tblgen's two Python generators."""

from __future__ import annotations

import argparse
import gc
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

from tdconv.cli.errors import describe, show_warnings_plainly
from tdconv.cli.streams import write_output
from tdconv.diagnostics import TdconvError
from tdconv.version import __version__

_EXAMPLES = """examples:
  tdconv-tblgen -gen-python-op-bindings -bind-dialect=my -I include My.td -o _my_ops_gen.py
  tdconv-tblgen -gen-python-enum-bindings -I include My.td -o _my_enum_gen.py

Each long option takes one dash or two."""
_OPTION = re.compile(r"--?(?P<name>[^=]+)(?:=(?P<value>.*))?", re.DOTALL)
_JOINED_VALUE = re.compile(r"--?(?P<name>[ID])=?(?P<value>.+)", re.DOTALL)
# Options of mlir-tblgen that change nothing in the output of its Python generators.
_IGNORED_SWITCHES = [
    "allow-hugo-specific-features",
    "asmformat-error-is-fatal",
    "color",
    "disable-symbolication",
    "keep-op-source-order",
    "long-string-literals",
    "no-warn-on-unused-template-args",
    "omit-comments",
    "time-phases",
]
_IGNORED_WITH_A_VALUE = [
    "attrdefs-dialect",
    "bytecode-dialect",
    "crash-diagnostics-dir",
    "dialect",
    "dialect-opclass-base",
    "directives-dialect",
    "llvmir-intrinsics-access-group-regexp",
    "llvmir-intrinsics-alias-analysis-regexp",
    "llvmir-intrinsics-filter",
    "name",
    "on-deprecated",
    "op-exclude-regex",
    "op-include-regex",
    "op-shard-count",
    "prefix",
    "strip-prefix",
    "typedefs-dialect",
]
_SWITCHES = [
    "gen-python-op-bindings",
    "gen-python-enum-bindings",
    "write-if-changed",
    "version",
    "h",
    "help",
]
_WITH_A_VALUE = ["bind-dialect", "dialect-extension", "I", "D", "o", "d", "mlir", "mlir-package"]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tdconv-tblgen",
        description="Write a module for MLIR's Python bindings, in place of mlir-tblgen.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    generators = parser.add_mutually_exclusive_group(required=True)

    def long(name: str, help: str, group: Any = parser, **settings: Any) -> None:
        group.add_argument(f"-{name}", f"--{name}", help=help, **settings)

    parser.add_argument("file", nargs="?", default="-", metavar="FILE.td", help="default: stdin")
    for name, kind in (("op", "ops"), ("enum", "enums")):
        choice = {"action": "store_const", "const": kind, "dest": "generator"}
        long(f"gen-python-{name}-bindings", f"write the {kind}", generators, **choice)
    long("bind-dialect", "the dialect to write", metavar="NAME", default="")
    long("dialect-extension", "add to the dialect's own module", metavar="NAME")
    long("I", "search DIR for includes", metavar="DIR", action="append", default=[])
    long("D", "define a macro", metavar="NAME", action="append", default=[])
    long("o", "the file to write; default: stdout", metavar="FILE", default="-")
    long("d", "write the included files as a Makefile rule", metavar="FILE")
    long("write-if-changed", "leave an output that is up to date alone", action="store_true")
    long("mlir", "the MLIR to write for; default: the one that -I leads to", metavar="VERSION")
    long("mlir-package", "import the bindings from this package", metavar="NAME")
    long("version", "show the version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("-h", "-help", "--help", action="help", help="show this text")
    return parser


def _by_whole_names(arguments: list[str], refuse: Callable[[str], NoReturn]) -> Iterator[str]:
    """The arguments for argparse, which by itself reads `-dialect=x` as `-d ialect=x`."""
    rest = iter(arguments)
    for argument in rest:
        option = _JOINED_VALUE.fullmatch(argument) or _OPTION.fullmatch(argument)
        if argument == "--":
            yield from (argument, *rest)
        elif option is None:
            yield argument
        elif (name := option["name"]) in _WITH_A_VALUE + _IGNORED_WITH_A_VALUE:
            value = next(rest, None) if option["value"] is None else option["value"]
            if value is None:
                refuse(f"-{name} needs a value")
            if name in _WITH_A_VALUE:
                yield f"--{name}={value}"
        elif name in _SWITCHES:
            yield "--help" if name == "h" else argument
        elif name.startswith("gen-"):
            refuse(f"-{name} is not one of the two Python generators; run mlir-tblgen for it")
        elif name[0] in "od" and option["value"] is None and set(name) & set("./\\"):
            yield f"--{name[0]}={name[1:]}"  # As in `-oout.py`. No option has such a name.
        elif name not in _IGNORED_SWITCHES:
            refuse(f"unknown option -{name}")


def _run(options: argparse.Namespace) -> None:
    from tdconv.project.single_module import generate_module

    module = generate_module(
        options.generator,
        "/dev/stdin" if options.file == "-" else options.file,
        dialect=options.bind_dialect,
        extension=options.dialect_extension,
        include_dirs=options.I,
        defines=options.D,
        mlir=options.mlir,
        package=options.mlir_package,
    )
    if options.generator == "ops" and not module.declares_dialect:
        print(
            f"tdconv: warning: {options.file} declares no dialect '{options.bind_dialect}'",
            file=sys.stderr,
        )
    if options.d:
        target, *sources = map(_for_make, [options.o, *module.includes])
        write_output(options.d, " ".join([f"{target}:", *sources]) + "\n")
    output = Path(options.o)
    if not (options.write_if_changed and output.is_file() and _holds(output, module.text)):
        write_output(options.o, module.text)


def _holds(file: Path, text: str) -> bool:
    return file.read_bytes() == text.encode()


def _for_make(path: str) -> str:
    return re.sub(r"([ #])", r"\\\1", path).replace("$", "$$")


def main() -> None:
    parser = _parser()
    options = parser.parse_args([*_by_whole_names(sys.argv[1:], parser.error)])
    if options.generator == "ops" and not options.bind_dialect:
        parser.error("-gen-python-op-bindings needs -bind-dialect")
    if options.d and options.o == "-":
        parser.error("-d needs -o")
    gc.disable()  # Nearly all that a run makes lives until it ends.
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    show_warnings_plainly()
    try:
        _run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os._exit(141)
    except (TdconvError, OSError, MemoryError) as error:
        sys.exit(describe(error))


if __name__ == "__main__":
    main()
