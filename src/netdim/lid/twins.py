"""Twins: nodes with the same neighbours, apart from each other. Swapping two changes nothing but ties."""

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import kernel
from netdim.kernels.randomness import stream


def first_twins(graph: Adjacency, nodes: Ints | None = None) -> Nodes:
    """For each of the rising `nodes`, or all, the earliest of its twins among them, or itself."""
    nodes = np.arange(len(graph.offsets) - 1) if nodes is None else nodes
    sums, firsts = np.zeros((2, len(nodes)), np.uint64), nodes
    _sum_marks(graph, nodes, sums)
    for keys in sums:  # Twins are all adjacent or none is, so a node has twins of one kind at most.
        _, earliest, groups = np.unique(keys, return_index=True, return_inverse=True)
        firsts = np.minimum(firsts, nodes[earliest][groups])
    return firsts.astype(np.int32)


@kernel
def _sum_marks(graph: Adjacency, nodes: Ints, sums: Array) -> None:
    """Neighbourhoods are compared by sums of 64 random bits, without the node itself and with it."""
    for place, u in enumerate(nodes):
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            sums[0, place] += stream(0, as_int64(graph.neighbours[arc]))
        sums[1, place] = sums[0, place] + stream(0, u)
