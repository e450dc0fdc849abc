"""Greedy routing: each node passes a message to the neighbour that is nearest to its target on the map."""

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.measures.components import find_components
from netdim.placement.model import Placement

MESSAGES = 2000
_CHUNK = 125


def routing_success(graph: Adjacency, placement: Placement, rng: np.random.Generator) -> float:
    """The share of messages that arrive, between random nodes of the largest component.

    Dividing a distance by the neighbour's radius leads through hubs, and misleads where there are none. So both ways
    are tried, and the better one counts.
    """
    nodes = np.flatnonzero(find_components(graph).in_largest)
    sources = rng.integers(len(nodes), size=MESSAGES)
    pairs = nodes[[sources, (sources + rng.integers(1, len(nodes), MESSAGES)) % len(nodes)]]
    ways = placement.radii**-2, np.ones(len(placement.radii))
    return max(arrivals(graph, placement.positions, factors, pairs) for factors in ways) / MESSAGES


def arrivals(graph: Adjacency, positions: Floats, factors: Floats, pairs: Ints) -> int:
    """A node's squared distance counts times its factor."""
    return sum(
        run_chunks(_route, even_chunks(pairs.shape[1], _CHUNK), graph, np.array(positions), factors, pairs)
    )


@kernel
def _route(start: int, stop: int, graph: Adjacency, positions: Floats, factors: Floats, pairs: Ints) -> int:
    """The best neighbour is never worse than the node before, so a message that is lost goes back and forth."""
    arrived = 0
    for message in range(start, stop):
        before, here, target = -1, pairs[0, message], pairs[1, message]
        while here != target:
            best, least = -1, np.inf
            for arc in range(graph.offsets[here], graph.offsets[here + 1]):
                v, square = as_int64(graph.neighbours[arc]), 0.0
                for axis in range(positions.shape[1]):
                    square += (positions[v, axis] - positions[target, axis]) ** 2
                cost = -1.0 if v == target else square * factors[v]
                if cost < least:
                    best, least = v, cost
            if best == before:
                break
            before, here = here, best
        arrived += here == target
    return arrived
