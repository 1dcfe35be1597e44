"""Compare `tdconv opt` with mlir-opt on folders or files of `// -----` chunks.

.venv/bin/python tools/compare_corpus.py ../shared/corpus/mlir/gpu --show 10
"""

import sys
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.support import corpus


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--same-ir", is_flag=True, help="Start from generic form; ask only for the same IR.")
@click.option("--using", default="", help="Only the chunks whose generic form has this text.")
@click.option("--mlir", default=22, help="The major version of MLIR.")
@click.option("--show", default=0, help="How many differences to show.")
def main(paths: tuple[Path, ...], same_ir: bool, using: str, mlir: int, show: int) -> None:
    files = [
        f for path in paths for f in (sorted(path.glob("*.mlir")) if path.is_dir() else [path])
    ]
    chunks = [chunk for chunk in corpus.chunks_of(files, mlir) if using in chunk.generic]
    if same_ir:
        problems = corpus.losses(chunks)
    else:
        problems = {chunk.name: found for chunk in chunks if (found := corpus.mismatch(chunk))}
    for name, problem in list(problems.items())[:show]:
        print(f"--- {name}", *(line[:240] for line in problem.splitlines()), sep="\n")
    print(f"{len(chunks) - len(problems)} of {len(chunks)} chunks agree")
    if same_ir:
        identical = sum(map(corpus.is_identical_from_custom_form, chunks))
        print(f"{identical} of {len(chunks)} are byte-identical from custom form")


if __name__ == "__main__":
    main()
