"""The graph's chordless cycles among those of its S^D surrogates."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm

from netdim.base.figure import ORANGE, legend_below, say_instead


def draw_cycles(
    surrogates: list[tuple[int, float, float]], own: tuple[float, float], answer: str, axes: Axes
) -> None:
    """A surrogate is its dimension and its densities of squares and pentagons."""
    axes.set(xlabel="density of chordless squares", ylabel="density of chordless pentagons")
    if not surrogates:
        say_instead(axes, answer)
        return
    axes.set_title("Among S^D graphs with about its triangle density", loc="left")
    dimensions, squares, pentagons = np.array(surrogates).T
    colours = BoundaryNorm(np.arange(0.5, max(2, dimensions.max()) + 1), 256)
    dots = axes.scatter(squares, pentagons, c=dimensions, s=18, cmap=colormaps["viridis"], norm=colours)
    axes.scatter(own[0], own[1], s=300, marker="*", color=ORANGE, edgecolors="black", label="the network")
    legend_below(axes)
    axes.figure.colorbar(dots, label="dimension", ticks=np.unique(dimensions)).minorticks_off()
