"""Each entry of a comparison with its interval, and every seed's score."""

import textwrap
from typing import NamedTuple

from matplotlib.figure import Figure

from netdim.base.figure import BLUE, GREY, ORANGE, new_figure

_MOST_ENTRIES = 40


class Line(NamedTuple):
    label: str
    baseline: bool
    leading: bool
    scores: dict[str, tuple[float, tuple[float, float] | None, tuple[float, ...]]]
    """By title: the mean, its interval, and the value of each seed."""


def comparison_figure(lines: list[Line], titles: list[str], ranked_by: str, answer: str) -> Figure:
    cut = f" These are the first {_MOST_ENTRIES}." * (len(lines) > _MOST_ENTRIES)
    lines, width = lines[:_MOST_ENTRIES], max(8, 2.6 + 2.3 * len(titles))
    figure, panels = new_figure(columns=len(titles), size=(width, 1.9 + 0.32 * len(lines)), sharey=True)
    figure.suptitle(textwrap.fill(answer + cut, int(10.5 * width)), x=0.01, ha="left", parse_math=False)
    for axes, title in zip(panels, titles, strict=True):
        for place, line in enumerate(lines):
            if title in line.scores:
                mean, interval, values = line.scores[title]
                colour = GREY if line.baseline else ORANGE if line.leading else BLUE
                axes.plot(values, [place] * len(values), "|", color=colour, alpha=0.6, markersize=9)
                axes.plot(interval or [mean] * 2, [place] * 2, color=colour)
                axes.plot(mean, place, "o", color=colour, markersize=5)
        axes.set_xlabel(title, weight="bold" if title == ranked_by else "normal")
        axes.grid(axis="y", color=GREY, alpha=0.15)
        axes.locator_params(axis="x", nbins=4)
    panels[0].set_yticks(range(len(lines)), [line.label for line in lines], parse_math=False)
    panels[0].set_ylim(len(lines) - 0.5, -0.5)
    key = "Mean, 95% interval and each seed. Orange: the best, and those tied with it."
    figure.supxlabel(key + " Grey: baselines." * any(line.baseline for line in lines), size=9, color=GREY)
    return figure
