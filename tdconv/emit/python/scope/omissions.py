"""What the generated code of a dialect leaves out, and why."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

import msgspec

from tdconv.emit.python.scope import names
from tdconv.ods import model
from tdconv.ods.locations import SourceRoots, locate

OmissionKind = Literal[
    "syntax",
    "check",
    "verifier",
    "limits",
    "default",
    "inference",
    "counterpart",
    "meaning",
    "pattern",
]
#: The reasons of a "verifier" omission where a counterpart does some of the checks, and none.
REST_OF_VERIFIER = "the rest of its C++ verifier"
WHOLE_VERIFIER = "a counterpart of its C++ verifier"


class Omission(msgspec.Struct, frozen=True):
    """Something that generated code lacks. `part` says which piece of `subject` it concerns.

    `is_unknown` marks what this tdconv does not understand, as opposed to C++ that it knows to
    lack. `place` is where that, or else the subject, is written.
    """

    kind: OmissionKind
    subject: str
    reason: str
    part: str = ""
    place: str = ""
    is_unknown: bool = False


class UntranslatableError(Exception):
    """C++ with no Python equivalent. The text names it, and reads well after "for want of"."""


class UnknownKindError(UntranslatableError):
    """A parameter of a kind that this tdconv does not know."""


class NotUnderstoodError(UntranslatableError):
    """A format that upstream may accept, and that this tdconv cannot read."""

    def __init__(self, format_: model.Format) -> None:
        error = format_.errors[0]
        super().__init__(f"a tdconv that reads its format ({error.message})")
        self.message = error.message
        self.location = locate(format_.text, format_.location, error.offset)


class SeveralMissingError(UntranslatableError):
    def __init__(self, errors: Iterable[UntranslatableError]) -> None:
        self.errors = [*{str(error): error for error in errors}.values()]
        super().__init__(" and ".join(map(str, self.errors)))


def require_all(*steps: Callable[[], object]) -> None:
    """Run each step, and raise one error that names all that they lack."""
    errors = []
    for step in steps:
        try:
            step()
        except UntranslatableError as error:
            errors.append(error)
    if errors:
        raise SeveralMissingError(errors)


def subjects(dialect: model.Dialect) -> Iterator[tuple[str, model.Op | model.Definition]]:
    """Each definition that gets a class, with its name in messages: `!d.t`, `#d.a` or `d.op`."""
    for definition in names.generated_definitions(dialect):
        yield ("!" if definition.defines == "type" else "#") + definition.name, definition
    yield from ((op.name, op) for op in dialect.ops)


class Omissions:
    """Collects the omissions of one dialect, each once."""

    def __init__(self, dialect: model.Dialect, roots: SourceRoots) -> None:
        self._roots = roots
        self._locations = {subject: owner.location for subject, owner in subjects(dialect)}
        self._locations[dialect.name] = dialect.location
        self._found: dict[Omission, None] = {}

    def __iter__(self) -> Iterator[Omission]:
        return iter(self._found)

    def add(self, kind: OmissionKind, subject: str, reason: object, part: str = "") -> None:
        if isinstance(reason, SeveralMissingError):
            for error in reason.errors:
                self.add(kind, subject, error, part)
            return
        if isinstance(reason, NotUnderstoodError):
            self.add_unknown(kind, subject, model.Unknown(reason.location, reason.message))
            return
        location = self._locations.get(subject)
        place = self._roots.place(location) if location else ""
        is_unknown = isinstance(reason, UnknownKindError)
        self._found[Omission(kind, subject, str(reason), part, place, is_unknown)] = None

    def add_unknown(self, kind: OmissionKind, subject: str, unknown: model.Unknown) -> None:
        place = self._roots.place(unknown.location)
        self._found[Omission(kind, subject, unknown.message, "", place, True)] = None
