"""What a graph says about its non-edges."""

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.core.graph import Graph
from netdim.embedding.graph_with_lid import GraphWithLid
from netdim.embedding.recipe import Recipe, learn
from netdim.kernels.randomness import kernel_seed
from netdim.links.candidates import THREE_STEPS, Candidates, new_search
from netdim.measures.pairs import pair_distances

_DIMENSIONS = 32
_LEAST_PASSES, _MOST_PASSES, _EDGE_PASSES = 16, 60, 5_000_000
_FLOORS = np.array([0.01, 1, 0.1, 0.01], np.float32)  # Added to the sums, so that 0 has a logarithm.


class Evidence:
    def __init__(self, graph: Graph, sides: Flags | None, rng: np.random.Generator) -> None:
        passes = int(np.clip(_EDGE_PASSES / graph.edge_count, _LEAST_PASSES, _MOST_PASSES))
        self._embedding = learn(GraphWithLid(graph), Recipe.of("geometric", _DIMENSIONS, passes=passes), rng)
        self._sides, self._log_degrees = sides, np.log(graph.degrees.clip(1), dtype=np.float32)
        self.search = new_search(graph, sides is not None, kernel_seed(rng))

    def ratios(self, pairs: Ints) -> Floats:
        return pair_distances(self._embedding.vectors, self._embedding.radii, pairs)

    def features(self, found: Candidates) -> Array:
        """A row each for the logs of the ratio, the sums over paths, and the two degrees: by size, or else by side."""
        degrees, sums = self._log_degrees[found.pairs], np.log(found.sums + _FLOORS).T
        if self._sides is None:
            rest = [*sums, np.minimum(*degrees), np.maximum(*degrees)]
        else:
            rest = [sums[THREE_STEPS], *np.where(self._sides[found.pairs[0]], degrees[::-1], degrees)]
        return np.array([np.log(self.ratios(found.pairs) + 0.1), *rest], np.float32)
