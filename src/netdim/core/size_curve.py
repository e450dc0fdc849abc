"""The evidence on which the size of an embedding was chosen."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from netdim.base.results import Panel, Plottable, side_by_side
from netdim.base.wording import columns, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

F1_TOLERANCE, AUC_TOLERANCE, ACCURACY_TOLERANCE = 0.03, 0.005, 0.002


class Curve(Plottable):
    def answer(self) -> str:
        raise NotImplementedError

    def _rows(self) -> list[dict[str, Any]]:
        return list(self.to_dict()["scores"])

    def _figure(self) -> "Figure":
        return side_by_side(self.panels(), self.answer())


@dataclass(frozen=True)
class SizeScore:
    """The scores of vectors of one size."""

    dimensions: int
    f1: float
    auc: float | None
    """On held-out edges that split no component. None where none can be held out."""


@dataclass(frozen=True)
class SizeCurve(Curve):
    """The scores of each size that was tried, and the size that was chosen."""

    dimensions: int
    """The size that was picked."""
    scores: tuple[SizeScore, ...]
    f1_tolerance: float = F1_TOLERANCE

    def answer(self) -> str:
        if self.dimensions == self.scores[-1].dimensions:
            if self.scores[-1].f1 > 1 - self.f1_tolerance:
                return (
                    f"Picked {self.dimensions} dimensions, whose F1 is within {self.f1_tolerance} of perfect."
                )
            return f"Picked {self.dimensions} dimensions, the most that are tried on a graph of this size."
        gains = f"Picked {self.dimensions} dimensions: twice as many gain at most {self.f1_tolerance} in F1"
        if self.scores[0].auc is None:
            return f"{gains}. No edge can be held out, so that decides alone."
        return f"{gains} and {AUC_TOLERANCE} in held-out AUC."

    def __str__(self) -> str:
        rows = [["dimensions", "F1", "" if self.scores[0].auc is None else "AUC", ""]]
        for score in self.scores:
            auc, mark = (
                "" if score.auc is None else f"{score.auc:.3f}",
                "picked" * (score.dimensions == self.dimensions),
            )
            rows.append([str(score.dimensions), f"{score.f1:.3f}", auc, mark])
        return f"{self.answer()}\n\n{columns(rows)}\n\nThese short trials compare sizes, and do not score the result."

    def panels(self) -> list[Panel]:
        series = {"reconstruction F1": {score.dimensions: score.f1 for score in self.scores}}
        if aucs := {score.dimensions: score.auc for score in self.scores if score.auc is not None}:
            series["AUC on held-out edges"] = aucs
        return [
            _panel(title, {"trials": scores}, ("trials", self.dimensions)) for title, scores in series.items()
        ]


@dataclass(frozen=True)
class AccuracyScore:
    """How well one method at one size predicts the labels."""

    method: str
    dimensions: int
    accuracy: float


@dataclass(frozen=True)
class AccuracyCurve(Curve):
    """`method` and `dimensions` were picked, by cross-validation over `nodes` labelled nodes."""

    method: str
    dimensions: int
    scores: tuple[AccuracyScore, ...]
    nodes: int

    def answer(self) -> str:
        pick = f"Picked {self.method} at {counted(self.dimensions, 'dimension')}"
        return f"{pick}: the best cross-validated accuracy on {self.nodes:,} labelled nodes."

    def __str__(self) -> str:
        rows = [["method", "dimensions", "accuracy", ""]]
        for score in self.scores:
            picked = (score.method, score.dimensions) == (self.method, self.dimensions)
            rows.append([score.method, str(score.dimensions), f"{score.accuracy:.3f}", "picked" * picked])
        return f"{self.answer()}\n\n{columns(rows)}"

    def panels(self) -> list[Panel]:
        curves: dict[str, dict[int, float]] = {}
        for score in self.scores:
            curves.setdefault(score.method, {})[score.dimensions] = score.accuracy
        return [_panel("cross-validated accuracy", curves, (self.method, self.dimensions))]


def _panel(title: str, curves: dict[str, dict[int, float]], picked: tuple[str, int]) -> Panel:
    from netdim.core.plot import draw_sizes

    return Panel(
        title, f"The {title} at each size that was tried.", partial(draw_sizes, title, curves, picked)
    )
