"""TableGen's types. Equal types are the same object."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tdconv.tablegen.evaluation.layout import Class


class Type:
    __slots__ = ("_list", "name")

    def __init__(self, name: str) -> None:
        self.name = name
        self._list: ListType | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def list(self) -> ListType:
        if self._list is None:
            self._list = ListType(self)
        return self._list


class BitsType(Type):
    __slots__ = ("width",)

    def __init__(self, width: int) -> None:
        super().__init__(f"bits<{width}>")
        self.width = width


class ListType(Type):
    __slots__ = ("element",)

    def __init__(self, element: Type) -> None:
        super().__init__(f"list<{element}>")
        self.element = element


class RecordType(Type):
    """The records that derive from all of `classes`."""

    __slots__ = ("classes",)

    def __init__(self, classes: Sequence[Class]) -> None:
        names = ", ".join(cls.name for cls in classes)
        super().__init__(names if len(classes) == 1 else f"{{{names}}}")
        self.classes = classes

    def derives_from(self, ancestor: Class) -> bool:
        name = ancestor.name
        return any(cls is ancestor or name in cls.ancestors for cls in self.classes)


BIT = Type("bit")
INT = Type("int")
STRING = Type("string")
DAG = Type("dag")
UNSET = Type("?")
ANY_RECORD = RecordType(())

bits_type = cache(BitsType)


def record_type(classes: Sequence[Class]) -> RecordType:
    if len(classes) < 2:
        return classes[0].type if classes else ANY_RECORD
    key = tuple(sorted(classes, key=lambda cls: cls.name))
    known = key[0].joint_types
    if key not in known:
        known[key] = RecordType(key)
    return known[key]


def nests(type_: Type) -> bool:
    """Whether it is a list of lists or of dags."""
    return type(type_) is ListType and (type_.element is DAG or type(type_.element) is ListType)


def is_a(source: Type, target: Type) -> bool:
    """Whether each value of `source` is one of `target` as it stands."""
    if source is target:
        return True
    if type(source) is RecordType and type(target) is RecordType:
        return all(map(source.derives_from, target.classes))
    if type(source) is ListType and type(target) is ListType:
        return is_a(source.element, target.element)
    return False


def converts(source: Type, target: Type) -> bool:
    """Whether a value of `source` may be used where `target` is wanted."""
    if source is target or source is UNSET:
        return True
    if type(source) is ListType:
        return type(target) is ListType and converts(source.element, target.element)
    if source is INT:
        return target is BIT or type(target) is BitsType
    if source is BIT:
        return target is INT or target is bits_type(1)
    if type(source) is BitsType:
        return target is INT or (target is BIT and source.width == 1)
    return is_a(source, target)


def common_type(first: Type, second: Type) -> Type | None:
    """The type that can stand for both, if there is one."""
    if first is second or second is UNSET:
        return first
    if type(first) is RecordType and type(second) is RecordType:
        return _common_record_type(first, second)
    if converts(first, second):
        return second
    if converts(second, first):
        return first
    if type(first) is ListType and type(second) is ListType:
        element = common_type(first.element, second.element)
        return element and element.list
    return None


def _common_record_type(first: RecordType, second: RecordType) -> RecordType:
    shared: list[Class] = []
    pending = list(first.classes)
    while pending:
        cls = pending.pop()
        if not second.derives_from(cls):
            pending += cls.parents
        elif cls not in shared:
            shared.append(cls)
    return record_type(shared)
