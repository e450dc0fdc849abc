"""The picture of a map."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patheffects import withStroke

from netdim.base.figure import GREY, drawable, legible, plain_log_ticks
from netdim.maps.drawing import Drawing

_MOST_VECTOR_MARKS = 20_000
_USUAL_WIDTH = 560  # In points.


def draw_map(drawing: Drawing, axes: Axes) -> None:
    points, colouring = drawing.sheet.points, drawing.colouring
    width = 0.78 * 72 * axes.figure.get_figwidth()  # type: ignore[union-attr]
    style: dict[str, Any] = {
        "linewidths": 0,
        "alpha": 0.85,
        "rasterized": len(points) > _MOST_VECTOR_MARKS,
        "zorder": 2,
    }
    areas, (lines, opacity) = drawing.diameters(width) ** 2, drawing.lines()
    axes.plot(*drawing.sheet.outline.T, color="#c8c8c8", linewidth=0.8)
    many = len(lines) > _MOST_VECTOR_MARKS
    axes.add_collection(LineCollection(list(lines), colors=GREY, alpha=opacity, lw=0.4, rasterized=many))
    order = np.argsort(drawing.degrees, kind="stable")
    axes.scatter(points[order, 0], points[order, 1], areas[order], colouring.shades()[order], **style)
    if colouring.values is not None:
        bar = axes.figure.colorbar(colouring.scale(), ax=axes, shrink=0.6, aspect=28, pad=0.02)
        bar.set_label(legible(colouring.title), parse_math=False)
        if colouring.logarithmic:
            plain_log_ticks(bar.ax.yaxis, (1, 3))
    elif colouring.title:
        colouring.draw_legend(axes)
    halo = [withStroke(linewidth=2, foreground="white")]
    for node in drawing.named(_USUAL_WIDTH / width):
        name = drawable(drawing.names[node])
        above: dict[str, Any] = {
            "xytext": (0, areas[node] ** 0.5 / 2 + 1),
            "textcoords": "offset points",
            "ha": "center",
        }
        axes.annotate(name, points[node], size=8, parse_math=False, path_effects=halo, **above)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.04)
    axes.set_axis_off()
