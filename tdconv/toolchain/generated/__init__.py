"""The `.td` files that LLVM's build generates, made from their sources for a tree that lacks them.

They go into a folder of the cache, which becomes one more include folder of that MLIR.
"""

from __future__ import annotations

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tdconv.diagnostics import Source, TdconvError
from tdconv.fence import Fence
from tdconv.toolchain.cache import build_once, cache_dir
from tdconv.toolchain.model import Toolchain

_DIRECTIVE_BASE = "llvm/Frontend/Directive/DirectiveBase.td"


class Recipe(NamedTuple):
    """Files are named as in an `include`. `dialect` is set where the source lists directives."""

    sources: tuple[str, ...]
    dialect: str | None = None


RECIPES = {
    "mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yamlgen.td": Recipe(
        ("mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yaml",)
    ),
    "mlir/Dialect/OpenMP/OmpCommon.td": Recipe(
        ("llvm/Frontend/OpenMP/OMP.td", _DIRECTIVE_BASE), "OpenMP"
    ),
    "mlir/Dialect/OpenACC/AccCommon.td": Recipe(
        ("llvm/Frontend/OpenACC/ACC.td", _DIRECTIVE_BASE), "OpenACC"
    ),
}


def with_generated(mlir: Toolchain, fence: Fence | None = None) -> Toolchain:
    """The toolchain with the `.td` files that LLVM's build generates, made from their sources.

    A build folder's copy may be older than its source, so the source wins.
    """
    own, made, unmade = mlir.include_dirs[0], [], []
    for name, recipe in RECIPES.items():
        source = mlir.find_file(recipe.sources[0])
        if (own / name).is_file() or (source is None and mlir.find_file(name)):
            continue
        try:
            if source is None:
                raise TdconvError(f"its source {recipe.sources[0]} is not there either")
            made.append(_folder_with(name, mlir, fence))
        except TdconvError as error:
            unmade.append((name, str(error)))
    return mlir._replace(include_dirs=(own, *made, *mlir.include_dirs[1:]), unmade=tuple(unmade))


def sources_of(mlir: Toolchain, path: str) -> list[Path]:
    """The files that `path` was made from, the main one first. Most paths have none."""
    with suppress(ValueError):
        name = Path(*Path(path).relative_to(_home()).parts[1:]).as_posix()
        return [*filter(None, map(mlir.find_file, RECIPES[name].sources))]
    return []


def _home() -> Path:
    return cache_dir() / "generated"


def _folder_with(name: str, mlir: Toolchain, fence: Fence | None) -> Path:
    paths = [*filter(None, map(mlir.find_file, RECIPES[name].sources))]
    if fence:
        fence.check(*paths)
    code = sorted(Path(__file__).parent.glob("*.py"))
    texts = [Source.read(path).text for path in (*paths, *code)]
    folder = _home() / sha256(ascii(texts).encode()).hexdigest()

    def fill(staging: Path) -> None:
        from tdconv.toolchain.generated.directives import clause_enums
        from tdconv.toolchain.generated.linalg import structured_ops

        if dialect := RECIPES[name].dialect:
            text = clause_enums(paths[0], dialect, mlir.include_dirs, fence)
        else:
            text = structured_ops(Source.read(paths[0]))
        (staging / name).parent.mkdir(parents=True)
        (staging / name).write_text(text, "utf-8", "surrogateescape")

    if not (folder / name).is_file():
        build_once(folder, fill, (folder / name).is_file)
    return folder
