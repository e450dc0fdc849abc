"""The two sides of a graph that would be bipartite but for some stray edges."""

import numpy as np

from netdim.base.arrays import Array, Flags, Nodes
from netdim.core.adjacency import Adjacency
from netdim.kernels.jit import kernel
from netdim.measures.patches import grow_patch

_MOST_STRAY = 0.1
_LEAST_DEGREE = 4  # Any sparser graph can be cut so that few edges stay within a side.
_SWEEPS = 3


def stray_arcs(graph: Adjacency, core_degrees: Nodes) -> Flags | None:
    """For each arc, whether it lies within a side. None if too many do, for the edges that are not in hanging trees.

    Nodes take sides in the order in which a patch grows, so that most have several neighbours to go by.
    """
    if core_degrees.sum() < _LEAST_DEGREE * np.count_nonzero(core_degrees):
        return None
    degrees = np.diff(graph.offsets).astype(np.int32)
    starts, room = np.argsort(-degrees, kind="stable"), len(graph.neighbours) + 1
    order, sides = grow_patch(graph, degrees, starts, len(starts), room), np.zeros(len(degrees), np.int8)
    for _ in range(_SWEEPS):
        _oppose(graph, order, sides)
    is_stray = np.repeat(sides, degrees) == sides[graph.neighbours]
    return is_stray if is_stray.sum() <= _MOST_STRAY * core_degrees.sum() else None


@kernel
def _oppose(graph: Adjacency, order: Nodes, sides: Array) -> None:
    """A side is 1 or −1, and 0 for a node that has none yet."""
    for u in order:
        votes = 0
        for v in graph.neighbours[graph.offsets[u] : graph.offsets[u + 1]]:
            votes += sides[v]
        sides[u] = -1 if votes > 0 else 1
