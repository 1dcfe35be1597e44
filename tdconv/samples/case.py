"""A case: the arguments of one op, by name, and the text around the op.

Every part is MLIR text, so a case can be written out without running any generated code.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tdconv import ir
from tdconv.ods import model

#: The location by which the op under test is found again.
HERE = "case"
FUNCTION_NAME = "case"
UNKNOWN_TERMINATOR = '"other.end"() : () -> ()'


class Value(NamedTuple):
    """An operand or a result. An operand with no `name` and no `constant` is an argument."""

    type: str
    name: str = ""
    constant: str = ""


class Frame(NamedTuple):
    """The text around the op. With `in_function`, a function for the op alone goes inside it."""

    before: str = ""
    after: str = ""
    in_function: bool = False
    #: How the text that follows names the op's results, such as `%3:2 = `.
    results: str = ""


FUNCTION = Frame(in_function=True)
MODULE = Frame()
UNKNOWN_REGION = Frame('"other.region"() ({\n', "}) : () -> ()\n")


class Expectation(NamedTuple):
    """What a case must lower to: patterns for its LLVM IR and its assembly, on a chip."""

    llvm: tuple[str, ...] = ()
    assembly: tuple[str, ...] = ()
    chip: str | None = None
    rejected: bool = False


@dataclass(frozen=True, eq=False)
class Case:
    """Each mapping is by field name. A successor with an empty label gets a block of its own."""

    op: model.Op
    uses_properties: bool = True
    values: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    attributes: Mapping[str, str] = field(default_factory=dict)
    regions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    successors: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    discardable: Mapping[str, str] = field(default_factory=dict)
    follower: str = ""
    frame: Frame = FUNCTION
    #: Whether somebody wrote the case for this op, as it stands.
    is_written: bool = False
    expectation: Expectation | None = None

    def but(self, **changes: Any) -> Case:
        """A copy with these changes. It drops the expectations, which were for the original."""
        return replace(self, is_written=False, expectation=None, **changes)

    def with_values(self, name: str, values: Iterable[Value]) -> Case:
        return self.but(values={**self.values, name: tuple(values)})

    def with_attribute(self, name: str, text: str | None) -> Case:
        others = {key: value for key, value in self.attributes.items() if key != name}
        return self.but(attributes=others if text is None else {**others, name: text})

    def of(self, name: str) -> tuple[Value, ...]:
        return self.values.get(name, ())

    @property
    def operands(self) -> list[Value]:
        return [value for operand in self.op.operands for value in self.of(operand.name)]

    @property
    def results(self) -> list[Value]:
        return [value for result in self.op.results for value in self.of(result.name)]

    @property
    def is_terminator(self) -> bool:
        return self.op.has_trait("IsTerminator") or bool(self.op.successors)

    @property
    def size(self) -> tuple[int, str]:
        """A key that sorts the simplest case first."""
        return len(self.text), self.text

    def rows(self, operand: model.Operand) -> list[int]:
        """The lengths of the inner lists of a nested operand."""
        return integers_in(self.attributes.get(operand.sizes_attribute or "", ""))

    @property
    def inherent(self) -> dict[str, str]:
        """The attributes and properties, with the sizes of segments."""
        entries = dict(self.attributes)
        for noun, fields in (("Operand", self.op.operands), ("Result", self.op.results)):
            if self.op.has_trait(f"AttrSized{noun}Segments"):
                sizes = [len(self.of(each.name)) for each in fields]
                entries[f"{noun.lower()}SegmentSizes"] = dense_array("i32", sizes)
        return entries

    @cached_property
    def text(self) -> str:
        """The whole input, with the op in generic form."""
        fresh = {f"%a{i}": value for i, value in enumerate(self.operands) if not value.name}
        inputs = {name: value.type for name, value in fresh.items() if not value.constant}
        lines = [_constant(name, value) for name, value in fresh.items() if value.constant]
        lines += [self._op_text(), *filter(None, [self.follower])]
        blocks = [f"^s{i}{_arguments(types, f's{i}_')}:" for i, types in self._new_blocks()]
        if not self.frame.in_function:
            if inputs:
                types = ", ".join(inputs.values())
                lines.insert(0, f'{", ".join(inputs)} = "other.values"() : () -> ({types})')
            lines += [f"{block}\n{UNKNOWN_TERMINATOR}" for block in blocks]
            text = self.frame.before + "\n".join(lines) + "\n" + self.frame.after
            # A module on its own would be taken for the file's.
            return (
                f"module {{\n{text}}}\n"
                if text.startswith('"builtin.module"() ') and self.frame == MODULE
                else text
            )
        returned = [] if self.is_terminator else [value.type for value in self.results]
        names = ", ".join(f"%r#{i}" for i in range(len(returned)))
        leave = f"func.return {names} : {', '.join(returned)}" if returned else "func.return"
        lines += ([leave] if not self.is_terminator else []) + [
            f"{block}\n  {leave}" for block in blocks
        ]
        parameters = ", ".join(f"{name}: {type}" for name, type in inputs.items())
        results = f" -> ({', '.join(returned)})" if returned else ""
        body = "".join(f"  {line}\n" for line in lines)
        function = f"func.func @{FUNCTION_NAME}({parameters}){results} {{\n{body}}}\n"
        return self.frame.before + function + self.frame.after

    @property
    def unmarked_text(self) -> str:
        return self.text.replace(f' loc("{HERE}")', "")

    def _op_text(self) -> str:
        operands, results = self.operands, self.results
        head = self.frame.results or (f"%r:{len(results)} = " if results else "")
        names = ", ".join(value.name or f"%a{i}" for i, value in enumerate(operands))
        text = f'{head}"{self.op.name}"({names})'
        if labels := [label or f"^s{i}" for i, (_, _, label) in enumerate(self._labels())]:
            text += f"[{', '.join(labels)}]"
        discardable = dict(self.discardable)
        if not self.uses_properties:
            discardable |= self.inherent
        elif self.inherent:
            text += f" <{_dictionary(self.inherent)}>"
        if bodies := [b for region in self.op.regions for b in self.regions.get(region.name, ())]:
            text += " (" + ", ".join(f"{{\n{body}  }}" for body in bodies) + ")"
        if discardable:
            text += f" {_dictionary(discardable)}"
        inputs, outputs = (", ".join(value.type for value in each) for each in (operands, results))
        return f'{text} : ({inputs}) -> ({outputs}) loc("{HERE}")'

    def _labels(self) -> list[tuple[model.Successor, int, str]]:
        return [
            (successor, index, label)
            for successor in self.op.successors
            for index, label in enumerate(self.successors.get(successor.name, ()))
        ]

    def _new_blocks(self) -> list[tuple[int, list[str]]]:
        labels = enumerate(self._labels())
        return [(i, self._passed_to(each, nth)) for i, (each, nth, label) in labels if not label]

    def _passed_to(self, successor: model.Successor, index: int) -> list[str]:
        """The types of the operand that is named like the successor: `trueDestOperands`."""
        for operand in self.op.operands:
            is_alike = operand.name.lower().startswith(successor.name.lower()[: len("dest")])
            if is_alike and operand.arity in ("variadic", "nested"):
                types = [value.type for value in self.of(operand.name)]
                if operand.arity == "variadic":
                    return types
                rows = self.rows(operand)
                return types[sum(rows[:index]) : sum(rows[: index + 1])]
        return []


def ops_under_test(module: ir.Operation) -> list[ir.Operation]:
    here = ir.Location.name(HERE)
    return [op for op in ir.Operation.walk(module) if op._loc is here]


def dense_array(element: str, numbers: Iterable[int]) -> str:
    items = ", ".join(map(str, numbers))
    return f"array<{element}: {items}>" if items else f"array<{element}>"


def integers_in(dense: str) -> list[int]:
    items = dense.partition(":")[2].rstrip(">")
    return [int(item) for item in items.split(",") if item.strip().lstrip("-").isdigit()]


def _dictionary(entries: Mapping[str, str]) -> str:
    def key(name: str) -> str:
        return name if name.isidentifier() and name.isascii() else str(ir.StringAttr.get(name))

    return "{" + ", ".join(f"{key(name)} = {entries[name]}" for name in sorted(entries)) + "}"


def _arguments(types: list[str], prefix: str) -> str:
    listed = ", ".join(f"%{prefix}{i}: {type}" for i, type in enumerate(types))
    return f"({listed})" if types else ""


def _constant(name: str, value: Value) -> str:
    attribute = f"{value.constant} : {value.type}"
    return f'{name} = "arith.constant"() <{{value = {attribute}}}> : () -> {value.type}'
