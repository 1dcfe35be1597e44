"""The translators that every part of one dialect's module is written with."""

from __future__ import annotations

from tdconv.emit.python.cpp.constraints import Constraints
from tdconv.emit.python.cpp.translator import Python, Translator
from tdconv.emit.python.cpp.values import Values
from tdconv.emit.python.scope.module import ModuleScope
from tdconv.emit.python.scope.omissions import UntranslatableError
from tdconv.ods.inference import Derivation


class Translation:
    def __init__(self, scope: ModuleScope) -> None:
        self.scope = scope
        self.translator = Translator(scope)
        self.values = Values(scope, self.translator)
        self.constraints = Constraints(scope, self.translator, self.values)

    def derived_type(self, step: Derivation, source: str = "") -> str:
        """The type of the step's target, where `source` is the type or types of its source."""
        if step.source is None:
            return self.translator.translate(step.cpp)
        is_copy = step.cpp == "$_self"
        text = "t" if is_copy else self.translator.translate(step.cpp, {"$_self": Python("t")})
        return source if text == "t" else f"opdef.derive(lambda t: {text}, {source})"

    def why_not(self, step: Derivation) -> UntranslatableError | None:
        try:
            self.derived_type(step)
        except UntranslatableError as error:
            return error
        return None
