"""One breadth-first search, from one node or from a set."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Nodes, frozen
from netdim.core.adjacency import Adjacency
from netdim.kernels.bits import as_int64, unsigned, unsigned32
from netdim.kernels.jit import kernel

FAR = 2**30
_NO_GOALS = frozen([], np.int32)


class Search(NamedTuple):
    """Work space. Whoever has searched sets the `hops` of the nodes found back to `FAR`."""

    hops: Nodes
    queue: Nodes


def new_search(nodes: int) -> Search:
    return Search(np.full(nodes, FAR, np.int32), np.empty(nodes, np.int32))


def spread(
    graph: Adjacency,
    sources: Array,
    steps: int,
    search: Search,
    past: Nodes = _NO_GOALS,
    most_nodes: int = FAR,
) -> Nodes:
    """The nodes up to `steps` further away than any in `past`, nearest first. It stops soon after `most_nodes`."""
    search.queue[: len(sources)], search.hops[sources] = sources, 0
    return search.queue[: _spread(graph, len(sources), frozen(past), steps, most_nodes, search)]


@kernel
def _spread(graph: Adjacency, tail: int, goals: Nodes, steps: int, most_nodes: int, search: Search) -> int:
    hops, queue = search
    head = reached = level = 0
    while head < tail <= most_nodes:
        while reached < len(goals) and hops[unsigned32(goals[reached])] != FAR:
            reached += 1
        steps -= reached == len(goals)
        if steps < 0:
            break
        level, level_end = level + 1, tail
        while head < level_end and tail <= most_nodes:
            u, head = as_int64(queue[unsigned(head)]), head + 1
            for arc in range(graph.offsets[unsigned(u)], graph.offsets[unsigned(u + 1)]):
                v = unsigned32(graph.neighbours[unsigned(arc)])
                if hops[v] == FAR:
                    queue[unsigned(tail)], hops[v], tail = v, level, tail + 1
    return tail
