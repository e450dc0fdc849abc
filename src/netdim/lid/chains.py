"""Long runs of nodes of degree 1 or 2, whose nodes share one community, and whose balls follow from two searches.

At α ≤ 1, a search from a node of a chain takes the whole chain first: those nodes add the same inner edges as any
other, for less volume. It never drops one. So it goes on alike from whichever of them it started.
"""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import inlined, kernel

_LEAST_NODES = 48  # A shorter chain is searched as quickly node by node.
_FAR = 2**30


class Searches(NamedTuple):
    hops: Nodes
    """From each of a chain's two ends. They are `_FAR` between calls."""
    queues: Nodes


def new_searches(nodes: int) -> Searches:
    return Searches(np.full((2, nodes), _FAR, np.int32), np.empty((2, nodes), np.int32))


def long_chains(graph: Adjacency) -> list[Nodes]:
    """Each from one end to the other. A ring is cut somewhere."""
    waiting = np.diff(graph.offsets) <= 2
    nodes, stops = np.empty(len(waiting), np.int32), np.empty(len(waiting) // _LEAST_NODES + 1, np.int64)
    return np.split(nodes, stops[: _list_chains(graph, _LEAST_NODES, waiting, nodes, stops)])[:-1]


def chain_balls(
    graph: Adjacency, chain: Nodes, community: Nodes, end_radii: Array, searches: Searches
) -> tuple[Ints, Ints]:
    """For each node of the chain, the radius and the size of the smallest ball that holds the community.

    A way out of the chain passes one of its ends. No ball reaches further past an end than that end's own does.
    """
    hops, found = searches.hops, []
    hops[:, chain[1:-1]] = 0
    for end, radius, own, queue in zip(chain[[0, -1]].tolist(), end_radii.tolist(), *searches, strict=True):
        found.append(queue[: _spread(graph, end, radius, own, queue)])
    ring = len(chain) - 1 + int(hops[0, chain[-1]])
    nearby = np.concatenate([found[0], found[1][hops[0, found[1]] == _FAR]])
    hops[:, chain] = 0
    members, others = (hops[:, nodes[hops[0, nodes] > 0]].astype(np.int64) for nodes in (community, nearby))
    hops[:, nearby] = hops[:, chain] = _FAR

    places = np.arange(len(chain))
    radii = np.minimum(np.maximum(places, places[::-1]), ring // 2)
    radii = np.maximum(radii, _furthest(members[0], members[1], len(chain)))
    radii = np.maximum(radii, _furthest(members[1], members[0], len(chain))[::-1])
    # A radius changes by one at most from node to node, so the balls that miss a node are those of one stretch.
    first = np.searchsorted(places - radii, -others[0], side="right")
    stop = np.maximum(first, np.searchsorted(radii - places[::-1], others[1]))
    missed = np.bincount(first, minlength=len(chain) + 1) - np.bincount(stop, minlength=len(chain) + 1)
    return radii, len(chain) + len(first) - np.cumsum(missed)[:-1]


def _furthest(from_first: Ints, from_last: Ints, length: int) -> Ints:
    """For each place on a chain, the most hops to those nodes to which the way past the first end is the shortest."""
    last_places = np.minimum((length - 1 + from_last - from_first) // 2, length - 1)
    most = np.full(length, -_FAR)
    np.maximum.at(most, last_places[last_places >= 0], from_first[last_places >= 0])
    return np.asarray(np.maximum.accumulate(most[::-1])[::-1] + np.arange(length))


@kernel
def _spread(graph: Adjacency, start: int, radius: int, hops: Nodes, queue: Nodes) -> int:
    queue[0], hops[start], head, tail = start, 0, 0, 1
    while head < tail and hops[queue[head]] < radius:
        u, head = queue[head], head + 1
        for v in graph.neighbours[graph.offsets[u] : graph.offsets[u + 1]]:
            if hops[v] == _FAR:
                queue[tail], hops[v], tail = v, hops[u] + 1, tail + 1
    return tail


@kernel
def _list_chains(graph: Adjacency, least: int, waiting: Flags, nodes: Nodes, stops: Ints) -> int:
    """From a node, walk to one end, turn the list around, and walk on to the other."""
    count = start = 0
    for seed in range(len(waiting)):
        if waiting[seed]:
            nodes[start], waiting[seed] = seed, False
            stop = _walk(graph, waiting, nodes, start + 1)
            for step in range((stop - start) // 2):
                nodes[start + step], nodes[stop - 1 - step] = nodes[stop - 1 - step], nodes[start + step]
            stop = _walk(graph, waiting, nodes, stop)
            if stop - start >= least:
                stops[count], count, start = stop, count + 1, stop
    return count


@inlined
def _walk(graph: Adjacency, waiting: Flags, nodes: Nodes, stop: int) -> int:
    arc = as_int64(graph.offsets[nodes[stop - 1]])
    while arc < graph.offsets[nodes[stop - 1] + 1]:
        v, arc = graph.neighbours[arc], arc + 1
        if waiting[v]:
            nodes[stop], waiting[v], stop, arc = v, False, stop + 1, graph.offsets[v]
    return stop
