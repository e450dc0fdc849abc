"""What the colours of nodes stand for."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from netdim.base.arrays import Floats
from netdim.base.errors import InputError
from netdim.base.figure import legible
from netdim.base.wording import printable

PALETTE = (
    *("#1f6fb2", "#d9541e", "#1b9e77", "#8a4fb0", "#d4a000", "#e0569b"),
    *("#56b4e9", "#7a4a21", "#8bbf2b", "#202060", "#a01030", "#00c0b0"),
)
OTHER, MISSING = "#8c8c8c", "#d0d0d0"
SCALE = "viridis"
_DRESSED_NUMBER = re.compile(r"\W*\d(?:[\d\W]|\\xa0|\\u202f)*")  # Those spaces are printed as escapes.


class LegendEntry(NamedTuple):
    name: str
    colour: str
    nodes: Any


class Colouring(NamedTuple):
    title: str
    groups: list[LegendEntry]
    """Nodes of one colour. With a scale, only those that have no value."""
    texts: list[str]
    """Each node's value, or nothing."""
    values: Floats | None = None
    """For a scale, with NaN where there is none."""
    logarithmic: bool = False

    def scale(self) -> Any:
        from matplotlib.cm import ScalarMappable
        from matplotlib.colors import LogNorm, Normalize

        assert self.values is not None
        scale = ScalarMappable(LogNorm() if self.logarithmic else Normalize(), SCALE)
        scale.set_clim(np.nanmin(self.values), np.nanmax(self.values))
        return scale

    def shades(self) -> Floats:
        """Red, green and blue for each node, from 0 to 1."""
        from matplotlib.colors import to_rgb

        shades = (
            np.zeros((len(self.texts), 3))
            if self.values is None
            else self.scale().to_rgba(self.values)[:, :3]
        )
        for group in self.groups:
            shades[group.nodes] = to_rgb(group.colour)
        return np.asarray(shades)

    def draw_legend(self, axes: Any) -> None:
        """Squares, and outside the plot, so that they are not taken for nodes."""
        from matplotlib.patches import Patch

        legend = axes.legend(
            [Patch(color=group.colour) for group in self.groups],
            [legible(group.name) for group in self.groups],
            title=legible(self.title),
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            frameon=False,
            fontsize=8,
            handlelength=1,
            alignment="left",
        )
        for text in (*legend.get_texts(), legend.get_title()):
            text.set_parse_math(False)


def plain_colouring(nodes: int) -> Colouring:
    return Colouring("", [LegendEntry("", PALETTE[0], np.arange(nodes))], [""] * nodes)


def colouring(title: str, values: Sequence[Any], quantity: bool = False) -> Colouring:
    """A scale for numbers, unless they are a few whole ones and no `quantity`. None and NaN are no value."""
    texts = ["" if value is None or value != value else printable(value) for value in values]
    numbers = _as_numbers(texts)
    if numbers is not None and (known := numbers[np.isfinite(numbers)]).size:
        are_classes = (known == known.round()).all() and _are_classes(known, len(texts))
        if quantity or not are_classes:
            numbers[np.isinf(numbers)] = np.nan
            skewed = known.min() >= 0 and known.max() > 20 * np.median(known) > 0
            shown = [f"{n:.4g}" if n == n else text for text, n in zip(texts, numbers.tolist(), strict=True)]
            if skewed:  # A logarithmic scale shows 0 as the least value above it.
                numbers = np.maximum(numbers, known[known > 0].min())
            return Colouring(
                title, _group("no value", MISSING, np.isnan(numbers)), shown, numbers, bool(skewed)
            )
    return classes(title, texts)


def classes(title: str, texts: list[str]) -> Colouring:
    """A colour for each of the largest classes. An empty text is no value."""
    counts, names = Counter(filter(None, texts)), np.array(texts, object)
    largest = sorted((name for name, _ in counts.most_common(len(PALETTE))), key=_counting_order)
    groups = [
        LegendEntry(name, colour, np.flatnonzero(names == name))
        for name, colour in zip(largest, PALETTE, strict=False)
    ]
    rest = np.array([bool(text) and text not in largest for text in texts])
    others = _group(f"{len(counts) - len(largest):,} more", OTHER, rest)
    return Colouring(title, groups + others + _group("no value", MISSING, names == ""), texts)


def _counting_order(name: str) -> tuple[int, str]:
    return len(name) if name.isdecimal() else sys.maxsize, name


def _are_classes(numbers: Floats, nodes: int) -> bool:
    """Classes are few, or are numbered without gaps from −1, 0 or 1."""
    distinct = np.unique(numbers)
    is_numbered = distinct[0] in (-1, 0, 1) and np.ptp(distinct) < len(distinct) < nodes / 3
    return bool(is_numbered or len(distinct) <= min(len(PALETTE), max(2, nodes / 3)))


def _as_numbers(texts: list[str]) -> Floats | None:
    """None unless most are numbers. A word among them, such as NA, is NaN.

    A spreadsheet may have written decimal commas. Those that could all group thousands are not guessed at.
    """
    is_decimal = any(re.fullmatch(r"-?\d+,(\d{1,2}|\d{4,})", text) for text in texts if "," in text)
    numbers = np.full(len(texts), np.nan)
    for place, text in enumerate(texts):
        with suppress(ValueError):
            numbers[place] = float(text.replace(",", ".") if is_decimal else text)
    dressed = [
        texts[place] for place in np.flatnonzero(np.isnan(numbers)) if _DRESSED_NUMBER.fullmatch(texts[place])
    ]
    if dressed and len(np.unique(numbers)) > len(PALETTE):
        raise InputError(
            f"the colour {dressed[0]!r} is not a plain number, as others are. Write it like -1234.5"
        )
    return numbers if 2 * (~np.isnan(numbers)).sum() > sum(map(bool, texts)) else None


def _group(name: str, colour: str, members: Any) -> list[LegendEntry]:
    return [LegendEntry(name, colour, np.flatnonzero(members))] if members.any() else []
