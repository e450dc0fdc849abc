"""Cuts of a weighted graph: the unweighted graphs in which each node keeps its heaviest ties."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netdim.core.graph import Graph
from netdim.kernels.randomness import kernel_seed
from netdim.measures.heaviest import balancing_scales, heaviest_partners, joined_to
from netdim.measures.nearness import follow_nearness

DENSE = 0.25  # Above this share of all pairs, edges alone tell little.
_DEPTHS = (10, 16, 24)
_MOST_KEPT = 0.8  # A cut that keeps more of the edges is hardly another graph.
_FAINT_BALANCE = 1e-6  # As the power of the scales. Of equal ties, that to the lighter node says more.
_UNTELLING = "The edge weights play no part: heavier ties are not clearly more local than others."
_TOO_SPARSE = "The edge weights play no part: nodes have so few ties that all of them are needed."


class Cut(NamedTuple):
    graph: Graph
    """It has no weights."""
    ties: int | None = None
    """How many each node keeps; None for all."""
    balanced: bool = False
    """Whether the weights were first scaled to give all nodes one strength."""
    share: float = 1.0


def cuts_of(graph: Graph, notes: list[str], rng: np.random.Generator) -> list[Cut]:
    """The first is the one to take, if one must do. Where weights are of no use, it is all edges, with a note.

    A cut is the whole graph again in so far as it keeps its edges, and passes that part of its share on.
    """
    whole = Cut(graph if graph.weights is None else replace(graph, weights=None))
    if graph.weights is None:
        return [whole]
    if not follow_nearness(graph):
        notes.append(_UNTELLING)
        return [whole]
    scales, cuts = balancing_scales(graph.adjacency, graph.weights), []
    linked = np.count_nonzero(graph.degrees)
    for balanced, power in ((True, 1), (False, _FAINT_BALANCE)):
        partners = heaviest_partners(
            graph.adjacency, graph.weights, scales**power, _DEPTHS[-1], kernel_seed(rng)
        )
        for ties in (ties for ties in _DEPTHS if ties == _DEPTHS[0] or ties < DENSE * linked):
            cut = replace(whole.graph, adjacency=joined_to(partners[:, :ties]))
            cuts.append(Cut(cut, ties, balanced, 1 - cut.edge_count / graph.edge_count))
    whole = whole._replace(share=sum(1 - cut.share for cut in cuts))
    if not (cuts := [cut for cut in cuts if cut.share > 1 - _MOST_KEPT]):
        notes.append(_TOO_SPARSE)
        return [whole]
    if 2 * graph.edge_count > DENSE * linked**2:
        return cuts
    return [whole, *cuts] if whole.share > sum(cut.share for cut in cuts) else [*cuts, whole]


def main_cut(graph: Graph, notes: list[str], rng: np.random.Generator) -> Graph:
    """For a method that reads one unweighted graph. If there are weights, a note says what became of them."""
    main, *others = cuts_of(graph, notes, rng)
    if main.ties:
        after = ", once all nodes are scaled to one strength" * main.balanced
        notes.append(f"The edge weights choose what is read: each node's {main.ties} heaviest ties{after}.")
    elif others:
        notes.append(_TOO_SPARSE)
    return main.graph
