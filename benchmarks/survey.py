"""A survey of small generated graphs on one worker and on two, and the client's memory meanwhile."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
import psutil

import netdim
from benchmarks.harness import report


def run(folder, table, workers):
    """Seconds for the whole command, and the memory of its own process, which also holds the scheduler."""
    start, samples = time.perf_counter(), []
    line = ["-m", "netdim", "survey", folder, "-o", table, "--threads", str(workers), "--quiet"]
    client = psutil.Popen([sys.executable, *line], stdout=subprocess.DEVNULL)
    while client.poll() is None:
        if time.perf_counter() - start > 3600:
            client.kill()
        if table.exists():
            samples.append(client.memory_info().rss / 2**20)
        time.sleep(0.2)
    assert client.returncode == 0
    return time.perf_counter() - start, samples


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", type=int, default=300)
    count, rng = parser.parse_args().graphs, np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "graphs"
        folder.mkdir()
        for index in range(count):
            nodes = int(rng.integers(200, 1000))
            drawn = (
                netdim.generate.girg(nodes, 1 + index % 3, rng=rng)
                if index % 4 == 1
                else netdim.generate.chung_lu(nodes, rng=rng)
            )
            netdim.write_graph(drawn, folder / f"{index}.edges")
        netdim.survey(folder / "1.edges")  # So that neither run compiles.
        tables = [Path(name) / f"{workers}.csv" for workers in (1, 2)]
        (one, _), (two, memory) = (run(folder, table, workers) for workers, table in enumerate(tables, 1))
        assert pl.read_csv(tables[0]).equals(pl.read_csv(tables[1]))
    report(
        "Two workers beside one",
        f"{one / two:.2f} times as fast ({two:.0f} s, {one:.0f} s)",
        "at least 1.7",
        one / two >= 1.7,
    )
    early, late = memory[len(memory) // 10], max(memory)
    report(
        "The client's memory", f"{early:.0f} MiB a tenth in, {late:.0f} at most", "flat", late < 1.1 * early
    )


if __name__ == "__main__":
    main()
