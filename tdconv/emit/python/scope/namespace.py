"""The top level of a generated module: its imports, its constants, and the names that it hides."""

from __future__ import annotations

import re
from collections import Counter

from tdconv.emit.python.scope import names
from tdconv.ods import model

_OUR_PACKAGES = re.compile(r"^tdconv\.(dialects\.(upstream\.)?)?")


class Namespace:
    def __init__(self, dialect: model.Dialect, public: names.DialectNames) -> None:
        #: The alias of each module that was referred to, by its absolute or `.relative` name.
        self.imports: dict[str, str] = {}
        #: Those of them that are needed while the module is being imported.
        self.needed_at_once: set[str] = set()
        #: By the code that finds a private base class: its name, and what a type checker sees.
        self.base_classes: dict[str, tuple[str, str]] = {}
        #: The name and the annotation of each constant, by the text of its value.
        self.constants: dict[str, tuple[str, str]] = {}
        self._stems: Counter[str] = Counter()
        self._private = names.NamePool(
            ["_api", "_drr", "_numbers", "_builtins", "_typing", "_abc", *public.pool.taken]
        )
        self._shadowed = public.pool.taken - {"type"}
        for op in dialect.ops:
            self._shadowed.update(names.op_names(op).all())
        for definition in names.generated_definitions(dialect):
            self._shadowed.update(names.parameter_names(definition).values())

    def alias(self, module: str, *, at_once: bool = False) -> str:
        if at_once:
            self.needed_at_once.add(module)
        if module not in self.imports:
            words = _OUR_PACKAGES.sub("", module).strip(".").replace(".", "_")
            self.imports[module] = self._private.claim("_" + words.lstrip("_"))
        return self.imports[module]

    def constant(self, wanted: str, value: str, annotation: str = "") -> str:
        """The name of a module-level constant with this value."""
        if value not in self.constants:
            stem = "_" + names.identifier(wanted).strip("_")
            self._stems[stem] += 1
            suffix = f"_{self._stems[stem]}" if self._stems[stem] > 1 else ""
            self.constants[value] = self._private.claim(stem + suffix), annotation
        return self.constants[value][0]

    def base_class(self, wanted: str, code: str, seen_as: str) -> str:
        if code not in self.base_classes:
            self.base_classes[code] = self._private.claim(wanted), seen_as
        return self.base_classes[code][0]

    def builtin(self, name: str) -> str:
        """How to say one of Python's own names, which an op or an accessor may hide."""
        return f"_builtins.{name}" if name in self._shadowed else name

    def typing(self, name: str) -> str:
        """How the module refers to `Any`, `Self` or `Sequence`."""
        module = "_abc" if name == "Sequence" else "_typing"
        return f"{module}.{name}" if name in self._shadowed else name
