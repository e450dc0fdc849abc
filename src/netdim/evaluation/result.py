"""The scores of an embedding."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from netdim.base.arrays import Array, Floats
from netdim.base.frames import id_column
from netdim.base.results import Panel, Plottable, plain, side_by_side
from netdim.base.wording import aligned, counted
from netdim.core.vectors import Metric
from netdim.evaluation.classification import FOLDS, Classification
from netdim.evaluation.reconstruction import NodeScores
from netdim.measures.centrality import rank_correlation

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False)
class Evaluation(Plottable):
    """The arrays are for the nodes that were scored."""

    metric: Metric
    dimensions: int
    nodes: Array = field(repr=False)
    degree: Array = field(repr=False)
    lid: Floats | None = field(repr=False)
    per_node: NodeScores = field(repr=False)
    euclidean_f1: float | None
    """Where the metric is radii, the F1 without them."""
    classification: Classification | None
    notes: tuple[str, ...]
    f1_interval: tuple[float, float] | None = None
    """At 95%, where only a sample of the nodes was scored."""

    @property
    def precision(self) -> float:
        return float(self.per_node.precision.mean())

    @property
    def recall(self) -> float:
        return float(self.per_node.recall.mean())

    @property
    def f1(self) -> float:
        """The harmonic mean of `precision` and `recall`."""
        return self.per_node.overall_f1()

    @property
    def correlations(self) -> dict[str, float | None]:
        """Spearman's, of each node's F1 with its NC-LID and with its degree."""
        columns = {"nc_lid": self.lid, "degree": self.degree}
        return {
            name: None if values is None else rank_correlation(self.per_node.f1, values)
            for name, values in columns.items()
        }

    def to_dict(self) -> dict[str, Any]:
        """The summary. `to_frame` has every node."""
        names = (
            "metric",
            "dimensions",
            "precision",
            "recall",
            "f1",
            "f1_interval",
            "euclidean_f1",
            "correlations",
            "classification",
            "notes",
        )
        return dict(plain({"nodes": len(self.nodes)} | {name: getattr(self, name) for name in names}))

    def to_frame(self) -> "pl.DataFrame":
        """A row for each node: `node`, `degree`, `predicted`, `precision`, `recall`, `f1` and `lid`."""
        import polars as pl

        lid = {} if self.lid is None else {"lid": self.lid}
        return pl.DataFrame(
            {"node": id_column(self.nodes), "degree": self.degree, **self.per_node._asdict(), **lid}
        )

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [self.answer(), aligned(self.facts(), "  "), "\n".join(self.notes)]))

    def answer(self) -> str:
        distance = {
            "euclidean": "Euclidean distance",
            "cosine": "cosine distance",
            "radii": "distance over radii",
        }[self.metric]
        scope = f"{counted(len(self.nodes), 'node')} in {counted(self.dimensions, 'dimension')}"
        interval = " (95%: {:.3f} to {:.3f})".format(*self.f1_interval) if self.f1_interval else ""
        return f"Reconstruction F1 is {self.f1:.3f}{interval}, over {scope}, by {distance}."

    def facts(self) -> list[tuple[str, str]]:
        shown = {
            name: "none" if value is None else f"{value:+z.2f}" for name, value in self.correlations.items()
        }
        rows = [("Precision", f"{self.precision:.3f}"), ("Recall", f"{self.recall:.3f}")]
        if self.euclidean_f1 is not None:
            rows.append(("Euclidean F1", f"{self.euclidean_f1:.3f} (without the radii)"))
        rows += (
            []
            if self.lid is None
            else [("F1 and NC-LID", f"{shown['nc_lid']} (rank correlation over nodes)")]
        )
        rows.append(("F1 and degree", shown["degree"]))
        if labels := self.classification:
            scores = f"accuracy {labels.accuracy:.3f}, macro-F1 {labels.macro_f1:.3f}"
            rows.append(
                (
                    "Labels",
                    f"{scores} ({labels.classes} classes, {FOLDS} folds; guessing gives {labels.majority:.3f})",
                )
            )
            rows.append(("Labels by 10-NN", f"accuracy {labels.neighbour_accuracy:.3f}"))
        return rows

    def panels(self) -> list[Panel]:
        from netdim.evaluation.plot import draw_against_degree, draw_against_lid

        caption = "How well each node's neighbours are given back, against its"
        f1, correlations = self.per_node.f1, self.correlations
        by_degree = partial(draw_against_degree, self.degree, f1, correlations["degree"])
        panels = [Panel("F1 by degree", f"{caption} degree.", by_degree)]
        if self.lid is not None:
            by_lid = partial(draw_against_lid, self.lid, f1, correlations["nc_lid"])
            panels.insert(0, Panel("F1 by lid", f"{caption} NC-LID.", by_lid))
        return panels

    def _figure(self) -> "Figure":
        return side_by_side(self.panels(), f"Reconstruction F1 {self.f1:.3f}")
