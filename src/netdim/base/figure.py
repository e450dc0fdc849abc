"""The look that all plots share, and saving them. pyplot is never used, so no window or backend is touched."""

import textwrap
from typing import TYPE_CHECKING, Any

from netdim.base.output import Destination, check_destination, replacing
from netdim.base.wording import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
BLUE, ORANGE, GREY = "#1f6fb2", "#d9541e", "#6b6b6b"
COLOURS = (BLUE, ORANGE, "#1b9e77", "#8a4fb0", "#b8860b")


def new_figure(
    rows: int = 1, columns: int = 1, size: tuple[float, float] = (7.5, 4.8), **sharing: Any
) -> tuple["Figure", list["Axes"]]:
    from netdim.base.picture import Picture

    figure = Picture(figsize=size, dpi=150, layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def plain_log_ticks(axis: Any, steps: tuple[float, ...] = (1, 2, 5)) -> None:
    """Label a logarithmic axis 2, 5, 10, 20 and not with powers of ten."""
    from matplotlib import ticker

    axis.set_major_locator(ticker.LogLocator(subs=steps))
    axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(ticker.NullFormatter())


def legend_below(axes: "Axes", columns: int = 3) -> None:
    """Outside the data, so that its marks are not taken for any."""
    from matplotlib.transforms import offset_copy

    below = offset_copy(axes.transAxes, axes.figure, y=-34, units="points")  # type: ignore[arg-type]
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncols=columns, fontsize=9)


def say_instead(axes: "Axes", message: str, height: float = 0.5) -> None:
    """Fill a panel that has nothing to show with the reason."""
    box = {"facecolor": "white", "edgecolor": GREY, "pad": 8}
    text = textwrap.fill(message, 45)
    axes.text(
        0.5, height, text, transform=axes.transAxes, ha="center", va="center", bbox=box, parse_math=False
    )


def drawable(node: object) -> str:
    """A user's id, cut short. It is empty in a script that no installed font has."""
    from netdim.base.picture import families_for

    if families_for(name := printable(node)) is None:
        return ""
    return name if len(name) <= 24 else f"{name[:23]}…"


def legible(text: str) -> str:
    """As `drawable`, but spelled out where no font has the script."""
    return drawable(text) or drawable(ascii(text)[1:-1])


def label_point(axes: "Axes", node: object, point: tuple[float, float], side: str) -> None:
    """Write a user's id by its point, and never as mathematics."""
    if text := drawable(node):
        axes.plot(*point, "o", color=ORANGE, markersize=4)
        axes.annotate(
            text, point, (0, 4), textcoords="offset points", ha=side, size=9, parse_math=False, usetex=False
        )


def save(figure: "Figure", destination: Destination | None) -> "Figure":
    if destination is not None:
        suffix = check_destination(destination, PLOT_SUFFIXES).suffix
        with replacing(destination) as draft:
            figure.savefig(draft, format=suffix[1:].lower())
    return figure


def image_html(figure: "Figure") -> str:
    from netdim.base.picture import data_uri

    width = round(80 * figure.get_figwidth())
    return f'<img src="{data_uri(figure)}" alt="The plot of this result" width="{width}" style="max-width: 100%">'
