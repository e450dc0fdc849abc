"""A graph as its input lists it, before folding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Nodes
from netdim.base.errors import setting
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.core.merging import Merge

AS_EDGE_LIST = setting("format", "edgelist")
"""The cure for a table that only looks like something else."""
_MANY_REPEATS = 0.2  # Of the edges. So many are hardly slips, and may be what the weights are.


@dataclass(frozen=True)
class Edges:
    ids: Array | Sequence[object]
    sources: Nodes
    targets: Nodes
    weights: Floats | None = None
    notes: list[str] = field(default_factory=list)
    declared: bool = False
    """Whether the order of the ids is the input's own, and not just rising."""
    weight_name: str | None = None
    """The column or attribute that gave the weights, where there was a choice."""
    directed: bool = False
    """Whether the input says that edges have a direction."""
    on_axes: bool = False
    """Whether sources and targets are two columns, or the axes of a matrix, which may hold different things."""
    every_pair: bool = False
    """Whether the input had a cell for every pair, as a dense matrix does."""
    known_strengths: bool = False
    merge: Merge | None = None
    positive: bool = False
    """Whether to drop the edges whose merged weight is 0 or less."""
    sides: Flags | None = None
    attributes: Mapping[str, Array] = field(default_factory=dict)

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=[*self.notes, *notes])

    def is_symmetric(self) -> bool:
        there, back = (
            np.unique(one.astype(np.int64) << 32 | other)
            for one, other in ((self.sources, self.targets), (self.targets, self.sources))
        )
        return np.array_equal(there, back)

    def fold(self) -> Graph:
        graph = Graph.from_edges(
            self.ids,
            self.sources,
            self.targets,
            self.weights,
            self.notes,
            sides=self.sides,
            attributes=self.attributes,
            merge=self.merge,
        )
        graph = replace(graph, every_pair=self.every_pair, known_strengths=self.known_strengths)
        if self.directed and (one_way := graph.edge_count - graph.cleaning.reciprocal):
            graph = graph.with_note(f"direction dropped from {counted(one_way, 'one-way edge')}")
        if graph.weights is None and graph.cleaning.repeated > max(1, _MANY_REPEATS * graph.edge_count):
            graph = graph.with_note(f"{setting('merge', 'count')} makes weights of the repeats")
        if self.positive and graph.weights is not None and (untied := int((graph.weights <= 0).sum()) // 2):
            note = f"{counted(untied, 'edge')} of weight 0 or less dropped"
            graph = graph.with_arcs(graph.weights > 0).with_note(note)
        return graph
