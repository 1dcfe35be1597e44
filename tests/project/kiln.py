"""A small dialect to regenerate, and ways to look at a folder."""

HEAD = """include "mlir/IR/OpBase.td"
def Kiln : Dialect { let name = "kiln"; }
"""
FIRE = """def Kiln_FireOp : Op<Kiln, "fire"> {
  let summary = "Fires a batch, at 900 \u00b0C";
  let arguments = (ins I32:$batch, I32Attr:$minutes);
}
"""
SOAK = 'def Kiln_SoakOp : Op<Kiln, "soak">;\n'
COOL = 'def Kiln_CoolOp : Op<Kiln, "cool">;\n'


def write(path, *definitions):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEAD + "".join(definitions), encoding="utf-8")
    return path


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def inodes(folder):
    return {path.name: path.stat().st_ino for path in folder.iterdir()}
