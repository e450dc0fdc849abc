"""Whether heavier ties join nearer nodes. If they do, a node's heaviest partners have partners in common."""

import numpy as np

from netdim.base.arrays import Floats, Nodes
from netdim.core.graph import Graph
from netdim.measures.components import two_sides
from netdim.measures.heaviest import balancing_scales, heaviest_partners

MOST_DENSITY = 0.6  # The edges of a denser graph say nothing without their weights.
_PARTNERS = 8
_SHARE_OF_DEGREE = 0.25  # In a sparse graph fewer partners are taken, so that the weights have a choice.
_SAMPLED_NODES = 2000
_WALKS = 12  # From each.
_DEVIATIONS = 5  # Neighbours overlap alike, so the true error is larger than that of independent nodes.
_TIMES_CLOSER = (
    2  # Among distances, the lightest ties have at least so many times the overlap of the heaviest.
)


def follow_nearness(graph: Graph) -> bool:
    """Whether the heaviest ties are more local than the lightest, and than with shuffled weights.

    A nearly complete graph has only its weights, so any will do. No seed enters, so that all methods agree
    on a borderline graph.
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
    heaviest, lightest = _overlaps_of_extremes(graph, graph.weights, steps)
    by_chance = _overlaps_of_extremes(graph, shuffled, steps)[0]
    return heaviest.mean() > lightest.mean() and _is_clearly_positive(heaviest - by_chance)


def look_like_distances(graph: Graph) -> bool:
    """Whether the lightest ties of a nearly complete graph are local, and the heaviest are not.

    Across two sides it cannot be told, since near nodes share their farthest partners too.
    """
    if graph.weights is None or not is_nearly_complete(graph) or two_sides(graph) is not None:
        return False
    heaviest, lightest = _overlaps_of_extremes(graph, graph.weights, 1)
    return _is_clearly_positive(lightest) and _is_clearly_positive(lightest - _TIMES_CLOSER * heaviest)


def is_nearly_complete(graph: Graph) -> bool:
    return graph.edge_count > MOST_DENSITY * possible_pairs(graph)


def possible_pairs(graph: Graph) -> int:
    """Among the nodes that have an edge."""
    linked, sides = graph.degrees > 0, two_sides(graph)
    if sides is None:
        return int(linked.sum()) * (int(linked.sum()) - 1) // 2
    return int((linked & sides).sum()) * int((linked & ~sides).sum())


def _overlaps_of_extremes(graph: Graph, weights: Floats, steps: int) -> list[Floats]:
    """Along the heaviest ties and along the lightest, once the weights are balanced."""
    usual_degree = len(weights) / np.count_nonzero(graph.degrees)
    count = int(np.clip(_SHARE_OF_DEGREE * usual_degree, 2, _PARTNERS))
    scales = balancing_scales(graph.adjacency, weights)
    return [
        _overlaps(heaviest_partners(graph.adjacency, weights, sign * scales, count, 0), steps)
        for sign in (1, -1)
    ]


def _overlaps(partners: Nodes, steps: int) -> Floats:
    """For some nodes: the partners that each shares with the ends of its walks, less those with other nodes' ends."""
    rng = np.random.default_rng(0)
    nodes = rng.permutation(np.flatnonzero(partners[:, 0] >= 0))[:_SAMPLED_NODES]
    starts = ends = np.repeat(nodes, _WALKS)
    for _ in range(steps):
        ends = partners[ends, rng.integers((partners[ends] >= 0).sum(axis=1))]
    rows = partners[starts][:, :, None]
    shared, by_chance = (
        ((rows == partners[others][:, None]) & (rows >= 0)).sum(axis=(1, 2)) * (others != starts)
        for others in (ends, rng.permutation(ends))
    )
    return np.asarray((shared - by_chance).reshape(-1, _WALKS).mean(axis=1))


def _is_clearly_positive(values: Floats) -> bool:
    return bool(values.mean() > _DEVIATIONS * values.std() / np.sqrt(len(values)))
