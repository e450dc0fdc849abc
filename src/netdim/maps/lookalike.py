"""A random network from a map, with nearly the degrees of the mapped one.

A pair costs the logarithm of its ratio plus logistic noise, and the model joins those that cost less than 0. Left at
that, a node's degree would scatter like a Poisson count, which is more than all the degrees of a road map do. So each
node sets a price, and a pair is joined if it costs less than the sum of its two prices.
"""

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.generate.processes.near.metric import Decay, Metric
from netdim.generate.processes.near.search import Sampler
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.selection import partition
from netdim.placement.model import Placement

_SPARE_FACTOR, _SPARE_PAIRS = 1.5, 3
_SWEEPS = 12
_MOST_STEEPNESS = (
    4.0  # For each dimension. A map fits its own edges so closely that a sharper law would copy them.
)


def lookalike(
    graph: Graph, placement: Placement, steepness: float, sides: Flags | None, rng: np.random.Generator
) -> Graph:
    if not graph.edge_count:
        return graph
    steepness = min(steepness, _MOST_STEEPNESS * placement.dimension)
    pairs, costs = _cheap_pairs(graph.degrees, placement, steepness, sides, rng)
    # The candidates as a weighted graph: a pair that both ends found keeps the lower cost.
    candidates = Graph.from_edges(np.arange(graph.node_count), pairs[0], pairs[1], -costs, merge="max")
    assert candidates.weights is not None
    prices, degrees = np.zeros(graph.node_count), np.array(graph.degrees)
    needs, others = np.empty((candidates.degrees.max(), 1)), np.empty(candidates.degrees.max(), np.int32)
    _set_prices(candidates.adjacency, candidates.weights, degrees, prices, needs, others)
    ends = np.array(candidates.edges())
    order = np.argsort(-(np.asarray(candidates.edge_weights()) + prices[ends].sum(axis=0)))
    kept = np.zeros(len(order), np.bool_)
    _take(ends, order, degrees, graph.edge_count, kept)
    return Graph.from_edges(graph.ids, *ends[:, kept], sides=graph.sides, attributes=graph.attributes)


def _cheap_pairs(
    degrees: Ints, placement: Placement, steepness: float, sides: Flags | None, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each node's cheapest few more than its degree, among the nodes with edges."""
    dimension, nodes, pairs, costs = placement.dimension, np.flatnonzero(degrees), [], []
    log_weights = dimension * np.log(placement.radii[nodes])
    counts = (_SPARE_FACTOR * degrees[nodes]).astype(np.int64) + _SPARE_PAIRS
    for ranks in [None] if sides is None else [np.int64(0) + sides[nodes], np.int64(1) - sides[nodes]]:
        model = Metric(), log_weights, Decay(dimension), dimension / steepness
        sampler = Sampler(placement.positions[nodes], *model, ranks)
        askers = sampler.order if ranks is None else sampler.order[ranks[sampler.order] == 0]
        found = sampler.cheapest(askers, counts[askers], rng, upwards=ranks is not None)
        pairs.append(nodes[[found.repeat(askers), found.nodes]])
        costs.append(found.costs - found.repeat(log_weights[askers]))
    return np.hstack(pairs), np.concatenate(costs)


@kernel
def _set_prices(
    graph: Adjacency, worths: Floats, degrees: Ints, prices: Floats, needs: Floats, others: Nodes
) -> None:
    """In turn, each node takes the price midway between what its last pair needs and what the next would."""
    for _ in range(_SWEEPS):
        for u in range(len(prices)):
            first, count = graph.offsets[u], graph.offsets[u + 1] - graph.offsets[u]
            for index in range(count):
                others[index] = graph.neighbours[first + index]
                needs[index, 0] = -worths[first + index] - prices[others[index]]
            if count > degrees[u]:
                following = _select(needs, others, count, degrees[u])
                prices[u] = (following + _select(needs, others, degrees[u], degrees[u] - 1)) / 2
            elif count:
                prices[u] = _select(needs, others, count, count - 1) + 1


@inlined
def _select(needs: Floats, others: Nodes, count: int, rank: int) -> float:
    """The need of this rank among the first `count`. Smaller ones end up before it."""
    partition(needs, others, 0, as_int64(0), count - 1, rank)
    return needs[rank, 0]  # type: ignore[no-any-return]


@kernel
def _take(ends: Nodes, order: Ints, wanting: Ints, edges: int, kept: Flags) -> None:
    """The best pairs whose two ends still want an edge; then, until there are enough, those where one does."""
    for least_wanting in (2, 1):
        for pair in order:
            u, v = ends[0, pair], ends[1, pair]
            if edges and not kept[pair] and (wanting[u] > 0) + (wanting[v] > 0) >= least_wanting:
                kept[pair], edges = True, edges - 1
                wanting[u] -= 1
                wanting[v] -= 1
