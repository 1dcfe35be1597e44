"""The user's cache, and folders in it that appear whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from tdconv.diagnostics import TdconvError


def cache_dir() -> Path:
    """`$TDCONV_CACHE`, or the platform's cache folder for this user. It may not exist yet."""
    if chosen := os.environ.get("TDCONV_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("tdconv")


def toolchains_dir() -> Path:
    return cache_dir() / "toolchains"


def build_once(folder: Path, fill: Callable[[Path], None], is_whole: Callable[[], bool]) -> None:
    """Make `folder` by renaming one that `fill` has filled, unless another process just did."""
    from filelock import FileLock

    staging = folder.with_name(f".{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if is_whole():
                return
            # What a killed run or a damaged cache left behind.
            shutil.rmtree(staging, ignore_errors=True)
            try:
                staging.mkdir()
                fill(staging)
                shutil.rmtree(folder, ignore_errors=True)
                staging.rename(folder)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise TdconvError(
            f"cannot write to the cache {folder.parent}: {error.strerror or error}\n"
            "Set TDCONV_CACHE to a writable folder with free space."
        ) from None
