"""Connected components."""

import numpy as np

from netdim.adjacency import Adjacency
from netdim.arrays import Nodes
from netdim.graph import Graph
from netdim.jit import kernel
from netdim.results import counted


def component_labels(graph: Adjacency) -> Nodes:
    """Each node's component. Components are numbered in the order of their first nodes."""
    labels = np.full(len(graph.offsets) - 1, -1, np.int32)
    _flood(graph, labels, np.empty_like(labels))
    return labels


@kernel
def _flood(graph: Adjacency, labels: Nodes, queue: Nodes) -> None:
    components = 0
    for root in range(len(labels)):
        if labels[root] >= 0:
            continue
        labels[root] = components
        queue[0] = root
        head, tail = 0, 1
        while head < tail:
            u = queue[head]
            head += 1
            for arc in range(graph.offsets[u], graph.offsets[u + 1]):
                v = graph.neighbours[arc]
                if labels[v] < 0:
                    labels[v] = components
                    queue[tail] = v
                    tail += 1
        components += 1


def largest_component(graph: Graph) -> Graph:
    """The component with the most nodes; of several, the first."""
    labels = component_labels(graph.adjacency)
    keep = labels == np.bincount(labels, minlength=1).argmax()
    if keep.all():
        return graph
    left_out = counted(int((~keep).sum()), "node")
    return graph.subgraph(keep).with_note(f"{left_out} outside the largest component left out")
