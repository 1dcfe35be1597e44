"""Whose fault it is when a definition cannot be understood: its author's, or this tdconv's.

Upstream's own files have passed their mlir-tblgen. What looks like a fault in one of them is
something newer than this tdconv, and costs only that definition. In a user's file it is an error.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from tdconv.behaviours import NEWEST_TESTED_MAJOR
from tdconv.ods.locations import error_at
from tdconv.ods.model import Location, Unknown


class Origin:
    """The MLIR that definitions are read for. Files below `installed` are its own."""

    def __init__(self, mlir_major: int, installed: Sequence[str | os.PathLike[str]] = ()) -> None:
        self.mlir_major = mlir_major
        self.installed = tuple(os.path.join(os.path.abspath(folder), "") for folder in installed)

    def is_users(self, file: str) -> bool:
        return not os.path.abspath(file).startswith(self.installed)

    def unknown(self, location: Location, message: str) -> Unknown:
        """What to record for a fault in one of upstream's files. In a user's, it is raised."""
        if self.is_users(location.file):
            raise error_at(location, message)
        return Unknown(location, message)

    def may_have_directive(self, word: str) -> bool:
        """Whether this MLIR is newer than any that we know, or uses `word` in its own formats."""
        if self.mlir_major > NEWEST_TESTED_MAJOR:
            return True
        use = re.compile(rf"assemblyFormat\s*=[^;]*?(?<![\w$`<-]){re.escape(word)}(?![\w`-])")
        files = (file for folder in self.installed for file in Path(folder).glob("mlir/**/*.td"))
        return any(use.search(file.read_text("utf-8", "replace")) for file in files)
