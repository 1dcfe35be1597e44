"""Run each benchmark beside its peer, and print ratios and peak memory.

.venv/bin/python tools/benchmark.py [--runs 5] [NAME...]

It needs what tools/test installs, and fetches xDSL and a model's weights into the user's cache.
"""

import sys
import tempfile
from pathlib import Path

import click
from tabulate import tabulate

sys.path.insert(0, str(Path(__file__).parent.parent))

from tools.benchmarks.measure import side_by_side
from tools.benchmarks.rows import ROWS, Bench, Row


def cells(row: Row, runs: int) -> list[str]:
    ours, peer = side_by_side(row.ours, row.peer, runs)
    compared = [(ours.seconds / peer.seconds, row.target)]
    if row.memory_target:
        compared.append((ours.megabytes / peer.megabytes, row.memory_target))
    is_met = row.target and all(ratio <= target for ratio, target in compared)
    return [
        row.work,
        str(ours),
        row.peer_name,
        str(peer),
        ", memory ".join(f"{ratio:.3g}" for ratio, _ in compared),
        ", memory ".join(f"{target:.3g}" for _, target in compared if target),
        ("yes" if is_met else "no") if row.target else "",
    ]


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--runs", default=3, help="Run each side this many times, in turns.")
def main(names: tuple[str, ...], runs: int) -> None:
    table = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in names or ROWS:
            table.append(cells(ROWS[name](bench), runs))
            print(*table[-1], sep="; ", file=sys.stderr)
    headers = ["Work", "tdconv", "Peer", "Its time", "Ratio", "Target", "Met"]
    print(tabulate(table, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
