"""What every part of the model has in common."""

import msgspec


class Node(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    """An immutable, hashable part of the model that converts to and from JSON."""


class Variant(Node, frozen=True, tag_field="kind", tag=True):
    """One of several alternatives, told apart in JSON by `kind`."""


class Location(Node, frozen=True):
    """Where something is written. Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Unknown(Node, frozen=True):
    """Something in a definition that this tdconv does not understand, and so leaves out."""

    location: Location
    message: str
