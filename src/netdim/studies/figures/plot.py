"""Plots of the paper's experiments on synthetic graphs."""

from matplotlib.figure import Figure

from netdim.base.arrays import Floats
from netdim.base.figure import COLOURS, legend_below, new_figure, plain_log_ticks
from netdim.dimension.bands.plot import band_axes, draw_bands


def panel_figure(tests: dict[int, Floats], model: str) -> Figure:
    figure, (axes,) = new_figure()
    band_axes(axes, deepest=max(tests) + 1)
    largest = int(max(bands[:, 2].max() for bands in tests.values()))
    handles = []
    for (dimension, bands), colour in zip(tests.items(), COLOURS, strict=False):
        draw_bands(axes, bands, colour, largest)
        handles.append(axes.scatter([], [], color=colour, label=f"true d = {dimension}"))
    axes.set_title(f"The band test on GIRGs ({model})", loc="left", size=11)
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), frameon=False)
    return figure


def curves_figure(
    dimensions: list[int], clustering: dict[str, list[float]], bound: list[float], model: str
) -> Figure:
    figure, (axes,) = new_figure()
    for (norm, values), colour, marker in zip(clustering.items(), COLOURS, "s^o", strict=False):
        label = f"p = {norm.replace('inf', '∞')}"
        axes.plot(dimensions, values, color=colour, marker=marker, markersize=4, label=label)
    axes.plot(dimensions, bound, "--", color=COLOURS[2], label="bound of Theorem 3.3, for p = ∞")
    axes.set(yscale="log", xlabel="dimension d", ylabel="mean local clustering coefficient")
    axes.set_xticks(dimensions)
    plain_log_ticks(axes.yaxis)
    axes.set_title(f"Clustering of GIRGs ({model})", loc="left", size=11)
    legend_below(axes)
    return figure
