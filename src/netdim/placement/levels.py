"""Weights as levels: the ties of each are as many as all heavier ones, so they reach over twice the volume.

Only the order of the weights counts, so that counts, money and correlations are all alike.
"""

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, frozen
from netdim.core.adjacency import Adjacency, select_arcs
from netdim.core.graph import Graph
from netdim.measures.balls import hop_counts
from netdim.measures.cuts import DENSE
from netdim.measures.heaviest import balancing_scales
from netdim.measures.nearness import possible_pairs
from netdim.placement.backbone import strongest_arcs
from netdim.placement.model import Observed

_BALANCE = 0.5  # The power of Sinkhorn's scales. The radii explain the rest of a node's strength.
_STRONG_DEGREE = 16  # The mean degree that the strong ties have at most.
_FITTED_SHARE = 0.5  # Of the ties. In a sparse graph the lighter ones are mostly those among hubs.
_AFFORDABLE_ARCS = 100_000  # More are fitted only if they are strong.
_OWN_TIES = 6  # A node keeps so many however light they are, or a small one would drift.
_MOST_NOISE = 0.5  # Of a level's ties.
_LANDMARKS = 64
_SAMPLE = 200_000
_NEVER = 1e-5  # The volume of the level above the highest.


class Ranking:
    """The ties of a weighted graph by their partly balanced weights. A depth is a number of the heaviest arcs."""

    def __init__(self, graph: Graph, sides: Flags | None, rng: np.random.Generator) -> None:
        assert graph.weights is not None
        self._whole, self._rng = Observed.whole(graph.adjacency, sides), rng
        self._linked, self._pairs = np.flatnonzero(graph.degrees), possible_pairs(graph)
        scales = balancing_scales(graph.adjacency, graph.weights) ** _BALANCE
        self._weights = weights = np.repeat(scales, graph.degrees)
        weights *= scales[graph.adjacency.neighbours]
        weights *= graph.weights
        self._sample = np.sort(weights if len(weights) <= _SAMPLE else rng.choice(weights, _SAMPLE))
        own = int(np.clip(DENSE * self._pairs / len(self._linked), 1, _OWN_TIES))
        self._own = strongest_arcs(graph.adjacency, weights, own)
        self.strong_depth = min(_STRONG_DEGREE * len(self._linked), 2 * DENSE * self._pairs, len(weights))

    def down_to(self, depth: float) -> Observed:
        """Those arcs, and each node's own heaviest. The others count as non-edges."""
        lighter = int((1 - depth / len(self._weights)) * len(self._sample))
        heavy = self._weights > (self._sample[lighter - 1] if lighter else -np.inf)
        kept = heavy | self._own
        volumes = self._depths(self._weights[kept]) / max(heavy.sum(), len(self._linked))
        volumes = frozen(np.where(heavy[kept], np.minimum(volumes, 1), volumes), np.float32)
        return self._whole._replace(graph=select_arcs(self._whole.graph, kept), volumes=volumes)

    def telling_depth(self, backbone: Adjacency) -> float:
        """Levels are added below the strong ties until one is mostly noise, which would crumple the map.

        Clean ties at some depth lead about as far along the backbone as that share of all pairs, and noise half way.
        """
        depth = self.strong_depth
        deepest = min(_FITTED_SHARE * len(self._weights), 2 * DENSE * self._pairs, _AFFORDABLE_ARCS)
        if depth >= deepest:
            return depth
        depths, reaches = self._reaches(backbone)
        while depth < deepest:
            level = (depths > depth) & (depths <= (deeper := min(2 * depth, deepest)))
            clean = (depth + deeper) / 4 / self._pairs
            if level.any() and reaches[level].mean() > clean + _MOST_NOISE * (0.5 - clean):
                break
            depth = deeper
        return depth

    def _reaches(self, backbone: Adjacency) -> Floats:
        """For the ties of some nodes: their depths, and the shares of possible partners that are fewer hops away."""
        (offsets, neighbours), classes, counted, _ = self._whole
        landmarks, rows = self._rng.permutation(self._linked)[:_LANDMARKS], []
        for node, hops in zip(landmarks, hop_counts(backbone, landmarks[:, None]), strict=True):
            arcs = slice(offsets[node], offsets[node + 1])
            possible = np.sort(hops[(hops > 0) & counted[classes[node], classes]])
            rows.append([self._depths(self._weights[arcs]), _shares_below(possible, hops[neighbours[arcs]])])
        return np.hstack(rows)

    def _depths(self, weights: Floats) -> Floats:
        return len(self._weights) * (1 - _shares_below(self._sample, weights))


def _shares_below(ordered: Array, values: Array) -> Floats:
    """Equal values count half. The share is never 1."""
    twice = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    return np.asarray(twice / (2 * len(ordered) + 1))


def thresholds(observed: Observed, dimension: int) -> tuple[Array, Array]:
    """For each arc, 1 over the squared ratio at which a tie has an even chance of its level, and of the next.

    The highest level has a mean degree of about 1.
    """
    highest = len(observed.classes) / max(1, int((observed.volumes <= 1).sum()))
    own = 2 ** np.ceil(np.log2(np.maximum(observed.volumes, min(highest, 1))))
    above = np.where(own / 2 < highest, _NEVER, own / 2)
    return (own ** (-2 / dimension)).astype(np.float32), (above ** (-2 / dimension)).astype(np.float32)
