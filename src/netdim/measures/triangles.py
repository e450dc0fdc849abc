"""Triangles and local clustering."""

import math

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.core.adjacency import Adjacency, node_chunks, select_arcs
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import Chunk, even_chunks, run_chunks

_ARCS_PER_CHUNK = 1 << 15
_DENSE = (
    0.25  # From this share of all pairs, a matrix product is many times quicker, and takes little more room.
)
_DENSE_ROWS = 256


def uphill(graph: Adjacency) -> Adjacency:
    """Each edge once, from its end of lower degree. No row is then longer than sqrt(2 * edges)."""
    return select_arcs(graph, uphill_flags(graph))


def uphill_flags(graph: Adjacency) -> Flags:
    keep = np.empty(len(graph.neighbours), np.bool_)
    run_chunks(_flag_uphill, node_chunks(graph), graph, np.diff(graph.offsets).astype(np.int32), keep)
    return keep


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
    if len(graph.neighbours) > _DENSE * len(counts) ** 2:
        matrix = np.zeros((len(counts),) * 2, np.float32)
        matrix[
            np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(graph.offsets)), graph.neighbours
        ] = 1

        def count(start: int, stop: int) -> None:
            counts[start:stop] = (matrix[start:stop] @ matrix * matrix[start:stop]).sum(
                axis=1, dtype=np.float64
            ) // 2

        with one_blas_thread():
            run_chunks(count, even_chunks(len(counts), _DENSE_ROWS), label="Counting triangles")
        return counts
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


def triangle_sum(graph: Adjacency, values: Floats) -> float:
    """The sum over triangles of the product of their three nodes' values."""
    up = uphill(graph)
    return math.fsum(
        run_chunks(_sum_triangles, triangle_chunks(up), up, values, scratch=lambda: np.zeros(len(values)))
    )


@kernel
def _sum_triangles(start: int, stop: int, up: Adjacency, values: Floats, beside: Floats) -> float:
    total = 0.0
    for u in range(start, stop):
        row = up.neighbours[up.offsets[u] : up.offsets[u + 1]]
        for v in row:
            beside[v] = values[v]
        for v in row:
            third = 0.0
            for arc in range(up.offsets[v], up.offsets[v + 1]):
                third += beside[up.neighbours[arc]]
            total += values[u] * values[v] * third
        for v in row:
            beside[v] = 0
    return total


def local_clustering(graph: Adjacency) -> Floats:
    """The share of each node's pairs of neighbours that are adjacent; 0 below degree 2."""
    degrees = np.diff(graph.offsets)
    shares: Floats = 2 * node_triangles(graph) / np.maximum(degrees * (degrees - 1), 1)
    return shares
