"""Time and peak memory of each whole command, on a GIRG and on one ten times as large (Linux only)."""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from benchmarks.harness import print_table

_GENERATE = "generate girg --nodes {nodes} --dimension 2 --beta 2.8 --temperature 0.2 -o g.txt"
COMMANDS = [
    _GENERATE,
    "info g.txt",
    "convert g.txt -o g.mtx",
    "dimension g.txt",
    "dimension g.txt --method bands",
    "dimension g.txt --method growth",
    "dimension g.txt --method cycles",
    "geometry g.txt",
    "lid g.txt",
    "lid g.txt --method distance",
    "embed g.txt -o v.npz",
    "embed g.txt --method node2vec --dimensions 32 --epochs 1 -o w.npz",
    "evaluate g.txt v.npz --no-lid",
    "lid g.txt --embedding v.npz",
    "compare g.txt --methods geometric --repeats 2 --holdout 0.1",
    "links g.txt",
    "report g.txt -o g.html",
]


def measure(command, nodes, folder):
    line = [
        "timeout",
        "1800",
        sys.executable,
        "-m",
        "netdim",
        *command.format(nodes=nodes).split(),
        "--quiet",
    ]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
    return "failed" if status else f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:,.0f} MiB"


def table(commands, sizes):
    yield "Command", *(f"{5 * nodes:,} edges" for nodes in sizes)
    with tempfile.TemporaryDirectory() as parent:
        folders = [tempfile.mkdtemp(dir=parent) for _ in (0, *sizes)]
        for command in commands:
            # The first, small run only compiles.
            cells = [measure(command, *place) for place in zip((2500, *sizes), folders, strict=True)][1:]
            yield (
                f"`{'generate girg' if command == _GENERATE else command.replace(' g.txt', '').split(' -o')[0]}`",
                *cells,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--huge", action="store_true", help="only the dimension, of 10 and of 100 million edges"
    )
    parser.add_argument(
        "--only", nargs="+", metavar="COMMAND", help="these commands; some need embed's vectors"
    )
    options = parser.parse_args()
    commands = [line for line in COMMANDS if line.split()[0] in ("generate", *(options.only or line.split()))]
    print_table(
        table([_GENERATE, "dimension g.txt"], [2 * 10**6, 2 * 10**7])
        if options.huge
        else table(commands, [20_000, 200_000])
    )


if __name__ == "__main__":
    main()
