"""Points that are the same but for rounding or a little noise. They would hide the dimension of the rest."""

from collections.abc import Callable

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, frozen
from netdim.core.cloud import Cloud
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import kernel
from netdim.measures.neighbours import Points, nearest_among, prepare, squared_distance

_NEAR = 1e-3  # Of the usual distance from a point to the nearest other.
_PROBES, _MOST_RANK, _MOST_REPLICAS = 150, 300, 20
# Replicas are so much nearer than the next point, and chance would bring them so near this seldom.
_JUMP, _CHANCE, _LEAST_SHARE = 0.1, 1e-4, 0.03
_SINGLE_ROUNDING, _DOUBLE_ROUNDING = 5e-7, 1e-13  # Of a vector's length: a few of its last bits.
_LEAST_GROUPS, _SHADOWS = 50, 3


def without_copies(vectors: Array) -> Cloud:
    """Each group of copies and near copies is the earliest of them."""
    kept, rows = _merged(vectors, _rounding)
    # The search for replicas must not see the zeros between true copies.
    leaders, groups = _merged(vectors[kept], _replica_distance)
    if len(leaders) >= _LEAST_GROUPS or len(kept) < _LEAST_GROUPS:  # A few large groups are clusters.
        kept, rows = kept[leaders], groups[rows]
    return Cloud(frozen(vectors[kept], np.float64), frozen(rows, np.int64))


def _merged(vectors: Array, distance: Callable[[Points], float]) -> tuple[Ints, Ints]:
    """The points that stay, and which of those each point is."""
    points = prepare(vectors)
    axes = np.random.default_rng(0).standard_normal((points.exact.shape[1], _SHADOWS))
    with one_blas_thread():
        reach = distance(points)
        shadows = (points.exact - points.exact[0]) @ (axes / np.linalg.norm(axes, axis=0))
    order, leaders = np.argsort(shadows[:, 0], kind="stable"), np.empty(len(shadows), np.int64)
    _sweep(points.exact, order, shadows[order], reach, leaders, np.empty_like(order))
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
def _sweep(exact: Floats, order: Ints, shadows: Floats, reach: float, leaders: Ints, places: Ints) -> None:
    """Along the first shadow, a point joins an earlier leader within reach, or else leads. Groups form no chains."""
    count = 0
    for place in range(len(order)):
        point = order[place]
        leaders[point] = point
        for index in range(count - 1, -1, -1):
            other = places[index]
            if shadows[place, 0] - shadows[other, 0] > reach:
                break
            apart = max(
                abs(shadows[place, 1] - shadows[other, 1]), abs(shadows[place, 2] - shadows[other, 2])
            )
            if apart <= reach and squared_distance(exact, point, order[other]) <= reach * reach:
                leaders[point] = order[other]
                break
        places[count] = place
        count += leaders[point] == point
