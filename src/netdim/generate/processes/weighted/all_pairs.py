"""A pass over all pairs of nodes, in blocks, so that only what is kept takes memory."""

import threading
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.kernels.parallel import balanced_chunks, run_chunks

Output = TypeVar("Output")
PairValues = Callable[[Nodes, Nodes], Floats]

_PAIRS_PER_BLOCK = 1 << 19
_BINS = 1 << 16


class WeightedPairs(NamedTuple):
    sources: Nodes
    targets: Nodes
    weights: Array

    def where(self, keep: Array) -> "WeightedPairs":
        return WeightedPairs(*(column[keep] for column in self))


def kept_pairs(count: int, keep: Callable[[Nodes, Nodes], WeightedPairs]) -> WeightedPairs:
    """What `keep(sources, targets)` gives for each block, joined."""
    return WeightedPairs(*map(np.concatenate, zip(*_each_block(count, keep, "Drawing edges"), strict=True)))


def histogram(count: int, values: PairValues, low: float, high: float) -> tuple[Floats, Ints]:
    """The middles of the bins that hold a pair, in rising order, and how many. Outliers count at the ends."""
    totals, width, lock = np.zeros(_BINS + 1, np.int64), (high - low) / _BINS, threading.Lock()

    def add(sources: Nodes, targets: Nodes) -> None:
        found = np.bincount(((values(sources, targets).clip(low, high) - low) / width).astype(np.intp))
        with lock:
            totals[: len(found)] += found

    _each_block(count, add, "Finding the scale")
    filled = np.flatnonzero(totals)
    return low + width * (filled + 0.5), totals[filled]


def _each_block(count: int, work: Callable[[Nodes, Nodes], Output], label: str) -> list[Output]:
    """A block pairs each node of a run with all later nodes."""
    nodes = np.arange(count, dtype=np.int32)
    later = nodes[:0:-1]

    def run(start: int, stop: int) -> Output:
        targets = np.concatenate([nodes[source + 1 :] for source in range(start, stop)])
        return work(np.repeat(nodes[start:stop], later[start:stop]), targets)

    return run_chunks(run, balanced_chunks(np.append(0, np.cumsum(later)), _PAIRS_PER_BLOCK), label=label)
