"""Weighted sums of rows over each node's neighbours. Rows are float32, and padded as by `padded_zeros`."""

from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array
from netdim.core.adjacency import Adjacency, node_chunks
from netdim.core.graph import Graph
from netdim.kernels.float_rows import aligned, sum_rows
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import run_chunks

COLUMNS = 32
"""A multiple of so many columns is the quickest for its width."""
_OWN_EDGES = 0.5


class Averaging(NamedTuple):
    """The arguments of `smoothed` that make each row a weighted mean."""

    graph: Adjacency
    arc_weights: Array
    own_weights: Array


def smoothed(graph: Adjacency, arc_weights: Array, own_weights: Array, rows: Array) -> Array:
    """For each node, its own row times its own weight, plus its neighbours' rows times the arcs' weights."""
    sums = aligned(rows.shape)
    smooth_into(graph, arc_weights, own_weights, rows, sums)
    return sums


def smooth_into(graph: Adjacency, arc_weights: Array, own_weights: Array, rows: Array, sums: Array) -> None:
    run_chunks(_smooth, node_chunks(graph), graph, arc_weights, own_weights, rows, sums)


def average(averaging: Averaging, rows: Array, steps: int) -> None:
    """Smooth `rows` in place, an even number of times."""
    spare, chunks = aligned(rows.shape), node_chunks(averaging.graph)
    for _ in range(steps // 2):
        run_chunks(_smooth, chunks, *averaging, rows, spare)
        run_chunks(_smooth, chunks, *averaging, spare, rows)


def lazy_walk(graph: Graph, staying: float = 0.0) -> Averaging:
    """A node keeps the share `staying` of its row. In the rest, it counts as half an edge beside its neighbours.

    With no weight on itself, a bipartite graph would swing to and fro.
    """
    degrees = graph.degrees
    moving = (1 - staying) * degrees / (degrees + _OWN_EDGES)
    return Averaging(graph.adjacency, _arc_shares(graph, moving), (1 - moving).astype(np.float32))


def mean_matrix(graph: Graph) -> Any:
    """The SciPy array whose product with rows gives each node the mean of its neighbours'. Isolated nodes get 0."""
    from scipy import sparse

    (offsets, neighbours), nodes = graph.adjacency, graph.node_count
    return sparse.csr_array((_arc_shares(graph, np.ones(nodes)), neighbours, offsets), (nodes, nodes))


def _arc_shares(graph: Graph, totals: Array) -> Array:
    """Each node's total, shared among its arcs by their weights."""
    degrees = graph.degrees
    if graph.weights is None:
        return np.repeat((totals / np.maximum(degrees, 1)).astype(np.float32), degrees)
    sources = np.repeat(np.arange(graph.node_count), degrees)
    weights = np.maximum(graph.weights / graph.weights.max(initial=0), np.finfo(np.float64).tiny)
    return np.asarray(weights / np.bincount(sources, weights)[sources] * totals[sources], np.float32)


@kernel
def _smooth(
    start: int, stop: int, graph: Adjacency, arc_weights: Array, own_weights: Array, rows: Array, sums: Array
) -> None:
    offsets, neighbours = graph
    for u in range(start, stop):
        sum_rows(neighbours, arc_weights, rows, sums, u, own_weights[u], offsets[u], offsets[u + 1])
