"""The graph among its surrogates."""

import itertools
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm

from netdim.base.figure import BLUE, GREY, ORANGE, legend_below
from netdim.dimension.fit.closest import PHRASES, ModelFit, named

_DIMENSION_BINS = (1, 2, 3, 4, 5, 6, 8, 11, 17)
_RATIO_LIMIT = 16


def draw_surrogates(model: ModelFit, axes: Axes) -> None:
    """Cliques are scaled by triangles, or all surrogates would lie along one curve."""
    dimensions, clustering, cliques = np.array(
        [(s.dimension, s.clustering, s.cliques) for s in model.surrogates]
    ).T
    shown = clustering > 0
    colours = BoundaryNorm(np.array(_DIMENSION_BINS) - 0.5, 256)
    heights = cliques[shown] / clustering[shown] ** 2
    rows = {row.statistic: row.graph for row in model.comparisons}
    height = rows["cliques"] / max(rows["clustering"], 1e-9) ** 2
    top = 1.2 * max(height, np.quantile(heights, 0.95) if len(heights) else 0, 0.1)
    style: dict[str, Any] = {"s": 16, "cmap": colormaps["viridis"], "norm": colours}
    dots = axes.scatter(clustering[shown], heights, c=dimensions[shown], **style)
    if (above := heights > top).any():
        marks: dict[str, Any] = {"marker": "^", "clip_on": False, "label": "above the top"} | style
        axes.scatter(clustering[shown][above], np.full(above.sum(), top), c=dimensions[shown][above], **marks)
    axes.scatter(
        rows["clustering"], height, s=300, marker="*", color=ORANGE, edgecolors="black", label="the network"
    )
    axes.set(xlabel="triangle density", ylabel="4-cliques / triangle density²", xlim=(0, None), ylim=(0, top))
    axes.set_title(f"Among {len(dimensions)} model graphs with its degrees", loc="left", size=10)
    legend_below(axes)
    bins = list(itertools.pairwise(_DIMENSION_BINS))
    bar = axes.figure.colorbar(
        dots, label="dimension of the model", ticks=[(low + high - 1) / 2 for low, high in bins]
    )
    bar.set_ticklabels([str(low) if high == low + 1 else f"{low}–{high - 1}" for low, high in bins])
    bar.minorticks_off()


def draw_ratios(model: ModelFit, axes: Axes) -> None:
    rows = named(model.comparisons)
    ratios = [
        np.clip((row.graph + 1e-6) / (row.model + 1e-6), 1 / _RATIO_LIMIT, _RATIO_LIMIT) for row in rows
    ]
    for place, (row, ratio) in enumerate(zip(rows, ratios, strict=True)):
        colour = ORANGE if abs(row.deviation) > 3 else BLUE
        axes.plot([1, ratio], [place, place], color=colour, marker="o", markevery=[1])
    axes.axvline(1, color=GREY, linewidth=0.8)
    reach = 1.15 * max(2, *ratios, *(1 / ratio for ratio in ratios))
    ticks = [tick for tick in 2.0 ** np.arange(-4, 5) if 1 / reach < tick < reach]
    axes.set(xscale="log", xlim=(1 / reach, reach), xlabel="network / model (orange: beyond chance)")
    axes.set_xticks(ticks, [f"{tick:g}" if tick >= 1 else f"1/{1 / tick:g}" for tick in ticks])
    axes.set_yticks(range(len(rows)), [PHRASES[row.statistic][0] for row in rows])
    axes.minorticks_off()
    axes.invert_yaxis()
    axes.set_title(
        f"Beside the closest model (d = {model.dimension}, T = {model.temperature:.2f})", loc="left", size=10
    )


def draw_triangles(found: int, by_chance: float, axes: Axes) -> None:
    bars = axes.bar(
        ["the network", "chance, with its degrees"],
        [found, by_chance],
        color=[ORANGE, GREY],
    )
    axes.bar_label(bars, fmt="{:,.0f}")
    axes.set_title("Triangles among nodes that are not hubs", loc="left")
