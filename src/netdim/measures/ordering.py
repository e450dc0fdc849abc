"""Numbering nodes so that the processor finds most of a node's neighbours in its cache."""

import numpy as np

from netdim.base.arrays import Array, Ints
from netdim.core.graph import Graph
from netdim.measures.patches import grow_patch

_CACHED_NODES = 50_000
_SORTED_RUN = 512


def near_nodes_together(graph: Graph) -> tuple[Ints, Graph]:
    """Each node's new number, and the graph by those numbers. A small one stays as it is."""
    nodes = np.arange(graph.node_count)
    if len(nodes) <= _CACHED_NODES:
        return nodes, graph
    order = grow_patch(
        graph.adjacency, graph.degrees.astype(np.int32), nodes, len(nodes), 2 * graph.edge_count + 1
    )
    numbers = np.empty_like(nodes)
    numbers[in_runs_of_one_degree(graph, order)] = nodes
    sources, targets = numbers[np.array(graph.edges())]
    return numbers, Graph.from_edges(nodes, sources, targets, graph.edge_weights())


def in_runs_of_one_degree(graph: Graph, nodes: Array) -> Array:
    """Each stretch of `nodes` sorted by degree, so that the processor foresees where a node's loops end."""
    return nodes[np.argsort(np.arange(len(nodes)) // _SORTED_RUN << 32 | graph.degrees[nodes], kind="stable")]
