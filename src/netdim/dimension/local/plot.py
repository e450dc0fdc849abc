"""The dimensions of groups and regions."""

from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from netdim.base.arrays import Ints
from netdim.base.figure import BLUE, GREY, ORANGE, drawable, say_instead

_WITHOUT_DIMENSION = {"no-geometry": "no geometry", "hierarchical": "a hierarchy"}


class Row(NamedTuple):
    name: str
    nodes: int
    dimension: int | None
    interval: tuple[int, int] | None
    open_ended: bool
    verdict: str | None


def draw_intervals(noun: str, rows: list[Row], total: int, axes: Axes) -> None:
    if not rows:
        say_instead(axes, "No part of the graph is large enough to read.")
        axes.set_axis_off()
        return
    top = max(4, *(max(row.dimension or 0, *(row.interval or (0, 0))) for row in rows))
    for place, row in enumerate(rows):
        if row.dimension is None:
            text = _WITHOUT_DIMENSION.get(str(row.verdict), "cannot be told")
            axes.text(1, place, text, color=GREY, va="center", size=8)
            continue
        colour, (low, high) = (
            ORANGE if row.verdict == "approximate" else BLUE,
            row.interval or (row.dimension,) * 2,
        )
        axes.plot([low, high], [place, place], color=colour, linewidth=3, alpha=0.45, solid_capstyle="round")
        axes.plot(row.dimension, place, "o", color=colour)
        axes.plot([high] * row.open_ended, [place] * row.open_ended, ">", color=colour, alpha=0.6)
    names = [
        f"{drawable(row.name) or f'{noun} {place}'} ({row.nodes:,})" for place, row in enumerate(rows, 1)
    ]
    size = 9 if len(rows) <= 24 else 6
    axes.set_yticks(range(len(rows)), names, size=size, parse_math=False, usetex=False)
    doubt = " (orange: a best guess)" * any(row.verdict == "approximate" for row in rows)
    axes.set(
        xlim=(0.5, top + 0.5),
        ylim=(len(rows) - 0.5, -0.5),
        xlabel=f"dimension{doubt}",
        ylabel=f"{noun} (nodes)",
    )
    axes.xaxis.set_major_locator(MaxNLocator(16, integer=True))
    axes.grid(axis="x", color="#ececec")
    axes.set_axisbelow(True)
    which = f"each {noun}" if total == len(rows) else f"the {len(rows)} largest of {total:,} {noun}s"
    axes.set_title(f"The dimension of {which}", loc="left")


def draw_shares_by_degree(degrees: Ints, dimensions: Ints, axes: Axes) -> None:
    """Degrees are binned by powers of two. Dimension 0 is none."""
    powers, bins = np.unique(np.frexp(degrees)[1], return_inverse=True)
    sizes, below = np.bincount(bins), np.zeros(len(powers))
    for dimension in np.unique(dimensions).tolist():
        shares = np.bincount(bins[dimensions == dimension], minlength=len(powers)) / sizes
        colour = colormaps["viridis_r"](dimension / max(4, dimensions.max())) if dimension else "#c4c4c4"
        axes.bar(range(len(powers)), shares, 0.9, below, color=colour, label=str(dimension or "none"))
        below = below + shares
    axes.set_xticks(range(len(powers)), [f"{2**power // 2:,}" for power in powers.tolist()], size=8)
    axes.set(xlabel="degree, from", ylabel="share of nodes", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(title="dimension", frameon=False, loc="upper left", bbox_to_anchor=(1, 1), reverse=True)
    axes.set_title("By degree", loc="left")
