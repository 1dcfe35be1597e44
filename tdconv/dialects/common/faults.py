"""The faults that many verifiers look for. Each says what it expected, and what it found."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence, Sized

from tdconv import ir
from tdconv.custom import Faults


def check(faults: Faults) -> None:
    """Raise the first fault, for the `verify_custom` of a class."""
    for fault in faults:
        raise ir.VerificationError(fault)


def shown(thing: object) -> str:
    """A type in quotes, a shape in brackets with `?` for what is dynamic, or else plain text."""
    if isinstance(thing, ir.Type):
        return f"'{thing}'"
    if isinstance(thing, list | tuple):
        return f"[{', '.join(map(shown, thing))}]"
    return "?" if thing == ir.DYNAMIC else str(thing)


def either_of(choices: Iterable[object]) -> str:
    *others, last = map(shown, choices)
    return f"{', '.join(others)} or {last}" if others else last


def equal(what: str, found: object, expected: object) -> Faults:
    if found != expected:
        yield f"expects {what} to be {shown(expected)}, but it is {shown(found)}"


def one_of(what: str, found: object, choices: Collection[object] | str) -> Faults:
    """`choices` may be words, which are compared with the spelling of an enum or a type."""
    if isinstance(choices, str):
        found, choices = str(found), choices.split()
    if found not in choices:
        yield f"expects {what} to be {either_of(choices)}, but it is {shown(found)}"


def count_of(what: str, items: Sized, expected: int) -> Faults:
    if len(items) != expected:
        yield f"expects {expected} {what}, but has {len(items)}"


def absent(when: str, **parts: object) -> Faults:
    """Each of `parts`, an operand or an attribute by its accessor, must be missing or false."""
    for name, part in parts.items():
        if part is not None and part is not False:
            yield f"cannot have '{name}' {when}"


def present(when: str, **parts: object) -> Faults:
    for name, part in parts.items():
        if part is None:
            yield f"needs '{name}' {when}"


def indexed(shaped: ir.Value[ir.ShapedType], indices: Sized) -> Faults:
    if len(indices) != shaped.type.rank:  # Printing the type costs more than the check.
        yield from count_of(f"indices for '{shaped.type}'", indices, shaped.type.rank)


def same_elements(*types: ir.Type) -> Faults:
    if len({*map(ir.element_type_or_self, types)}) > 1:
        yield f"expects the same element type in {' and '.join(map(shown, types))}"


def agree(first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether two shapes have one rank, and the same size wherever both know it."""
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(a == b or ir.DYNAMIC in (a, b) for a, b in pairs)


def dynamic_sizes(type: ir.ShapedType, sizes: Sized) -> Faults:
    yield from count_of(f"dynamic sizes for '{type}'", sizes, type.num_dynamic_dims)


def last_stride_is_one(memref: ir.MemRefType) -> Faults:
    try:
        strides = memref.get_strides_and_offset()[0]
    except ValueError:
        strides = [ir.DYNAMIC]
    if strides[-1:] not in ([], [1]):
        yield f"expects the last dimension of '{memref}' to have a stride of 1"


def power_of_two(what: str, number: int) -> Faults:
    if number <= 0 or number.bit_count() != 1:
        yield f"expects {what} to be a power of two, but it is {number}"


def reduces(kind: object, type: ir.Type) -> Faults:
    """Whether a reduction, such as `maxnumf` or `xor`, works on the elements of `type`."""
    name, element = str(kind), ir.element_type_or_self(type)
    is_for_floats = name.endswith("f")
    classes = ir.FloatType if is_for_floats else (ir.IntegerType, ir.IndexType)
    if name not in ("add", "mul", "assign") and not isinstance(element, classes):
        yield f"cannot combine '{element}' with {name}"
