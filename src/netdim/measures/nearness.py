"""Whether heavier ties join nearer nodes. If they do, a node's heaviest partners have partners in common."""

import numpy as np

from netdim.base.arrays import Floats, Nodes
from netdim.core.graph import Graph
from netdim.measures.components import two_sides
from netdim.measures.heaviest import balancing_scales, heaviest_partners

MOST_DENSITY = 0.6  # The edges of a denser graph say nothing without their weights.
_PARTNERS = 8
_SHARE_OF_DEGREE = 0.4  # In a sparse graph fewer partners are taken, so that the weights have a choice.
_SAMPLED_TIES = 20_000
_DEVIATIONS = 4
_TIMES_CLOSER = 2


def follow_nearness(graph: Graph) -> bool:
    """Whether the heaviest ties are more local than with shuffled weights. In a nearly complete graph any are taken.

    No seed enters, so that all methods agree on a borderline graph.
    """
    assert graph.weights is not None
    if not len(graph.weights) or graph.weights.min() == graph.weights.max():
        return False
    if is_nearly_complete(graph):
        return True
    rng = np.random.default_rng(0)
    keys = rng.integers(len(graph.weights), size=graph.node_count)
    shuffled = graph.weights[
        (np.repeat(keys, graph.degrees) + keys[graph.adjacency.neighbours]) % len(graph.weights)
    ]
    steps = 1 if two_sides(graph) is None else 2
    own, by_chance = (
        _overlaps(_partners(graph, weights, balancing_scales(graph.adjacency, weights)), steps, rng)
        for weights in (graph.weights, shuffled)
    )
    return _clearly_more(own, by_chance, graph)


def look_like_distances(graph: Graph) -> bool:
    """Whether the lightest ties of a nearly complete graph are local, and the heaviest are not."""
    if graph.weights is None or not is_nearly_complete(graph):
        return False
    rng, scales = np.random.default_rng(0), balancing_scales(graph.adjacency, graph.weights)
    steps = 1 if graph.sides is None else 2
    lightest, heaviest = (
        _overlaps(_partners(graph, graph.weights, sign * scales), steps, rng) for sign in (-1, 1)
    )
    return _clearly_more(lightest, _TIMES_CLOSER * heaviest, graph) and _clearly_more(
        lightest, 0 * heaviest, graph
    )


def is_nearly_complete(graph: Graph) -> bool:
    return graph.edge_count > MOST_DENSITY * possible_pairs(graph)


def possible_pairs(graph: Graph) -> int:
    """Among the nodes that have an edge."""
    linked, sides = graph.degrees > 0, two_sides(graph)
    if sides is None:
        return int(linked.sum()) * (int(linked.sum()) - 1) // 2
    return int((linked & sides).sum()) * int((linked & ~sides).sum())


def _partners(graph: Graph, weights: Floats, scales: Floats) -> Nodes:
    usual_degree = len(weights) / np.count_nonzero(graph.degrees)
    count = int(np.clip(_SHARE_OF_DEGREE * usual_degree, 2, _PARTNERS))
    return heaviest_partners(graph.adjacency, weights, scales, count, 0)


def _overlaps(partners: Nodes, steps: int, rng: np.random.Generator) -> Floats:
    """For some short walks: the partners that their ends share, less those that the ends of two walks share."""
    starts = ends = rng.choice(np.flatnonzero(partners[:, 0] >= 0), _SAMPLED_TIES)
    for _ in range(steps):
        ends = partners[ends, rng.integers((partners[ends] >= 0).sum(axis=1))]
    rows = partners[starts][:, :, None]
    shared, by_chance = (
        ((rows == partners[others][:, None]) & (rows >= 0)).sum(axis=(1, 2)) * (others != starts)
        for others in (ends, np.roll(ends, 1))
    )
    return np.asarray(shared - by_chance, np.float64)


def _clearly_more(first: Floats, second: Floats, graph: Graph) -> bool:
    """A small graph has fewer independent walks than were sampled: about one for each node."""
    error = np.sqrt((first.var() + second.var()) / min(_SAMPLED_TIES, np.count_nonzero(graph.degrees)))
    return bool(first.mean() - second.mean() > _DEVIATIONS * error)
