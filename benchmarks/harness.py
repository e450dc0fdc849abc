"""Timing, memory and data for the benchmarks."""

import csv
import gzip
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import netdim


def data_folder():
    if not os.environ.get("NETDIM_DATA"):
        sys.exit("Set NETDIM_DATA to a folder whose graphs/ holds NAME.edges.gz files.")
    return Path(os.environ["NETDIM_DATA"])


def published_edges(name):
    with gzip.open(data_folder() / "graphs" / f"{name}.edges.gz") as lines:
        return np.loadtxt(lines, np.int64)


def published_graph(name):
    """With the isolated nodes, which no edge names."""
    with (data_folder() / "graphs.tsv").open() as lines:
        row = next(row for row in csv.DictReader(lines, delimiter="\t") if row["name"] == name)
    graph = netdim.read_graph(data_folder() / "graphs" / f"{name}.edges.gz")
    if graph.node_count == int(row["nodes"]):
        return graph
    return netdim.Graph.from_edges(range(int(row["nodes"])), *(graph.ids[ends] for ends in graph.edges()))


def best_times(*calls, repeats=7):
    """The shortest time of each call. They take turns, so that a busy moment hits all alike."""
    best = [float("inf")] * len(calls)
    for _ in range(repeats):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def peak_bytes(code, timeout=600):
    """The peak resident memory of a fresh process that runs `code` (Linux only)."""
    report = "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    result = subprocess.run(
        [sys.executable, "-c", code + report], capture_output=True, check=True, timeout=timeout
    )
    return 1024 * int(result.stdout.split()[-1])


def report(label, figure, target="", met=True):
    print(f"{label:<46}{figure:<44}{target}{'' if met else '  MISSED'}", flush=True)


def print_table(rows):
    """In Markdown, a row as soon as it is known."""
    for place, row in enumerate(rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
        if not place:
            print("| --- " * len(row) + "|")
    print()
