"""An embedding's nodes in its two widest directions, and the scores of each size that was tried."""

import numpy as np
from matplotlib.axes import Axes

from netdim.base.arrays import Array
from netdim.base.colours import classes
from netdim.base.figure import BLUE, COLOURS, GREY, ORANGE, label_point

_MOST_POINTS, _MOST_NAMED = 20_000, 40


def draw_sizes(title: str, curves: dict[str, dict[int, float]], picked: tuple[str, int], axes: Axes) -> None:
    """`curves` has a score for each size, by method."""
    for (name, scores), colour in zip(curves.items(), (BLUE, COLOURS[2]), strict=False):
        axes.plot(list(scores), list(scores.values()), "o-", color=colour, label=name)
    axes.plot(picked[1], curves[picked[0]][picked[1]], "o", color=ORANGE, markersize=10, label="picked")
    sizes = sorted({size for scores in curves.values() for size in scores})
    axes.set_xscale("log", base=2)
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.set(xlabel="dimensions", ylabel=title)
    axes.minorticks_off()
    axes.grid(color=GREY, alpha=0.15)
    axes.legend(frameon=False)


def draw_vectors(nodes: Array, vectors: Array, labels: list[str] | None, axes: Axes) -> None:
    shown = np.random.default_rng(0).permutation(len(nodes))[:_MOST_POINTS]
    centred = vectors[shown] / (np.abs(vectors[shown]).max() or 1.0)
    centred = np.pad(centred - centred.mean(axis=0), ((0, 0), (0, 1)))  # One dimension is drawn as a line.
    variances, directions = np.linalg.eigh(centred.T @ centred)
    points, shares = centred @ directions[:, :-3:-1], variances[:-3:-1] / (variances.sum() or 1)
    colouring = classes("", [labels[node] for node in shown]) if labels and any(labels) else None
    colours = colouring.shades() if colouring else BLUE
    size = np.clip(8000 / len(shown), 2, 25)
    axes.scatter(points[:, 0], points[:, 1], size, colours, linewidths=0, alpha=0.8, rasterized=True)
    if colouring:
        colouring.draw_legend(axes)
    elif len(shown) <= _MOST_NAMED:
        for node, (x, y) in zip(nodes[shown].tolist(), points, strict=True):
            label_point(axes, node, (x, y), "center")
    first, second = (f"{share:z.0%} of the variance" for share in shares)
    axes.set(xlabel=f"first direction, {first}", ylabel=f"second direction, {second}", xticks=[], yticks=[])
    axes.set_aspect("equal", "datalim")
