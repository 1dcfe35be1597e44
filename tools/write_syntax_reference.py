"""Write the tables of docs/syntax.md from the methods of `Parser` and `Printer`."""

import inspect
from pathlib import Path

from tdconv import ir

PAGE = Path(__file__).parent.parent / "docs" / "syntax.md"
MARK = "<!-- tools/write_syntax_reference.py writes the rest. -->\n"


def row(cls: type, name: str) -> str:
    method = getattr(cls, name)
    signature = inspect.signature(method)
    _, *parameters = signature.parameters.values()
    bare = signature.replace(
        parameters=[each.replace(annotation=each.empty) for each in parameters],
        return_annotation=signature.empty,
    )
    summary = (method.__doc__ or "").partition("\n")[0]
    if not summary and name.startswith("parse_optional_"):
        summary = f"As `{name.replace('_optional', '')}`, if that comes next."
    returned = signature.return_annotation.replace("|", "or")
    shown = "" if returned == "None" else "that" if "_" in returned else f"`{returned}`"
    return f"| `{name}{bare}` | {summary} |" + f" {shown} |" * (cls is ir.Parser)


def table(cls: type, *heads: str) -> str:
    names = [name for name, _ in inspect.getmembers(cls, inspect.isfunction) if name[0] != "_"]
    lines = [f"## `{cls.__name__}`'s methods", "", f"| {' | '.join(heads)} |"]
    return "\n".join([*lines, "|---" * len(heads) + "|", *(row(cls, n) for n in names), ""])


def reference() -> str:
    head = PAGE.read_text("utf-8").partition(MARK)[0] + MARK
    tables = table(ir.Parser, "Method", "Does", "Returns"), table(ir.Printer, "Method", "Does")
    return "\n".join([head, *tables])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
