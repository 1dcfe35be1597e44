"""Keep the credentials in a URL out of messages, which end up in the logs of CI."""

from __future__ import annotations

import re

_USER_AND_PASSWORD = re.compile(r"(?<=://)[^/\s]+(?=@)")
_CONDA_TOKEN = re.compile(r"(?<=/t/)[^/\s]+")


def without_password(text: str, url: str) -> str:
    """`text` without the credentials of `url`, or those of any other URL in it."""
    # A password with a `/` in it makes no valid URL, and is quoted in the complaint about that.
    credentials = url.partition("://")[2].rpartition("@")[0]
    if credentials:
        text = text.replace(f"{credentials}@", "***@")
    if _CONDA_TOKEN.search(url):
        text = _CONDA_TOKEN.sub("***", text)
    return _USER_AND_PASSWORD.sub("***", text)
