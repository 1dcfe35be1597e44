"""Records, whose fields are computed when they are read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from tdconv.diagnostics import SourceLocation
from tdconv.stack_room import StackRoom
from tdconv.tablegen.base.positions import TOO_DEEP, Fault
from tdconv.tablegen.base.values import BitOf, Bits, Reference, Value, show_briefly, unresolved_part
from tdconv.tablegen.evaluation import origins
from tdconv.tablegen.evaluation.environment import Environment

if TYPE_CHECKING:
    from tdconv.tablegen.evaluation.layout import Layout


class Record:
    """A def, or an instance of a class. Records are equal only to themselves."""

    __slots__ = ("_call", "_env", "_layout", "_position", "anonymous", "name")

    def __init__(
        self, name: str, anonymous: bool, layout: Layout, env: Environment, position: int
    ) -> None:
        self.name = env["NAME"] = name
        self.anonymous = anonymous
        self._layout = layout
        self._env = env
        self._position = position
        self._call: origins.Call | None = None
        env.record = self

    def __repr__(self) -> str:
        return self.name

    @property
    def location(self) -> SourceLocation:
        """Where the def's name is, or the outermost `defm` or class instance that made it."""
        return self._env.world.sources.location(self._position)

    @property
    def superclasses(self) -> tuple[str, ...]:
        """The names of all classes that it derives from, each after its own ancestors."""
        return self._layout.superclasses

    def isa(self, class_name: str) -> bool:
        return class_name in self._layout.ancestors

    @property
    def field_names(self) -> tuple[str, ...]:
        return tuple(self._layout.fields)

    def __contains__(self, field: str) -> bool:
        return field in self._layout.fields

    def __getitem__(self, field: str) -> Value:
        if field not in self._layout.fields:
            raise KeyError(field)
        try:
            try:
                return self._checked(field)
            except RecursionError:
                with StackRoom():
                    return self._checked_after_earlier(field)
        except RecursionError:
            raise self._env.world.error(Fault(TOO_DEEP, self._position)) from None
        except Fault as fault:
            raise self._env.world.error(self._blame(fault)) from None

    def get(self, field: str, default: Value = None) -> Value:
        """The field's value, or `default` if it is missing or unset."""
        if field not in self._layout.fields:
            return default
        value = self._env.get(field)
        if type(value) not in _WHOLE:
            value = self[field]
        return default if value is None else value

    def field_location(self, field: str) -> SourceLocation:
        """Where the field's value was written: for one literal string, its first character."""
        return self._env.world.sources.location(origins.of_field(self._env, self._known(field)))

    def location_of_argument(self, field: str, index: int) -> SourceLocation:
        """Where an argument of the field's dag, or an element of its list, was written."""
        position = origins.of_item(self._env, self._known(field), index)
        return self._env.world.sources.location(position)

    def _known(self, field: str) -> str:
        if field not in self._layout.fields:
            raise KeyError(field)
        return field

    def _checked(self, field: str, strict: bool = True) -> Value:
        """TableGen lets a class instance keep an unresolved field for as long as none reads it."""
        value = self._env[field]
        part = unresolved_part(value)
        if part is None:
            return value
        if part.fault:
            raise Fault(part.fault.message, part.fault.position)
        if not strict or self._layout.fields[field].may_stay_unresolved:
            return value
        if type(value) is Bits and all(map(_is_settled, value)):
            return value
        message = f"field '{field}' of '{self.name}' cannot be resolved: {show_briefly(value)}"
        raise Fault(message, self._layout.definitions[field].position)

    def _checked_after_earlier(self, field: str) -> Value:
        """Going in order keeps a long chain of fields, each using the last, from nesting."""
        for earlier in takewhile(field.__ne__, self._layout.fields):
            with suppress(Fault):
                self._env[earlier]
        return self._checked(field)

    def _blame(self, fault: Fault) -> Fault:
        fault.at(self._position)
        return fault.note(f"in the record '{self.name}', defined here", self._position)

    def _finish(self, all_fields: bool) -> None:
        """Compute what cannot wait, and run the asserts and dumps."""
        layout, env = self._layout, self._env
        try:
            if all_fields or not self._compute_eager_parts():
                for field in layout.fields:
                    self._checked(field, strict=self._call is None)
            for check in layout.checks:
                env.world.spend(check.size, check.position)
                check.evaluate(env)
        except Fault as fault:
            raise self._blame(fault) from None

    def _compute_eager_parts(self) -> bool:
        """False if one fails, which is no error unless a field uses it."""
        try:
            return not any(unresolved_part(self._env[key]) for key in self._layout.eager)
        except Fault:
            if self._env.depth:  # Trying again at each level of a recursion would take for ever.
                raise
            return False


# A value of one of these types has no part that could be unresolved.
_WHOLE = frozenset([str, int, Record])


def _is_settled(bit: Value) -> bool:
    """A bit may go on naming an unset bit of another field, as in an instruction's encoding."""
    return bit is None or type(bit.whole if type(bit) is BitOf else bit) in (int, Reference)


class UnusedArgument(NamedTuple):
    """A template argument that its class or multiclass, the `owner`, never names."""

    owner: str
    name: str
    location: SourceLocation

    def given_by(self, record: Record) -> Value:
        """The value that a record of the class has for it."""
        return record._env[f"{self.owner}:{self.name}"]


class Records:
    """All that an entry file defines. `files` are the paths that were read, its own first."""

    def __init__(
        self, defs: Mapping[str, Record], files: tuple[str, ...], class_names: Iterable[str]
    ) -> None:
        self.defs = defs
        self.files = files
        self._class_names = class_names
        self.unused_arguments: list[UnusedArgument] = []
        #: The places where a new file would be included instead of one of `files`.
        self._absent: tuple[str, ...] = ()
        #: The branches of conditionals, by path and offset. A skipped one also has its end.
        self._taken: set[tuple[str, int]] = set()
        self._skipped: set[tuple[str, int, int]] = set()

    def derived_from(self, class_name: str) -> list[Record]:
        """The defs that derive from the class, in the order of their definition."""
        return [record for record in self.defs.values() if class_name in record._layout.ancestors]
