"""Long runs of nodes of degree 1 or 2, whose nodes share one community, and whose balls follow from two searches.

At α ≤ 1, a search from a node of a chain takes the whole chain first: those nodes add the same inner edges as any
other, for less volume. It never drops one. So it goes on alike from whichever of them it started.
"""

import numpy as np

from netdim.base.arrays import Array, Flags, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import inlined, kernel
from netdim.measures.search import FAR, Search, spread

_LEAST_NODES = 48  # A shorter chain is searched as quickly node by node.


def long_chains(graph: Adjacency) -> list[Nodes]:
    """Each from one end to the other. A ring is cut somewhere."""
    waiting = np.diff(graph.offsets) <= 2
    nodes, stops = np.empty(len(waiting), np.int32), np.empty(len(waiting) // _LEAST_NODES + 1, np.int64)
    return np.split(nodes, stops[: _list_chains(graph, _LEAST_NODES, waiting, nodes, stops)])[:-1]


def chain_balls(
    graph: Adjacency, chain: Nodes, community: Nodes, end_radii: Array, searches: list[Search]
) -> tuple[Ints, Ints]:
    """For each node of the chain, the radius and the size of the smallest ball that holds the community.

    A way out of the chain passes one of its ends. No ball reaches further past an end than that end's own does.
    """
    found = []
    for end, radius, search in zip(chain[[0, -1]], end_radii.tolist(), searches, strict=True):
        search.hops[chain[1:-1]] = 0
        found.append(spread(graph, end[None], radius, search))
    from_first, from_last = (search.hops for search in searches)
    ring = len(chain) - 1 + int(from_first[chain[-1]])
    nearby = np.concatenate([found[0], found[1][from_first[found[1]] == FAR]])
    from_first[chain] = 0
    members, others = (
        np.array([from_first[outside], from_last[outside]], np.int64)
        for outside in (nodes[from_first[nodes] > 0] for nodes in (community, nearby))
    )
    for hops in (from_first, from_last):
        hops[nearby] = hops[chain] = FAR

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
    most = np.full(length, -FAR)
    np.maximum.at(most, last_places[last_places >= 0], from_first[last_places >= 0])
    return np.asarray(np.maximum.accumulate(most[::-1])[::-1] + np.arange(length))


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
