"""The plot that belongs to each kind of result."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from netdim.dimension.bands import BandResult
from netdim.dimension.cycles.vote import CycleResult
from netdim.dimension.fit.result import FitResult
from netdim.dimension.growth import GrowthResult
from netdim.display.bands import band_figure
from netdim.display.comparison import comparison_figure
from netdim.display.cycles import cycle_figure
from netdim.display.evaluation import evaluation_figure
from netdim.display.experiments import curves_figure, panel_figure
from netdim.display.figure import save
from netdim.display.fit import fit_figure
from netdim.display.growth import growth_figure
from netdim.display.lid import lid_figure
from netdim.display.size_curve import size_figure
from netdim.display.survey import survey_figure
from netdim.evaluation.result import Evaluation
from netdim.io.output import Destination
from netdim.lid.result import LidResult
from netdim.results import Result
from netdim.size_curve import SizeCurve
from netdim.workflows.experiments import ClusteringCurves, SyntheticPanel
from netdim.workflows.result import Comparison
from netdim.workflows.survey.result import Survey

_FIGURES: dict[type[Result], Callable[[Any], Figure]] = {
    BandResult: band_figure,
    FitResult: fit_figure,
    GrowthResult: growth_figure,
    LidResult: lid_figure,
    Comparison: comparison_figure,
    CycleResult: cycle_figure,
    Survey: survey_figure,
    SizeCurve: size_figure,
    Evaluation: evaluation_figure,
    SyntheticPanel: panel_figure,
    ClusteringCurves: curves_figure,
}


def plot_result(result: Result, destination: Destination | None) -> Figure:
    return save(_FIGURES[type(result)](result), destination)
