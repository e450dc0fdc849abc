"""Joining parts whose traits differ by no more than their doubt."""

import heapq
import itertools
from collections.abc import Iterable, Sequence

import numpy as np

from netdim.base.arrays import Floats, Ints
from netdim.dimension.learned.model import MOST_DIMENSIONS, PLACE_OF_NONE

_LOGS = np.log([PLACE_OF_NONE, *range(1, MOST_DIMENSIONS + 1)])
_LEAST_DOUBT = 0.04  # In the log of a trait. No number of readings brings the doubt below this.


def log_dimensions(chances: Floats) -> tuple[Floats, Floats]:
    """For each row, the mean and the variance."""
    means = chances @ _LOGS
    return means, chances @ _LOGS**2 - means**2


def merged(
    traits: Floats, variances: Floats, deviations: float, pairs: Iterable[Sequence[int]] | None = None
) -> Ints:
    """A group for each row of `traits`. Of the `pairs` that may join, the most alike go first.

    Groups stay apart if a trait differs by over so many standard `deviations`. Without `pairs`, any two may join
    that are next to each other in the order of the first trait.
    """
    means, precisions, parents = (
        list(traits),
        list(1 / (variances + _LEAST_DOUBT**2)),
        list(range(len(traits))),
    )
    beside: list[set[int]] = [set() for _ in parents]
    queue: list[tuple[float, int, int]] = []

    def offer(one: int, other: int) -> None:
        beside[one].add(other)
        beside[other].add(one)
        variance = 1 / precisions[one] + 1 / precisions[other] + 2 * _LEAST_DOUBT**2
        squares = ((means[one] - means[other]) ** 2 / variance).tolist()
        if max(squares) <= deviations**2:
            heapq.heappush(queue, (sum(squares), one, other))

    for pair in (
        itertools.pairwise(np.argsort(traits[:, 0], kind="stable").tolist()) if pairs is None else pairs
    ):
        offer(*pair)
    while queue:
        _, one, other = heapq.heappop(queue)
        if parents[one] != one or parents[other] != other:
            continue
        joined = parents[one] = parents[other] = len(parents)
        precisions.append(precisions[one] + precisions[other])
        means.append((means[one] * precisions[one] + means[other] * precisions[other]) / precisions[joined])
        parents.append(joined)
        beside.append(set())
        for third in sorted(beside[one] | beside[other]):
            if parents[third] == third:
                offer(third, joined)
        beside[one] = beside[other] = set()
    for group in reversed(range(len(parents))):
        parents[group] = parents[parents[group]]
    return np.unique(parents[: len(traits)], return_inverse=True)[1]
