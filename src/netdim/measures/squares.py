"""Cycles of four edges, after Chiba and Nishizeki."""

import numpy as np

from netdim.base.arrays import Ints, inverse
from netdim.core.adjacency import Adjacency
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import run_chunks
from netdim.measures.triangles import triangle_chunks


def square_count(graph: Adjacency) -> int:
    """With chords or without. Each is counted at its node of highest degree, so that hubs cost little."""
    ranks = inverse(np.argsort(np.diff(graph.offsets))).astype(np.int64)
    chunks = triangle_chunks(graph)
    return sum(
        run_chunks(_count, chunks, graph, ranks, scratch=lambda: np.full((len(ranks), 2), -1, np.int64))
    )


@kernel
def _count(start: int, stop: int, graph: Adjacency, ranks: Ints, paths: Ints) -> int:
    """A node's row of `paths` has the last node from which two steps reached it, and in how many ways."""
    total = 0
    for u in range(start, stop):
        for v in graph.neighbours[graph.offsets[u] : graph.offsets[u + 1]]:
            if ranks[v] < ranks[u]:
                for w in graph.neighbours[graph.offsets[v] : graph.offsets[v + 1]]:
                    if ranks[w] < ranks[u]:
                        earlier = paths[w, 1] if paths[w, 0] == u else 0
                        paths[w, 0], paths[w, 1] = u, earlier + 1
                        total += earlier
    return total
