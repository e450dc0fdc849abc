"""Triangles and local clustering."""

import numpy as np

from netdim.adjacency import Adjacency, node_chunks, select_arcs
from netdim.arrays import Array, Flags, Floats, Ints
from netdim.jit import kernel
from netdim.parallel import Chunk, run_chunks

_ARCS_PER_CHUNK = 1 << 15


def uphill(graph: Adjacency) -> Adjacency:
    """Each edge once, from its end of lower degree. No row is then longer than sqrt(2 * edges)."""
    keep = np.empty(len(graph.neighbours), np.bool_)
    run_chunks(_flag_uphill, node_chunks(graph), graph, np.diff(graph.offsets).astype(np.int32), keep)
    return select_arcs(graph, keep)


@kernel
def _flag_uphill(start: int, stop: int, graph: Adjacency, degrees: Array, keep: Flags) -> None:
    for u in range(start, stop):
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            v = graph.neighbours[arc]
            keep[arc] = degrees[v] + (v > u) > degrees[u]


def triangle_chunks(graph: Adjacency) -> list[Chunk]:
    """Short chunks, since in a dense graph one arc can cost thousands of steps."""
    return node_chunks(graph, _ARCS_PER_CHUNK)


def node_triangles(graph: Adjacency) -> Ints:
    """The number of triangles at each node."""
    counts = np.empty(len(graph.offsets) - 1, np.int64)
    run_chunks(
        _count_triangles,
        triangle_chunks(graph),
        graph,
        uphill(graph),
        counts,
        scratch=lambda: np.zeros(len(counts), np.bool_),
        label="Counting triangles",
    )
    return counts


@kernel
def _count_triangles(
    start: int, stop: int, graph: Adjacency, up: Adjacency, counts: Ints, is_neighbour: Flags
) -> None:
    for u in range(start, stop):
        row = graph.neighbours[graph.offsets[u] : graph.offsets[u + 1]]
        for v in row:
            is_neighbour[v] = True
        count = 0
        for v in row:
            for arc in range(up.offsets[v], up.offsets[v + 1]):
                count += is_neighbour[up.neighbours[arc]]
        counts[u] = count
        for v in row:
            is_neighbour[v] = False


def local_clustering(graph: Adjacency) -> Floats:
    """The share of each node's pairs of neighbours that are adjacent; 0 below degree 2."""
    degrees = np.diff(graph.offsets)
    shares: Floats = 2 * node_triangles(graph) / np.maximum(degrees * (degrees - 1), 1)
    return shares
