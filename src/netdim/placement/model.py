"""The model: two nodes are adjacent with chance 1 / (1 + (distance / product of their radii)^steepness)."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints, frozen
from netdim.core.adjacency import Adjacency
from netdim.measures.pairs import pair_distances
from netdim.measures.patches import induced_with

_LEAST_RATIO = 1e-3  # Nodes at one point must not make a logarithm infinite.


class Placement(NamedTuple):
    positions: Floats
    """On a sphere they are unit vectors, with one more axis than the map has dimensions."""
    radii: Floats
    spherical: bool

    @property
    def dimension(self) -> int:
        return int(self.positions.shape[1]) - self.spherical

    def log_ratios(self, pairs: Ints) -> Floats:
        ratios = pair_distances(self.positions, None, pairs) / self.radii[pairs].prod(axis=0)
        return np.asarray(np.log(ratios + _LEAST_RATIO))

    def of(self, nodes: Array) -> "Placement":
        return Placement(self.positions[nodes], self.radii[nodes], self.spherical)

    def scaled(self, factor: float) -> "Placement":
        """A flat map in another unit of length, with the same chances."""
        return Placement(self.positions * factor, self.radii * factor**0.5, self.spherical)


class Observed(NamedTuple):
    """The edges, and which other pairs are known to be no edges."""

    graph: Adjacency
    classes: Array
    """A small number for each node."""
    counted: Flags
    """For two classes. False where their pairs are hidden, or cannot be edges."""
    volumes: Array = frozen(np.empty(0, np.float32))
    """For each arc: the number of heavier arcs, over that of all down to the lowest level. Empty without weights."""

    @classmethod
    def whole(cls, graph: Adjacency, sides: Flags | None = None) -> "Observed":
        if sides is None:
            return cls(graph, np.zeros(len(graph.offsets) - 1, np.uint8), np.ones((1, 1), np.bool_))
        return cls(graph, sides.astype(np.uint8), ~np.eye(2, dtype=np.bool_))

    @property
    def degrees(self) -> Ints:
        return np.diff(self.graph.offsets)

    @property
    def is_weighted(self) -> bool:
        return len(self.volumes) > 0

    def among(self, nodes: Array) -> "Observed":
        """Numbered in the order given."""
        graph, volumes = induced_with(self.graph, self.volumes, nodes)
        return Observed(graph, self.classes[nodes], self.counted, volumes)
