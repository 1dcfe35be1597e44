"""The lines on which a test expects an error, as `mlir-opt --verify-diagnostics` reads them."""

from __future__ import annotations

import re

_EXPECTED = re.compile(
    r"expected-(error|note|remark|warning)(?:-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{"
)
#: An error with `@unknown` has no line of its own.
ANY_LINE = -1


def expected_error_lines(text: str) -> set[int]:
    """The lines of a chunk that expect an error, counted from 0."""
    marks = [_EXPECTED.search(line) for line in text.split("\n")]
    found, waiting, last_plain = set[int](), False, 0
    for number, mark in enumerate(marks):
        if mark is None:
            found |= {number} if waiting else set()
            waiting, last_plain = False, number
        elif mark[1] == "error" and mark[2] == "below":
            waiting = True
        elif mark[1] == "error":
            named = {"above": last_plain, "unknown": ANY_LINE}
            found.add(named[mark[2]] if mark[2] in named else number + int(mark[2] or 0))
    return found
