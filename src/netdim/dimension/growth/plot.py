"""The size of balls against their radius."""

import numpy as np
from matplotlib.axes import Axes

from netdim.base.figure import BLUE, GREY, ORANGE, legend_below, plain_log_ticks, say_instead


def draw_growth(
    ball_sizes: tuple[float, ...],
    fitted_radii: tuple[int, int] | None,
    dimension: int | None,
    estimate: float | None,
    reason: str | None,
    axes: Axes,
) -> None:
    sizes = np.array(ball_sizes)
    radii = np.arange(len(sizes)) + 0.5
    axes.set(xscale="log", yscale="log", xlabel="radius + ½, in steps", ylabel="nodes in the ball")
    axes.set(xlim=(0.4, max(8, 1.3 * len(sizes))), ylim=(0.7, max(20, 2 * sizes.max(initial=1))))
    axes.plot(radii, sizes, "o", color=BLUE, markersize=4, label="the network")
    plain_log_ticks(axes.xaxis)
    plain_log_ticks(axes.yaxis, (1,))
    if estimate is None or fitted_radii is None:
        axes.set_title("Ball growth: inconclusive", loc="left")
        say_instead(axes, f"{reason}.".capitalize(), height=0.85)
        return
    fitted = slice(fitted_radii[0], fitted_radii[1] + 1)
    anchor_radius, anchor_size = (np.exp(np.log(values[fitted]).mean()) for values in (radii, sizes))
    ends = np.array(axes.get_xlim())
    axes.plot(
        ends,
        anchor_size * (ends / anchor_radius) ** estimate,
        color=ORANGE,
        label=f"slope {estimate:.2f}",
    )
    axes.axvspan(radii[fitted][0], radii[fitted][-1], color=GREY, alpha=0.1, linewidth=0, label="radii used")
    axes.set_title(f"Ball growth: dimension {dimension}", loc="left")
    legend_below(axes)
