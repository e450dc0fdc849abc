"""Two tests of whether there is a geometry at all: weighted triangles and signed triangles."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import scipy

from netdim.base.results import Result
from netdim.base.wording import columns
from netdim.core.adjacency import Adjacency
from netdim.core.graph import Graph
from netdim.dimension.shared import screening
from netdim.dimension.shared.ensemble import Ensemble
from netdim.dimension.shared.hubs import without_hubs
from netdim.kernels.parallel import run_each
from netdim.measures.components import find_components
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


@dataclass(frozen=True)
class GeometryTests(Result):
    """Whether there is a geometry at all, by weighted and by signed triangles."""

    geometric: bool | None
    """Whether the weighted triangles reject their null model at 1%. None where triangles cannot tell."""
    reason: str | None
    weighted: TriangleTest
    signed: TriangleTest
    uneven_degrees: bool
    """Whether degrees vary more than in an Erdős–Rényi graph. Then the signed test says nothing about geometry."""
    notes: tuple[str, ...] = ()

    def answer(self) -> str:
        if self.geometric is None:
            return f"Triangles cannot tell whether this network has a geometry: {self.reason}."
        if self.geometric:
            return "This network has more triangles than its degrees explain, as a geometry or groups would give it."
        return "This network shows no geometry: its degrees explain its triangles."

    def __str__(self) -> str:
        rows = [["", "found", "by chance", "p-value", "null model"]]
        for name, test in (("Weighted triangles", self.weighted), ("Signed triangles", self.signed)):
            most = "≤ " * test.bound
            chance = "< 1e-12" if test.p_value < 1e-12 else f"{most}{test.p_value:.2g}"
            rows.append(
                [name, f"{test.statistic:,.3f}", f"{most}{test.expected:,.3f}", chance, test.null_model]
            )
        warning = (
            "Signed triangles take uneven degrees like these for geometry, so their p-value is no evidence."
        )
        return "\n\n".join([self.answer(), columns(rows), *[warning] * self.uneven_degrees, *self.notes])


def geometry_tests(graph: Graph, rng: np.random.Generator) -> GeometryTests:
    reason = screening.obstacle(graph, without_hubs(graph), find_components(graph.adjacency))
    weighted = weighted_test(graph, rng)
    geometric = None if reason else weighted.p_value <= LEVEL
    return GeometryTests(geometric, reason, weighted, signed_test(graph), _uneven(graph))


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


def _uneven(graph: Graph) -> bool:
    binomial_variance = graph.degrees.mean() * float(1 - _density(graph))
    if not binomial_variance:
        return False
    spread = graph.node_count * graph.degrees.var() / binomial_variance
    return bool(scipy.special.chdtrc(graph.node_count - 1, spread) < _UNEVEN_LEVEL)
