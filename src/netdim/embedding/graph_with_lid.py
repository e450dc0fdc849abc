"""What the elastic walks need to know about a graph, computed once for any number of runs."""

from functools import cached_property

import numpy as np

from netdim.base.arrays import Array, Floats, Nodes, frozen
from netdim.core.adjacency import Adjacency, arc_index
from netdim.core.features import Features
from netdim.core.graph import Graph
from netdim.kernels.bits import as_int64
from netdim.kernels.jit import kernel
from netdim.lid.graph_based import each_community, nc_lid
from netdim.measures.balls import Localities
from netdim.measures.ties import ties

FORWARD_INSIDE, BACKWARD_INSIDE = 1, 2
"""For the arc t → v: v is in t's community, and t is in v's."""


class GraphWithLid:
    """The ties of a graph, and any features. Their NC-LID and communities at one α come when asked for."""

    def __init__(self, graph: Graph, alpha: float | None = None, features: Features | None = None) -> None:
        self.features, self.notes = features, list[str]()
        self.graph, self.alpha = ties(graph, self.notes), 1.0 if alpha is None else alpha

    @cached_property
    def lid(self) -> Floats:
        # Each arc is written by its source in one row and by its target in the other, so threads never meet.
        self._insides = np.zeros((2, len(self.graph.adjacency.neighbours)), np.uint8)
        self._marked = np.zeros(self.graph.node_count, np.bool_)
        return nc_lid(self.graph, self.alpha, "hops", self._mark).lid

    @cached_property
    def arcs_inside(self) -> Array:
        """For each arc, whether each end is in the other's community. That matters only where LID is above 0."""
        # NC-LID copies values among twins, so only their communities are still unknown.
        if len(twins := np.flatnonzero((self.lid > 0) & ~self._marked).astype(np.int32)):
            for seeds, found in each_community(self.graph, twins, self.alpha):
                self._mark(seeds, found)
        return np.asarray(self._insides[0] * FORWARD_INSIDE | self._insides[1] * BACKWARD_INSIDE)

    def _mark(self, seeds: Nodes, found: Localities) -> None:
        _mark_arcs(self.graph.adjacency, frozen(seeds), found, self._insides)
        self._marked[seeds] = True


@kernel
def _mark_arcs(graph: Adjacency, seeds: Nodes, found: Localities, insides: Array) -> None:
    for index in range(len(seeds)):
        seed = as_int64(seeds[index])
        for place in range(found.starts[index], found.starts[index + 1]):
            member = as_int64(found.members[place])
            arc = arc_index(graph, seed, member)
            if arc < graph.offsets[seed + 1] and graph.neighbours[arc] == member:
                insides[0, arc] = insides[1, arc_index(graph, member, seed)] = 1
