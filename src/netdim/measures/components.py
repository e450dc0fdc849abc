"""Connected components."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Flags, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.kernels.jit import kernel


class Components(NamedTuple):
    labels: Nodes
    """Components are numbered in the order of their first nodes."""
    sizes: Ints
    bipartite: bool
    forest: bool
    sides: Flags
    """Whether each node is an odd number of steps from its component's first."""

    @property
    def in_largest(self) -> Flags:
        """Of several largest components, the first."""
        return np.asarray(self.labels == self.sizes.argmax())


def find_components(graph: Adjacency) -> Components:
    labels = np.full(len(graph.offsets) - 1, -1, np.int32)
    sides = np.empty(len(labels), np.bool_)
    bipartite = _flood(graph, labels, sides, np.empty_like(labels))
    sizes = np.bincount(labels)
    return Components(labels, sizes, bipartite, len(graph.neighbours) // 2 == len(labels) - len(sizes), sides)


@kernel
def _flood(graph: Adjacency, labels: Nodes, sides: Flags, queue: Nodes) -> bool:
    """Returns whether every edge joins the two sides."""
    components, bipartite = 0, True
    for root in range(len(labels)):
        if labels[root] >= 0:
            continue
        labels[root], sides[root], queue[0] = components, False, root
        head, tail = 0, 1
        while head < tail:
            u = queue[head]
            head += 1
            for arc in range(graph.offsets[u], graph.offsets[u + 1]):
                v = graph.neighbours[arc]
                if labels[v] < 0:
                    labels[v], sides[v], queue[tail] = components, not sides[u], v
                    tail += 1
                elif bipartite:
                    bipartite = sides[v] != sides[u]
        components += 1
    return bipartite


def two_sides(graph: Graph, components: Components | None = None) -> Flags | None:
    """The declared sides, or else those of a graph with cycles and no odd one. That a tree has none says nothing."""
    if graph.sides is not None:
        return graph.sides
    components = components or find_components(graph.adjacency)
    return components.sides if components.bipartite and not components.forest else None
