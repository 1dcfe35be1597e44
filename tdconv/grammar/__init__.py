"""The Lark grammars: TableGen, assembly formats and C++ expressions."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lark import Lark

__all__ = ["load"]


def load(*names: str, **lark_options: Any) -> Lark:
    """Build an LALR parser from `.lark` files in this folder. That is slow, so keep the result."""
    from lark import Lark

    text = "".join(Path(__file__).with_name(f"{name}.lark").read_text("utf-8") for name in names)
    return Lark(text, **{"parser": "lalr", **lark_options})
