"""How well the closest pairs of vectors give back a graph's edges."""

from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints
from netdim.base.errors import InputError
from netdim.core.graph import Graph
from netdim.evaluation.closest_pairs import closest_pairs
from netdim.measures.pairs import are_edges

EXACT_NODES, SAMPLED_NODES = 50_000, 5000
"""Where scoring is a step of a larger job, a graph above the first size is scored on a sample of the second."""
PRECISE_SAMPLE = 20_000
"""Where scoring is the job itself. It gives F1 to within about 0.003."""


class NodeScores(NamedTuple):
    """A node's predicted neighbours against its true ones. A score is 0 where it has none."""

    predicted: Ints
    precision: Floats
    recall: Floats
    f1: Floats

    def overall_f1(self) -> float:
        """The harmonic mean of the mean precision and the mean recall."""
        precision, recall = float(self.precision.mean()), float(self.recall.mean())
        return 2 * precision * recall / (precision + recall or 1)

    def f1_interval(self, population: int) -> tuple[float, float]:
        """At 95%, where these nodes are a sample of so many: by the delta method."""
        precision, recall, count = self.precision.mean(), self.recall.mean(), len(self.f1)
        influence = (
            2 * (recall**2 * self.precision + precision**2 * self.recall) / ((precision + recall) ** 2 or 1)
        )
        margin = 1.96 * float(influence.std(ddof=1)) * (1 / count - 1 / population) ** 0.5 if count > 1 else 1
        return max(0.0, self.overall_f1() - margin), min(1.0, self.overall_f1() + margin)


def spread_sample(degrees: Ints, size: int, rng: np.random.Generator) -> Ints:
    """Every node is as likely as any other, and each degree gets its share, which makes estimates steadier."""
    shuffled = rng.permutation(len(degrees))
    places = (np.arange(size) * len(degrees) + rng.integers(len(degrees))) // size
    return np.sort(shuffled[np.argsort(degrees[shuffled], kind="stable")[places]])


def node_sample(graph: Graph, exact_up_to: int, size: int, rng: np.random.Generator) -> Ints | None:
    """None where the graph is small enough to compare all pairs."""
    return (
        None
        if graph.node_count <= exact_up_to
        else np.sort(rng.choice(graph.node_count, size, replace=False))
    )


def reconstruct(graph: Graph, vectors: Array, radii: Floats | None, sample: Ints | None = None) -> NodeScores:
    """The predicted graph is the |E| closest pairs. For a `sample` of nodes, it is their share of those."""
    if not graph.edge_count:
        raise InputError("there is no edge between nodes that have a vector, so nothing can be reconstructed")
    if sample is None:
        lower, upper = closest_pairs(vectors, radii, graph.edge_count)
        sources, targets, scored = (
            np.append(lower, upper),
            np.append(upper, lower),
            np.arange(graph.node_count),
        )
    else:
        count = max(1, round(2 * graph.edge_count * len(sample) / graph.node_count))
        (sources, targets), scored = closest_pairs(vectors, radii, count, sample), sample
    is_edge = are_edges(graph.adjacency, np.array([sources, targets]))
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


def isolated_note(degrees: Ints) -> list[str]:
    """For the degrees of the nodes that are scored."""
    if (most := float(np.mean(degrees > 0))) > 0.999:
        return []
    return [
        f"An isolated node scores 0, so with {int((degrees == 0).sum()):,} of them F1 is at most {most:.3f}."
    ]
