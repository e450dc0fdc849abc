"""The rivals' gains, as bars."""

from matplotlib.axes import Axes

from netdim.base.figure import BLUE, GREY, say_instead
from netdim.dimension.hidden.scores import Gain


def draw_gains(title: str, names: list[str], gains: list[Gain], axes: Axes) -> None:
    axes.set_title(title, loc="left")
    if not gains:
        axes.set_axis_off()
        say_instead(axes, "No pairs could be hidden.")
        return
    nats, errors = [each.nats for each in gains], [2 * each.error for each in gains]
    colours = [BLUE if name == "position" else "#b5b5b5" for name in names]
    axes.barh(names, nats, 0.6, xerr=errors, color=colours, capsize=4)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.invert_yaxis()
    axes.set_xlabel("nats gained for each hidden edge, ± two standard errors")
