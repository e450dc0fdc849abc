"""The model that is closest to the graph, and how the two differ."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from netdim.base.wording import aligned

# For each statistic: its name, and what it means to have more or less of it than the model.
PHRASES = {
    "clustering": ("Triangle density", "more triangles", "fewer triangles"),
    "cliques": ("4-cliques", "more cliques", "fewer cliques"),
    "degree_mixing": (
        "Degree mixing",
        "more links between nodes of like degree (assortative degrees)",
        "more links between nodes of unlike degree (disassortative degrees)",
    ),
    "degree_spread": ("Degree spread", "more uneven degrees", "more even degrees"),
    "chordless_squares": ("Chordless squares", "more open squares", "fewer open squares"),
    "unshared_edges": (
        "Edges in no triangle",
        "more edges outside any triangle",
        "fewer edges outside any triangle",
    ),
    "clustering_low_low": (
        "Low-degree triangles",
        "tighter groups of low-degree nodes",
        "looser groups of low-degree nodes",
    ),
}
_LEAST_DEVIATION, _LEAST_RATIO, _MOST_DIFFERENCES = 3, 1.15, 3


@dataclass(frozen=True)
class Comparison:
    """One statistic of the graph beside that of the closest model."""

    statistic: str
    graph: float
    model: float
    deviation: float
    """Graph minus model, in standard deviations of a surrogate."""


@dataclass(frozen=True)
class Surrogate:
    dimension: int
    clustering: float
    cliques: float


@dataclass(frozen=True)
class ModelFit:
    """The model that is closest to the graph."""

    dimension: int
    space: str
    """Either torus, for a GIRG, or sphere, for the S^D model."""
    norm: str
    """Either maximum or euclidean."""
    temperature: float
    missing_edges: float
    spurious_edges: float
    """As a share of the whole graph's edges."""
    misfit: float
    usual_misfit: float
    """The median among surrogates, which are true models."""
    p_value: float
    """Below 0.01, the model is rejected."""
    dimension_chances: dict[int, float] | None
    """Where the model is not rejected."""
    comparisons: tuple[Comparison, ...]
    surrogates: tuple[Surrogate, ...]


def named(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Those that have a name, the most telling first."""
    return [row for statistic in PHRASES for row in comparisons if row.statistic == statistic]


def differences(comparisons: Sequence[Comparison]) -> tuple[str, ...]:
    """Departures from the model that are beyond chance, and large enough to matter."""
    clear = [
        row
        for row in named(comparisons)
        if abs(row.deviation) > _LEAST_DEVIATION
        and max(row.graph, row.model) > _LEAST_RATIO * min(row.graph, row.model)
    ]
    phrases = [PHRASES[row.statistic][1 if row.deviation > 0 else 2] for row in clear[:_MOST_DIFFERENCES]]
    return tuple(phrases) or ("small patterns in a mix that no setting of the model gives",)


def comparison_table(model: ModelFit) -> str:
    def cell(value: float) -> str:
        return f"{value:>10.{3 if value >= 0.01 or not value else 1 - math.floor(math.log10(max(value, 1e-6)))}f}"

    rows = [
        (PHRASES[row.statistic][0], cell(row.graph) + cell(row.model)) for row in named(model.comparisons)
    ]
    return aligned([("", f"{'network':>10}{'model':>10}"), *rows], "  ")
