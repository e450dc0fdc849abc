"""How well the closest pairs of vectors give back a graph's edges."""

from typing import NamedTuple

import numpy as np

from netdim.arrays import Array, Floats, Ints
from netdim.errors import InputError
from netdim.evaluation.closest_pairs import closest_pairs
from netdim.graph import Graph


class NodeScores(NamedTuple):
    """A node's predicted neighbours against its true ones. A score is 0 where it has none."""

    predicted: Ints
    precision: Floats
    recall: Floats
    f1: Floats


def reconstruct(graph: Graph, vectors: Array, sample: Ints | None = None) -> NodeScores:
    """The predicted graph is the |E| closest pairs. For a `sample` of nodes, it is their share of those."""
    if not graph.edge_count:
        raise InputError("there is no edge between nodes that have a vector, so nothing can be reconstructed")
    if sample is None:
        lower, upper = closest_pairs(vectors, graph.edge_count)
        sources, targets, scored = (
            np.append(lower, upper),
            np.append(upper, lower),
            np.arange(graph.node_count),
        )
    else:
        count = max(1, round(2 * graph.edge_count * len(sample) / graph.node_count))
        (sources, targets), scored = closest_pairs(vectors, count, sample), sample
    arcs = np.repeat(np.arange(graph.node_count) << 32, graph.degrees) | graph.adjacency.neighbours
    keys = sources << 32 | targets
    is_edge = arcs[np.minimum(np.searchsorted(arcs, keys), len(arcs) - 1)] == keys
    predicted, right = (
        np.bincount(nodes, minlength=graph.node_count)[scored] for nodes in (sources, sources[is_edge])
    )
    true = graph.degrees[scored]
    return NodeScores(
        predicted,
        right / np.maximum(predicted, 1),
        right / np.maximum(true, 1),
        2 * right / np.maximum(predicted + true, 1),
    )
