"""The picture of a map."""

import numpy as np
from matplotlib import colors
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from netdim.base.figure import GREY, caption_text, is_drawable, plain_log_ticks
from netdim.maps.colours import SCALE
from netdim.maps.drawing import Drawing

_MOST_VECTOR_MARKS = 20_000
_USUAL_WIDTH = 560  # In points.


def draw_map(drawing: Drawing, axes: Axes) -> None:
    points, colouring = drawing.sheet.points, drawing.colouring
    width = 0.78 * 72 * axes.figure.get_figwidth()  # type: ignore[union-attr]
    style = {"linewidths": 0, "alpha": 0.85, "rasterized": len(points) > _MOST_VECTOR_MARKS, "zorder": 2}
    areas, lines = drawing.diameters(width) ** 2, drawing.lines().reshape(-1, 3, 2)[:, :2]
    axes.plot(*drawing.sheet.outline.T, color="#c8c8c8", linewidth=0.8)
    many = len(lines) > _MOST_VECTOR_MARKS
    axes.add_collection(LineCollection(list(lines), colors=GREY, alpha=drawing.line_opacity(), lw=0.4, rasterized=many))
    shades, order = np.zeros((len(points), 4)), np.argsort(drawing.degrees, kind="stable")
    for group in colouring.groups:
        shades[group.nodes] = colors.to_rgba(group.colour)
    grouped = order[shades[order, 3] > 0]
    axes.scatter(*points[grouped].T, areas[grouped], shades[grouped], **style)  # type: ignore[arg-type]
    if colouring.values is not None:
        rest, norm = order[shades[order, 3] == 0], "log" if colouring.logarithmic else "linear"
        marks = axes.scatter(*points[rest].T, areas[rest], colouring.values[rest], cmap=SCALE, norm=norm, **style)  # type: ignore[arg-type]
        bar = axes.figure.colorbar(marks, ax=axes, shrink=0.6, aspect=28, pad=0.02)
        bar.set_label(caption_text(colouring.title), parse_math=False)
        if colouring.logarithmic:
            plain_log_ticks(bar.ax.yaxis, (1, 3))
    elif colouring.title:
        _draw_legend(drawing, axes)
    halo = [withStroke(linewidth=2, foreground="white")]
    for node in drawing.named(_USUAL_WIDTH / width):
        name = caption_text(drawing.names[node]) if is_drawable(drawing.names[node]) else ""
        axes.text(*points[node], name, ha="center", va="center", size=8, parse_math=False, path_effects=halo)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.04)
    axes.set_axis_off()
    axes.set_title(drawing.title, loc="left", size=10, wrap=True)


def _draw_legend(drawing: Drawing, axes: Axes) -> None:
    """Squares, and outside the map, so that they are not taken for nodes."""
    groups = drawing.colouring.groups
    legend = axes.legend(
        [Patch(color=group.colour) for group in groups],
        [caption_text(group.name) for group in groups],
        title=caption_text(drawing.colouring.title),
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        frameon=False,
        fontsize=8,
        handlelength=1,
        alignment="left",
    )
    for text in (*legend.get_texts(), legend.get_title()):
        text.set_parse_math(False)
