"""Which part of a graph is measured: the whole of a small one, and patches of a large one."""

from dataclasses import dataclass

import numpy as np

from netdim.base.arrays import Array, Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.dimension.learned.statistics.all import measure
from netdim.dimension.shared.screening import LEAST_NODES, in_large_components
from netdim.measures.components import Components
from netdim.measures.patches import degrees_among, grow_patch, induced, without_trees

MOST_WHOLE_NODES = 8000
PATCH_NODES = 5000
_MOST_ARCS = 400_000
# Dropping nodes at random keeps the geometry, and lets a patch of a dense graph span many neighbourhoods.
_THINNED_DEGREE, _LEAST_THINNED_NODES = 80, 1000
_MOST_STARTS = 1000


@dataclass(frozen=True)
class Readable:
    """The large components of a graph, without the trees that hang off them."""

    graph: Adjacency
    degrees: Nodes
    nodes: Ints

    @classmethod
    def of(cls, graph: Adjacency, components: Components, rng: np.random.Generator) -> "Readable":
        degrees = cls.unthinned(graph, components)
        if count := np.count_nonzero(degrees):
            share = max(_THINNED_DEGREE * count / degrees.sum(), _LEAST_THINNED_NODES / count)
            if share < 1:
                kept = (degrees > 0) & (rng.random(len(degrees)) < share)
                degrees = without_trees(graph, degrees_among(graph, kept))
        return cls(graph, degrees, np.flatnonzero(degrees))

    @staticmethod
    def unthinned(graph: Adjacency, components: Components) -> Nodes:
        """The degrees among the nodes that can be read, before any are dropped for being too many."""
        return without_trees(graph, np.diff(graph.offsets) * in_large_components(components))

    @property
    def large_enough(self) -> bool:
        return len(self.nodes) >= LEAST_NODES

    @property
    def in_patches(self) -> bool:
        return len(self.nodes) > MOST_WHOLE_NODES or (
            len(self.nodes) > _LEAST_THINNED_NODES and self.degrees.sum() > _MOST_ARCS
        )

    def read(self, rng: np.random.Generator) -> Array:
        """The statistics of the whole or of a random patch."""
        return self.statistics(self.choose(rng), rng)

    def choose(self, rng: np.random.Generator) -> Nodes:
        return self._patch(rng) if self.in_patches else self.nodes.astype(np.int32)

    def statistics(self, nodes: Nodes, rng: np.random.Generator) -> Array:
        """Nodes are shuffled, so their order tells nothing."""
        piece = induced(self.graph, rng.permutation(nodes))
        inside = len(piece.neighbours) / self.degrees[nodes].sum()
        return measure(piece, inside, rng)

    def _patch(self, rng: np.random.Generator) -> Nodes:
        return grow_patch(
            self.graph, self.degrees, rng.choice(self.nodes, _MOST_STARTS), PATCH_NODES, _MOST_ARCS
        )
