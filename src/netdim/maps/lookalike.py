"""Random networks from a map, with nearly the degrees of the mapped one, and about as many triangles.

A pair costs the logarithm of its ratio plus logistic noise, and the model joins those that cost less than 0. Left at
that, a node's degree would scatter like a Poisson count, which is more than all the degrees of a road map do. So each
node sets a price, and a pair is joined if it costs less than the sum of its two prices.

A map fits the accidents of its own edges too, so its temperature is too low to draw with. The triangles set another.
"""

import math

import numpy as np

from netdim.base.arrays import Flags, Floats, Ints, Nodes, unit_rows
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.generate.processes.near.metric import Decay, Metric
from netdim.generate.processes.near.search import Sampler
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.selection import partition
from netdim.measures.squares import square_count
from netdim.measures.triangles import node_triangles
from netdim.placement.model import Placement

_SPARE_FACTOR, _SPARE_PAIRS = 1.5, 3
_SWEEPS = 12
_LOG_TEMPERATURES = math.log(0.02), math.log(5)
_HALVINGS, _STEPS = 4, 8
_LOG_REACH = 0.35  # How far to each side the slope is measured, and the longest step.
_MATCHED = 0.01  # The share by which triangles may be off without a note.
_POSITION_ERROR = 2.0  # In units of temperature × the node's reach / √degree.


def matching_temperature(
    graph: Graph, placement: Placement, sides: Flags | None, rng: np.random.Generator
) -> float:
    """At which look-alikes have as many triangles as the graph on average, or with two sides as many squares."""

    def excess(log_temperature: float) -> int:
        return _cycles(lookalike(graph, placement, sides, math.exp(log_temperature), rng), sides) - wanted

    wanted, (low, high) = _cycles(graph, sides), _LOG_TEMPERATURES
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if excess(middle) > 0 else (low, middle)
    # One noisy draw can mislead the halving. Robbins and Monro's shrinking steps average the noise out.
    best = (low + high) / 2
    slope = (excess(best + _LOG_REACH) - excess(best - _LOG_REACH)) / (2 * _LOG_REACH)
    for step in range(1, 1 + _STEPS * (slope < 0)):
        best -= np.clip(excess(best) / slope, -_LOG_REACH, _LOG_REACH) / step
    return math.exp(np.clip(best, *_LOG_TEMPERATURES))


def with_mismatch_noted(drawn: Graph, graph: Graph, sides: Flags | None, temperature: float) -> Graph:
    """At either end of its range the temperature may have failed to match."""
    coldest, hottest = _LOG_TEMPERATURES
    if coldest + _LOG_REACH < math.log(temperature) < hottest - _LOG_REACH:
        return drawn
    count, wanted = _cycles(drawn, sides), _cycles(graph, sides)
    if math.isclose(count, wanted, rel_tol=_MATCHED):
        return drawn
    noun = "triangles" if sides is None else "four-cycles"
    return drawn.with_note(f"the map cannot match the network's {wanted:,} {noun}, and this has {count:,}")


def _cycles(graph: Graph, sides: Flags | None) -> int:
    return int(node_triangles(graph.adjacency).sum()) // 3 if sides is None else square_count(graph.adjacency)


def lookalike(
    graph: Graph, placement: Placement, sides: Flags | None, temperature: float, rng: np.random.Generator
) -> Graph:
    """One draw, without weights."""
    shaken = _shaken(placement, graph.degrees, temperature, rng)
    pairs, costs = _cheap_pairs(graph.degrees, shaken, temperature, sides, rng)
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


def _shaken(placement: Placement, degrees: Ints, temperature: float, rng: np.random.Generator) -> Placement:
    """Each node moves by about the error of its position. Else all look-alikes would share those errors."""
    positions, radii, spherical = placement
    errors = _POSITION_ERROR * temperature * radii * np.median(radii[degrees > 0]) / np.sqrt(degrees.clip(1))
    moved = positions + errors[:, None] * rng.standard_normal(positions.shape)
    return Placement(unit_rows(moved) if spherical else moved, radii, spherical)


def _cheap_pairs(
    degrees: Ints, placement: Placement, temperature: float, sides: Flags | None, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Each node's cheapest few more than its degree, among the nodes with edges."""
    dimension, nodes, pairs, costs = placement.dimension, np.flatnonzero(degrees), [], []
    log_weights = dimension * np.log(placement.radii[nodes])
    counts = (_SPARE_FACTOR * degrees[nodes]).astype(np.int64) + _SPARE_PAIRS
    for ranks in [None] if sides is None else [np.int64(0) + sides[nodes], np.int64(1) - sides[nodes]]:
        model = Metric(), log_weights, Decay(dimension), temperature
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
