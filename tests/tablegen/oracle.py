"""Compares our JSON with llvm-tblgen's, whatever numbers the anonymous records have."""

import hashlib
import json
import re
import subprocess

import pytest

from tdconv import tablegen
from tdconv.diagnostics import SourceError

_ANONYMOUS = re.compile(r"anonymous_\d+")


def upstream_json(program, path, include_dirs=(), defines=()):
    """What llvm-tblgen prints, or None if it rejects the file."""
    options = [f"-I{folder}" for folder in include_dirs] + [f"-D{name}" for name in defines]
    result = subprocess.run(
        [program, "--dump-json", *options, path], capture_output=True, timeout=120, check=False
    )
    assert result.returncode in (0, 1), result.stderr
    return result.stdout.decode() if result.returncode == 0 else None


def canonical(text):
    """The named records, and the set of anonymous ones, each named for its content."""
    records = json.loads(text)
    classes = records.pop("!instanceof")
    version = records.pop("!tablegen_json_version")
    digests = {}

    def rename(text):
        return _ANONYMOUS.sub(lambda match: digest(match[0]), text)

    def content(name):
        fields = {
            key: value for key, value in records[name].items() if key not in ("!locs", "!name")
        }
        return rename(json.dumps(fields))

    def digest(name):
        if name not in digests:
            digests[name] = "anonymous"
            if name in records:
                digests[name] += hashlib.sha256(content(name).encode()).hexdigest()[:16]
        return digests[name]

    result = {rename(name): content(name) for name in records}
    for name, members in classes.items():
        result[f"!instanceof {name}"] = sorted(set(map(rename, members)))
    return result | {"!version": version}


def differences(expected_text, path, include_dirs=(), defines=()):
    expected = canonical(expected_text)
    actual = canonical(tablegen.dump_json(path, include_dirs, defines))
    return {
        name: (expected.get(name), actual.get(name))
        for name in expected.keys() | actual.keys()
        if expected.get(name) != actual.get(name)
    }


def assert_same_verdict(program, path, include_dirs=(), defines=()):
    """Both accept the file and agree on every record, or both reject it."""
    expected = upstream_json(program, path, include_dirs, defines)
    if expected is None:
        with pytest.raises(SourceError):
            tablegen.dump_json(path, include_dirs, defines)
    else:
        assert differences(expected, path, include_dirs, defines) == {}
    return expected


def assert_same_values(expected_text, records):
    """Each field of each named record, read lazily, holds what llvm-tblgen gives it."""
    expected = json.loads(expected_text)
    seen = set()

    def compare_records(name, record):
        if (name, record) not in seen:
            seen.add((name, record))
            theirs = expected[name]
            assert _ANONYMOUS.sub("", name) == _ANONYMOUS.sub("", record.name)
            assert list(record.superclasses) == theirs["!superclasses"]
            assert sorted(record.field_names) == [key for key in theirs if key[0] != "!"]
            for field in record.field_names:
                try:
                    compare(theirs[field], record[field])
                except SourceError:  # Upstream checks an instance's field only when it is used.
                    assert record.anonymous
                    assert re.search(r'"kind": "(complex|var)"', json.dumps(theirs[field]))

    def compare(theirs, ours):
        if isinstance(theirs, list):
            for pair in zip(theirs, ours, strict=True):
                compare(*pair)
        elif not isinstance(theirs, dict):
            assert _ANONYMOUS.sub("", json.dumps(theirs)) == _ANONYMOUS.sub("", json.dumps(ours))
        elif theirs["kind"] == "def":
            compare_records(theirs["def"], ours)
        elif theirs["kind"] == "dag":
            compare(theirs["operator"], ours.operator)
            compare(theirs["args"], [(value, name) for name, value in ours.args])
        else:
            compare(theirs["printable"], repr(ours))

    names = {name for name in expected if name[:1] != "!" and not _ANONYMOUS.search(name)}
    assert {name for name in records.defs if not _ANONYMOUS.search(name)} == names
    for name in names:
        compare_records(name, records.defs[name])
