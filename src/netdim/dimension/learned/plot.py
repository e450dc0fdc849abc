"""The chance of each dimension, and the network among its nearest simulations."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from netdim.base.figure import BLUE, GREY, ORANGE
from netdim.dimension.learned.decide import Answer
from netdim.dimension.learned.evidence import CutName, Reading
from netdim.dimension.learned.model import PLACE_OF_NONE, STRANGE, load_model, typical
from netdim.kernels.blas import one_blas_thread

_DARKEST_DIMENSION = 8
_SHOWN_EXAMPLES = 70
_SHOWN_DRAWS = 8
_TICKS = (1, 2, 3, 4, 6, 8, 12, 16)


def draw_chances(chances: dict[str, float], chosen: range, axes: Axes) -> None:
    """The last entry is no geometry, and stands apart."""
    places = [*range(len(chances) - 1), len(chances)]
    colours = [BLUE if index in chosen else "#c4c4c4" for index in range(len(chances))]
    axes.bar(places, list(chances.values()), 0.85, color=colours)
    axes.set_xticks(places, list(chances), size=7.5)
    axes.set(xlabel="dimension", ylabel="chance")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_title("The chance of each dimension", loc="left")


def draw_cuts(cuts: list[tuple[CutName, float, Answer]], axes: Axes) -> None:
    for place, (_, _, found) in enumerate(cuts):
        low, high = found.interval or (PLACE_OF_NONE, PLACE_OF_NONE)
        ends = low, PLACE_OF_NONE if found.or_none else high
        axes.plot(ends, [place, place], color=BLUE, linewidth=5, alpha=0.35, solid_capstyle="round")
        axes.plot(found.estimate or PLACE_OF_NONE, place, "o", color=BLUE if found.estimate else GREY)
    axes.set_yticks(range(len(cuts)), [f"{name} ({say:.0%})" for name, say, _ in cuts], size=9)
    axes.set(ylim=(len(cuts) - 0.5, -0.5), xlabel="dimension", ylabel="the ties that each node keeps (say)")
    _dimension_axis(axes)
    axes.grid(axis="x", color="#ececec")
    axes.set_title("By cut of the weights", loc="left")


def _dimension_axis(axes: Axes) -> None:
    axes.set(xscale="log", xlim=(0.85, 1.2 * PLACE_OF_NONE))
    axes.set_xticks([*_TICKS, PLACE_OF_NONE], [*map(str, _TICKS), "none"])
    axes.set_xticks([], minor=True)


def draw_surroundings(reading: Reading, axes: Axes) -> None:
    model, statistics, shades = (
        load_model(reading.model),
        reading.draws[:_SHOWN_DRAWS],
        colormaps["viridis_r"],
    )
    with one_blas_thread():
        places, own_readings = model.placed(statistics), typical(model.predict(statistics)["dimension"])
        # As in `Model.distances`, what the axes leave out counts against the network.
        distances = np.sqrt(np.median(model.squared_gaps(places) + places[:, -1:] ** 2, axis=0))
    nearest = np.argsort(distances, kind="stable")[:_SHOWN_EXAMPLES]
    distances = distances[nearest] / np.quantile(model.usual_distances, STRANGE)
    dimensions = model.example_dimensions[nearest].tolist()
    for x, y, dimension in zip(model.example_readings[nearest], distances, dimensions, strict=True):
        colour = shades(0.15 + 0.85 * min(dimension / _DARKEST_DIMENSION, 1)) if dimension else GREY
        axes.text(x, y, str(dimension or "×"), color=colour, ha="center", va="center", size=9, weight="bold")
    axes.plot(
        own_readings,
        0 * own_readings,
        "*",
        color=ORANGE,
        markersize=16,
        markeredgecolor="white",
        clip_on=False,
        zorder=5,
    )
    axes.axhline(1, color=GREY, linestyle="--", linewidth=0.8)
    axes.set_ylim(0, 1.08 * max(1, distances.max()))
    _dimension_axis(axes)
    axes.set_ylabel("distance from the network (1: unlike it)")
    axes.set_xlabel("the dimension that netdim reads\n★ the network    3: true dimension    ×: none")
    axes.set_title("Among its nearest simulations", loc="left")
