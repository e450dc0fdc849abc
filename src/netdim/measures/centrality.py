"""Core numbers, PageRank and rank correlation."""

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, inverse
from netdim.core.adjacency import Adjacency, node_chunks
from netdim.kernels.bits import unsigned, unsigned32
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import run_chunks

_DAMPING, _TOLERANCE = 0.85, 1e-10


def core_numbers(graph: Adjacency) -> Ints:
    cores = np.diff(graph.offsets)
    order = np.argsort(cores, kind="stable")
    _peel(graph, cores, order, inverse(order), np.append(0, np.cumsum(np.bincount(cores))))
    return cores


@kernel
def _peel(graph: Adjacency, degrees: Ints, order: Ints, places: Ints, starts: Ints) -> None:
    """`order` stays sorted by remaining degree: a node that loses an edge swaps to the front of its run."""
    for place in range(len(order)):
        u = order[place]
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            v = graph.neighbours[arc]
            if degrees[v] > degrees[u]:
                front = starts[degrees[v]]
                other = order[front]
                order[front], order[places[v]] = v, other
                places[other], places[v] = places[v], front
                starts[degrees[v]] += 1
                degrees[v] -= 1


def page_rank(graph: Adjacency) -> Floats:
    """With damping 0.85. An isolated node passes its rank to all."""
    degrees = np.diff(graph.offsets)
    ranks, change = np.full(len(degrees), 1 / len(degrees)), 1.0
    while change > _TOLERANCE:
        received = neighbour_sums(graph, _DAMPING * ranks / np.maximum(degrees, 1))
        received += (1 - received.sum()) / len(degrees)
        ranks, change = received, np.abs(received - ranks).sum()
    return ranks


def neighbour_sums(graph: Adjacency, values: Floats) -> Floats:
    sums = np.empty(len(values))
    run_chunks(_sum_neighbours, node_chunks(graph), graph, values, sums)
    return sums


@kernel
def _sum_neighbours(start: int, stop: int, graph: Adjacency, values: Floats, sums: Floats) -> None:
    for u in range(start, stop):
        total = 0.0
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            total += values[unsigned32(graph.neighbours[unsigned(arc)])]
        sums[u] = total


def rank_correlation(first: Array, second: Array) -> float | None:
    """Spearman's, or None if either is constant. Values that differ only by rounding error are ties."""
    ranks = []
    for values in (first, second):
        _, groups, counts = np.unique(values.astype(np.float32), return_inverse=True, return_counts=True)
        if len(counts) < 2:
            return None
        ranks.append((np.cumsum(counts) - counts / 2)[groups])
    return float(np.corrcoef(ranks[0], ranks[1])[0, 1])
