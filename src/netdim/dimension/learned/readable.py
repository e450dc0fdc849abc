"""Which part of a graph is measured: the whole of a small one, and patches of a large one."""

import numpy as np

from netdim.base.arrays import Array, Nodes
from netdim.dimension.learned.statistics.all import measure
from netdim.dimension.shared.core import Core
from netdim.measures.patches import grow_patch, induced

MOST_WHOLE_NODES = 8000
PATCH_NODES = 5000
_MOST_ARCS = 400_000
_THINNED_DEGREE = 80
_LEAST_THINNED_NODES = 1000
_MOST_STARTS = 1000


class Readable(Core):
    def thinned(self, rng: np.random.Generator) -> "Readable":
        return self.thinned_to(_THINNED_DEGREE, _LEAST_THINNED_NODES, rng)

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
