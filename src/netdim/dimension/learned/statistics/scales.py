"""A graph with a strength on each edge, and the coarser graphs that merging its nodes gives.

Cliques vanish under merging and stray edges fade, while a geometry stays.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes, frozen
from netdim.core.adjacency import Adjacency, select_arcs
from netdim.kernels.jit import kernel

_RANKS = 16
_RANK_CLASSES = (0, 1, 2, 3, 4, 6, 8, 12)
BARE_EDGE = 0.3  # What an edge counts for without any common neighbour.
_TIE_BREAK = 1e-3


@dataclass(frozen=True)
class Scale:
    """Rows need not be in rising order here."""

    graph: Adjacency
    strengths: Floats
    inner: Floats
    """For each node, the strength of the arcs that merging has put inside it."""

    @classmethod
    def finest(cls, graph: Adjacency, common: Nodes, rng: np.random.Generator) -> "Scale":
        """An edge is strong if its ends have many common neighbours for their degrees, and neither is a hub."""
        degrees, jitter = np.diff(graph.offsets), rng.random(len(graph.offsets) - 1)
        roots = np.sqrt(degrees)
        near, far = np.repeat(roots, degrees), roots[graph.neighbours]
        ties = 1 + _TIE_BREAK * np.abs(np.repeat(jitter, degrees) - jitter[graph.neighbours])
        return cls(
            graph, (common + BARE_EDGE) * ties / (near * far * np.maximum(near, far)), np.zeros(len(degrees))
        )

    @cached_property
    def sources(self) -> Ints:
        return np.repeat(np.arange(len(self.inner)), np.diff(self.graph.offsets))

    @cached_property
    def totals(self) -> Floats:
        return np.asarray(self.inner + np.bincount(self.sources, self.strengths, len(self.inner)) + 1e-12)

    @cached_property
    def shares(self) -> Floats:
        """Each arc's strength, relative to that of its two ends."""
        roots = np.sqrt(self.totals)
        return np.asarray(self.strengths / (roots[self.sources] * roots[self.graph.neighbours]))

    @cached_property
    def _top_shares(self) -> Floats:
        tops = np.zeros((len(self.inner), _RANKS))
        _rank_arcs(self.graph, self.shares, tops)
        return tops

    def strongest(self, count: int) -> "Scale":
        """Only the edges among the `count` strongest of either end. Rounding may leave the last of them one-way."""
        least = self._top_shares[:, count - 1].copy()
        kept = self.shares >= np.minimum(least[self.sources], least[self.graph.neighbours])
        return Scale(select_arcs(self.graph, kept), self.strengths[kept], self.inner)

    def merged(self) -> "Scale":
        """About half as many nodes."""
        count, arcs = len(self.inner), len(self.strengths)
        groups = np.full(count, -1, np.int32)
        merged = _match(self.graph, self.shares, groups)
        offsets, neighbours, strengths = (
            np.zeros(merged + 1, np.int64),
            np.empty(arcs, np.int32),
            np.empty(arcs),
        )
        inner, slots = np.bincount(groups, self.inner, merged).astype(np.float64), np.full(merged, -1)
        members = np.argsort(groups.astype(np.uint16), kind="stable")
        _contract(self.graph, self.strengths, groups, members, offsets, neighbours, strengths, inner, slots)
        return Scale(
            Adjacency(frozen(offsets), frozen(neighbours[: offsets[-1]])), strengths[: offsets[-1]], inner
        )

    def profile(self) -> dict[str, Array]:
        """How a node's strength is spread over itself and its neighbours, from the strongest down."""
        degrees, own = np.diff(self.graph.offsets), self.inner / self.totals
        ranked = np.add.reduceat(self._top_shares, _RANK_CLASSES, axis=1)
        outer = np.bincount(self.sources, self.shares, len(own)) + 1e-9
        spread = np.log(outer**2 / (np.bincount(self.sources, self.shares**2, len(own)) + 1e-18))
        logs = np.log(degrees + 1.0)
        return {
            "size": np.array([np.log(len(own)), logs.mean(), logs.std(), np.log(self.totals).std()]),
            "own strength": np.array([own.mean(), own.std(), (own > 0.9).mean()]),
            "strength by rank": np.log((ranked / outer[:, None]).mean(axis=0) + 1e-3),
            "effective neighbours": np.array([spread.mean(), spread.std()]),
        }


@kernel
def _rank_arcs(graph: Adjacency, shares: Floats, tops: Floats) -> None:
    for u in range(len(tops)):
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            share = shares[arc]
            if share > tops[u, _RANKS - 1]:
                for rank in range(_RANKS):  # Without a branch, which could not be predicted.
                    tops[u, rank], share = max(tops[u, rank], share), min(tops[u, rank], share)


@kernel
def _match(graph: Adjacency, shares: Floats, groups: Nodes) -> int:
    """Each node takes its strongest free neighbour, unless that is far weaker than a taken one, whom it then joins."""
    count = 0
    for u in range(len(groups)):
        if groups[u] >= 0:
            continue
        partner, best = u, 0.0
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            share = shares[arc] * (1.0 if groups[graph.neighbours[arc]] < 0 else 0.25)
            if share > best:
                partner, best = graph.neighbours[arc], share
        if groups[partner] < 0:
            groups[partner], count = count, count + 1
        groups[u] = groups[partner]
    return count


@kernel
def _contract(
    graph: Adjacency,
    strengths: Floats,
    groups: Nodes,
    members: Ints,
    offsets: Ints,
    neighbours: Nodes,
    sums: Floats,
    inner: Floats,
    slots: Ints,
) -> None:
    """`members` are the nodes in the order of their groups."""
    size = 0
    for u in members:
        group = groups[u]
        for arc in range(graph.offsets[u], graph.offsets[u + 1]):
            other = groups[graph.neighbours[arc]]
            if other == group:
                inner[group] += strengths[arc]
            elif slots[other] >= offsets[group]:
                sums[slots[other]] += strengths[arc]
            else:
                slots[other], neighbours[size], sums[size] = size, other, strengths[arc]
                size += 1
        offsets[group + 1] = size
