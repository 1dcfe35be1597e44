import pytest

from tdconv.emit.signatures import Parameter, Signature, breaking_changes

A, B = Parameter("a"), Parameter("b")
OPTIONAL_B = Parameter("b", "positional", required=False)
KEYWORD_B = Parameter("b", "keyword", required=False)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ((A,), (A, KEYWORD_B), None),
        ((A, KEYWORD_B), (A, OPTIONAL_B), None),
        ((A, B), (A, OPTIONAL_B), None),
        ((A, KEYWORD_B), (A,), "`b` is gone"),
        ((A,), (A, B), "`b` is new and required"),
        ((A, KEYWORD_B), (A, B), "`b` is now required"),
        ((A, B), (A, KEYWORD_B), "`b` is now keyword-only"),
        ((A, B), (B, A), "`a` moved from position 1 to 2; `b` moved from position 2 to 1"),
    ],
)
def test_a_change_of_parameters(old, new, reason):
    changes = breaking_changes({"d.f": Signature(old)}, {"d.f": Signature(new)})
    assert [change.reason for change in changes] == ([reason] if reason else [])


def test_members_of_a_removed_class_are_not_listed():
    old = dict.fromkeys(["d.A", "d.A.x", "d.B", "d.B.x"], Signature())
    changes = breaking_changes(old, {"d.B": Signature()})
    assert list(map(str, changes)) == ["d.A: removed", "d.B.x: removed"]
