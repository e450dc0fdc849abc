"""How far the neighbourhoods of an edge's ends overlap."""

import numpy as np

from netdim.base.arrays import Nodes
from netdim.core.adjacency import Adjacency, arc_index, node_chunks
from netdim.kernels.bits import unsigned, unsigned32
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import run_chunks


def common_neighbours(graph: Adjacency) -> Nodes:
    """For each arc, the number of neighbours that its ends have in common."""
    counts, nodes = np.zeros(len(graph.neighbours), np.int32), len(graph.offsets) - 1
    run_chunks(_count_shared, node_chunks(graph), graph, counts, scratch=lambda: np.full(nodes, -1, np.int32))
    return counts


@kernel
def _count_shared(start: int, stop: int, graph: Adjacency, counts: Nodes, marks: Nodes) -> None:
    """The end of higher degree counts for both, so that a hub's row is not read once for each of its edges."""
    offsets, neighbours = graph
    for u in range(start, stop):
        for arc in range(offsets[u], offsets[u + 1]):
            marks[neighbours[arc]] = u
        for arc in range(offsets[u], offsets[u + 1]):
            v = neighbours[arc]
            lead = offsets[u + 1] - offsets[u] - offsets[v + 1] + offsets[v]
            if lead > 0 or (lead == 0 and u < v):
                count = 0
                for other in range(offsets[v], offsets[v + 1]):
                    count += marks[unsigned32(neighbours[unsigned(other)])] == u
                counts[arc] = counts[arc_index(graph, v, u)] = count
