"""Facts about given pairs of nodes. Pairs are arrays of shape (2, count)."""

import math

import numpy as np

from netdim.adjacency import Adjacency, has_edge
from netdim.arrays import Array, Flags, Floats, Ints, frozen
from netdim.bits import wide
from netdim.jit import kernel
from netdim.parallel import even_chunks, run_chunks

_CHUNK = 4096


def are_edges(graph: Adjacency, pairs: Ints) -> Flags:
    found = np.empty(pairs.shape[1], np.bool_)
    run_chunks(_look_up, even_chunks(len(found), 16 * _CHUNK), graph, frozen(pairs, np.int64), found)
    return found


@kernel
def _look_up(start: int, stop: int, graph: Adjacency, pairs: Ints, found: Flags) -> None:
    for pair in range(start, stop):
        found[pair] = has_edge(graph, pairs[0, pair], pairs[1, pair])


def adamic_adar(graph: Adjacency, pairs: Ints) -> Floats:
    """The sum of 1 / ln(degree) over common neighbours."""
    scores = np.zeros(pairs.shape[1])
    run_chunks(_sum_common, even_chunks(len(scores), _CHUNK), graph, frozen(pairs, np.int64), scores)
    return scores


@kernel
def _sum_common(start: int, stop: int, graph: Adjacency, pairs: Ints, scores: Floats) -> None:
    offsets = graph.offsets
    for pair in range(start, stop):
        u, v = pairs[0, pair], pairs[1, pair]
        if offsets[u + 1] - offsets[u] > offsets[v + 1] - offsets[v]:
            u, v = v, u
        for arc in range(offsets[u], offsets[u + 1]):
            common = wide(graph.neighbours[arc])
            if has_edge(graph, v, common):
                scores[pair] += 1 / math.log(offsets[common + 1] - offsets[common])


def pair_distances(vectors: Array, radii: Floats | None, pairs: Ints) -> Floats:
    """Euclidean, and over the sum of the two radii where there are any."""
    distances = np.empty(pairs.shape[1])
    for start, stop in even_chunks(len(distances), _CHUNK):
        first, second = vectors[pairs[:, start:stop]].astype(np.float64)
        distances[start:stop] = np.linalg.norm(first - second, axis=1)
    return distances if radii is None else distances / radii[pairs].sum(axis=0)
