"""Time and peak memory of each whole command, on three kinds of graph at several sizes (Linux only)."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import print_table

# The edges for each node, and what makes them.
GRAPHS = {
    "girg": (5, "girg --dimension 2 --beta 2.8 --temperature 0.2"),
    "roads": (2, "infrastructure --dimension 2 --space box"),
    "teams": (5, "teams --dimension 4 --beta 2.5"),
}
COMMANDS = [
    "generate {recipe} --nodes {nodes} -o g.txt",
    "info g.txt",
    "convert g.txt -o g.mtx",
    "dimension g.txt",
    *(f"dimension g.txt --method {method}" for method in ("fit", "prediction", "bands", "growth", "cycles")),
    "geometry g.txt",
    "map g.txt --dimension 2 -o m.npz",
    "lid g.txt",
    "lid g.txt --method distance",
    "lid g.txt --method dimension",
    "embed g.txt -o v.npz",
    "embed g.txt --method smooth -o s.npz",
    "embed g.txt --method node2vec --dimensions 32 --epochs 1 --num-walks 1 -o w.npz",
    "evaluate g.txt v.npz --no-lid",
    "lid g.txt --embedding v.npz",
    "dimension v.npz --points",
    "compare g.txt --methods smooth --repeats 1 --holdout 0.1",
    "links g.txt",
    "survey g.txt -o rows.csv",
    "report g.txt -o g.html",
]
_WARM_UP_EDGES = 260_000  # Enough for the kernels that only large graphs use.
_START_UP_SECONDS = 1.5


def measure(command, kind, edges, folder, limit):
    """Seconds and GiB, or None if it fails or takes longer than `limit`."""
    each, recipe = GRAPHS[kind]
    words = command.format(recipe=recipe, nodes=edges // each).split()
    line, start = (
        ["timeout", str(limit), sys.executable, "-m", "netdim", *words, "--quiet"],
        time.perf_counter(),
    )
    _, status, usage = os.wait4(subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
    return None if status else (time.perf_counter() - start, usage.ru_maxrss / 2**20)


def cells(command, kind, sizes, folders, limit):
    """A size is left out if the one before says that it would take too long, or if its vectors were."""
    expected = 0
    for edges, folder in zip(sizes, folders, strict=True):
        lacks_vectors = " v.npz" in command.split(" -o")[0] and not Path(folder, "v.npz").exists()
        if expected > limit or lacks_vectors:
            yield "–"
        elif found := measure(command, kind, edges, folder, 2 * limit):
            expected = 10 * (found[0] - _START_UP_SECONDS)
            yield f"{found[0]:.1f} s, {found[1]:.1f}"
        else:
            expected = float("inf")
            yield f"over {2 * limit} s, or failed"


def table(commands, kinds, sizes, limit):
    yield "Command", *(f"{kind}, {edges:,}" for kind in kinds for edges in sizes)
    with tempfile.TemporaryDirectory() as parent:
        warm, *places = ([tempfile.mkdtemp(dir=parent) for _ in kinds] for _ in range(1 + len(sizes)))
        for command in commands:
            for kind, folder in zip(kinds, warm, strict=True):
                measure(command, kind, _WARM_UP_EDGES, folder, 600)  # This only compiles.
            row = [f"`{command.replace(' g.txt', '').split(' -o')[0].split(' {')[0]}`"]
            for kind, *folders in zip(kinds, *places, strict=True):
                row += cells(command, kind, sizes, folders, limit)
            yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", nargs="+", choices=GRAPHS, default=list(GRAPHS))
    parser.add_argument("--edges", nargs="+", type=int, default=[10**5, 10**6, 10**7])
    parser.add_argument("--limit", type=int, default=1800, help="seconds that a run may be expected to take")
    parser.add_argument("--only", nargs="+", metavar="TEXT", help="the commands that start so")
    options = parser.parse_args()
    commands = [line for line in COMMANDS if line.startswith(("generate", *(options.only or [""])))]
    print_table(table(commands, options.graphs, options.edges, options.limit))


if __name__ == "__main__":
    main()
