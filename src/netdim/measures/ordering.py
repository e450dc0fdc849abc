"""Numbering nodes so that the processor finds most of a node's neighbours in its cache."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes, inverse
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.measures.patches import grow_patch, induced

_CACHED_NODES = 50_000
_SORTED_RUN = 512


class Renumbered(NamedTuple):
    adjacency: Adjacency
    originals: Nodes
    """The node that has each new number."""
    numbers: Nodes

    @classmethod
    def unchanged(cls, graph: Graph) -> "Renumbered":
        nodes = np.arange(graph.node_count, dtype=np.int32)
        return cls(graph.adjacency, nodes, nodes)


def renumbered(graph: Graph) -> Renumbered:
    """A small graph stays as it is."""
    if graph.node_count <= _CACHED_NODES:
        return Renumbered.unchanged(graph)
    originals = _near_order(graph)
    return Renumbered(induced(graph.adjacency, originals), originals, inverse(originals))


def near_nodes_together(graph: Graph) -> tuple[Ints, Graph]:
    """Each node's new number, and the whole graph by those numbers, with its weights."""
    nodes = np.arange(graph.node_count)
    if len(nodes) <= _CACHED_NODES:
        return nodes, graph
    numbers = inverse(_near_order(graph)).astype(np.int64)
    sources, targets = numbers[np.array(graph.edges())]
    return numbers, Graph.from_edges(nodes, sources, targets, graph.edge_weights())


def _near_order(graph: Graph) -> Nodes:
    nodes, degrees = np.arange(graph.node_count), graph.degrees.astype(np.int32)
    patch = grow_patch(graph.adjacency, degrees, nodes, len(nodes), 2 * graph.edge_count + 1)
    return in_runs_of_one_degree(graph, patch)


def in_runs_of_one_degree(graph: Graph, nodes: Array) -> Array:
    """Each stretch of `nodes` sorted by degree, so that the processor foresees where a node's loops end."""
    return nodes[np.argsort(np.arange(len(nodes)) // _SORTED_RUN << 32 | graph.degrees[nodes], kind="stable")]
