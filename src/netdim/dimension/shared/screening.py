"""Graphs on which triangles cannot tell a dimension."""

from dataclasses import dataclass

import numpy as np
import scipy

from netdim.base.arrays import Array, Flags, Ints
from netdim.base.wording import counted
from netdim.core.graph import Graph
from netdim.dimension.shared.weights import calibrated, degree_classes
from netdim.measures.components import Components
from netdim.measures.triangles import node_triangles

LEAST_NODES = 50
SURE_NODES = 1500
"""A smaller part that is cut out of a graph is much rim, and may read one too low."""
LEAST_COMPONENT = 25  # A smaller one is a single neighbourhood or two, and shows no geometry.
LIKE_CHANCE = "it is no more clustered than a random graph with its degrees"
_LEAST_WEDGES = 150
MOST_DENSITY = 0.4
TOO_DENSE = "the graph is so dense that most nodes share neighbours whatever their distance"
_CHANCE_LEVEL = 1e-3
# How far off the expected count may be. A dense graph's count varies little, and has little room to exceed it.
_CHANCE_MARGIN, _DENSE_MARGIN = 1.1, 1.04
_DENSE_PAIRS = 0.01  # In a dense graph, at least this share of the edges is certain from the degrees alone.
_CLASSES_PER_DOUBLING, _CALIBRATION_STEPS = 8, 40
_COUNTED_WEDGES = 5e7


@dataclass(frozen=True)
class Triangles:
    """Among the nodes that are not hubs, or a sample of them."""

    found: int
    by_chance: float
    """Expected in a Chung–Lu graph with the same degrees."""
    dense: bool = False
    sampled: bool = False

    def beyond_chance(self) -> bool:
        margin = _DENSE_MARGIN if self.dense else _CHANCE_MARGIN
        return self.found > 0 and scipy.special.pdtrc(self.found - 1, margin * self.by_chance) < _CHANCE_LEVEL


def in_large_components(components: Components) -> Flags:
    return np.asarray((components.sizes >= LEAST_COMPONENT)[components.labels])


def tiny_components(components: Components) -> Ints:
    """The sizes of those with an edge."""
    sizes = components.sizes
    return sizes[(sizes > 1) & (sizes < LEAST_COMPONENT)]


def left_out(components: int, nodes: int) -> str:
    return f"{counted(components, 'component')} of under {LEAST_COMPONENT} nodes ({nodes:,} nodes in all)"


def too_bare(graph: Graph, components: Components) -> str | None:
    """Why no estimator can say anything about this graph, if so."""
    if not graph.edge_count:
        return "the graph has no edges"
    sizes = components.sizes
    if sizes.max() < LEAST_NODES:
        part = "the graph" if len(sizes) == 1 else "its largest component"
        return f"{part} has {counted(int(sizes.max()), 'node')}, too small to tell; at least {LEAST_NODES} are needed"
    if components.forest:
        return "the graph is a tree or a forest, so it has no cycles for a geometry to show in"
    return None


def too_dense(degrees: Array, most_density: float = MOST_DENSITY) -> str | None:
    return TOO_DENSE if degrees.mean() > most_density * len(degrees) else None


def obstacle(graph: Graph, hubless: Graph, components: Components) -> str | None:
    """Why the fit can say nothing about this graph, if so."""
    if reason := too_bare(graph, components):
        return reason
    if components.bipartite:
        return (
            "the graph is bipartite, so it has no triangles whatever its geometry. Projecting it onto one side "
            "does not help: a one-mode projection makes cliques, which look like geometry. The default method reads it"
        )
    degrees = hubless.degrees[hubless.degrees > 0]
    if (degrees * (degrees - 1) // 2).sum() < _LEAST_WEDGES:
        return "apart from those of its hubs, the graph has too few edges to tell"
    return too_dense(degrees)


def count_triangles(graph: Graph, rng: np.random.Generator) -> Triangles:
    """In a huge or dense graph, those of a random subgraph."""
    degrees = graph.degrees.astype(np.float64)
    share = min(1.0, (_COUNTED_WEDGES / float(degrees @ degrees)) ** (1 / 3))
    if share < 1:
        graph = graph.subgraph(rng.random(graph.node_count) < share)
    return Triangles(int(node_triangles(graph.adjacency).sum()) // 3, *_by_chance(graph), share < 1)


def would_show_geometry(hubless: Graph) -> bool:
    """Whether closing one wedge in ten, beyond chance, would have been noticed."""
    degrees = hubless.degrees.astype(np.float64)
    wedges = float(degrees @ (degrees - 1)) / 2
    by_chance, dense = _by_chance(hubless)
    return Triangles(int(by_chance + wedges / 30), by_chance, dense).beyond_chance()


def _by_chance(graph: Graph) -> tuple[float, bool]:
    """The triangles expected in a Chung–Lu graph with these degrees, and whether it is dense."""
    degrees = graph.degrees[graph.degrees > 0].astype(np.float64)
    if not len(degrees) or degrees.max() ** 2 <= degrees.sum():
        return float((degrees @ (degrees - 1) / max(degrees.sum(), 1)) ** 3 / 6), False
    # Some pairs would have a chance above 1. Capping it moves their edges to pairs that close fewer triangles.
    means, sizes = degree_classes(degrees, _CLASSES_PER_DOUBLING)
    weights = calibrated(means, sizes, 0.0, False, _CALIBRATION_STEPS)
    chances = np.minimum(np.outer(weights, weights) / (weights @ sizes), 1)
    steps = chances * (sizes * (1 - 1 / means))
    return float(np.einsum("ab,bc,ca->", steps, steps, steps) / 6), bool(
        sizes @ (chances == 1) @ sizes > _DENSE_PAIRS * degrees.sum()
    )
