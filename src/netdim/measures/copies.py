"""Points that are the same but for rounding. All are equally far from a third, as in countless dimensions."""

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, frozen
from netdim.core.cloud import Cloud
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import kernel
from netdim.measures.neighbours import Points, nearest_among, prepare, squared_distance

_NEAR = 1e-3  # Of the usual distance from a point to the nearest other.
_PROBES, _MOST_RANK = 48, 300
_SINGLE_ROUNDING, _DOUBLE_ROUNDING = 5e-7, 1e-13  # Of a vector's length: a few of its last bits.
_SHADOWS = 3


def without_copies(vectors: Array) -> Cloud:
    """Each group of copies and near copies is the earliest of them."""
    points, rng = prepare(vectors), np.random.default_rng(0)
    axes = rng.standard_normal((vectors.shape[1], _SHADOWS))
    with one_blas_thread():
        reach = copy_distance(points)
        shadows = points.exact @ (axes / np.linalg.norm(axes, axis=0))
    order, leaders = np.argsort(shadows[:, 0], kind="stable"), np.empty(len(vectors), np.int64)
    shadows = shadows[order]
    _sweep(points.exact, order, shadows, reach, leaders, np.empty_like(order))
    _, firsts, groups = np.unique(leaders, return_index=True, return_inverse=True)
    kept, rows = np.unique(firsts[groups], return_inverse=True)
    return Cloud(frozen(vectors[kept], np.float64), frozen(rows, np.int64))


def copy_distance(points: Points) -> float:
    """Within this, in `points.exact`, two points are one. The usual distance must not itself be that of copies."""
    count = len(points.exact)
    probes = np.random.default_rng(0).permutation(count)[:_PROBES]
    sample = points.exact[probes]
    is_single = (sample.astype(np.float32) == sample).all() and (np.ldexp(sample, points.exponent) % 1).any()
    rounding = np.median(np.linalg.norm(sample, axis=1)) * (
        _SINGLE_ROUNDING if is_single else _DOUBLE_ROUNDING
    )
    if count < 3:
        return float(rounding)
    gaps = np.sqrt(nearest_among(points, probes, min(_MOST_RANK, 1 + count // 5))[1])
    beyond_copies = (gaps > _NEAR * gaps[:, -1:]).argmax(axis=1)
    return float(max(rounding, _NEAR * np.median(gaps[np.arange(len(gaps)), beyond_copies])))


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
