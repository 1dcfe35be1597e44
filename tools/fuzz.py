"""Fuzz one of the parsers with atheris. Any exception but a user-facing error is a fault.

.venv/bin/pip install atheris
.venv/bin/python tools/fuzz.py tablegen|format|cpp|mlir SEED_FOLDER -max_total_time=300
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tdconv"]):
    import tdconv.ir
    from tdconv import TdconvError, project, tablegen, toolchain
    from tdconv.emit.python import Counterparts, Index, emit_dialect
    from tdconv.ods.locations import SourceRoots
    from tdconv.ods.read.dialects import DialectReader
from tdconv.ods.read.origin import Origin

SCRATCH = Path(tempfile.mkdtemp()) / "input.td"
MLIR = toolchain.resolve()
READER = tablegen.Reader(MLIR.include_dirs)
DIALECT = """
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
def T : TypeDef<D, "T"> {
  let mnemonic = "t";
  let parameters = (ins "int":$a, OptionalParameter<"Attribute">:$b);
  let assemblyFormat = [{ %(type_format)s }];
}
def D_AOp : Op<D, "a", [AttrSizedOperandSegments, TypesMatchWith<"", "x", "r", [{ %(cpp)s }]>]> {
  let arguments = (ins Type<CPred<[{ %(cpp)s }]>>:$x, Optional<I32>:$o, Variadic<I32>:$v,
                       DefaultValuedAttr<I32Attr, [{ %(cpp)s }]>:$a, UnitAttr:$b, I64Prop:$p);
  let results = (outs AnyType:$r);
  let assemblyFormat = [{ %(op_format)s }];
}
"""
VALID = {
    "cpp": "$_self",
    "type_format": "params",
    "op_format": "operands attr-dict `:` type(operands)",
}


def generate(**parts: str) -> None:
    SCRATCH.write_text(DIALECT % (VALID | parts), "utf-8")
    dialect = DialectReader(READER.read(SCRATCH), Origin(MLIR.major, MLIR.include_dirs)).read("d")
    module = emit_dialect(dialect, Index.of([dialect]), Counterparts(), SourceRoots([]), 22)
    compile(module.text, module.path, "exec")


def fuzz_tablegen(text: str) -> None:
    SCRATCH.write_text(text, "utf-8")
    tablegen.dump_json(SCRATCH)


def fuzz_format(text: str) -> None:
    generate(**{"type_format" if text.startswith("`<`") else "op_format": text})


def fuzz_mlir(text: str, dialects: tdconv.ir.Dialects) -> None:
    module = dialects.parse(text, allow_unregistered_dialects=True)
    module.get_asm(generic=True, debug_info=True)
    module.get_asm()


def main() -> None:
    dialects = project.load_on_demand()
    target = {
        "tablegen": fuzz_tablegen,
        "format": fuzz_format,
        "cpp": lambda text: generate(cpp=text),
        "mlir": lambda text: fuzz_mlir(text, dialects),
    }[sys.argv.pop(1)]

    def run(data: bytes) -> None:
        with contextlib.suppress(TdconvError):
            target(data.decode("utf-8", "replace"))

    atheris.Setup(sys.argv, run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
