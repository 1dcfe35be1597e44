"""Apply patterns: again and again until nothing changes, or once to each op."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Any

from tdconv import ir
from tdconv.diagnostics import TdconvError
from tdconv.ir.core.walks import post_order
from tdconv.rewrite.dead_code import is_trivially_dead
from tdconv.rewrite.patterns import Pattern, RewritePatternSet
from tdconv.rewrite.rewriter import PatternRewriter

_Function = Callable[[Any, PatternRewriter], object]
_Patterns = _Function | Iterable[_Function]
_LEAST_LIMIT, _LIMIT_FOR_EACH_OP = 10_000, 50
#: How many of the last rewrites are blamed for not settling.
_REMEMBERED = 200


class PatternError(TdconvError):
    """The `patterns` raised, or did not settle. `is_valid` says whether the IR still verifies."""

    def __init__(self, message: str, patterns: Iterable[str], root: ir.Operation) -> None:
        self.patterns, self.is_valid = tuple(patterns), True
        state = "the IR is still valid"
        try:
            ir.Operation.verify(root)
        except ir.VerificationError as error:
            self.is_valid, state = False, f"the IR is left invalid:\n{error}"
        super().__init__(f"{message}; {state}")


def apply_patterns_greedily(
    root: ir.Operation, patterns: _Patterns, *, limit: int | None = None
) -> bool:
    """Rewrite the ops inside `root` and erase the dead ones, until nothing changes.

    Users are tried before what they use, as upstream. More than `limit` rewrites raise
    `PatternError`; by default that is 10,000 and 50 for each op. Says whether anything changed.
    """
    driver, changed = _Greedy(root, patterns, limit), False
    while driver.sweep():
        changed = True
    return changed


def walk_and_apply_patterns(root: ir.Operation, patterns: _Patterns) -> bool:
    """Try the patterns once on each op inside `root`, in post-order. Says whether any applied.

    New ops are not tried, and dead ones stay.
    """
    driver, changed = _Driver(root, patterns), False
    erased: set[ir.Operation] = set()
    for op in post_order(root)[:-1]:
        found = driver.patterns[type(op)]
        if found and op._block is not None and op not in erased and driver.rewrite(op, found):
            changed = True
            erased.update(driver.rewriter._erased)
    return changed


class _ByClass(dict[type[ir.Operation], list[Pattern[Any]]]):
    """The patterns for each class of op, with the highest benefit first."""

    def __init__(self, patterns: _Patterns) -> None:
        self._all = sorted(RewritePatternSet(patterns), key=lambda each: -each.benefit)

    def __missing__(self, cls: type[ir.Operation]) -> list[Pattern[Any]]:
        name = getattr(cls, "OPERATION_NAME", "")
        for each in self._all:
            names = (getattr(root, "OPERATION_NAME", None) for root in each.roots)
            if name in names and not issubclass(cls, each.roots):
                raise TdconvError(
                    f"the pattern '{each.name}' is for the '{name}' of another"
                    " generated package than this IR's, so it would never apply"
                )
        return self.setdefault(cls, [each for each in self._all if issubclass(cls, each.roots)])


class _Driver:
    def __init__(self, root: ir.Operation, patterns: _Patterns) -> None:
        self.root = root
        self.rewriter = PatternRewriter()
        self.patterns = _ByClass(patterns)

    def rewrite(self, op: ir.Operation, patterns: list[Pattern[Any]]) -> Pattern[Any] | None:
        """Apply the first pattern that changes something, and return it."""
        self.rewriter._touched, self.rewriter._erased = [], []
        self.rewriter._has_changed = False
        with ir.InsertionPoint(op), op.loc:
            for each in patterns:
                if self._applies(each, op):
                    return each
        return None

    def _applies(self, pattern: Pattern[Any], op: ir.Operation) -> bool:
        block, previous, following = op._block, op._previous, op._next
        assert block
        before, rewriter = _state_of(op), self.rewriter
        try:
            pattern.function(op, rewriter)
        except Exception as error:  # It is the user's code, and the error is passed on.
            if not rewriter._has_changed and op._block is block:
                _take_back(_between(block, previous, op))
            place = op.loc.source_location()
            raise PatternError(
                f"the pattern '{pattern.name}' failed on '{op.OPERATION_NAME}'"
                f"{f' at {place}' if place else ''}: {type(error).__name__}: {error}",
                [pattern.name],
                self.root,
            ) from error
        if not rewriter._has_changed and op._block is block and _state_of(op) == before:
            # A pattern may find out that it does not apply only after it has built something.
            for each in reversed(_between(block, previous, op)):
                if is_trivially_dead(each):
                    ir.Operation.erase(each)
            if op._previous is previous:
                return False
        new: list[ir.Operation] = []
        for each in _between(block, previous, following):
            new += post_order(each) if each._regions else (each,)
        rewriter._touched[:0] = new
        if op._block is None and op not in rewriter._erased:
            rewriter._erased += post_order(op)
        return True


class _Greedy(_Driver):
    def __init__(self, root: ir.Operation, patterns: _Patterns, limit: int | None) -> None:
        super().__init__(root, patterns)
        usual = _LEAST_LIMIT + _LIMIT_FOR_EACH_OP * len(post_order(root))
        self._limit = self._left = usual if limit is None else limit
        self._last: deque[str] = deque(maxlen=_REMEMBERED)

    def sweep(self) -> bool:
        """Try every op, and each one again after a change near it."""
        pending, changed = dict.fromkeys(post_order(self.root)[:-1]), False
        # Judging an op with regions takes a look at all inside it, so one sweep does it once.
        judged: set[ir.Operation] = set()
        erased: set[ir.Operation] = set()
        rewriter, patterns = self.rewriter, self.patterns
        while pending:
            op, _ = pending.popitem()
            is_used = op._results and op._results[0]._users
            found = patterns[type(op)]
            if (is_used and not found) or op._block is None or op in erased:
                continue
            if not is_used and op not in judged and is_trivially_dead(op):
                rewriter._touched, rewriter._erased = [], []
                rewriter.erase_op(op)
            elif found and (applied := self.rewrite(op, found)):
                self._count(applied)
            else:
                if op._regions:
                    judged.add(op)
                continue
            changed = True
            erased.update(rewriter._erased)
            self._enqueue(pending)
        return changed

    def _enqueue(self, pending: dict[ir.Operation, None]) -> None:
        """Add the touched ops that are inside the root, and those around them with patterns."""
        block, around = None, None
        for op in self.rewriter._touched:
            if op._block is not block:
                block, around = op._block, self._around(op)
            if around is not None:
                pending[op] = None
                for outer in around:
                    pending[outer] = None

    def _around(self, op: ir.Operation) -> list[ir.Operation] | None:
        found = []
        while (outer := ir.parent_of(op)) is not self.root:
            if outer is None:
                return None
            if self.patterns[type(op := outer)]:
                found.append(outer)
        return found

    def _count(self, applied: Pattern[Any]) -> None:
        self._last.append(applied.name)
        self._left -= 1
        if self._left < 0:
            names = [name for name, _ in Counter(self._last).most_common()]
            raise PatternError(
                f"rewriting has not settled after {self._limit:,} rewrites, the last of them by"
                f" {', '.join(map(repr, names))} (pass limit= if it needs more)",
                names,
                self.root,
            )


def _state_of(op: ir.Operation) -> tuple[object, ...]:
    """What a pattern may edit of its own op without telling the rewriter."""
    results = [(result.type, not result._users) for result in op._results]
    attributes = *op.properties.items(), *op._attributes.items()
    return *op._operands, *op._successors, *results, *attributes, op._next


def _between(
    block: ir.Block, previous: ir.Operation | None, following: ir.Operation | None
) -> list[ir.Operation]:
    """The ops that now stand between two neighbours. Some may be missed if one of those is gone."""
    if previous is None or previous._block is block:
        is_bounded = following is None or following._block is block
        op, found = previous._next if previous else block._first, []
        while is_bounded and op is not None and op is not following:
            found.append(op)
            op = op._next
        return found
    return []


def _take_back(built: list[ir.Operation]) -> None:
    """Erase the ops of a pattern that failed, but none that holds or serves older ones."""
    for op in reversed(built):
        if not op._regions and not any(result._users for result in op._results):
            ir.Operation.erase(op)
