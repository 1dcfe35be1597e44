"""The two sides and the rules between them, with what they mean for each name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Self

from tdconv.diagnostics import TdconvError
from tdconv.diff.changes import Break
from tdconv.diff.compare import changes_between, details_between
from tdconv.diff.ops import plain_default
from tdconv.diff.rules import Rule, rules_between
from tdconv.migrate.marks import DIGITS
from tdconv.migrate.pipelines import PassChanges
from tdconv.ods.merge import unique
from tdconv.ods.model import Attribute, Definition, Extras, Op, Operand, Pass, Property
from tdconv.project.outline import digest_of
from tdconv.sides.comparing import Comparison
from tdconv.sides.workspace import Workspace


class Migration:
    """Names are those of ops, of `#attributes` and of `!types`."""

    def __init__(self, old: Workspace, new: Workspace, rules: Sequence[Rule]) -> None:
        self.old, self.new, self.rules = old, new, rules
        self._members = cache(self._find_members)
        self.rules_for = cache(self._find_rules)
        self.concern = cache(self._find_concern)
        self._digest = cache(self._find_digest)

    @classmethod
    def between(cls, sides: Comparison, own_rules: Iterable[str] = ()) -> Self:
        old, new = sides.pairs[0]
        twice = {name for pair in sides.pairs[1:] for each in pair for name in each.dialects}
        changes = (change for pair in sides.pairs if twice for change in changes_between(*pair))
        if name := next((c.dialect for c in changes if c.breaks and c.dialect in twice), None):
            raise TdconvError(
                f"the dialect '{name}' has changed and is declared more than once, so name the"
                " file that your IR is written for"
            )
        return cls(old, new, rules_between(old.toolchain.major, new.toolchain.major, own_rules))

    @cached_property
    def passes(self) -> PassChanges:
        """The project's own come first, since they hide those of upstream."""
        is_a_bump = self.old.toolchain != self.new.toolchain
        extras = [side.extras() for side in (self.old, self.new)]

        def of(side: Workspace, own: Extras | None) -> Sequence[Pass]:
            listed = own.passes if own and all(extras) else ()
            upstreams = side.upstreams_passes() if is_a_bump else ()
            return unique([*listed, *upstreams], lambda each: each.name)

        return PassChanges(of(self.old, extras[0]), of(self.new, extras[1]), self.rules)

    def has_dialect(self, name: str) -> bool:
        """Whether the old side has the dialect of this name."""
        dialect = name.lstrip("#!").partition(".")[0]
        return dialect in self.old.runtime.names or dialect in self.old.failed

    def _find_members(self, side: Workspace, dialect: str) -> dict[str, Op | Definition]:
        model = side.dialect(dialect)
        sigils = {"attribute": "#", "type": "!"}
        members = reversed(model.members) if model else ()
        return {sigils.get(getattr(each, "defines", ""), "") + each.name: each for each in members}

    def definition(self, side: Workspace, name: str) -> Op | Definition | None:
        return self._members(side, name.lstrip("#!").partition(".")[0]).get(name)

    def _find_rules(self, name: str) -> list[Rule]:
        """The rules that may apply to the definition with this name, or to its successor."""
        names, found = {name}, []
        for rule in self.rules:
            if becomes := {*filter(None, map(rule.new_name, names))}:
                names |= becomes
                found += [rule] * rule.changes_anything
        return found

    def renamed_fields(self, name: str) -> dict[str, str]:
        return {was: now for rule in self.rules_for(name) for was, now in rule.rename.items()}

    def is_gone(self, name: str) -> bool:
        return bool(self.definition(self.old, name) and not self.definition(self.new, name))

    def is_unchanged(self, name: str) -> bool:
        digest = self._digest(self.old, name)
        return bool(digest) and digest == self._digest(self.new, name)

    def _find_concern(self, name: str, form: Break) -> str | None:
        """Why text with this name may have to change, for where that text cannot be read."""
        if name.lstrip("#!").partition(".")[0] in self.old.failed | self.new.failed:
            return "its dialect does not load on both sides"
        old, new = (self.definition(side, name) for side in (self.old, self.new))
        if old is None:
            return None
        if new is None:
            heirs = [heir for rule in self.rules_for(name) if (heir := rule.new_name(name))]
            return f"it has become '{heirs[-1]}'" if heirs else "it is gone"
        if any(not rule.is_conditional for rule in self.rules_for(name)):
            return "a rule changes it"
        if self.is_unchanged(name):
            return None
        details = details_between(self.old, self.new, old, new)
        return "; ".join(each.text for each in details if form in each.breaks) or None

    def sole_heir(self, name: str) -> str | None:
        """The op that stands for this one and no other. None if it is gone, merged or split."""
        heir = name
        for rule in self.rules_for(name):
            becomes = rule.new_name(heir) or heir
            if becomes != heir and (rule.is_conditional or rule.add or len(rule.names) > 1):
                return None
            heir = becomes
        if heir == name:
            return None if self.is_gone(name) else name
        rivals = [r for r in self.rules if r.becomes == heir and not r.new_name(name)]
        is_alone = not (
            rivals or self.definition(self.old, heir) or self.definition(self.new, name)
        )
        return heir if is_alone and self.definition(self.new, heir) else None

    def lost_attributes(self, name: str) -> list[str]:
        old, new = (self.definition(side, name) for side in (self.old, self.new))
        if not (isinstance(old, Op) and isinstance(new, Op)):
            return []
        return [each.name for each in old.attributes if not new.field(each.name)]

    def changed_default(self, op: str, field: str, heir: str, new_field: str) -> str | None:
        """In words, how the default of an attribute or a property differs, if it had one."""
        old, new = self.definition(self.old, op), self.definition(self.new, heir)
        if not (isinstance(old, Op) and isinstance(new, Op)):
            return None
        fields = old.field(field), new.field(new_field)
        was, now = (
            plain_default(x) if isinstance(x, Attribute | Property) else None for x in fields
        )
        is_other = was and was != "{}" and now is not None and was != now
        return f"was `{was}`, and is {f'`{now}`' if now else 'gone'}" if is_other else None

    def mark(self, side: Workspace, names: Iterable[str]) -> str:
        """A digest of what these names mean on that side, and of no description or place."""
        return digest_of([(name, self._digest(side, name)) for name in sorted({*names})])[:DIGITS]

    def _find_digest(self, side: Workspace, name: str) -> str:
        definition = self.definition(side, name)
        dialect = side.dialect(name.lstrip("#!").partition(".")[0])
        if not (definition and dialect):
            return ""
        if isinstance(definition, Op):
            parts: object = definition.fields, definition.traits, definition.rules
            enums = [x.constraint.enum for x in definition.arguments if not isinstance(x, Operand)]
        else:
            parts, enums = definition.parameters, [each.enum for each in definition.parameters]
        cases = [enum.cases for enum in map(dialect.enum, enums) if enum]
        syntax = definition.format.text.split() if definition.format else definition.has_cpp_syntax
        return digest_of(parts, cases, syntax)
