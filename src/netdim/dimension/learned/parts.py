"""Noticing that a network's large parts differ in dimension, so that its answer is a blend.

Overlaps and degrees are cheap, and vary with the dimension. They only propose a split: its two parts are then read.
"""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Floats, Nodes
from netdim.core.graph import Graph
from netdim.dimension.learned.statistics.scales import BARE_EDGE
from netdim.measures.overlap import common_neighbours
from netdim.measures.patches import induced

_STEPS, _STAYING = 16, 0.25  # Of the walk that smooths a trait. If none stayed, it would swing on a lattice.
_LEAST_SHARE = 0.15
_LEAST_EXPLAINED = 0.7  # The best split of a bell curve explains 2/π of its variance, or 0.64.
# Of the ties that a random split would cut. Parts with more between them are full of holes, and read too low.
_MOST_CUT = 0.08


class _Split(NamedTuple):
    explained: float
    """The share of the trait's variance."""
    is_high: Flags


def proposed_parts(graph: Graph, nodes: Nodes) -> list[Nodes]:
    """Two sets of the `nodes` with few ties between them, and two levels of overlap or of degree. Most have none."""
    from scipy import sparse

    among = induced(graph.adjacency, nodes)
    common, degrees = common_neighbours(among), np.diff(among.offsets)
    count, near, far = len(degrees), np.repeat(degrees, degrees), degrees[among.neighbours]

    def on_arcs(values: Floats) -> sparse.csr_array:
        return sparse.csr_array((values, among.neighbours, among.offsets), (count, count))

    overlaps = on_arcs(common / np.maximum(np.minimum(near, far) - 1, 1)).sum(axis=1) / np.maximum(degrees, 1)
    ties = on_arcs((common + BARE_EDGE) / (near * far))
    totals, splits = ties.sum(axis=1) + 1e-12, []
    for trait in (overlaps, np.log(graph.degrees[nodes])):
        for _ in range(_STEPS):
            trait = _STAYING * trait + (1 - _STAYING) * (ties @ trait) / totals
        split = _best_split(trait)
        share, cut = split.is_high.mean(), (ties @ split.is_high)[~split.is_high].sum() / totals.sum()
        if split.explained > _LEAST_EXPLAINED and cut < _MOST_CUT * share * (1 - share):
            splits.append(split)
    if not splits:
        return []
    is_high = max(splits, key=lambda split: split.explained).is_high
    return [nodes[~is_high], nodes[is_high]]


def _best_split(values: Floats) -> _Split:
    """Otsu's threshold: that which leaves the most variance between the two sides."""
    count, order = len(values), np.argsort(values, kind="stable")
    least = int(_LEAST_SHARE * count)
    sizes = np.arange(least, count - least + 1)
    between = np.cumsum(values[order] - values.mean())[sizes - 1] ** 2 / (sizes * (count - sizes))
    is_high = np.ones(count, np.bool_)
    is_high[order[: sizes[between.argmax()]]] = False
    return _Split(float(between.max() / (values.var() + 1e-12)), is_high)
