"""Second-order random walks, by rejection, so that no table is kept for pairs of edges.

Having gone from t to v, a walk steps to x in proportion to w(v,x)/p if x = t, w(v,x) if x ~ t, and w(v,x)/q otherwise.
"""

from typing import NamedTuple

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.core.adjacency import Adjacency, arc_index, has_edge
from netdim.embedding.graph_with_lid import BACKWARD_INSIDE, FORWARD_INSIDE
from netdim.kernels.bits import as_int64, unsigned
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.randomness import State, stream, uniform
from netdim.kernels.selection import last_at_most

_LEAST_TRIES = 16


class Walker(NamedTuple):
    graph: Adjacency
    weights: Floats
    """For each arc. This and the next two are empty if the graph has no weights."""
    scales: Floats
    """Each node's largest weight."""
    cumulative: Floats
    """Within each row, in units of its scale."""
    p: float
    q: float
    lid: Floats
    insides: Array
    """For each arc. This and `lid` are empty unless p and q are elastic."""
    lengths: Ints
    seed: int


@kernel
def accumulate_weights(graph: Adjacency, weights: Floats, scales: Floats, cumulative: Floats) -> None:
    for u in range(len(scales)):
        total = scales[u] = 0.0
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            scales[u] = max(scales[u], weights[arc])
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            total += weights[arc] / scales[u] if weights[arc] else 0.0
            cumulative[arc] = total


@kernel
def write_walks(walker: Walker, starts: Nodes, first_index: int, tokens: Nodes) -> None:
    """Walks end to end. Each depends only on the seed and on its index."""
    cursor = 0
    for place in range(len(starts)):
        node, previous, arc = as_int64(starts[place]), -1, -1
        state = stream(walker.seed, first_index + place)
        tokens[cursor] = node
        for step in range(1, walker.lengths[node]):
            state, arc = _next_arc(walker, previous, node, arc, state)
            previous, node = node, as_int64(walker.graph.neighbours[unsigned(arc)]) if arc >= 0 else previous
            if arc < 0:
                arc = (
                    arc_index(walker.graph, previous, node)
                    if len(walker.weights) or len(walker.insides)
                    else 0
                )
            tokens[unsigned(cursor + step)] = node
        cursor += walker.lengths[starts[place]]


@inlined
def _next_arc(walker: Walker, previous: int, node: int, last_arc: int, state: State) -> tuple[State, int]:
    """The arc to take, or −1 for the way back."""
    begin, end = walker.graph.offsets[unsigned(node)], walker.graph.offsets[unsigned(node + 1)]
    if end - begin == 1:
        return state, begin
    p, q = walker.p, walker.q
    if previous >= 0 and len(walker.insides):
        p += walker.lid[node] * (walker.insides[last_arc] & BACKWARD_INSIDE == 0)
        q += walker.lid[previous] * (walker.insides[last_arc] & FORWARD_INSIDE == 0)
    total = walker.cumulative[end - 1] if len(walker.weights) else float(end - begin)
    if previous < 0 or p == q == 1:
        state, draw = uniform(state)
        return state, _arc_at(walker, begin, end, draw * total)

    # The way back is drawn apart, so that a small p does not raise the envelope of all other steps.
    back = (walker.weights[last_arc] / walker.scales[node] if len(walker.weights) else 1.0) / p
    away = 1 / q
    envelope, sure = max(1.0, away), min(1.0, away)
    for _ in range(max(_LEAST_TRIES, end - begin)):
        state, draw = uniform(state)
        mass = draw * (back + envelope * total) - back
        if mass < 0:
            return state, -1
        arc = _arc_at(walker, begin, end, mass * min(1.0, q))
        other = as_int64(walker.graph.neighbours[unsigned(arc)])
        if other != previous:
            state, draw = uniform(state)
            if draw * envelope < sure or has_edge(walker.graph, previous, other) == (q > 1):
                return state, arc
    return _exact_arc(walker, previous, node, back, away, state)


@inlined
def _arc_at(walker: Walker, begin: int, end: int, mass: float) -> int:
    if not len(walker.weights):
        return min(begin + int(mass), end - 1)
    mass = min(mass, walker.cumulative[end - 1] * (1 - 1e-15))
    return last_at_most(walker.cumulative, mass, begin - 1, end - 1) + 1


@inlined
def _exact_arc(
    walker: Walker, previous: int, node: int, back: float, away: float, state: State
) -> tuple[State, int]:
    """Where rejection has cost as much as a scan, scan: keep each arc with its share of the mass so far."""
    chosen, total = -1, back
    for arc in range(walker.graph.offsets[node], walker.graph.offsets[node + 1]):
        other = as_int64(walker.graph.neighbours[arc])
        if other != previous:
            mass = walker.weights[arc] / walker.scales[node] if len(walker.weights) else 1.0
            mass *= 1.0 if has_edge(walker.graph, previous, other) else away
            total += mass
            state, draw = uniform(state)
            chosen = arc if draw * total < mass else chosen
    return state, chosen
