"""What every estimator of LID returns."""

import sys
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from netdim.base.arrays import Array, Flags, Floats, frozen
from netdim.base.errors import check_count
from netdim.base.frames import id_column
from netdim.base.results import Panel, Plottable, plain
from netdim.base.wording import aligned, counted, printable
from netdim.core.graph import Graph
from netdim.measures.centrality import core_numbers, page_rank, rank_correlation
from netdim.measures.ordering import renumbered
from netdim.measures.triangles import local_clustering

if TYPE_CHECKING:
    import polars as pl

_TITLES = {
    "nc": "NC-LID",
    "gb": "GB-LID",
    "distance": "LID from hop distances",
    "mle": "LID in the embedding (MLE)",
    "tle": "LID in the embedding (TLE)",
}
_CENTRALITIES = {
    "degree": "degree",
    "core_number": "core number",
    "pagerank": "PageRank",
    "clustering": "clustering",
}


@dataclass(frozen=True, eq=False)
class LidResult(Plottable):
    """A local intrinsic dimensionality for each node."""

    method: str
    graph: Graph
    lid: Floats = field(repr=False)
    """In node order. With an embedding that lacks some nodes, it is for the others: see `nodes`."""
    columns: dict[str, Array] = field(repr=False)
    """What lies behind each value, such as `community_size`, `radius` and `ball_size`. Also attributes."""
    notes: tuple[str, ...] = ()
    covered: Flags | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "lid", frozen(self.lid))
        for name, values in self.columns.items():
            object.__setattr__(self, name, frozen(values))

    @property
    def title(self) -> str:
        title = _TITLES[self.method]
        return title if self.graph.cloud is None else title.replace("in the embedding", "among the vectors")

    @property
    def nodes(self) -> Array:
        return self._covered(self.graph.ids)

    @property
    def degree(self) -> Array:
        return self._covered(self.graph.degrees)

    @property
    def mean(self) -> float:
        return float(self.lid.mean())

    @property
    def max(self) -> float:
        return float(self.lid.max())

    @cached_property
    def correlations(self) -> dict[str, float | None]:
        """Spearman's, with degree, core number, PageRank and clustering. None where one side is constant."""
        ordered, _, numbers = renumbered(self.graph, with_weights=False)
        adjacency = ordered.adjacency
        measures = ordered.degrees, core_numbers(adjacency), page_rank(adjacency), local_clustering(adjacency)
        return {
            name: rank_correlation(self.lid, self._covered(values[numbers]))
            for name, values in zip(_CENTRALITIES, measures, strict=True)
        }

    def top(self, count: int = 10) -> list[dict[str, Any]]:
        """The rows of the `count` highest-scoring nodes. Ties go to the earliest."""
        check_count("the count", count, least=0, most=sys.maxsize)
        best = np.argsort(-self.lid, kind="stable")[:count]
        columns = {
            name: values[best].tolist() for name, values in ({"node": self.nodes} | self._table()).items()
        }
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def to_frame(self) -> "pl.DataFrame":
        """A row for each node: `node`, `degree`, `lid` and the `columns`."""
        import polars as pl

        return pl.DataFrame({"node": id_column(self.nodes)} | self._table())

    def to_dict(self) -> dict[str, Any]:
        """The summary. `to_frame` has every node."""
        summary = {
            "method": self.method,
            "nodes": len(self.lid),
            "mean": self.mean,
            "median": np.median(self.lid),
        }
        details = {"max": self.max, "top": self.top(), "correlations": self.correlations, "notes": self.notes}
        return dict(plain(summary | details))

    def __str__(self) -> str:
        spread = f"mean {self.mean:.3f}, median {np.median(self.lid):.3f}, highest {self.max:.3f}"
        names = [name.replace("_", " ") for name in self._table()]

        def line(cells: list[Any]) -> str:
            texts = (
                f"{cell:.3f}" if isinstance(cell, float) else f"{cell:,}" if isinstance(cell, int) else cell
                for cell in cells
            )
            return "  ".join(f"{text:>{max(len(name), 7)}}" for name, text in zip(names, texts, strict=True))

        rows = [(printable(row.pop("node")), line(list(row.values()))) for row in self.top()]
        correlations = ", ".join(
            f"{_CENTRALITIES[name]} {'none' if value is None else f'{value:+z.2f}'}"
            for name, value in self.correlations.items()
        )
        parts = [
            f"{self.title} of {counted(len(self.lid), 'node')}: {spread}.",
            aligned([("node", line(names)), *rows], "  "),
        ]
        return "\n\n".join(
            [*parts, f"Rank correlation with {correlations}.", *filter(None, ["\n".join(self.notes)])]
        )

    def _table(self) -> dict[str, Array]:
        return {"degree": self.degree, "lid": self.lid, **self.columns}

    def _covered(self, values: Array) -> Array:
        return values if self.covered is None else values[self.covered]

    def panels(self) -> list[Panel]:
        from netdim.lid.plot import draw_against_degree, draw_distribution

        by_degree = self.nodes, self.degree, self.lid, self.title, self.correlations["degree"]
        return [
            Panel(
                "lid", "The distribution over all nodes.", partial(draw_distribution, self.lid, self.title)
            ),
            Panel("lid by degree", "Each dot is a node.", partial(draw_against_degree, *by_degree)),
        ]
