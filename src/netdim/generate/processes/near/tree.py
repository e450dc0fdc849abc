"""Nodes in k-d order, under a tree in which every cell has `LANES` children."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes, inverse
from netdim.generate.processes.near.blocks import LANES, as_blocks
from netdim.kernels.jit import kernel
from netdim.kernels.selection import partition

_CLASS_WIDTH = 2.0  # In log weight. Narrower classes give tighter bounds, and more cells to open.


class Tree(NamedTuple):
    """Nodes are stored by *place*. Cell i of level h holds the `LANES`^h places from i·`LANES`^h on."""

    nodes: Nodes
    positions: Floats
    log_weights: Floats
    ranks: Ints
    leaves: Array
    """A block of nodes for each cell of level 1."""
    branches: Array
    """A block of children for each higher cell."""
    level_starts: Ints
    """Where each level begins in `branches`. The last level is the root."""


def build_tree(positions: Floats, log_weights: Floats, ranks: Ints | None) -> Tree:
    """Without `ranks`, nodes are ranked by weight, and then by place."""
    nodes = np.argsort(-log_weights, kind="stable").astype(np.int32)
    placed, bounds = positions[nodes], _class_bounds(log_weights[nodes])
    runs = np.empty((len(bounds) + 64, 2), np.int64)
    runs[: len(bounds) - 1] = np.column_stack([bounds[:-1], bounds[1:]])
    _arrange(placed, nodes, runs, len(bounds) - 1)
    log_weights = log_weights[nodes]
    ranks = (
        inverse(np.argsort(log_weights, kind="stable")) if ranks is None else ranks[nodes].astype(np.int64)
    )

    low, high, levels = placed, np.column_stack([placed, log_weights, ranks]), list[Array]()
    leaves = as_blocks(high)
    while len(low) > LANES or not levels:
        starts = np.arange(0, len(low), LANES)
        low, high = np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)
        half = (high[:, :-2] - low) / 2
        levels.append(as_blocks(np.column_stack([low + half, half, high[:, -2:]])))
    level_starts = np.cumsum([0, 0, 0, *map(len, levels[:-1])])
    return Tree(nodes, placed, log_weights, ranks, leaves, np.concatenate(levels), level_starts)


def _class_bounds(falling: Floats) -> list[int]:
    """Heavy nodes get cells of their own, or each would make a whole region look attractive."""
    bounds, place = [0], LANES
    while place < len(falling):
        if falling[bounds[-1]] - falling[min(2 * place, len(falling)) - 1] > _CLASS_WIDTH:
            bounds.append(place)
        place *= 2
    return [*bounds, len(falling)]


@kernel
def _arrange(positions: Floats, nodes: Nodes, runs: Ints, waiting: int) -> None:
    """Split each run along its widest axis, at its roundest place, so that no cell straddles a split."""
    while waiting:
        waiting -= 1
        first, stop = runs[waiting, 0], runs[waiting, 1]
        step = 1 << 31
        while step >= LANES and (stop - 1) // step == first // step:
            step >>= 1
        if step < LANES:
            continue
        widest, width = 0, -1.0
        for axis in range(positions.shape[1]):
            low = high = positions[first, axis]
            for place in range(first, stop, 1 + (stop - first) // 128):
                low, high = min(low, positions[place, axis]), max(high, positions[place, axis])
            if high - low > width:
                widest, width = axis, high - low
        middle = (stop - 1) // step * step
        partition(positions, nodes, widest, first, stop - 1, middle)
        runs[waiting, 1], runs[waiting + 1, 0], runs[waiting + 1, 1] = middle, middle, stop
        waiting += 2
