"""The dimensions of a survey's networks, and beside them the histogram of Friedrich et al."""

import itertools
import re
import textwrap
from collections import Counter
from pathlib import PurePath

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from netdim.base.figure import BLUE, COLOURS, GREY, ORANGE, legend_below, say_instead
from netdim.base.picture import Picture
from netdim.dimension.learned.model import MOST_DIMENSIONS
from netdim.dimension.local.plot import Row as Mark
from netdim.dimension.local.plot import draw_intervals
from netdim.studies.jobs.checkpoint import Row

_VERDICT_COLOURS = {"fits": COLOURS[2], "spatial": COLOURS[3], "geometric": BLUE, "approximate": ORANGE}
_LAST_BIN = 20
_MOST_NAMES = 100


def survey_figure(answer: str, rows: list[Row]) -> Figure:
    by_name = 0 < len(rows) <= _MOST_NAMES
    figure = Picture(figsize=(12, max(6.4, 1.5 + 0.135 * len(rows) * by_name)), dpi=150, layout="constrained")
    figure.suptitle(textwrap.fill(answer, 125), x=0.01, ha="left")
    panels = figure.subplot_mosaic("ab;ac", width_ratios=[3, 2])
    (_draw_by_name if by_name else _draw_verdicts)(panels["a"], rows)
    _draw_band_estimates(panels["b"], rows)
    _draw_sizes(panels["c"], rows)
    for axes in panels.values():
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _count_on(*axes: Axis) -> None:
    for axis in axes:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _draw_by_name(axes: Axes, rows: list[Row]) -> None:
    rows, marks = sorted(rows, key=lambda row: _counting_order(row["file"])), []
    for name, row in zip(_distinct_parts([row["file"] for row in rows]), rows, strict=True):
        low, high = row["interval_low"], row["interval_high"]
        interval = (low, high or max(low, MOST_DIMENSIONS)) if low else None
        open_ended = bool(low and not high)
        marks.append(Mark(name, row["nodes"] or 0, row["dimension"], interval, open_ended, row["verdict"]))
    draw_intervals("network", marks, len(marks), axes)


def _draw_band_estimates(axes: Axes, rows: list[Row]) -> None:
    estimates = np.array([row["band_estimate"] for row in rows if row["band_estimate"] is not None])
    last = min(_LAST_BIN, max(10, round(estimates.max(initial=0))))
    axes.hist(estimates.clip(max=last), np.arange(-0.5, last + 1).tolist(), color=GREY, rwidth=0.85)
    beyond = f" ({last} stands for more too)" if (estimates > last + 0.5).any() else ""
    axes.set(xlabel=f"band estimate{beyond}", ylabel="networks")
    missing = len(rows) - len(estimates)
    axes.set_title(f"For comparison, the band test ({missing:,} without an estimate)", loc="left", size=10)
    _count_on(axes.xaxis, axes.yaxis)


def _draw_verdicts(axes: Axes, rows: list[Row]) -> None:
    dimensions = np.arange(1, max([10, *(row["dimension"] or 0 for row in rows)]) + 1)
    below, counts = np.zeros(len(dimensions)), Counter(row["verdict"] for row in rows)
    for verdict, colour in _VERDICT_COLOURS.items():
        found = Counter(row["dimension"] for row in rows if row["verdict"] == verdict)
        heights = [found[dimension] for dimension in dimensions]
        axes.bar(dimensions, heights, 0.85, below, color=colour, label=f"{verdict} ({counts[verdict]:,})")
        below += heights
    without = ", ".join(
        f"{counts[name]:,} {name}" for name in ("hierarchical", "no-geometry", "inconclusive")
    )
    axes.set_title(f"Dimensions (not shown: {without})", loc="left")
    axes.set(xlabel="dimension", ylabel="networks")
    legend_below(axes, 4)
    _count_on(axes.xaxis, axes.yaxis)


def _draw_sizes(axes: Axes, rows: list[Row]) -> None:
    axes.set_title("Dimension against size", loc="left", size=10)
    axes.set(xlabel="nodes", ylabel="dimension")
    if not (rows := [row for row in rows if row["dimension"]]):
        say_instead(axes, "No network has a dimension.")
        return
    nodes, verdicts = (np.array([row[name] for row in rows]) for name in ("nodes", "verdict"))
    estimates = np.array([row["estimate"] or row["dimension"] for row in rows])
    opacity = float(np.clip(8 / np.sqrt(len(rows)), 0.15, 0.8))
    for verdict, colour in _VERDICT_COLOURS.items():
        shown = verdicts == verdict
        axes.scatter(
            nodes[shown], estimates[shown], 24, color=colour, alpha=opacity, linewidths=0, label=verdict
        )
    axes.set(xscale="log", ylim=(0.3, max(5, *estimates) + 0.7))
    legend_below(axes, 4)
    _count_on(axes.yaxis)


def _counting_order(name: str) -> list[str]:
    """So that snapshot 9 comes before snapshot 10."""
    return [part.zfill(20) if part.isdecimal() else part.casefold() for part in re.split(r"(\d+)", name)]


def _distinct_parts(files: list[str]) -> list[str]:
    """The shortest form that tells all the files apart.

    >>> _distinct_parts(["/data/a.edges.gz", "/data/b.txt"]), _distinct_parts(["/2001/net.txt", "/2002/net.txt"])
    (['a', 'b'], ['2001/net', '2002/net'])
    """
    paths = [PurePath(file) for file in files]
    bare = [path.with_name(re.sub(r"(?<=.)(\.[a-z]\w*)+$", "", path.name) or "_") for path in paths]
    for depth, forms in itertools.product((1, 2, 3), (bare, paths)):
        if len(set(names := ["/".join(form.parts[-depth:]) for form in forms])) == len(files):
            return list(map(_shortened, names))
    return list(map(_shortened, files))


def _shortened(name: str) -> str:
    """Snapshots often differ only at the end."""
    return name if len(name) <= 24 else f"{name[:11]}…{name[-12:]}"
