"""The dimensions of a survey's networks, and beside them the histogram of Friedrich et al."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from netdim.base.arrays import Floats, Ints
from netdim.base.figure import BLUE, COLOURS, GREY, ORANGE, legend_below, say_instead
from netdim.base.picture import Picture
from netdim.dimension.local.plot import Row, draw_intervals

_VERDICT_COLOURS = {"fits": COLOURS[2], "spatial": COLOURS[3], "geometric": BLUE, "approximate": ORANGE}
_LAST_BIN, _MOST_NAMES = 20, 100


def survey_figure(answer: str, rows: list[Row], band_estimates: list[float]) -> Figure:
    by_name = 0 < len(rows) <= _MOST_NAMES
    figure = Picture(figsize=(12, max(6.4, 1.5 + 0.135 * len(rows) * by_name)), dpi=150, layout="constrained")
    figure.suptitle(answer, x=0.01, ha="left")
    panels = figure.subplot_mosaic("ab;ac", width_ratios=[3, 2])
    if by_name:
        draw_intervals("network", rows, len(rows), panels["a"])
    else:
        _draw_verdicts(panels["a"], rows)
    _draw_band_estimates(panels["b"], np.array(band_estimates), len(rows))
    _draw_sizes(panels["c"], rows)
    for axes in panels.values():
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _count_on(*axes: Axis) -> None:
    for axis in axes:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _draw_band_estimates(axes: Axes, estimates: Floats, networks: int) -> None:
    last = min(_LAST_BIN, max(10, round(estimates.max(initial=0))))
    axes.hist(estimates.clip(max=last), np.arange(-0.5, last + 1).tolist(), color=GREY, rwidth=0.85)
    beyond = f" ({last} stands for more too)" if (estimates > last + 0.5).any() else ""
    axes.set(xlabel=f"band estimate{beyond}", ylabel="networks")
    missing = networks - len(estimates)
    axes.set_title(f"For comparison, the band test ({missing:,} without an estimate)", loc="left", size=10)
    _count_on(axes.xaxis, axes.yaxis)


def _draw_verdicts(axes: Axes, rows: list[Row]) -> None:
    dimensions = np.arange(1, max([10, *(row.dimension or 0 for row in rows)]) + 1)
    below, counts = np.zeros(len(dimensions)), Counter(row.verdict for row in rows)
    for verdict, colour in _VERDICT_COLOURS.items():
        heights = np.bincount(_of_verdict(rows, verdict)[1], minlength=len(dimensions) + 1)[1:]
        axes.bar(dimensions, heights, 0.85, below, color=colour, label=f"{verdict} ({counts[verdict]:,})")
        below += heights
    without = f"{counts['no-geometry']:,} with no geometry, {counts['inconclusive']:,} inconclusive"
    axes.set_title(f"Dimensions (not shown: {without})", loc="left")
    axes.set(xlabel="dimension", ylabel="networks")
    legend_below(axes, 4)
    _count_on(axes.xaxis, axes.yaxis)


def _draw_sizes(axes: Axes, rows: list[Row]) -> None:
    axes.set_title("Dimension against size", loc="left", size=10)
    axes.set(xlabel="nodes", ylabel="dimension")
    if not (dimensions := [row.dimension for row in rows if row.dimension]):
        say_instead(axes, "No network has a dimension.")
        return
    opacity = float(np.clip(8 / np.sqrt(len(dimensions)), 0.15, 0.8))
    for verdict, colour in _VERDICT_COLOURS.items():
        nodes, found = _of_verdict(rows, verdict)
        axes.scatter(nodes, found, s=24, color=colour, alpha=opacity, linewidths=0, label=verdict)
    axes.set(xscale="log", ylim=(0.3, max(5, *dimensions) + 0.7))
    legend_below(axes, 4)
    _count_on(axes.yaxis)


def _of_verdict(rows: list[Row], verdict: str) -> Ints:
    """A row of nodes and a row of dimensions."""
    points = [(row.nodes, row.dimension) for row in rows if row.verdict == verdict and row.dimension]
    return np.array(points, np.int64).reshape(-1, 2).T
