"""The gain in prediction against the dimension of the map."""

from matplotlib.axes import Axes

from netdim.base.figure import BLUE, GREY, ORANGE, legend_below, say_instead
from netdim.base.wording import counted


def draw_gains(
    dimensions: tuple[int, ...],
    gains: tuple[float, ...],
    dimension: int | None,
    interval: tuple[int, int] | None,
    reason: str | None,
    axes: Axes,
) -> None:
    axes.set(xscale="log", xlabel="dimensions of the map", ylabel="nats gained for each hidden edge")
    axes.set(xlim=(0.85, 19), ylim=(0, 1.1 * max([1, *gains])))
    axes.set_xticks(dimensions, map(str, dimensions))
    axes.minorticks_off()
    axes.plot(dimensions, gains, "o-", color=BLUE, clip_on=False)
    outcome = "no dimension" if interval is None else "it does not flatten"
    axes.set_title(f"Prediction: {counted(dimension, 'dimension') if dimension else outcome}", loc="left")
    if interval is None:
        say_instead(axes, f"{reason}.".capitalize())
        return
    axes.axvspan(
        interval[0] / 1.1, interval[1] * 1.1, color=GREY, alpha=0.1, linewidth=0, label="near the best"
    )
    if dimension:
        axes.axvline(dimension, color=ORANGE, label="the fewest that suffice")
    legend_below(axes)
