"""A writer for `print_custom` methods, which places spaces as mlir-tblgen's printers do."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tdconv.emit.python.source.writer import Writer, quote
from tdconv.ods.format.spacing import Spacing


class TextWriter(Writer):
    """Joins neighbouring text into one `p.write`."""

    def __init__(self) -> None:
        super().__init__()
        self._pending = ""
        self.spacing = Spacing()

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
        self.write(f" {text}" if self.spacing.literal(text) else text)

    def whitespace(self, text: str) -> None:
        self.write(text)
        self.spacing.whitespace(text)

    def before_value(self) -> None:
        self.write(" " if self.spacing.value() else "")

    @contextmanager
    def as_directive(self) -> Iterator[None]:
        """Spaces what is written inside as one `custom` directive."""
        self.write(" " if self.spacing.enter_directive() else "")
        yield
        self.spacing.value()
