"""Where a map is torn. One long tie may be chance, but a tear stretches many that run side by side."""

import math
from typing import NamedTuple

import numpy as np

from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.placement.model import Placement

_USUAL = 0.75  # The quantile of the ties' ratios that a stretch is measured from.
_STRETCH = 8.0  # In volumes of the usual tie.
_LEAST_STRETCH = 1.7  # In its lengths, for many dimensions.
_LEAST_TIES = 10  # In one tear.
_LEAST_SHARE = 0.005  # Of the ties, in all tears. Chance lines up about half as many where ties are loose.


class Tear(NamedTuple):
    ties: int
    ends: tuple[int, int]
    """Of its most stretched tie."""


def find_tears(backbone: Adjacency, placement: Placement) -> list[Tear]:
    """The largest first."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    nodes = len(placement.radii)
    pairs = np.array(Graph(np.arange(nodes), backbone).edges(), np.int64)

    def joining(chosen: np.ndarray) -> sparse.csr_array:
        half = sparse.csr_array((np.ones(chosen.shape[1], np.bool_), tuple(chosen)), (nodes, nodes))
        return half + half.T

    ratios = placement.log_ratios(pairs)
    stretch = max(math.log(_STRETCH) / placement.dimension, math.log(_LEAST_STRETCH))
    is_long = ratios > np.quantile(ratios, _USUAL) + stretch
    if is_long.sum() < max(_LEAST_TIES, _LEAST_SHARE * len(ratios)):
        return []
    long, ratios, short = pairs[:, is_long], ratios[is_long], joining(pairs[:, ~is_long])
    # A long tie is in a seam if another joins a neighbour of one end to a neighbour of the other.
    in_seam = (short[long[0]] @ joining(long)).multiply(short[long[1]]).sum(axis=1) > 0
    seam, ratios = long[:, in_seam], ratios[in_seam]
    along = np.isin(pairs, seam).all(axis=0)
    labels = connected_components(joining(pairs[:, along]), directed=False)[1][seam[0]]
    order = np.argsort(-ratios)
    _, firsts, sizes = np.unique(labels[order], return_index=True, return_counts=True)
    if sizes[sizes >= _LEAST_TIES].sum() < _LEAST_SHARE * len(is_long):
        return []
    tears = zip(sizes.tolist(), seam.T[order[firsts]].tolist(), strict=True)
    return sorted((Tear(size, (u, v)) for size, (u, v) in tears if size >= _LEAST_TIES), reverse=True)
