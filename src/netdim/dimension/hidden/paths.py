"""The short paths between two nodes."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.kernels.float_rows import padded_zeros
from netdim.kernels.jit import kernel
from netdim.measures.smoothing import smooth_into

_SOURCES = 128  # Walks start from so many nodes at once.


class Paths(NamedTuple):
    """For pairs (u, v). Each has a row for that order, and one for the other."""

    common: Floats
    """Common neighbours."""
    three_steps: Floats
    bridges: Floats
    """The neighbours of v that share a neighbour with u."""
    likeness: Floats
    """The largest Jaccard index of u and a neighbour of v."""
    copied: Floats
    """The largest share of u's neighbours that a neighbour of v has too."""


def short_paths(graph: Adjacency, pairs: Ints) -> Paths:
    both = np.hstack([pairs, pairs[::-1]])
    found, shared = np.zeros((len(Paths._fields), both.shape[1])), np.zeros(len(graph.offsets) - 1, np.int64)
    _count_paths(graph, both, np.argsort(both[0], kind="stable"), shared, Paths(*found))
    return Paths(*found.reshape(len(found), 2, -1))


@kernel
def _count_paths(graph: Adjacency, pairs: Ints, order: Ints, shared: Ints, found: Paths) -> None:
    """`shared` counts each node's common neighbours with the first node of the pairs at hand."""
    offsets, neighbours = graph
    u = -1
    for pair in order:
        if pairs[0, pair] != u:
            u = pairs[0, pair]
            for w in range(len(shared)):
                shared[w] = 0
            for middle in neighbours[offsets[u] : offsets[u + 1]]:
                for w in neighbours[offsets[middle] : offsets[middle + 1]]:
                    shared[w] += 1
        v, degree = pairs[1, pair], offsets[u + 1] - offsets[u]
        found.common[pair] = shared[v]
        for w in neighbours[offsets[v] : offsets[v + 1]]:
            if shared[w]:
                either = degree + offsets[w + 1] - offsets[w] - shared[w]
                found.three_steps[pair] += shared[w]
                found.bridges[pair] += 1
                found.likeness[pair] = max(found.likeness[pair], shared[w] / either)
                found.copied[pair] = max(found.copied[pair], shared[w] / degree)


def walk_lifts(graph: Adjacency, pairs: Ints, steps: int) -> Array:
    """A row for 2 to `steps` steps: the chance that a random walk from u is then at v, over that in the long run."""
    degrees = np.diff(graph.offsets)
    shares, staying = np.repeat(1 / degrees, degrees).astype(np.float32), np.zeros(len(degrees), np.float32)
    lifts, order = np.empty((steps, pairs.shape[1]), np.float32), np.argsort(pairs[0], kind="stable")
    firsts = range(0, len(degrees), _SOURCES)
    for first, chosen in zip(
        firsts, np.split(order, np.searchsorted(pairs[0, order], firsts[1:])), strict=True
    ):
        sources = np.arange(first, min(first + _SOURCES, len(degrees)))
        rows, spare = padded_zeros(2, len(degrees), _SOURCES)
        rows[sources, sources - first] = degrees.sum() / degrees[sources]
        cells = pairs[1, chosen] * _SOURCES + pairs[0, chosen] - first
        for step in range(steps):
            smooth_into(graph, shares, staying, rows, spare)
            rows, spare = spare, rows
            lifts[step, chosen] = rows.ravel()[cells]
    return lifts[1:]
