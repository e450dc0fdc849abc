"""A graph as a file lists it, before folding."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netdim.arrays import Array, Floats, Nodes
from netdim.graph import Graph

SIDE_PREFIXES = ("L", "R")


@dataclass(frozen=True)
class Edges:
    ids: Array | Sequence[object]
    sources: Nodes
    targets: Nodes
    weights: Floats | None = None
    notes: list[str] = field(default_factory=list)

    def fold(self) -> Graph:
        return Graph.from_edges(self.ids, self.sources, self.targets, self.weights, self.notes)


def two_sided(
    left: Array,
    right: Array,
    sources: Nodes,
    targets: Nodes,
    weights: Floats | None,
    notes: Sequence[str] = (),
) -> Edges:
    """Edges between two node sets that are numbered separately."""
    ids = [
        f"{prefix}{node}"
        for prefix, side in zip(SIDE_PREFIXES, (left, right), strict=True)
        for node in side.tolist()
    ]
    note = (
        f"two node sets, of {len(left):,} and {len(right):,}, with ids prefixed {' and '.join(SIDE_PREFIXES)}"
    )
    return Edges(ids, sources, targets + np.int32(len(left)), weights, [*notes, note])
