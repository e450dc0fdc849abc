"""Positions in a space."""

import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Floats, Ints, unit_rows
from netdim.generate.geometric.space import sphere_points
from netdim.generate.processes.near.metric import Metric
from netdim.generate.processes.recipe import Space

_SHARE_SPREAD = 0.8  # The standard deviation of the clumps' log shares.
_CLUMP_WIDTH = (
    0.3  # A typical clump's standard deviation, over the spacing of clumps: they touch, and stand out.
)
_RADIUS_SPREAD = 0.4  # The standard deviation of the islands' log radii.
_WAVES = 4
_BENDS = 2  # The axes that a sheet bends into.


class Placed(NamedTuple):
    flat: Floats
    """Before a sheet is bent."""
    waves: Floats | None
    """For each bend: its wave vector, then its phase."""

    def positions(self) -> Floats:
        if self.waves is None:
            return self.flat
        vectors, phases = self.waves[:, :-1], self.waves[:, -1]
        angles = np.einsum("na,ba->nb", self.flat, vectors) + phases
        # Each bend rises at a slope of at most 1.5.
        return np.column_stack([self.flat, 1.5 * np.sin(angles) / np.linalg.norm(vectors, axis=1)])


def metric_of(space: Space) -> Metric:
    return Metric(float(space.norm), 1.0 if space.shape in ("torus", "periodic-lattice") else math.inf)


def place(space: Space, count: int, rng: np.random.Generator) -> Placed:
    dimension = space.dimension
    lengths = np.geomspace(1, 1 / space.stretch, dimension)
    match space.shape:
        case "sphere":
            return Placed(sphere_points(count, dimension, rng), None)
        case "cloud":
            return Placed(rng.standard_normal((count, dimension)) * lengths, None)
        case "clumps" | "nested":
            return Placed(_clumped(space, count, rng) * lengths, None)
        case "islands":
            return Placed(_islands(space, count, rng), None)
        case "lattice" | "periodic-lattice" | "triangular":
            return Placed(rng.permutation(_lattice(space, count, lengths, rng)), None)
    points = rng.random((count, dimension)) * lengths
    if space.shape != "sheet":
        return Placed(points, None)
    vectors = sphere_points(_BENDS, dimension - 1, rng) * rng.uniform(2, 7, (_BENDS, 1))
    return Placed(points, np.column_stack([vectors, rng.uniform(0, math.tau, _BENDS)]))


def confine(space: Space, points: Floats) -> Floats:
    """Points that have moved, put back on the torus or the sphere."""
    if space.shape == "sphere":
        return unit_rows(points)
    return points % 1.0 if metric_of(space).period == 1 else points


def homes(places: int, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """One of so many places for each node, and the places' uneven shares, which average about 1."""
    shares = rng.lognormal(0, _SHARE_SPREAD, places)
    return rng.choice(places, count, p=shares / shares.sum()), shares


def smooth_field(points: Floats, rng: np.random.Generator) -> Floats:
    """A few long waves, together of variance 1. Their wave numbers are whole, so they fit on the torus."""
    vectors = np.round(rng.normal(0, 0.4 + 1.2 / points.shape[1], (_WAVES, points.shape[1])))
    turns = np.einsum("na,wa->nw", points / max(1, math.sqrt(12) * points.std(axis=0).max() - 0.1), vectors)
    return np.asarray(np.sin(math.tau * (turns + rng.random(_WAVES))).sum(axis=1) * math.sqrt(2 / _WAVES))


def _clumped(space: Space, count: int, rng: np.random.Generator) -> Floats:
    """Gaussian clumps in a box. If nested, their centres are themselves drawn from fewer, larger clumps."""
    dimension, clumps = space.dimension, space.clumps
    outer = math.ceil(math.sqrt(clumps)) if space.shape == "nested" else clumps
    centres = rng.random((outer, dimension))
    widths = np.full(outer, _CLUMP_WIDTH * outer ** (-1 / dimension))
    for inner in (clumps, count) if space.shape == "nested" else (count,):
        chosen, shares = homes(len(centres), inner, rng)
        widths = widths * (shares / rng.lognormal(0, space.contrast, len(centres))) ** (1 / dimension)
        # A Gaussian is about as large as a box of 2.5 standard deviations.
        spacings = 2.5 * widths / np.bincount(chosen, minlength=len(widths)).clip(1) ** (1 / dimension)
        centres = centres[chosen] + widths[chosen, None] * rng.standard_normal((inner, dimension))
        widths = _CLUMP_WIDTH * spacings[chosen]
    return centres


def _islands(space: Space, count: int, rng: np.random.Generator) -> Floats:
    """Bent and flattened spheres, as the classes of a data set are. On a circle, nodes are evenly spaced."""
    dimension, chosen = space.dimension, np.sort(homes(space.clumps, count, rng)[0])
    points = sphere_points(count, dimension, rng)
    if dimension == 1:
        steps = np.arange(count) - np.searchsorted(chosen, chosen) + space.jitter * rng.standard_normal(count)
        angles = math.tau * steps / np.bincount(chosen)[chosen]
        points = np.column_stack([np.cos(angles), np.sin(angles)])
    points[:, -1] /= (space.stretch ** rng.random(space.clumps))[chosen]
    for _ in range(_BENDS):
        waves = rng.normal(0, 2 / math.sqrt(dimension), (space.clumps, dimension + 2))[chosen]
        angles = np.einsum("na,na->n", points[:, : dimension + 1], waves[:, 1:]) + waves[:, 0]
        points = np.column_stack([points, np.sin(angles) / 2])
    centres = rng.normal(0, space.spacing / math.sqrt(2 * points.shape[1]), (space.clumps, points.shape[1]))
    return rng.permutation(
        points * rng.lognormal(0, _RADIUS_SPREAD, (space.clumps, 1))[chosen] + centres[chosen]
    )


def _lattice(space: Space, count: int, lengths: Floats, rng: np.random.Generator) -> Floats:
    """The first `count` points of the smallest such grid that holds them."""
    dimension = space.dimension
    ideal = lengths * (count / lengths.prod()) ** (1 / dimension)
    sides = np.maximum(1, (ideal + 1e-6).astype(np.int64))
    while math.prod(sides.tolist()) < count:
        sides[np.argmax(ideal / sides)] += 1
    points, rest = np.empty((count, dimension)), np.arange(count)
    for axis in reversed(range(dimension)):
        rest, points[:, axis] = np.divmod(rest, sides[axis])
    if space.shape == "triangular":  # Unit axes at 60° to each other.
        points = np.einsum("na,ab->nb", points, np.linalg.cholesky((np.eye(dimension) + 1) / 2))
    points += space.jitter * (rng.random(points.shape) - 0.5)
    return np.asarray(points / sides % 1.0 if space.shape == "periodic-lattice" else points / sides.max())
