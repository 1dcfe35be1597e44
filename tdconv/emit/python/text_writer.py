"""A writer for `print_custom` methods, which places spaces as mlir-tblgen's printers do."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tdconv.emit.python.writer import Writer, quote


class TextWriter(Writer):
    """Joins neighbouring text into one `p.write`.

    Spaces are decided as the format is read from left to right, whichever branches are taken.
    """

    def __init__(self, *, starts_with_space: bool) -> None:
        super().__init__(depth=0)
        self._pending = ""
        self.wants_space = starts_with_space
        self.after_punctuation = False

    def write(self, text: str) -> None:
        self._pending += text

    def flush(self) -> None:
        pending, self._pending = self._pending, ""
        if pending:
            super().line(f"p.write({quote(pending)})")

    def line(self, text: str) -> None:
        self.flush()
        super().line(text)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        with super().block(header):
            yield
            self.flush()

    def literal(self, text: str) -> None:
        hugs = ">)}]," if self.after_punctuation else "<>(){}[],"
        if self.wants_space and (len(text) > 1 or text not in hugs):
            self.write(" ")
        self.write(text)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0] == "_" or text[0].isalpha())

    def whitespace(self, text: str) -> None:
        self.write(text)
        self.after_punctuation = not text
        self.wants_space = False

    def before_value(self) -> None:
        if self.wants_space or not self.after_punctuation:
            self.write(" ")
        self.wants_space, self.after_punctuation = True, False
