"""The benchmarks. Each gives tdconv's cost and a peer's, measured in the same run."""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import tdconv
from tdconv import toolchain
from tdconv.toolchain.cache import build_once, toolchains_dir
from tests.support import bindings
from tests.support.editor import Editor
from tools.benchmarks import growth, inputs
from tools.benchmarks.measure import Cost, Trial, measure

_XDSL = "xdsl==0.75.*"
_TDCONV = [sys.executable, "-m", "tdconv"]


class Row(NamedTuple):
    work: str
    ours: Trial
    peer_name: str
    peer: Trial
    target: float | None
    memory_target: float | None = None


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.mlir = toolchain.resolve("22", programs=True)
        # As pip does, for the peers too. A checkout may have no bytecode.
        compileall.compile_dir(Path(tdconv.__file__).parent, quiet=1)

    def fresh(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def tdconv(self, place: Path, *arguments: object, mlir: Path | None = None) -> Cost:
        """Runs in `place`, which has a cache of its own."""
        env = os.environ | {
            "TDCONV_CACHE": str(place / "cache"),
            "TDCONV_MLIR": str(mlir or self.mlir.prefix),
        }
        return measure([*_TDCONV, *arguments], cwd=place, env=env)

    def cold(self, *arguments: object) -> Trial:
        return lambda: self.tdconv(self.fresh(), *arguments)

    def warm(self, *arguments: object) -> Trial:
        place = self.fresh()
        self.tdconv(place, *arguments)
        return lambda: self.tdconv(place, *arguments)

    def tblgen(self, *dialects: str) -> Trial:
        """Both Python generators on each entry file, one after another."""
        include = self.mlir.include_dirs[0]
        # The enum generator aborts on some dialects, which takes as long as success.
        commands = [
            f"'{self.mlir.program('mlir-tblgen')}' -gen-python-{kind}-bindings -bind-dialect={name}"
            f" -I '{include}' -I '{path.parent}' '{path}' || true"
            for name in dialects
            for path in toolchain.upstream.entry_files(self.mlir, name)
            for kind in ("op", "enum")
        ]
        script = ["bash", "-c", "\n".join(commands)]
        return lambda: measure(script, stderr=subprocess.DEVNULL)

    @property
    def tblgen_on_all(self) -> Trial:
        return self.tblgen(*toolchain.upstream.dialect_names(self.mlir))

    @cached_property
    def package(self) -> Path:
        """A folder with a generated package, whose bytecode is already compiled."""
        place = self.fresh()
        self.tdconv(place, "generate", "arith", "nvvm", "-o", "gen")
        subprocess.run([sys.executable, "-m", "compileall", "-q", place / "gen"], check=True)
        return place

    def python(self, program: str) -> Trial:
        command = [sys.executable, "-c", program]
        return lambda: measure(command, self_timed=True, cwd=self.package)

    def upstream_python(self, program: str, version: int = 22) -> Trial:
        command = [bindings.python(version), "-c", program]
        folder = bindings.package(version).parent
        measure(command, self_timed=True, cwd=folder)
        return lambda: measure(command, self_timed=True, cwd=folder)

    def file(self, name: str, text: str | Iterable[str]) -> Path:
        with open(self.folder / name, "w") as file:
            file.writelines([text] if isinstance(text, str) else text)
        return self.folder / name


def _generate_all(bench: Bench) -> Row:
    ours = bench.cold("generate", "--all", "-o", "gen")
    return Row("`generate --all`, empty cache", ours, "mlir-tblgen", bench.tblgen_on_all, 1.2)


def _generate_nvvm(bench: Bench) -> Row:
    ours = bench.cold("generate", "nvvm", "--target", "mlir", "-o", "gen")
    return Row(
        "`generate nvvm --target mlir`, empty cache", ours, "mlir-tblgen", bench.tblgen("nvvm"), 5
    )


def _unchanged(bench: Bench) -> Row:
    ours = bench.warm("generate", "--all", "-o", "gen")
    return Row("`generate --all`, nothing changed", ours, "mlir-tblgen", bench.tblgen_on_all, 0.05)


def _one_op_changed(bench: Bench) -> Row:
    place = bench.fresh()
    prefix, include = place / "mlir", bench.mlir.include_dirs[0]
    shutil.copytree(include / "mlir", prefix / "include/mlir")
    shutil.copytree(include / "llvm/Config", prefix / "include/llvm/Config")
    edited = prefix / "include/mlir/Dialect/LLVMIR/NVVMOps.td"

    def run() -> Cost:
        edited.write_text(edited.read_text().replace('let summary = "', 'let summary = "x', 1))
        return bench.tdconv(place, "generate", "--all", "-o", "gen", mlir=prefix)

    run()
    return Row(
        "`generate --all`, one nvvm op changed",
        run,
        "mlir-tblgen",
        bench.tblgen_on_all,
        0.5,
    )


def _xdsl() -> Path:
    """The folder that it can be imported from."""
    folder = toolchains_dir().resolve() / f"xdsl-{sys.implementation.cache_tag}"

    def install(staging: Path) -> None:
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", _XDSL, "--target", staging], check=True
        )

    build_once(folder, install, (folder / "xdsl").is_dir)
    return folder


def _opt(bench: Bench) -> Row:
    path = bench.file("ops.mlir", inputs.arith_and_memref_ops(20_000))
    command = [sys.executable, "-m", "xdsl.tools.xdsl_opt", path]
    peer = partial(measure, command, cwd=_xdsl())
    return Row("`opt` on 20,000 ops", bench.warm("opt", path), "xdsl-opt", peer, 1 / 10)


def _rewrite(bench: Bench) -> Row:
    path = str(bench.file("ops.mlir", inputs.arith_and_memref_ops(20_000)))
    command = [sys.executable, "-c", inputs.REWRITE_WITH_XDSL.format(path)]
    peer = partial(measure, command, self_timed=True, cwd=_xdsl())
    ours = bench.python(inputs.REWRITE_WITH_TDCONV.format(path))
    return Row("Rewriting 20,000 ops", ours, "xDSL's pattern walker", peer, 1 / 3)


def _build(version: int, target: float, bench: Bench) -> Row:
    ours, peer = (
        bench.python(inputs.BUILD_WITH_TDCONV),
        bench.upstream_python(inputs.BUILD_WITH_UPSTREAM, version),
    )
    return Row(
        "Building 50,000 `arith.addi`", ours, f"upstream's bindings of {version}", peer, target
    )


def _beside_mlir_opt(bench: Bench, what: str, path: Path, *targets: float | None) -> Row:
    peer = partial(measure, [bench.mlir.program("mlir-opt"), path])
    return Row(f"`opt` on {what}", bench.warm("opt", path), "mlir-opt", peer, *targets)


def _bits(bench: Bench) -> Row:
    path = bench.file("large.mlir", inputs.hexadecimal_constant("i1", 1, 10))
    return _beside_mlir_opt(bench, "10 MB of hexadecimal `i1`", path, 10)


def _floats(bench: Bench) -> Row:
    path = bench.file("large.mlir", inputs.hexadecimal_constant("f32", 32, 100))
    return _beside_mlir_opt(bench, "100 MB of hexadecimal `f32`", path, 2, 1.5)


def _string(bench: Bench) -> Row:
    path = bench.file("large.mlir", inputs.escaped_string(15))
    return _beside_mlir_opt(bench, "a 15 MB escaped string", path, 10)


def _linalg(bench: Bench) -> Row:
    path = bench.file("linalg.mlir", inputs.linalg_layers(500))
    return _beside_mlir_opt(bench, "500 functions of linalg", path, None)


def _model(bench: Bench) -> Row:
    packages = [str(bindings.wheel(name)) for name in ("huggingface_hub", "safetensors")]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(packages), "TDCONV_MLIR": "22"}
    path = bench.folder / "large.mlir"
    subprocess.run(
        [sys.executable, Path(__file__).with_name("resnet.py"), path], env=env, check=True
    )
    return _beside_mlir_opt(bench, "ResNet-18 with its weights, 94 MB", path, None)


def _numpy(bench: Bench) -> Row:
    ours = bench.python(inputs.FROM_NUMPY.format("tdconv"))
    peer = bench.upstream_python(inputs.FROM_NUMPY.format("mlir"))
    return Row("20 constants from a million floats", ours, "upstream's bindings of 22", peer, 5)


def _growth(name: str, bench: Bench) -> Row:
    def cost(size: int) -> Trial:
        command, env = [sys.executable, growth.__file__, name, size], {"TDCONV_MLIR": "22"}
        return lambda: measure(command, self_timed=True, env=os.environ | env)

    return Row(growth.LOOPS[name].__doc__, cost(4_000), "the same on a tenth", cost(400), 15)


def _import(bench: Bench) -> Row:
    ours = bench.python(inputs.IMPORT.format("gen"))
    peer = bench.upstream_python(inputs.IMPORT.format("mlir.dialects"))
    return Row("Importing arith, func and nvvm", ours, "upstream's bindings of 22", peer, 0.5)


def _large_td(bench: Bench) -> Row:
    small, large = (
        bench.cold("generate", bench.file(f"{count}.td", inputs.dialect_of(count)), "-o", "gen")
        for count in (1_000, 10_000)
    )
    return Row("`generate`, 10,000 ops in a file", large, "the same on 1,000", small, 12)


def _large_mlir(bench: Bench) -> Row:
    small, large = (
        bench.warm("opt", bench.file(f"{count}.mlir", inputs.arith_and_memref_ops(count)))
        for count in (20_000, 200_000)
    )
    return Row("`opt` on 200,000 ops", large, "the same on 20,000", small, 12)


def _renamed_ops(bench: Bench) -> Row:
    def cost(count: int) -> Trial:
        texts = {f"{side}{count}.td": inputs.dialect_of(count, side) for side in ("old", "new")}
        old, new = (bench.file(name, text) for name, text in texts.items())
        return bench.warm("diff", "--from", old, "--to", new)

    return Row("`diff`, 1,200 ops renamed", cost(1_200), "the same on 120", cost(120), 12)


def _migration(bench: Bench, files: int, ops: int) -> Trial:
    """A third of the ops have another syntax on 24."""
    place = bench.fresh()
    for number in range(files):
        (place / f"{number}.mlir").write_text(inputs.loads_and_stores(ops, number))
    command = [*_TDCONV, "migrate", "--from", "22", "--to", "24", "--write", "."]
    originals = {path: path.read_text() for path in place.iterdir()}

    def run() -> Cost:
        for path, text in originals.items():
            path.write_text(text)
        return measure(command, cwd=place, stderr=subprocess.DEVNULL)

    return run


def _migrate_files(bench: Bench) -> Row:
    large, small = (_migration(bench, files, 9) for files in (5_000, 500))
    return Row("`migrate`, 5,000 files", large, "the same on 500", small, 12)


def _migrate_ops(bench: Bench) -> Row:
    large, small = (_migration(bench, 1, ops) for ops in (50_000, 5_000))
    return Row("`migrate`, 50,000 ops in a file", large, "the same on 5,000", small, 12)


def _after_edits(bench: Bench, name: str, texts: Iterable[str], *, final: bool) -> Cost:
    """The time from an edit to its diagnostics. The first text is that of opening the file."""
    seconds = []
    with Editor(folder := bench.fresh(), mlir="22") as editor:
        for text in texts:
            if not seconds:
                (folder / name).write_text(text)
            start = time.perf_counter()
            editor.type(name, text)
            found = editor.diagnostics(name, final=final or not seconds)
            seconds.append(time.perf_counter() - start)
            assert not any("not checked" in each.message for each in found), found
            if seconds[1:] and any("still trying" in each.message for each in found):
                editor.diagnostics(name)
    return Cost(statistics.median(seconds[1:]))


def _edit_mlir(bench: Bench) -> Row:
    text = inputs.arith_and_memref_ops(2_000)
    # Every other edit leaves an error on the last line.
    texts = [text.replace("  return", f"  return{' %' * (n % 2)}") for n in range(10)]
    ours = partial(_after_edits, bench, "ops.mlir", texts, final=True)
    return Row("An edit in 2,000 lines of MLIR", ours, "the limit", lambda: Cost(0.3), 1)


def _edit_tablegen(final: bool, bench: Bench) -> Row:
    text = (bench.mlir.include_dirs[0] / "mlir/Dialect/LLVMIR/NVVMOps.td").read_text()
    texts = [text.replace('"barrier"', f'"barrier{"x" * n}"') for n in range(4)]
    ours = partial(_after_edits, bench, "NVVMOps.td", texts, final=final)
    work = f"An edit in `NVVMOps.td`{', with the trial of its op' * final}"
    return Row(work, ours, "the limit", lambda: Cost(2), None if final else 1)


ROWS: dict[str, Callable[[Bench], Row]] = {
    "generate-all": _generate_all,
    "generate-nvvm": _generate_nvvm,
    "unchanged": _unchanged,
    "one-op-changed": _one_op_changed,
    "opt": _opt,
    "rewrite": _rewrite,
    "linalg": _linalg,
    "model": _model,
    "bits": _bits,
    "string": _string,
    "floats": _floats,
    "numpy": _numpy,
    "build-19": partial(_build, 19, 1 / 3),
    "build-22": partial(_build, 22, 0.6),
    "import": _import,
    "edit-mlir": _edit_mlir,
    "edit-td": partial(_edit_tablegen, False),
    "edit-td-tried": partial(_edit_tablegen, True),
    "large-td": _large_td,
    "large-mlir": _large_mlir,
    "renamed-ops": _renamed_ops,
    "migrate-files": _migrate_files,
    "migrate-ops": _migrate_ops,
    **{name: partial(_growth, name) for name in growth.LOOPS},
}
