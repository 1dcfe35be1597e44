"""The translators that every part of one dialect's module is written with."""

from __future__ import annotations

from tdconv.emit.python.constraints import Constraints
from tdconv.emit.python.context import Context, UntranslatableError
from tdconv.emit.python.cpp import Python, Translator
from tdconv.emit.python.values import Values
from tdconv.ods.inference import Derivation


class Tools:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.translator = Translator(context)
        self.values = Values(context, self.translator)
        self.constraints = Constraints(context, self.translator, self.values)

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
