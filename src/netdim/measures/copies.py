"""Points that are the same but for rounding or a little noise. They would hide the dimension of the rest."""

import math
from collections.abc import Callable

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, frozen
from netdim.core.cloud import Cloud
from netdim.kernels.bits import as_int64
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.randomness import stream
from netdim.measures.neighbours import Points, nearest_among, prepare, squared_distance

_NEAR = 1e-3  # Of the usual distance from a point to the nearest other.
_PROBES, _MOST_RANK, _MOST_REPLICAS = 150, 300, 20
# Replicas are so much nearer than the next point, and chance would bring them so near this seldom.
_JUMP, _CHANCE, _LEAST_SHARE = 0.1, 1e-4, 0.03
_SINGLE_ROUNDING, _DOUBLE_ROUNDING = 5e-7, 1e-13  # Of a vector's length: a few of its last bits.
_LEAST_GROUPS, _SHADOWS = 50, 7
_LEAST_BOX = 1e-15  # The numbers of smaller boxes would overflow.


def without_copies(vectors: Array) -> Cloud:
    """Each group of copies and near copies is the earliest of them."""
    points = prepare(vectors)
    kept, rows = _merged(points, _rounding)
    # The search for replicas must not see the zeros between true copies.
    leaders, groups = _merged(points if len(kept) == len(rows) else prepare(vectors[kept]), _replica_distance)
    if len(leaders) >= _LEAST_GROUPS or len(kept) < _LEAST_GROUPS:  # A few large groups are clusters.
        kept, rows = kept[leaders], groups[rows]
    return Cloud(frozen(vectors[kept], np.float64), frozen(rows, np.int64))


def _merged(points: Points, distance: Callable[[Points], float]) -> tuple[Ints, Ints]:
    """The points that stay, and which of those each point is."""
    axes = np.random.default_rng(0).standard_normal((points.exact.shape[1], _SHADOWS))
    with one_blas_thread():
        reach = distance(points)
        shadows = (points.exact - points.exact[0]) @ (axes / np.linalg.norm(axes, axis=0))
    order, leaders = np.argsort(shadows[:, 0], kind="stable"), np.empty(len(shadows), np.int64)
    _sweep(points.exact, order, shadows[order], reach, leaders, *np.full((2, len(order)), -1))
    _, firsts, groups = np.unique(leaders, return_index=True, return_inverse=True)
    return np.unique(firsts[groups], return_inverse=True)


def _probes(points: Points) -> Ints:
    return np.random.default_rng(0).permutation(len(points.exact))[:_PROBES]


def _rounding(points: Points) -> float:
    """What the last bits of a vector are worth. A constant column has none that could differ."""
    sample = points.exact[_probes(points)]
    is_single = (sample.astype(np.float32) == sample).all() and (np.ldexp(sample, points.exponent) % 1).any()
    length = np.median(np.linalg.norm(sample[:, np.ptp(points.exact, axis=0) > 0], axis=1))
    return float(length * (_SINGLE_ROUNDING if is_single else _DOUBLE_ROUNDING))


def _replica_distance(points: Points) -> float:
    """Rounded or jittered copies show as a jump in the distances to the nearest points."""
    rank = min(_MOST_RANK, 1 + len(points.exact) // 5)
    if rank < 2:
        return 0.0
    gaps = np.sqrt(nearest_among(points, _probes(points), rank)[1]) + 1e-300
    dimension = np.log(2) / (np.median(np.log(gaps[:, -1] / gaps[:, rank // 2 - 1])) + 1e-9)
    drops = gaps[:, :-1] / gaps[:, 1:]
    ranks, rows = np.arange(1, drops.shape[1] + 1), np.arange(len(gaps))
    is_jump = (drops < np.where(ranks <= _MOST_REPLICAS, _JUMP, _NEAR)) & (
        drops ** (dimension * ranks) < _CHANCE
    )
    replicas = (ranks * is_jump).max(axis=1)
    usual, spreads = np.median(gaps[rows, replicas]), gaps[rows, replicas - 1][replicas > 0]
    if len(spreads) <= _LEAST_SHARE * len(gaps):
        return float(_NEAR * usual)
    return float(np.clip(2 * np.quantile(spreads, 0.9), _NEAR * usual, 2 * _JUMP * usual))


@kernel
def _sweep(
    exact: Floats, order: Ints, shadows: Floats, reach: float, leaders: Ints, newest: Ints, older: Ints
) -> None:
    """Along the first shadow, a point joins the latest leader within reach, or else leads. Groups form no chains.

    Leaders are listed by their box in the next three shadows, so that a point meets few of those beside it.
    """
    width = max(2 * reach, _LEAST_BOX)
    for place in range(len(order)):
        own, found = shadows[place], -1
        for corner in range(8 if place and own[0] - shadows[place - 1, 0] <= reach else 0):
            other = newest[_box(own, width, reach, corner) % len(newest)]
            while other > found and own[0] - shadows[other, 0] <= reach:
                apart = 0.0
                for axis in range(1, _SHADOWS):
                    apart = max(apart, abs(own[axis] - shadows[other, axis]))
                if apart <= reach and squared_distance(exact, order[place], order[other]) <= reach * reach:
                    found = other
                other = older[other]
        leaders[order[place]] = order[found if found >= 0 else place]
        if found < 0:
            slot = _box(own, width, 0.0, 0) % len(newest)
            older[place], newest[slot] = newest[slot], place


@inlined
def _box(shadows: Floats, width: float, reach: float, corner: int) -> int:
    """A hash of the box that holds one corner of the cube around a point."""
    key = 0
    for axis in range(3):
        side = reach if corner >> axis & 1 else -reach
        key = as_int64(stream(key, math.floor((shadows[axis + 1] + side) / width)))
    return key
