"""The graph that links each of some nodes to the most similar of them.

Similarity is the cosine of adjacency rows whose columns are divided by the root of their degree. Unlike a
projection, this makes no clique of a hub's neighbours, and it is sparse however dense the graph is.
"""

from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.kernels.bits import unsigned32
from netdim.kernels.jit import kernel
from netdim.kernels.randomness import kernel_seed, stream, uniform
from netdim.measures.patches import arcs_of

_LINKS = 10
_MOST_WEDGES = 6e7
_TIE_BREAK = 1e-4
_SAMPLED_NODES, _SAMPLED_COLUMNS = 200, 8000


class Similar(NamedTuple):
    graph: Adjacency
    """On the chosen nodes, numbered in their order."""
    cosines: Floats
    """Each node's highest, in falling order. They are 0 where it shares a neighbour with too few."""


def similarity_graph(graph: Adjacency, nodes: Ints, rng: np.random.Generator) -> Similar:
    (by_column, weights), count = _rows_of(graph, nodes), len(nodes)
    kept = _affordable(np.diff(by_column.indptr), rng)
    by_column, weights = by_column[:, kept], weights[kept]
    by_row = by_column.tocsr()
    rows, members = (
        Adjacency(each.indptr.astype(np.int64), each.indices.astype(np.int32)) for each in (by_row, by_column)
    )
    partners, cosines = np.zeros((count, _LINKS), np.int32), np.zeros((count, _LINKS))
    scales = 1 / np.sqrt(by_row @ weights + 1e-30)
    scratch = np.zeros(count), np.empty(count + 1, np.int32)
    _link(rows, members, weights, scales, kernel_seed(rng), partners, cosines, *scratch)
    sources = np.nonzero(cosines)[0].astype(np.int32)
    return Similar(fold(count, [(sources, partners[cosines > 0])]).adjacency, cosines)


def factor_strengths(graph: Adjacency, nodes: Ints, rng: np.random.Generator) -> Floats:
    """The eigenvalues of the similarities among a sample of `nodes`, falling, as shares of the first.

    In a dense table they tell a few strong factors from many faint ones, which the nearest nodes cannot.
    """
    rows, weights = _rows_of(graph, rng.permutation(nodes)[:_SAMPLED_NODES])
    shared = rng.permutation(np.flatnonzero(np.diff(rows.indptr) > 1))[:_SAMPLED_COLUMNS]
    table = rows[:, shared].toarray() * np.sqrt(weights[shared], dtype=np.float32)
    table /= np.sqrt(rows.sum(axis=1, dtype=np.float32))[:, None]
    products = table @ table.T
    np.fill_diagonal(products, 0)  # It holds the noise of each row.
    values = np.linalg.eigvalsh(products.astype(np.float64))[::-1]
    return np.asarray(values / (values[0] + 1e-12))


def _rows_of(graph: Adjacency, nodes: Ints) -> tuple[Any, Floats]:
    """Their adjacency as a `csc_array` without empty columns, and one over the degree of each column."""
    from scipy import sparse

    arcs, offsets = arcs_of(graph, nodes)
    used, columns = np.unique(graph.neighbours[arcs], return_inverse=True)
    rows = sparse.csr_array((np.ones(len(arcs), np.int8), columns, offsets), (len(nodes), len(used)))
    return rows.tocsc(), 1 / (graph.offsets[used + 1] - graph.offsets[used])


def _affordable(sizes: Array, rng: np.random.Generator) -> Ints:
    """The columns to use. One costs the square of its size and says the less, so the largest are thinned first."""
    luck, limit = sizes * rng.random(len(sizes)), float(sizes.max(initial=0))
    while (sizes[luck <= limit].astype(np.float64) ** 2).sum() > _MOST_WEDGES:
        limit /= 1.2
    return np.flatnonzero(luck <= limit)


@kernel
def _link(
    rows: Adjacency,
    members: Adjacency,
    weights: Floats,
    scales: Floats,
    seed: int,
    partners: Nodes,
    cosines: Floats,
    sums: Floats,
    touched: Nodes,
) -> None:
    """Ties are broken at random, or the earliest of equal nodes would become hubs."""
    for u in range(len(scales)):
        state, reached = stream(seed, u), 0
        for column in rows.neighbours[rows.offsets[u] : rows.offsets[u + 1]]:
            weight = weights[column]
            for v in members.neighbours[members.offsets[column] : members.offsets[column + 1]]:
                touched[unsigned32(reached)] = v
                reached += sums[unsigned32(v)] == 0
                sums[unsigned32(v)] += weight
        for v in touched[:reached]:
            state, luck = uniform(state)
            cosine, sums[v] = sums[v] * scales[u] * scales[v] * (1 + _TIE_BREAK * luck), 0
            if v != u and cosine > cosines[u, _LINKS - 1]:
                place = _LINKS - 1
                while place and cosines[u, place - 1] < cosine:
                    cosines[u, place], partners[u, place] = cosines[u, place - 1], partners[u, place - 1]
                    place -= 1
                cosines[u, place], partners[u, place] = cosine, v
