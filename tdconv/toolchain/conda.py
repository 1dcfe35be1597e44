"""Install an MLIR from conda-forge into the user's cache, without conda and without root."""

from __future__ import annotations

import asyncio
import os
import shutil
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import rattler
from rattler import exceptions
from rattler.install import InstallerReporter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from tdconv.diagnostics import TdconvError
from tdconv.toolchain.cache import build_once, toolchains_dir
from tdconv.toolchain.layout import VERSION_FILE, inspect
from tdconv.toolchain.model import Toolchain, apt_command
from tdconv.toolchain.passwords import without_password

_RATTLER_ERRORS = (
    exceptions.GatewayError,
    exceptions.InstallerError,
    exceptions.InvalidChannelError,
    exceptions.IoError,
    exceptions.SolverError,
)


class NotOnCondaError(TdconvError):
    """The channel answers, and lacks the version."""


def install(version: str, *, programs: bool) -> Toolchain:
    """Install the newest release that starts with `version`: the definitions, or all of it."""
    folder = toolchains_dir() / (f"mlir-{version}" if programs else f"mlir-{version}-definitions")

    def is_whole() -> bool:
        found = inspect(folder)
        return found is not None and (found.has_programs or not programs)

    def fill(staging: Path) -> None:
        try:
            _wait_for(_download(version, programs, staging, folder))
        except _RATTLER_ERRORS as error:
            raise _failure(version, programs, str(error).strip()) from None
        if inspect(staging) is None:
            raise _failure(version, programs, "its package holds no definitions")

    build_once(folder, fill, is_whole)
    found = inspect(folder.resolve())
    assert found is not None
    return found


def _wait_for(work: Coroutine[None, None, None]) -> None:
    """Run `work` in a thread, since the caller's may have an event loop, as a notebook's does."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    with closing(loop), ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


def _channel() -> str:
    return os.environ.get("TDCONV_CONDA_CHANNEL") or "conda-forge"


async def _download(version: str, programs: bool, staging: Path, final: Path) -> None:
    scratch = staging / ".downloads"
    client = rattler.Client.default_client(timeout=600)
    gateway = rattler.Gateway(cache_dir=scratch / "index", client=client)
    what = "with programs" if programs else "definitions"
    columns = TextColumn("{task.description}"), BarColumn(), DownloadColumn()
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task(f"Installing MLIR {version} ({what})", total=None)
        records = await _packages(gateway, version, programs)
        progress.update(task, total=sum(record.size or 0 for record in records))
        await rattler.install(
            records,
            staging,
            cache_dir=scratch / "packages",
            alternative_target_prefix=final,
            execute_link_scripts=False,
            show_progress=False,
            client=client,
            reporter=_DownloadBar(progress),  # type: ignore[abstract]  # The other hooks do nothing.
        )
    shutil.rmtree(scratch)
    if not programs:
        _keep_only_definitions(staging)
        if found := inspect(staging):
            (found.prefix / VERSION_FILE).write_text(f'PACKAGE_VERSION "{records[0].version}"\n')


async def _packages(
    gateway: rattler.Gateway, version: str, programs: bool
) -> list[rattler.RepoDataRecord]:
    spec = rattler.MatchSpec(f"mlir {version}.*")
    found = await gateway.query([_channel()], [rattler.Subdir.current()], ["mlir"], recursive=False)
    releases = [record for records in found for record in records]
    matching = [record for record in releases if spec.matches(record)]
    if not matching:
        raise NotOnCondaError(str(_failure(version, programs, _what_there_is(releases))))
    if not programs:
        return [max(matching, key=lambda record: (record.version, record.build_number))]
    machine = rattler.VirtualPackage.detect()
    return await rattler.solve([_channel()], [spec], gateway=gateway, virtual_packages=machine)


def _what_there_is(releases: Sequence[rattler.RepoDataRecord]) -> str:
    versions = dict.fromkeys(map(str, sorted(record.version for record in releases)))
    return f"there is no such version; it has {', '.join(versions) or 'none for this platform'}"


def _keep_only_definitions(prefix: Path) -> None:
    for folder, _, names in os.walk(prefix, topdown=False):
        for path in (Path(folder, name) for name in names):
            if path.suffix != ".td":
                path.unlink()
        if not os.listdir(folder) and Path(folder) != prefix:
            os.rmdir(folder)


def _failure(version: str, programs: bool, reason: str) -> TdconvError:
    what = "programs" if programs else "definitions"
    major = int(version.partition(".")[0])
    source = without_password(f"{_channel()}: {reason}", _channel())
    return TdconvError(
        f"cannot install the {what} of MLIR {version} from {source}\n"
        f"On Debian or Ubuntu, get them with:\n  {apt_command(major)}\n"
        "Elsewhere, pass an install or a build of llvm-project to --mlir."
    )


class _DownloadBar(InstallerReporter):
    """Adds up the bytes of parallel downloads in the one task of `progress`."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._received: dict[int, int] = {}

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._progress.advance(
            self._progress.task_ids[0], progress - self._received.get(download_idx, 0)
        )
        self._received[download_idx] = progress
