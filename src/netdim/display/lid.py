"""The distribution of LID, and LID against degree."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netdim.arrays import Array
from netdim.display.figure import BLUE, ORANGE, new_figure, plain_log_ticks
from netdim.lid.result import LidResult

_TREND_BINS, _LEAST_PER_BIN = 25, 5


def lid_figure(result: LidResult) -> Figure:
    figure, (left, right) = new_figure(columns=2, size=(11, 4.6))
    left.hist(result.lid, bins=int(np.clip(np.sqrt(len(result.lid)), 10, 60)), color=BLUE)
    left.axvline(result.mean, color=ORANGE, label=f"mean {result.mean:.2f}")
    left.set(xlabel=result.title, ylabel="nodes")
    left.set_title(f"{result.title} of {len(result.lid):,} nodes", loc="left")
    left.legend(frameon=False)

    linked = result.degree > 0
    right.set(
        xscale="log", xlabel="degree", ylabel=result.title, xlim=(0.8, 1.3 * max(4, result.degree.max()))
    )
    plain_log_ticks(right.xaxis, (1, 2, 5) if result.degree.max() < 2000 else (1,))
    draw_cloud(right, result.degree[linked], result.lid[linked], np.log(result.degree[linked]))
    correlation = result.correlations["degree"]
    right.set_title(
        "Against degree" + ("" if correlation is None else f" (rank correlation {correlation:+z.2f})"),
        loc="left",
    )
    return figure


def draw_cloud(axes: Axes, x: Array, y: Array, binned_by: Array) -> None:
    """A point for each node, with the mean of y in even bins."""
    opacity = float(np.clip(15 / np.sqrt(len(x) + 1), 0.03, 0.7))
    axes.scatter(x, y, s=12, color=BLUE, alpha=opacity, linewidths=0, rasterized=len(x) > 2000)
    if len(x) and np.ptp(binned_by):
        bins = ((binned_by - binned_by.min()) / np.ptp(binned_by) * _TREND_BINS).astype(int)
        counts = np.bincount(bins)
        full = counts >= _LEAST_PER_BIN
        if full.sum() > 1:
            axes.plot(
                *(np.bincount(bins, values)[full] / counts[full] for values in (x, y)),
                color=ORANGE,
                label="mean",
            )
            axes.legend(frameon=False, loc="upper right")
