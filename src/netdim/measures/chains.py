"""Chains of nodes of degree two. They draw out an edge, as the bends of a street do, and add no shape."""

import numpy as np

from netdim.base.arrays import Nodes
from netdim.core.adjacency import Adjacency
from netdim.core.folding import fold
from netdim.core.graph import Graph
from netdim.measures.components import find_components
from netdim.measures.patches import arcs_of, degrees_among, induced, without_trees


def with_short_chains(graph: Adjacency, degrees: Nodes) -> tuple[Adjacency, Nodes]:
    """Each chain shrinks to one edge or two, so that a bipartite graph stays so. A bare ring vanishes.

    `degrees` are those among the nodes that count, without trees. Nodes keep their numbers, and a node that is
    gone has degree 0.
    """
    twos = np.flatnonzero(degrees == 2)
    chains = find_components(induced(graph, twos.astype(np.int32)))
    is_long = chains.sizes[chains.labels] > 1
    if not is_long.any():
        return graph, degrees
    inner, labels = twos[is_long], chains.labels[is_long]
    arcs, offsets = arcs_of(graph, inner)
    exits = np.flatnonzero(degrees[graph.neighbours[arcs]] > 2)
    owners = np.searchsorted(offsets, exits, side="right") - 1
    by_chain = np.argsort(labels[owners], kind="stable")
    first_owners = owners[by_chain[::2]]
    starts, stops = graph.neighbours[arcs[exits[by_chain]]].reshape(-1, 2).T
    starts = np.where(chains.sizes[labels[first_owners]] % 2, inner[first_owners], starts).astype(np.int32)

    kept = degrees > 0
    kept[inner] = False
    kept[starts] = True
    edges = Graph(np.arange(len(kept)), graph).edges()
    shortened = fold(len(kept), [edges, (starts, np.ascontiguousarray(stops))]).adjacency
    return shortened, without_trees(shortened, degrees_among(shortened, kept))
