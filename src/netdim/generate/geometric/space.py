"""The spaces that nodes live in.

Distances are expressed as a *side*: the side of a cube as large as the ball that reaches from one node to the
other. A pair is then adjacent at temperature 0 when its side is at most the product of its nodes' *reaches*,
whatever the space, and no power needs to be taken.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from netdim.base.arrays import Floats, frozen, unit_rows
from netdim.kernels.bits import as_int64, unsigned
from netdim.kernels.jit import inlined
from netdim.kernels.selection import last_at_most
from netdim.theory.balls import ball_side, cap_volume, unit_side

_TABLE_STEPS = 1 << 15


class Space(NamedTuple):
    dimension: int
    norm: float
    wraps: bool
    sides: Floats
    """The side at evenly spaced diameters (twice the distance), and 1 beyond them."""
    steps: float
    """Entries of `sides` for each unit of diameter."""
    filter_norm: float
    """1, 2 or inf: the cheap norm whose ball encloses this norm's most tightly."""
    filter_scale: float


@functools.lru_cache(maxsize=64)
def torus(dimension: int, norm: float) -> Space:
    if norm == math.inf or dimension == 1:
        return Space(dimension, math.inf, True, frozen([0.0, 1.0, 1.0]), 1.0, math.inf, 1.0)
    # A whole number of steps keeps the table exact up to diameter 1, where balls begin to wrap.
    steps = math.ceil(_TABLE_STEPS / dimension ** (1 / norm))
    diameters = np.arange(math.ceil(steps * dimension ** (1 / norm)) + 2) / steps
    scales = {cheap: dimension ** max(0.0, 1 / cheap - 1 / norm) for cheap in (1.0, 2.0, math.inf)}
    cheap = min(scales, key=lambda cheap: scales[cheap] * unit_side(dimension, cheap))
    sides = frozen(ball_side(diameters / 2, dimension, norm))
    return Space(dimension, float(norm), True, sides, float(steps), cheap, float(scales[cheap]))


@functools.lru_cache(maxsize=64)
def sphere(dimension: int) -> Space:
    """S^d of diameter 1, inside the unit cube of d + 1 dimensions."""
    steps = _TABLE_STEPS / 2
    chords = np.arange(_TABLE_STEPS + 2) / steps
    volumes = cap_volume(chords, dimension)
    known = volumes > 1e-290
    sides = np.interp(chords, np.append(0, chords[known]), np.append(0, volumes[known] ** (1 / dimension)))
    return Space(dimension, 2.0, False, frozen(sides), steps, 2.0, 1.0)


def diameters_of(space: Space, sides: Floats) -> Floats:
    """For planning. Kernels use `widest_ratio`."""
    return np.asarray(np.interp(sides, space.sides, np.arange(len(space.sides)) / space.steps))


@inlined
def widest_ratio(space: Space, side: float) -> float:
    """An upper bound on diameter / side for balls up to this side. That ratio only grows with the ball."""
    above = last_at_most(space.sides, side, as_int64(0), len(space.sides) - 2) + 1
    return above / space.steps / space.sides[above] * (1 + 1e-9)  # type: ignore[no-any-return]


@inlined
def side_between(space: Space, positions: Floats, u: int, v: int) -> float:
    largest = linear = square = 0.0
    for axis in range(positions.shape[1]):
        gap = _gap(space, positions, u, v, axis)
        largest = gap if gap > largest else largest
        linear += gap
        square += gap * gap
    if space.norm == math.inf:
        return 2 * largest
    if space.norm == 2:
        distance = math.sqrt(square)
    elif space.norm == 1 or largest == 0:
        distance = linear
    else:
        total = 0.0
        for axis in range(positions.shape[1]):
            total += (_gap(space, positions, u, v, axis) / largest) ** space.norm
        distance = largest * total ** (1 / space.norm)
    place = 2 * distance * space.steps
    entry = min(int(place), len(space.sides) - 2)
    return space.sides[entry] + (place - entry) * (space.sides[entry + 1] - space.sides[entry])  # type: ignore[no-any-return]


@inlined
def _gap(space: Space, positions: Floats, u: int, v: int, axis: int) -> float:
    gap = abs(positions[unsigned(u), unsigned(axis)] - positions[unsigned(v), unsigned(axis)])
    around = 1 - gap if space.wraps else gap
    return around if around < gap else gap  # type: ignore[no-any-return]


def sphere_points(count: int, dimension: int, rng: np.random.Generator) -> Floats:
    """Uniform unit vectors of `dimension` + 1 numbers."""
    return unit_rows(rng.standard_normal((count, dimension + 1)))


def as_searched(points: Floats) -> tuple[Space, Floats]:
    """The space and the positions in the unit cube that stand for these points of a sphere."""
    if points.shape[1] == 2:  # A circle is a torus.
        return torus(1, math.inf), np.arctan2(points[:, 1:], points[:, :1]) / math.tau + 0.5
    return sphere(points.shape[1] - 1), (points + 1) / 2
