"""The part of a graph in which a geometry can show."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from netdim.base.arrays import Ints, Nodes
from netdim.core.adjacency import Adjacency
from netdim.dimension.shared.screening import LEAST_NODES, in_large_components
from netdim.measures.chains import with_short_chains
from netdim.measures.components import Components
from netdim.measures.patches import degrees_among, without_trees


@dataclass(frozen=True)
class Core:
    """The large components of a graph, without the trees that hang off them, and with chains cut short."""

    graph: Adjacency
    degrees: Nodes
    """Among its own nodes. All others have 0."""
    nodes: Ints

    @classmethod
    def of(cls, graph: Adjacency, components: Components) -> Self:
        degrees = without_trees(graph, np.diff(graph.offsets) * in_large_components(components))
        graph, degrees = with_short_chains(graph, degrees)
        return cls(graph, degrees, np.flatnonzero(degrees))

    def thinned_to(self, degree: float, least_nodes: int, rng: np.random.Generator) -> Self:
        """Dropping nodes at random keeps the geometry, and lets a patch of a dense graph span many neighbourhoods."""
        count = len(self.nodes)
        if count <= least_nodes or self.degrees.sum() <= degree * count:
            return self
        share = max(degree * count / self.degrees.sum(), least_nodes / count)
        kept = (self.degrees > 0) & (rng.random(len(self.degrees)) < share)
        degrees = without_trees(self.graph, degrees_among(self.graph, kept))
        return replace(self, degrees=degrees, nodes=np.flatnonzero(degrees))

    @property
    def large_enough(self) -> bool:
        return len(self.nodes) >= LEAST_NODES
