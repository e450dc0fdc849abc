"""The measured simulations, kept in a folder so that a run can stop and go on."""

import math
import sys
from functools import partial
from pathlib import Path
from types import ModuleType

import cloudpickle
import numpy as np

import training
from netdim.studies.jobs.cluster import connected
from netdim.studies.jobs.dispatch import Killed, run_all
from training import simulate

GRAPHS_PER_FILE = 250


def fill(
    folder: Path, seed: int, graphs: int, scheduler: str | None, workers: int, source: ModuleType = simulate
) -> None:
    """Simulate what the folder still lacks, with the module `source`."""
    missing = [indices for indices in _batches(graphs, source) if not _file(folder, seed, indices).exists()]
    if not missing:
        return
    folder.mkdir(parents=True, exist_ok=True)
    cloudpickle.register_pickle_by_value(training)  # Workers need netdim, and not this checkout.
    with connected(scheduler, workers, ["netdim.generate", "netdim.dimension.learned"]) as client:
        results = run_all(client, partial(source.measured, seed), missing, idle=lambda: None)
        for done, (indices, columns) in enumerate(results, 1):
            if isinstance(columns, Killed):
                sys.exit(f"Graphs {indices.start} to {indices.stop}: {columns.reason}.")
            np.savez_compressed(unfinished := folder / "unfinished.npz", **columns)
            unfinished.replace(_file(folder, seed, indices))
            print(f"Simulated {done} of {len(missing)} batches", file=sys.stderr)


def load(folder: Path, seed: int, graphs: int, source: ModuleType = simulate) -> dict[str, np.ndarray]:
    parts = [dict(np.load(_file(folder, seed, indices))) for indices in _batches(graphs, source)]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _batches(graphs: int, source: ModuleType) -> list[range]:
    count = math.ceil(graphs / GRAPHS_PER_FILE)
    families = simulate.families(count) if source is simulate else {0: count}
    starts = [
        first + batch * GRAPHS_PER_FILE for first, batches in families.items() for batch in range(batches)
    ]
    return [range(start, start + GRAPHS_PER_FILE) for start in starts]


def _file(folder: Path, seed: int, indices: range) -> Path:
    return folder / f"seed-{seed}-from-{indices.start}.npz"
