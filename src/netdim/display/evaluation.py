"""Each node's reconstruction F1 against its NC-LID and its degree."""

import numpy as np
from matplotlib.figure import Figure

from netdim.display.figure import new_figure, plain_log_ticks
from netdim.display.lid import draw_cloud
from netdim.evaluation.result import Evaluation


def evaluation_figure(result: Evaluation) -> Figure:
    figure, panels = new_figure(columns=1 if result.lid is None else 2, size=(11, 4.6), sharey=True)
    figure.suptitle(f"Reconstruction F1 {result.f1:.3f}", x=0.01, ha="left")
    scores, linked = result.per_node.f1, result.degree > 0
    panels[0].set(ylabel="the node's F1", ylim=(-0.04, 1.14))
    panels[-1].set(xscale="log", xlabel="degree", xlim=(0.8, 1.3 * max(4, result.degree.max())))
    plain_log_ticks(panels[-1].xaxis, (1, 2, 5) if result.degree.max() < 2000 else (1,))
    draw_cloud(panels[-1], result.degree[linked], scores[linked], np.log(result.degree[linked]))
    if result.lid is not None:
        panels[0].set(xlabel="NC-LID")
        draw_cloud(panels[0], result.lid, scores, result.lid)
    for axes, correlation in zip(panels[::-1], reversed(result.correlations.values()), strict=False):
        axes.set_title(
            "" if correlation is None else f"rank correlation {correlation:+z.2f}", loc="left", size=10
        )
    return figure
