"""A part of a graph as a graph of its own."""

import numpy as np

from netdim.base.arrays import Ints
from netdim.core.graph import Graph
from netdim.measures.patches import arcs_of, induced


def members_of(groups: Ints) -> list[Ints]:
    """The nodes of each group from 0 up. A node of group −1 is in none."""
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups + 1))[:-1])[1:]


def part_of(graph: Graph, nodes: Ints) -> Graph:
    """The `nodes` rise. Unlike `Graph.subgraph`, it takes time for their edges alone, and leaves out attributes."""
    sides = None if graph.sides is None else graph.sides[nodes]
    cloud = None if graph.cloud is None else graph.cloud.of(nodes)
    weights = graph.weights
    if weights is not None:
        arcs = arcs_of(graph.adjacency, nodes)[0]
        weights = weights[arcs[np.isin(graph.adjacency.neighbours[arcs], nodes)]]
    adjacency = induced(graph.adjacency, nodes.astype(np.int32))
    return Graph(graph.ids[nodes], adjacency, weights, sides=sides, cloud=cloud)
