"""How a parameter of an attribute or type is held, read and printed, by its C++ type."""

from __future__ import annotations

import re
from typing import NamedTuple

from tdconv import ir
from tdconv.emit.python.cpp.classes import builtin_class, class_reference, short_name
from tdconv.emit.python.cpp.translation import Translation
from tdconv.emit.python.cpp.values import integer_layout, zero_case
from tdconv.emit.python.scope.index import Symbol
from tdconv.emit.python.scope.omissions import UnknownKindError
from tdconv.ods import model
from tdconv.ods.cpp import split_name

# Printers that do what a string parameter's does here anyway.
_QUOTING_PRINTER = re.compile(
    r"""\$_printer(\.printString\(\$_self\)|\s*<<\s*'"'\s*<<\s*\$_self\s*<<\s*'"')\s*;?"""
)


class Kind(NamedTuple):
    """`parse` is an expression; `print`, `print_full` and `store` are templates for a value.

    `empty` is the value of an optional parameter that is left out. `missing` says what the
    syntax lacks, if it cannot be written.
    """

    annotation: str
    parse: str = ""
    print: str = ""
    empty: str = "None"
    print_full: str | None = None
    store: str = "{0}"
    accepts: str | None = None
    missing: str | None = None


class Parameters:
    def __init__(self, cpp: Translation) -> None:
        self._scope = cpp.scope
        self._translator = cpp.translator

    def kind(self, parameter: model.Parameter) -> Kind:
        kind = self._of_type(parameter.cpp_type, is_enum_parameter=bool(parameter.enum))
        for name in (*parameter.record_class, short_name(parameter.cpp_type)):
            for found in self._scope.counterparts.named("parameter", name):
                syntax = self._scope.counterparts.untyped(found)
                parse, print_ = f"{syntax}.parse(p)", f"{syntax}.print(p, {{0}})"
                return kind._replace(parse=parse, print=print_, print_full=None, missing=None)
        if parameter.parser or (
            parameter.printer and not _QUOTING_PRINTER.fullmatch(parameter.printer)
        ):
            return kind._replace(
                missing=f"a counterpart of the parameter {parameter.record_class[0]}"
            )
        return kind

    def bare_enum(self, parameter: model.Parameter) -> Kind | None:
        """For an attribute that wraps an enum, the syntax of the value alone."""
        if "EnumAttrParameter" not in parameter.record_class:
            return None
        enum = self._scope.classes.wrapped_enum(parameter.cpp_type)
        if enum is None:
            return None
        value, cls = self._enum(enum, is_enum_parameter=False), self.kind(parameter).annotation
        return Kind(cls, f"{cls}({value.parse})", value.print.replace("{0}", "{0}.value"))

    def default(self, parameter: model.Parameter, kind: Kind) -> str:
        """The value of an optional parameter that is left out. Raises `UntranslatableError`."""
        text = self._translator.translate(parameter.default or "{}")
        if kind.empty == "False" and text in ("0", "1"):
            return str(text == "1")
        return kind.empty if text in ("()", "None") else text

    def _of_type(self, cpp_type: str, *, is_enum_parameter: bool = False) -> Kind:
        scope = self._scope
        name = split_name(re.sub(r"^const\s+|\s*&$", "", cpp_type))
        if layout := integer_layout(name.text):
            parse = f"opdef.parse_integer(p, {layout[0]}{'' if layout[1] else ', signed=False'})"
            return Kind(scope.namespace.builtin("int"), parse, "p.print_integer({0})", "0")
        if name.template and name.last in ("ArrayRef", "SmallVector", "vector"):
            return self._list(self._of_type(name.template[0]))
        if name.template and name.last == "optional":
            return self._optional(name.template[0])
        if enum := scope.classes.find(name.text, "enum"):
            return self._enum(enum, is_enum_parameter=is_enum_parameter)
        return self._scalar(name.last) or self._element(name.text)

    def _scalar(self, name: str) -> Kind | None:
        python = self._scope.namespace.builtin
        match name:
            case "bool":
                print_ = 'p.write("true" if {0} else "false")'
                store = python("bool") + "({0})"
                parse = store.format("opdef.parse_integer(p, 1)")
                return Kind(python("bool"), parse, print_, "False", store=store)
            case "StringRef" | "string":
                return Kind(python("str"), "p.parse_string()", "p.print_string({0})", '""')
            case "APInt":
                return Kind(python("int"), "p.parse_integer()", "p.print_integer({0})", "0")
            case "float" | "double" | "APFloat":
                store = python("float") + "({0})"
                return Kind(
                    python("float"), "p.parse_float()", "p.print_float({0})", "0.0", store=store
                )
            case "AffineMap":
                return Kind(
                    "ir.AffineMap", "p.parse_affine_map()", f"p.write({python('str')}({{0}}))"
                )
        return None

    def _list(self, item: Kind) -> Kind:
        scope = self._scope
        each = "p.print_comma_separated({{0}}, lambda item: {})".format
        return Kind(
            f"{scope.namespace.builtin('tuple')}[{item.annotation}, ...]",
            f"p.parse_comma_separated_list({_callable(item.parse)})",
            each(item.print.replace("{0}", "item")),
            "()",
            item.print_full and each(item.print_full.replace("{0}", "item")),
            f"[{item.store.replace('{0}', 'item')} for item in {{0}}]"
            if item.store != "{0}"
            else scope.namespace.builtin("tuple") + "({0})",
            f"{scope.namespace.typing('Sequence')}[{item.accepts or item.annotation}]",
            item.missing,
        )

    def _optional(self, cpp_type: str) -> Kind:
        item = self._of_type(cpp_type)
        if integer_layout(cpp_type):
            parse = "p.parse_optional_integer()"
        elif enum := self._scope.classes.find(cpp_type, "enum"):
            parse = f"opdef.parse_optional_enum(p, {self._scope.classes.reference(enum)})"
        elif "attribute" in item.parse:
            parse = f"p.parse_optional_attribute_of({item.annotation})"
        else:
            parse = item.parse
        return item._replace(
            annotation=f"{item.annotation} | None",
            accepts=item.accepts and f"{item.accepts} | None",
            parse=parse,
            print=item.print_full or item.print,
            empty="None",
            store="{0}" if item.store == "{0}" else f"None if {{0}} is None else {item.store}",
        )

    def _enum(self, symbol: Symbol, *, is_enum_parameter: bool) -> Kind:
        cls, enum = self._scope.classes.reference(symbol), symbol.enum
        assert enum
        joined = enum.is_bit_enum and (not enum.quoted or (is_enum_parameter and enum.is_attribute))
        bare = ", any_case_is_bare=True" * enum.is_bit_enum
        return Kind(
            cls,
            f"opdef.parse_{'flags' if joined else 'enum'}(p, {cls})",
            "opdef.print_flags(p, {0})" if joined else f"opdef.print_enum(p, {{0}}{bare})",
            zero_case(self._scope, symbol) or "None",
            store=f"opdef.as_enum({cls}, {{0}})",
        )

    def _element(self, cpp_type: str) -> Kind:
        """A type or an attribute. A class that only C++ has is known by the end of its name."""
        symbol, builtin = (
            self._scope.classes.find(cpp_type, "type", "attribute"),
            builtin_class(cpp_type),
        )
        if symbol:
            noun: str = symbol.kind
        elif builtin:
            noun = "type" if issubclass(builtin, ir.Type) else "attribute"
        elif match := re.search(r"(Type|Attr)(Interface)?$", cpp_type):
            noun = "type" if match[1] == "Type" else "attribute"
        else:
            missing = f"a counterpart of the parameter type {short_name(cpp_type)}"
            return Kind(self._scope.namespace.typing("Any"), missing=missing)
        base = f"ir.{noun.title()}"
        cls = class_reference(self._scope, cpp_type) or base
        full = f"p.print_{noun}({{0}})"
        if cls == base:
            return Kind(cls, f"p.parse_{noun}()", full, print_full=full)
        if symbol and not symbol.has_text:
            return Kind(cls, f"p.parse_{noun}_of({cls})", full, print_full=full)
        stripped = f"p.print_stripped_{noun}({{0}})"
        return Kind(cls, f"p.parse_stripped_{noun}({cls})", stripped, print_full=full)


def _callable(expression: str) -> str:
    is_bare_call = re.fullmatch(r"[\w.]+\(\)", expression)
    return expression[:-2] if is_bare_call else f"lambda: {expression}"


def require_syntax(kind: Kind) -> Kind:
    if kind.missing:
        raise UnknownKindError(kind.missing)
    return kind
