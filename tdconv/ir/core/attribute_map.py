"""What `op.attributes` is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from tdconv.ir.builtin.base import Attribute

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation


class AttributeMap(dict[str, Attribute]):
    """An op's discardable attributes. The name of an inherent one leads to that one instead.

    So no op can have two values for one name. Loops and `len` see only the discardable ones.
    """

    __slots__ = ("_op",)

    def __init__(self, op: Operation) -> None:
        super().__init__(op._attributes)
        self._op = op

    def __missing__(self, name: str) -> Attribute:
        if name not in self._op.INHERENT:
            raise KeyError(name)
        return self._op.properties[name]

    def __contains__(self, name: object) -> bool:
        op = self._op
        return name in op.properties if name in op.INHERENT else super().__contains__(name)

    def __setitem__(self, name: str, attribute: Attribute) -> None:
        if name in self._op.INHERENT:
            self._op._set_inherent(name, attribute)
        else:
            super().__setitem__(name, attribute)

    def __delitem__(self, name: str) -> None:
        if name in self._op.INHERENT and name in self:
            self._op._set_inherent(name, None)
        else:
            super().__delitem__(name)

    # A dictionary's own versions of the rest would go round the methods above.
    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def pop(self, name: str, *default: Any) -> Any:
        if name not in self:
            return super().pop(name, *default)
        found = self[name]
        del self[name]
        return found

    def setdefault(self, name: str, default: Any = None) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def update(self, *entries: Any, **more: Attribute) -> None:
        for name, attribute in dict(*entries, **more).items():
            self[name] = attribute

    def __ior__(self, entries: Any) -> Self:  # type: ignore[override,misc]
        self.update(entries)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain dictionary, with no tie to the op."""
        return dict, (dict(self),)
