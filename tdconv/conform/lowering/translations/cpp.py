"""The route to C++, which the machine's compiler checks. Nothing of it is ever run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tdconv import ir
from tdconv.conform.cases.search import Findings
from tdconv.conform.lowering.lockstep import Lockstep
from tdconv.conform.lowering.translations.common import (
    Translation,
    op_under_test,
    output_of,
    placed,
)
from tdconv.lowering.errors import LoweringError, Stage
from tdconv.samples.case import Case, Frame, Value
from tdconv.toolchain.batches import first_error, timed_run
from tdconv.toolchain.oracle import compiler_names, find_compiler
from tdconv.toolchain.process import DEFAULT_TIMEOUT

_FILE = re.compile(r'"emitc\.file"\(\) <\{id = "(\w+)"')
_CHECK_ONLY = ("-std=c++17", "-fsyntax-only", "-w", "-x", "c++", "-")
# mlir-translate leaves it to its user to declare the types that it names.
_PRELUDE = """\
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
template <typename T> void use(T &&);
"""
_LVALUE = "!emitc.lvalue<"


class ToCpp(Translation):
    end = "cpp"

    def obstacle(self) -> str:
        missing = f"there is no C++ compiler ({' or '.join(compiler_names())}); name one in $CXX"
        return "" if find_compiler() else missing

    def adapted(self, findings: Findings, cases: Sequence[Case]) -> Iterator[Case]:
        for case in cases:
            if case.is_written and not case.frame.in_function:
                yield case
            else:
                yield placed(case, _function)

    def finish(self, toolchain: Lockstep, lowered: str) -> str:
        # A file is left out unless it is asked for.
        flags = ["--mlir-to-cpp", *(f"--file-id={name}" for name in _FILE.findall(lowered)[:1])]
        code = output_of(toolchain, "mlir-translate", flags, lowered)
        module, op = op_under_test(self._subject, lowered)
        if "IsTerminator" not in op.TRAITS:
            _erase_with_users(op)
            without = module.get_asm(generic=True, assume_verified=True)
            if toolchain.run("mlir-translate", flags, input=without).stdout == code:
                raise LoweringError(Stage.TRANSLATE, "the C++ is the same without the op")
        return _PRELUDE + code

    def objection(self, case: Case, output: str) -> str:
        result = timed_run(find_compiler() or "", _CHECK_ONLY, output, DEFAULT_TIMEOUT)
        said = first_error(result.stderr) or result.describe()
        return "" if result.ok else f"the C++ does not compile: {said}"


def _erase_with_users(op: ir.Operation) -> None:
    for result in op._results:
        while result.users:
            _erase_with_users(result.users[0])
    ir.Operation.erase(op)


def _function(operands: Sequence[Value], results: Sequence[Value]) -> Frame:
    """A function that uses the op's results, since some unused ops are not written out."""
    places = [each for each in operands if each.type.startswith(_LVALUE)]
    parameters = ", ".join(f"{each.name}: {each.type}" for each in operands if each not in places)
    variables = "".join(
        f'{each.name} = "emitc.variable"() <{{value = #emitc.opaque<"">}}> : () -> {each.type}\n'
        for each in places
    )
    uses = "".join(_use(each, f"%loaded{i}") for i, each in enumerate(results))
    return Frame(f"emitc.func @test({parameters}) {{\n{variables}", f"{uses}emitc.return\n}}\n")


def _use(value: Value, spare_name: str) -> str:
    if not value.type.startswith(_LVALUE):
        return f'emitc.call_opaque "use"({value.name}) : ({value.type}) -> ()\n'
    loaded = Value(value.type[len(_LVALUE) : -1], spare_name)
    return f"{loaded.name} = emitc.load {value.name} : <{loaded.type}>\n" + _use(loaded, "")
