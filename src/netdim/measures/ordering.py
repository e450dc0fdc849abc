"""Numbering nodes so that the processor finds most of a node's neighbours in its cache."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from netdim.base.arrays import Array, Nodes, inverse
from netdim.core.graph import Graph
from netdim.measures.patches import grow_patch

_CACHED_NODES = 50_000
_SORTED_RUN = 512
_orders: WeakKeyDictionary[Graph, Nodes] = WeakKeyDictionary()  # Runs on one graph share its order.


class Renumbered(NamedTuple):
    graph: Graph
    originals: Nodes
    """The node that has each new number."""
    numbers: Nodes

    @classmethod
    def unchanged(cls, graph: Graph) -> "Renumbered":
        nodes = np.arange(graph.node_count, dtype=np.int32)
        return cls(graph, nodes, nodes)


def renumbered(graph: Graph, with_weights: bool = True) -> Renumbered:
    """Only the edges and their weights are carried over. A small graph stays as it is."""
    if graph.node_count <= _CACHED_NODES:
        return Renumbered.unchanged(graph)
    nodes = np.arange(graph.node_count)
    if graph not in _orders:
        degrees = graph.degrees.astype(np.int32)
        patch = grow_patch(graph.adjacency, degrees, nodes, len(nodes), 2 * graph.edge_count + 1)
        _orders[graph] = in_runs_of_one_degree(graph, patch)
    numbers = inverse(_orders[graph])
    sources, targets = numbers[np.array(graph.edges())]
    weights = graph.edge_weights() if with_weights else None
    return Renumbered(Graph.from_edges(nodes, sources, targets, weights), _orders[graph], numbers)


def in_runs_of_one_degree(graph: Graph, nodes: Array) -> Array:
    """Each stretch of `nodes` sorted by degree, so that the processor foresees where a node's loops end."""
    return nodes[np.argsort(np.arange(len(nodes)) // _SORTED_RUN << 32 | graph.degrees[nodes], kind="stable")]
