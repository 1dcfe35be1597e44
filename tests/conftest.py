import pytest

from tdconv.toolchain.cache import toolchains_dir
from tests.support import SHARED, programs


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests get a cache of their own, which shares only the installed toolchains."""
    installs = toolchains_dir()
    installs.mkdir(parents=True, exist_ok=True)
    cache = tmp_path_factory.mktemp("cache")
    (cache / installs.name).symlink_to(installs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TDCONV_CACHE", str(cache))
        patch.setenv("TDCONV_MLIR", str(programs.REFERENCE))
        # No test may fetch from llvm-project itself.
        patch.setenv("TDCONV_LLVM_REPOSITORY", str(cache / "no repository"))
        yield cache


@pytest.fixture(scope="session")
def mlir():
    """The toolchain of MLIR 22, with programs."""
    return programs.reference_mlir()


@pytest.fixture(scope="session")
def shared():
    """The folder of cases and LLVM's own tests that may lie beside the repository."""
    if not SHARED.is_dir():
        pytest.skip("there is no ../shared folder beside the repository")
    return SHARED


@pytest.fixture(scope="session")
def mlir_opt():
    """`mlir_opt(text, *flags)` gives what mlir-opt 22 prints."""
    return programs.mlir_opt


@pytest.fixture(scope="session")
def tdconv_cli():
    """`tdconv_cli(*args, input=, cwd=, env=)` runs the command in a process of its own."""
    return programs.tdconv_cli
