"""report.json, and JSON that holds any text."""

from __future__ import annotations

import json
import re

import msgspec

from tdconv.conform.report import Report

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def to_json(value: object) -> str:
    """JSON that any reader accepts: a byte that was not UTF-8 becomes the text of an escape."""
    text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
    return _SURROGATE.sub(lambda found: f"\\\\u{ord(found[0]):x}", text)


def report_json(report: Report) -> str:
    return msgspec.json.format(to_json(report), indent=1) + "\n"
