"""A network's backbone: each node's closest ties, which are seldom long."""

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints, frozen
from netdim.core.adjacency import Adjacency, arc_index, select_arcs
from netdim.kernels.jit import kernel
from netdim.measures.components import find_components
from netdim.measures.heaviest import balancing_scales, heaviest_partners
from netdim.measures.overlap import common_neighbours
from netdim.placement.model import Observed

_TIES = 10
_WEIGHT_POWER = 0.25


def backbone_of(observed: Observed) -> Adjacency:
    """A tie is close if its ends have many neighbours in common for their degrees, and if it is heavy."""
    graph, degrees = observed.graph, observed.degrees
    mine, theirs = np.repeat(degrees, degrees).astype(np.float64), degrees[graph.neighbours]
    closeness = (common_neighbours(graph) + 1) / np.sqrt(mine * theirs * np.maximum(mine, theirs))
    if observed.is_weighted:
        weights = 1 / observed.volumes.astype(np.float64)
        scales = balancing_scales(graph, weights)
        closeness *= (weights * np.repeat(scales, degrees) * scales[graph.neighbours]) ** _WEIGHT_POWER
    return select_arcs(graph, strongest_arcs(graph, closeness, _TIES))


def strongest_arcs(graph: Adjacency, strengths: Floats, count: int) -> Flags:
    """Each node's `count` strongest ties, and as many for each piece that they leave, until no more can be joined."""
    kept, crossing = np.zeros(len(strengths), np.bool_), graph
    pairs = _strongest_pairs(graph, strengths, count)
    while pairs.size:
        kept[_arcs(graph, pairs)] = kept[_arcs(graph, pairs[::-1])] = True
        labels = find_components(select_arcs(graph, kept)).labels
        if not labels.any():
            break
        apart = np.repeat(labels, np.diff(crossing.offsets)) != labels[crossing.neighbours]
        crossing, strengths = select_arcs(crossing, apart), strengths[apart]
        pairs = _strongest_pairs(crossing, strengths, count)
        pairs = pairs[:, np.lexsort((-strengths[_arcs(crossing, pairs)], labels[pairs[0]]))]
        pieces = labels[pairs[0]]
        pairs = pairs[:, np.arange(len(pieces)) - np.searchsorted(pieces, pieces) < count]
    return kept


def _strongest_pairs(graph: Adjacency, strengths: Floats, count: int) -> Ints:
    partners = heaviest_partners(graph, strengths, np.ones(len(graph.offsets) - 1), count, 0)
    return np.array([np.nonzero(partners >= 0)[0], partners[partners >= 0]])


def _arcs(graph: Adjacency, pairs: Ints) -> Ints:
    arcs = np.empty(pairs.shape[1], np.int64)
    _find_arcs(graph, frozen(np.ascontiguousarray(pairs), np.int64), arcs)
    return arcs


@kernel
def _find_arcs(graph: Adjacency, pairs: Ints, arcs: Ints) -> None:
    for pair in range(len(arcs)):
        arcs[pair] = arc_index(graph, pairs[0, pair], pairs[1, pair])
