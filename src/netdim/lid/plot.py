"""The distribution of LID, and LID against degree."""

import numpy as np
from matplotlib.axes import Axes

from netdim.base.arrays import Array
from netdim.base.figure import BLUE, ORANGE, label_point, legend_below, plain_log_ticks

_TREND_BINS, _LEAST_PER_BIN = 25, 5


def draw_distribution(lid: Array, title: str, axes: Axes) -> None:
    axes.hist(lid, bins=int(np.clip(np.sqrt(len(lid)), 10, 60)), color=BLUE)
    axes.axvline(lid.mean(), color=ORANGE, label=f"mean {lid.mean():.2f}")
    axes.set(xlabel=title, ylabel="nodes")
    axes.set_title(f"{title} of {len(lid):,} nodes", loc="left")
    legend_below(axes)


def draw_against_degree(
    nodes: Array, degrees: Array, lid: Array, title: str, correlation: float | None, axes: Axes
) -> None:
    draw_degree_cloud(axes, degrees, lid)
    axes.set(ylabel=title, ylim=(None, 1.2 * lid.max() or 1))
    axes.set_title(
        "Against degree" + ("" if correlation is None else f" (rank correlation {correlation:+z.2f})"),
        loc="left",
    )
    if degrees[top := lid.argmax()]:
        on_right = int(degrees[top]) ** 2 > degrees.max()
        label_point(axes, nodes[top], (degrees[top], lid[top]), "right" if on_right else "left")


def draw_degree_cloud(axes: Axes, degrees: Array, values: Array) -> None:
    linked = degrees > 0
    axes.set(xscale="log", xlabel="degree", xlim=(0.8, 1.3 * max(4, degrees.max())))
    plain_log_ticks(axes.xaxis, (1, 2, 5) if degrees.max() < 300 else (1,))
    draw_cloud(axes, degrees[linked], values[linked], np.log(degrees[linked]))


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
            legend_below(axes)
