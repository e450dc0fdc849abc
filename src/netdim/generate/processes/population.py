"""The nodes that a rule joins, and the pairs that it offers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, Nodes
from netdim.generate.processes.near.metric import Decay, Metric, distance
from netdim.generate.processes.near.search import Found, Sampler
from netdim.kernels.jit import kernel

_GROUPS_PER_FAMILY = 6
_LEAST_AFFINITY = 1e-30  # Keeps the logarithm finite between groups that do not leak.


class Offer(NamedTuple):
    """Pairs, which may repeat. Those of least `turns` become edges first, and equal turns go together."""

    sources: Nodes
    targets: Nodes
    turns: Array


@dataclass(frozen=True)
class Population:
    weights: Floats
    """Their mean is 1."""
    positions: Floats | None
    dimension: int
    metric: Metric
    groups: Ints | None = None
    """In place of positions. Each run of `_GROUPS_PER_FAMILY` numbers is a family of groups."""
    leak: float = 0.0

    def __len__(self) -> int:
        return len(self.weights)

    def sampler(
        self,
        temperature: float,
        ranks: Ints | None = None,
        decay: Decay | None = None,
        weight_power: float = 1,
    ) -> Sampler:
        """By default a distance costs the logarithm of the volume that it spans."""
        assert self.positions is not None
        log_weights = weight_power * np.log(self.weights)
        return Sampler(
            self.positions, self.metric, log_weights, decay or Decay(self.dimension), temperature, ranks
        )

    def distances(self, sources: Nodes, targets: Nodes) -> Floats:
        assert self.positions is not None
        lengths = np.empty(len(sources))
        _measure(self.metric, self.positions, sources, targets, lengths)
        return lengths

    def radius_holding(self, others: int, rng: np.random.Generator) -> float:
        """The distance within which the median node has so many others."""
        plain = self.sampler(0, decay=Decay(linear=1), weight_power=0)
        near = plain.cheapest(plain.pilot(rng), others, rng)
        return float(np.median(near.costs[near.offsets[1:] - 1]))

    @cached_property
    def circles(self) -> list[tuple[Ints, float]]:
        """All nodes, then families, then groups: a label for each node, and the share of choices made there."""
        everyone = np.zeros(len(self), np.int64)
        if self.groups is None:
            return [(everyone, 1.0)]
        families = self.groups // _GROUPS_PER_FAMILY
        return [(everyone, self.leak / 2), (families, self.leak / 2), (self.groups, 1 - self.leak)]

    def log_group_affinities(self, sources: Nodes, targets: Nodes) -> Floats:
        """The log chance that `partners` gives a source its target, for each unit of the target's weight."""
        chances = np.full(len(sources), _LEAST_AFFINITY)
        for labels, share in self.circles:
            within = share / np.bincount(labels, self.weights)[labels]
            chances += (labels[sources] == labels[targets]) * within[sources]
        return np.asarray(np.log(chances))

    def choices(
        self,
        askers: Nodes,
        counts: Ints,
        temperature: float,
        rng: np.random.Generator,
        ranks: Ints | None = None,
    ) -> tuple[Ints, Found]:
        """What each asker finds cheapest, among nodes of higher rank if there are `ranks`.

        Requests are answered in another order, which comes first in the result. Without a geometry, nodes are drawn
        in proportion to their weights, and may repeat.
        """
        if self.positions is not None:
            sampler = self.sampler(temperature, ranks)
            order = sampler.fastest_order(askers)
            return order, sampler.cheapest(askers[order], counts[order], rng, upwards=ranks is not None)
        if ranks is not None:
            counts = np.where(ranks[askers] < ranks.max(), counts, 0)
        nodes = self.partners(np.repeat(askers, counts), rng, ranks)
        return np.arange(len(askers)), Found(np.append(0, np.cumsum(counts)), nodes, np.zeros(0))

    def partners(self, askers: Nodes, rng: np.random.Generator, ranks: Ints | None = None) -> Nodes:
        """One for each asker, by weight. Half of the choices that leave a group stay in its family."""
        chosen, draws, chance = np.empty(len(askers), np.int32), rng.random(len(askers)), 1.0
        for labels, share in self.circles:
            keys = labels if ranks is None else labels * (ranks.max() + 1) + (ranks.max() - ranks)
            order = np.argsort(keys, kind="stable")
            first = np.searchsorted(labels[order], np.arange(labels.max() + 1))[labels]
            stop = np.empty_like(first)
            stop[order] = np.searchsorted(keys[order], keys[order], side="right" if ranks is None else "left")
            ends = np.append(0, np.cumsum(self.weights[order]))
            mine = np.flatnonzero((draws < chance) & (stop > first)[askers])
            low, high = ends[first][askers[mine]], ends[stop][askers[mine]]
            chosen[mine] = order[_located(ends[1:], low + rng.random(len(mine)) * (high - low))]
            chance -= share
        return chosen


@kernel
def _measure(metric: Metric, positions: Floats, sources: Nodes, targets: Nodes, lengths: Floats) -> None:
    for pair in range(len(sources)):
        lengths[pair] = distance(metric, positions, sources[pair], targets[pair])


def by_weight(weights: Array, draws: int, rng: np.random.Generator) -> Nodes:
    """Indices in proportion to their weights."""
    ends = np.cumsum(weights, dtype=np.float64)
    return _located(ends, rng.random(draws) * ends[-1])


def _located(ends: Floats, marks: Floats) -> Nodes:
    """A table of where evenly spaced marks fall spares each mark a binary search."""
    guide = np.searchsorted(ends, np.arange(len(ends)) * (ends[-1] / len(ends)))
    chosen = np.empty(len(marks), np.int32)
    _locate(ends, guide, marks, chosen)
    return chosen


@kernel
def _locate(ends: Floats, guide: Ints, marks: Floats, chosen: Nodes) -> None:
    last, steps = len(ends) - 1, len(ends) / ends[-1]
    for draw in range(len(marks)):
        index = guide[min(int(marks[draw] * steps), last)]
        while index < last and ends[index] <= marks[draw]:
            index += 1
        chosen[draw] = index


def rounded(values: Floats, rng: np.random.Generator) -> Ints:
    """Up or down at random, so that the mean is kept."""
    return (values + rng.random(len(values))).astype(np.int64)


def group_sizes(mean: float, largest: int, count: int, rng: np.random.Generator) -> Ints:
    """Sizes from 2 to `largest`. They are log-normal, and `largest` lies three standard deviations above the median."""
    span = np.log(max(largest - 1, 1) / (min(mean, largest) - 1))
    spread = 3 - np.sqrt(max(9 - 2 * span, 0))
    others = (min(mean, largest) - 1) * rng.lognormal(-(spread**2) / 2, spread, count)
    return np.asarray(1 + rounded(others, rng).clip(1, largest - 1))
