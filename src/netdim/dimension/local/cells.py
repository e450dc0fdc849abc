"""Dividing a graph into compact cells, each large enough to read, along its weakest edges."""

from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints, Nodes
from netdim.core.adjacency import Adjacency, select_arcs
from netdim.dimension.learned.statistics.scales import Scale
from netdim.kernels.bits import unsigned32
from netdim.kernels.jit import kernel
from netdim.measures.overlap import common_neighbours

_CELL_NODES, _CELL_NEIGHBOURHOODS = 900, 25  # A cell holds up to the larger.
_STAGES = (1 / 128, 1 / 32, 1 / 8, 1 / 3, 1, 1)  # The largest cell at each stage, as a share of the last.
_LEAST_SHARE = 1 / 4  # A smaller cell joins a neighbour however large that is.
_SWEEPS = 3
_MOST_EDGES = 0.6
_WEAKEST_CHOICE = (
    0.3  # Of a node's strongest tie. It does not settle for less just because that cell is full.
)


class Ties(NamedTuple):
    strengths: Any
    """A sparse matrix. An edge is strong if its ends have many common neighbours for their degrees."""
    firm: Any
    """The same without stray edges: those in no triangle, unlike most at both their ends."""
    overlaps: Floats
    """For each node, the mean share of neighbours that it has in common with a neighbour."""

    @classmethod
    def of(cls, graph: Adjacency, rng: np.random.Generator) -> "Ties":
        from scipy import sparse

        common, degrees = common_neighbours(graph), np.diff(graph.offsets)
        scale, shape = Scale.finest(graph, common, rng), (len(degrees),) * 2
        sources, targets = scale.sources, graph.neighbours
        is_clustered = np.bincount(sources, common > 0, len(degrees)) > _MOST_EDGES * degrees
        is_firm = (common > 0) | ~(is_clustered[sources] & is_clustered[targets])
        firm, shares = select_arcs(graph, is_firm), common / np.minimum(degrees[sources], degrees[targets])
        return cls(
            sparse.csr_array((scale.strengths, graph.neighbours, graph.offsets), shape),
            sparse.csr_array((scale.strengths[is_firm], firm.neighbours, firm.offsets), shape),
            np.bincount(sources, shares, len(degrees)) / np.maximum(degrees, 1),
        )


def find_cells(ties: Any, rng: np.random.Generator) -> Ints:
    """Each node's cell. Nodes gather into small cells, and those into larger ones."""
    from scipy.sparse import coo_array, csgraph

    count = ties.shape[0]
    largest = max(_CELL_NODES, _CELL_NEIGHBOURHOODS * ties.nnz // count)
    cells, coarse = np.arange(count), ties
    for share in _STAGES:
        sizes = np.bincount(cells)
        groups = settled(coarse, np.arange(len(sizes)), sizes, int(share * largest), rng)
        cells, coarse = groups[cells], between(coarse, groups)
    cells = settled(ties, cells, np.ones(count, np.int64), largest, rng)
    coarse = between(ties, cells)
    while len(
        small := np.flatnonzero((np.bincount(cells) < _LEAST_SHARE * largest) & (np.diff(coarse.indptr) > 0))
    ):
        joins = coo_array((np.ones(len(small)), (small, coarse[small].argmax(axis=1))), coarse.shape)
        groups = csgraph.connected_components(joins, directed=False)[1]
        cells, coarse = groups[cells], between(coarse, groups)
    return cells.astype(np.int64)


def between(ties: Any, groups: Ints) -> Any:
    """The summed ties between different groups."""
    from scipy import sparse

    members = sparse.csr_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)))
    sums = members.T.tocsr() @ ties @ members
    sums.data[sums.indices == np.repeat(np.arange(sums.shape[0]), np.diff(sums.indptr))] = 0
    sums.eliminate_zeros()
    return sums


def settled(ties: Any, groups: Ints, sizes: Ints, largest: int, rng: np.random.Generator) -> Ints:
    """The groups, numbered anew, after each node has moved a few times to the one with room that holds it most."""
    moved, count = groups.astype(np.int32), len(groups)
    graph = Adjacency(ties.indptr.astype(np.int64), ties.indices.astype(np.int32))
    loads, scratch = (
        np.bincount(groups, sizes, count).astype(np.float64),
        (np.zeros(count), np.empty(count + 1, np.int32)),
    )
    for _ in range(_SWEEPS):
        _move(graph, ties.data, rng.permutation(count), sizes, largest, moved, loads, *scratch)
    return np.asarray((np.cumsum(loads > 0) - 1)[moved])


@kernel
def _move(
    graph: Adjacency,
    strengths: Floats,
    order: Ints,
    sizes: Ints,
    largest: int,
    groups: Nodes,
    loads: Floats,
    pulls: Floats,
    touched: Nodes,
) -> None:
    for u in order:
        reached, own = 0, groups[u]
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            group = unsigned32(groups[unsigned32(graph.neighbours[arc])])
            touched[reached] = group
            reached += pulls[group] == 0
            pulls[group] += strengths[arc]
        best, best_pull, strongest = own, pulls[own], 0.0
        for group in touched[:reached]:
            pull, pulls[group] = pulls[group], 0
            strongest = max(strongest, pull)
            if pull > best_pull and loads[group] + sizes[u] <= largest:
                best, best_pull = group, pull
        if best_pull >= _WEAKEST_CHOICE * strongest:
            groups[u] = best
            loads[own] -= sizes[u]
            loads[best] += sizes[u]
