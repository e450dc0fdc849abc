"""Two tests of whether there are more triangles than by chance: weighted triangles and signed triangles."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import scipy

from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.dimension.shared.ensemble import Ensemble
from netdim.kernels.parallel import run_each
from netdim.measures.triangles import triangle_sum

LEVEL = 0.01
_CHANCE_LIMIT = 1 / 6  # The expected weighted triangles of a Chung–Lu graph are below this.
_LEAST_DRAWS, _MOST_DRAWS, _EDGE_BUDGET = 99, 999, 20_000_000
_UNEVEN_LEVEL = 1e-3


@dataclass(frozen=True)
class TriangleTest:
    """One statistic of triangles against its null model."""

    null_model: str
    statistic: float
    expected: float
    p_value: float
    bound: bool = False
    """Whether `expected` and `p_value` are only upper bounds."""


def weighted_triangles(graph: Adjacency) -> float:
    """Michielan et al.: the sum over triangles of 1 / the product of the three degrees."""
    return triangle_sum(graph, 1 / np.diff(graph.offsets).clip(1))


def weighted_test(graph: Graph, rng: np.random.Generator) -> TriangleTest:
    """By simulation, unless Markov's inequality settles it."""
    found = weighted_triangles(graph.adjacency)
    if not found or _CHANCE_LIMIT / found <= LEVEL / 10:
        return TriangleTest(
            "Chung–Lu", found, _CHANCE_LIMIT, _CHANCE_LIMIT / found if found else 1.0, bound=True
        )
    ensemble = Ensemble(graph.degrees)
    streams = rng.spawn(int(np.clip(_EDGE_BUDGET // graph.edge_count, _LEAST_DRAWS, _MOST_DRAWS)))
    drawn = np.array(
        run_each(lambda stream: weighted_triangles(ensemble.chung_lu(stream)), streams, "Drawing null graphs")
    )
    as_large = int((drawn >= found * (1 - 1e-9)).sum())
    return TriangleTest("Chung–Lu", found, float(drawn.mean()), (1 + as_large) / (1 + len(drawn)))


def signed_triangles(graph: Graph) -> float:
    """Bubeck et al.: the sum over triples of the product of (A − density). Its terms cancel, so it is kept exact."""
    nodes, density = graph.node_count, _density(graph)
    triangles = round(triangle_sum(graph.adjacency, np.ones(nodes)))
    wedges = int((graph.degrees * (graph.degrees - 1) // 2).sum())
    single_edges = graph.edge_count * (nodes - 2)
    return float(triangles - density * wedges + density**2 * single_edges - density**3 * math.comb(nodes, 3))


def signed_test(graph: Graph) -> TriangleTest:
    """By a scaled Poisson law with the first three moments that the statistic has in an Erdős–Rényi graph."""
    found, density = signed_triangles(graph), float(_density(graph))
    variance = math.comb(graph.node_count, 3) * (density * (1 - density)) ** 3
    step = max(1e-3, (1 - 2 * density) ** 3)  # A small step makes the law normal.
    events = found / step + variance / step**2
    p_value = float(scipy.special.gammainc(events, variance / step**2)) if variance and events > 0 else 1.0
    return TriangleTest("Erdős–Rényi", found, 0.0, p_value)


def _density(graph: Graph) -> Fraction:
    return Fraction(graph.edge_count, max(1, math.comb(graph.node_count, 2)))


def has_uneven_degrees(graph: Graph) -> bool:
    binomial_variance = graph.degrees.mean() * float(1 - _density(graph))
    if not binomial_variance:
        return False
    spread = graph.node_count * graph.degrees.var() / binomial_variance
    return bool(scipy.special.chdtrc(graph.node_count - 1, spread) < _UNEVEN_LEVEL)
