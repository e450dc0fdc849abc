"""From the model's chances to a dimension and an interval.

No geometry stands after the highest dimension, since the two are hard to tell apart.
"""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats
from netdim.dimension.learned.model import MOST_DIMENSIONS, PROCESSES, Model
from netdim.dimension.result import Verdict
from netdim.generate.processes.recipe import KINDS

STRANGE = 0.99
"""A graph is unlike the simulations if this share of them lie nearer to the others."""
_CREDIBILITY = 0.9
_CREDIBILITY_IF_STRANGE = 0.98
_WIDENING = 1.3  # Of both ends of a strange graph's interval, about the error that processes never seen get.
# Below the first chance of no geometry, the interval is that given a geometry. From the second, there is none.
_PERHAPS_NONE, _SURELY_NONE = 0.2, 0.6
_NONE = MOST_DIMENSIONS + 1


class Judgement(NamedTuple):
    dimension: int | None
    interval: tuple[int, int] | None
    or_none: bool
    chances: Floats
    """Of no geometry, and then of each dimension."""
    strangeness: float
    process: str
    plain: float
    """The chance that it is a model that the fit knows."""
    patches: tuple[int | None, ...]
    """The dimension of each patch alone."""

    @property
    def strange(self) -> bool:
        return self.strangeness > STRANGE

    @property
    def verdict(self) -> Verdict:
        """Before growth or the fit has a say."""
        if self.dimension is None:
            return "no-geometry"
        return "approximate" if self.strange or self.or_none else "geometric"


def judge(model: Model, statistics: Array, in_patches: bool) -> Judgement:
    """Readings of one whole differ only by noise, and are averaged. Patches may disagree, so each is judged."""
    strangeness = float(np.median(model.strangeness(statistics)))
    predicted = model.predict(statistics if in_patches else statistics.mean(axis=0, keepdims=True))
    chances = predicted["dimension"].mean(axis=0)
    possible = [
        KINDS[name].without_geometry if chances[0] > 0.5 else KINDS[name].with_geometry for name in PROCESSES
    ]
    process = PROCESSES[np.argmax(predicted["kind"].mean(axis=0) * possible)]
    patches = tuple(None if row[0] >= _SURELY_NONE else _median(row) for row in predicted["dimension"])
    evidence = chances, strangeness, process, float(predicted["plain"][:, 1].mean()), patches
    dimension, interval, or_none = decide(chances, strangeness > STRANGE)
    return Judgement(dimension, interval, or_none, *evidence)


def decide(chances: Floats, strange: bool) -> tuple[int | None, tuple[int, int] | None, bool]:
    """The dimension, its interval, and whether that goes on to no geometry."""
    if chances[0] >= _SURELY_NONE and not strange:
        return None, None, False
    if chances[0] > 0.5:
        # What little chance a geometry has beside a likely none says nothing about its dimension.
        low, high = _shortest(chances, _NONE, _CREDIBILITY)
    else:
        weighed = chances if chances[0] >= _PERHAPS_NONE else np.append(0, chances[1:] / chances[1:].sum())
        low, high = _shortest(weighed, _median(chances), _CREDIBILITY_IF_STRANGE if strange else _CREDIBILITY)
    low, or_none = min(low, MOST_DIMENSIONS), high == _NONE
    dimension = max(low, _median(chances))
    if strange:
        low, high = max(1, math.floor(low / _WIDENING)), math.ceil(high * _WIDENING)
    return dimension, (low, min(high, MOST_DIMENSIONS)), or_none


def _median(chances: Floats) -> int:
    """Given that there is a geometry."""
    ends = np.cumsum(chances[1:])
    return 1 + int(np.searchsorted(ends, ends[-1] / 2))


def _shortest(chances: Floats, dimension: int, credibility: float) -> tuple[int, int]:
    """The shortest run around `dimension` that holds so much of the chance; of several, the one that holds most."""
    ends = np.cumsum([0, *chances[1:], chances[0]])
    runs = [(low, high) for low in range(1, dimension + 1) for high in range(dimension, _NONE + 1)]
    held = {run: ends[run[1]] - ends[run[0] - 1] for run in runs}
    return min(
        (run for run in runs if held[run] >= credibility), key=lambda run: (run[1] - run[0], -held[run])
    )
