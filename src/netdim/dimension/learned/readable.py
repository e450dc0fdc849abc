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
_THINNED_DEGREE = 80
_LEAST_THINNED_NODES = 1000
_MOST_STARTS = 1000


@dataclass(frozen=True)
class Readable:
    """The large components of a graph, without the trees that hang off them."""

    graph: Adjacency
    degrees: Nodes
    nodes: Ints

    @classmethod
    def of(cls, graph: Adjacency, components: Components) -> "Readable":
        degrees = without_trees(graph, np.diff(graph.offsets) * in_large_components(components))
        return cls(graph, degrees, np.flatnonzero(degrees))

    def thinned(self, rng: np.random.Generator) -> "Readable":
        """Without a random share of the nodes, if the degrees are high."""
        count = len(self.nodes)
        if count <= _LEAST_THINNED_NODES or self.degrees.sum() <= _THINNED_DEGREE * count:
            return self
        share = max(_THINNED_DEGREE * count / self.degrees.sum(), _LEAST_THINNED_NODES / count)
        kept = (self.degrees > 0) & (rng.random(len(self.degrees)) < share)
        degrees = without_trees(self.graph, degrees_among(self.graph, kept))
        return Readable(self.graph, degrees, np.flatnonzero(degrees))

    @property
    def large_enough(self) -> bool:
        return len(self.nodes) >= LEAST_NODES

    @property
    def in_patches(self) -> bool:
        return len(self.nodes) > MOST_WHOLE_NODES or (
            len(self.nodes) > _LEAST_THINNED_NODES and self.degrees.sum() > _MOST_ARCS
        )

    @property
    def density(self) -> float:
        return float(self.degrees.sum() / len(self.nodes) ** 2)

    def read(self, rng: np.random.Generator) -> Array:
        """The statistics of the whole or of a random patch. Nodes are shuffled, so their order tells nothing."""
        thinned = self.thinned(rng)
        nodes = thinned.piece(rng)
        piece = induced(self.graph, rng.permutation(nodes))
        return measure(piece, len(piece.neighbours) / thinned.degrees[nodes].sum(), rng)

    def piece(self, rng: np.random.Generator) -> Nodes:
        if not self.in_patches:
            return self.nodes.astype(np.int32)
        starts = rng.choice(self.nodes, _MOST_STARTS)
        return grow_patch(self.graph, self.degrees, starts, PATCH_NODES, _MOST_ARCS)
