"""Pushing points apart, as grains and atoms are."""

import math

import numpy as np

from netdim.base.arrays import Floats, Nodes, inverse
from netdim.generate.processes.near.metric import Decay, Metric
from netdim.generate.processes.near.search import Sampler
from netdim.generate.processes.recipe import Space
from netdim.generate.processes.spaces import confine, metric_of
from netdim.kernels.jit import kernel
from netdim.kernels.parallel import even_chunks, run_chunks

_SWEEPS = 8
_STEP = 0.35  # The share of an overlap that a point gives way in one sweep. From a half on, points overshoot.


def pushed_apart(space: Space, points: Floats, rng: np.random.Generator) -> Floats:
    """Each point gets a diameter from the density around it, so that clumps stay clumps."""
    metric = Metric(2.0, metric_of(space).period)
    sampler = Sampler(points, metric, np.zeros(len(points)), Decay(logarithmic=1), 0)
    found = sampler.cheapest(sampler.order, min(3 + 4 * space.dimension, 24), rng)
    places = inverse(sampler.order)
    near = places[found.nodes].reshape(len(points), -1)
    reach = np.exp(found.costs[found.offsets[1:] - 1])
    # The distance within which d + 1 other points are expected.
    diameters = reach * ((1 + space.dimension) / near.shape[1]) ** (1 / space.dimension)
    current = points[sampler.order]
    for _ in range(_SWEEPS):
        moved = current.copy()
        run_chunks(_give_way, even_chunks(len(points), 8192), metric.period, current, near, diameters, moved)
        current = confine(space, moved)
    return np.asarray(current[places])


@kernel
def _give_way(
    start: int, stop: int, period: float, points: Floats, near: Nodes, diameters: Floats, moved: Floats
) -> None:
    for u in range(start, stop):
        for v in near[u]:
            square = 0.0
            for axis in range(points.shape[1]):
                gap = abs(points[u, axis] - points[v, axis])
                square += min(gap, period - gap) ** 2
            touching = min(diameters[u], diameters[v])
            if 0 < square < touching**2:
                push = _STEP * (touching / math.sqrt(square) - 1)
                for axis in range(points.shape[1]):
                    gap = points[u, axis] - points[v, axis]
                    moved[u, axis] += push * (
                        gap - math.copysign(period, gap) if 2 * abs(gap) > period else gap
                    )
