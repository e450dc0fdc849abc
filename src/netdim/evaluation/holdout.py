"""Edges kept from training, the non-edges that they are ranked against, and the scores of that ranking."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, Ints
from netdim.base.errors import require
from netdim.core.graph import Graph
from netdim.evaluation.closest_pairs import closest_pairs
from netdim.kernels.parallel import balanced_chunks
from netdim.measures.components import two_sides
from netdim.measures.pairs import adamic_adar, are_edges, non_edges, pair_distances

HoldoutRule = Literal["uniform", "connected"]

USUAL_SHARE = 0.1
_LEAST_NEGATIVES, _MOST_PAIRS, _MOST_DRAWS = 5000, 100_000, 20
_BLOCK_PATHS = 2_000_000


@dataclass(frozen=True)
class Split:
    """Pairs are arrays of shape (2, count). Where there are `sides`, all pairs join the two."""

    whole: Graph
    training: Graph
    sides: Flags | None
    held_out: Ints
    """All of them, or a random 100,000."""
    random: Ints
    """Non-edges between nodes that have an edge."""
    hard: Ints
    """Non-edges that are two steps apart in the training graph, or three where there are sides."""

    @property
    def held_count(self) -> int:
        return self.whole.edge_count - self.training.edge_count

    def vector_aucs(self, vectors: Array, radii: Floats | None) -> tuple[float | None, float | None]:
        """Against random and against hard non-edges."""
        edges, *others = (-pair_distances(vectors, radii, pairs) for pairs in self._pairs())
        return auc(edges, others[0]), auc(edges, others[1])

    def vector_precision(self, vectors: Array, radii: Floats | None, sample: Ints | None) -> float:
        """The share of held-out edges among as many of the closest pairs that training saw as non-edges."""
        count = self.held_count if sample is None else self._share_of(sample)
        pairs = closest_pairs(vectors, radii, count, sample, self.training.adjacency, self.sides)
        return float(are_edges(self.whole.adjacency, np.array(pairs)).mean())

    def adamic_adar_aucs(self) -> tuple[float | None, float | None]:
        edges, *others = (adamic_adar(self.training.adjacency, pairs) for pairs in self._pairs())
        return auc(edges, others[0]), auc(edges, others[1])

    def adamic_adar_precision(self, sample: Ints | None, rng: np.random.Generator) -> float:
        from scipy import sparse

        graph, matrix = self.training, self.training.to_scipy().sign()
        rows = np.arange(graph.node_count) if sample is None else sample
        onward, count = sparse.diags_array(1 / np.log(graph.degrees.clip(2))) @ matrix, self._share_of(rows)
        best, scores = np.empty((2, 0), np.int64), np.empty(0)
        for start, stop in balanced_chunks(
            np.append(0, (matrix @ graph.degrees)[rows].cumsum()), _BLOCK_PATHS
        ):
            block = (matrix[rows[start:stop]] @ onward).tocoo()
            rivals = block.data >= (scores.min() * (1 - 1e-9) if len(scores) == count else 0)
            pairs = np.array([rows[start + block.row[rivals]], block.col[rivals]])
            new = (pairs[0] != pairs[1]) & ~are_edges(graph.adjacency, pairs)
            # A trace of noise breaks ties, so that the nodes' order does not.
            scores = np.append(scores, block.data[rivals][new] * (1 + 1e-9 * rng.random(new.sum())))
            kept = np.argsort(-scores)[:count]
            best, scores = np.hstack([best, pairs[:, new]])[:, kept], scores[kept]
        return int(are_edges(self.whole.adjacency, best).sum()) / count

    def _share_of(self, rows: Ints) -> int:
        """How many ends of held-out edges fall on so many nodes."""
        return max(1, round(2 * self.held_count * len(rows) / self.whole.node_count))

    def _pairs(self) -> tuple[Ints, Ints, Ints]:
        return self.held_out, self.random, self.hard


def auc(positives: Floats, negatives: Floats) -> float | None:
    """The chance that a positive scores above a negative. A tie counts half.

    >>> auc(np.array([3, 1]), np.array([1, 0]))
    0.875
    """
    if not len(positives) or not len(negatives):
        return None
    ordered, positives = np.sort(negatives), np.sort(positives)
    below = np.searchsorted(ordered, positives, "left") + np.searchsorted(ordered, positives, "right")
    return float(below.mean() / (2 * len(ordered)))


def check_rule(rule: HoldoutRule) -> None:
    require(rule in get_args(HoldoutRule), f"the holdout rule must be uniform or connected, not {rule!r}")


def hold_out(graph: Graph, share: float, rng: np.random.Generator, rule: HoldoutRule = "uniform") -> Split:
    (training, held), sides = hide_edges(graph, share, rng, rule), two_sides(graph)
    count = int(np.clip(held.shape[1], _LEAST_NEGATIVES, _MOST_PAIRS))
    random = _random_non_edges(graph, sides, count, rng)
    hard = _near_non_edges(graph, training, sides is not None, count, rng)
    return Split(graph, training, sides, held[:, :_MOST_PAIRS], random, hard)


def hide_edges(graph: Graph, share: float, rng: np.random.Generator, rule: HoldoutRule) -> tuple[Graph, Ints]:
    """The graph that is left, which has an edge, and the hidden edges in random order."""
    ends, order = np.array(graph.edges(), np.int64), rng.permutation(graph.edge_count)
    spare = order[1:] if rule == "uniform" else _outside_forest(graph, ends, order)
    held = ends[:, spare[: max(1, round(share * graph.edge_count))]]
    keep = np.ones(2 * graph.edge_count, np.bool_)
    keep[np.searchsorted(graph.arc_keys(), np.sort(held << 32 | held[::-1]))] = False
    return graph.with_arcs(keep), held


def _outside_forest(graph: Graph, ends: Ints, order: Ints) -> Ints:
    """With its rank for a weight, the edges outside the lightest forest are those that can leave, last rank first."""
    from scipy import sparse
    from scipy.sparse import csgraph

    ranks = np.arange(1.0, len(order) + 1)
    ranked = sparse.csr_array((ranks, ends[:, order].astype(np.int32)), (graph.node_count,) * 2)
    return np.delete(order, csgraph.minimum_spanning_tree(ranked).data.astype(np.int64) - 1)[::-1]


def _random_non_edges(graph: Graph, sides: Flags | None, count: int, rng: np.random.Generator) -> Ints:
    linked = np.flatnonzero(graph.degrees)
    left, right = (linked, linked) if sides is None else (linked[~sides[linked]], linked[sides[linked]])
    if len(left) * len(right) <= (8 if sides is None else 4) * graph.edge_count:  # Draws would mostly miss.
        pairs = np.array(np.meshgrid(left, right, indexing="ij")).reshape(2, -1)
        pairs = non_edges(graph.adjacency, pairs[:, pairs[0] < pairs[1]] if sides is None else pairs)
        return rng.permutation(pairs, axis=1)[:, :count]
    return non_edges(graph.adjacency, np.array([rng.choice(side, 2 * count) for side in (left, right)]))[
        :, :count
    ]


def _near_non_edges(
    graph: Graph, training: Graph, across: bool, count: int, rng: np.random.Generator
) -> Ints:
    """The ends of a walk along a random edge and one step more, or two to get `across` the sides."""
    offsets, neighbours = training.adjacency

    def step(nodes: Array) -> Array:
        return np.asarray(neighbours[offsets[nodes] + rng.integers(training.degrees[nodes])])

    found = np.empty((2, 0), np.int64)
    for _ in range(_MOST_DRAWS if len(neighbours) else 0):
        ends = step(np.tile(rng.choice(neighbours, count), (2, 1))).astype(np.int64)
        if across:
            ends[1] = step(ends[1])
        found = np.hstack([found, non_edges(graph.adjacency, ends)])
        if found.shape[1] >= count:
            break
    return found[:, :count]
