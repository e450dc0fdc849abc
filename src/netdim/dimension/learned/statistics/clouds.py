"""Nodes as points: the local shape of smoothed rows. Their lengths mostly tell degrees, and directions tell places."""

import numpy as np

from netdim.base.arrays import Array, Ints

_PROBES = 40
_RANKS = np.array([1, 2, 4, 8, 16, 32, 64, 128])
_FRAME = 24  # The points whose principal axes are taken.
_AXES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19)
_INDEX_BITS = 13  # Enough for `readable.MOST_WHOLE_NODES`.


def cloud_profile(points: Array, rng: np.random.Generator) -> Array:
    """Around some unit rows: the log distances to near ones, and the log shares of the principal variances."""
    probes = rng.integers(len(points), size=_PROBES)
    near = _nearest(points, probes, min(_RANKS[-1] + 1, len(points)))
    gaps = points[near[:, np.minimum(_RANKS, near.shape[1] - 1)]] - points[probes, None]
    logs = 0.5 * np.log(np.einsum("prc,prc->pr", gaps, gaps) + 1e-7)
    rises = np.diff(logs, axis=1)
    frames = points[near[:, np.linspace(1, min(2 * _FRAME, near.shape[1] // 2), _FRAME).astype(np.intp)]]
    frames -= frames.mean(axis=1, keepdims=True)
    variances = np.linalg.eigvalsh(frames @ frames.transpose(0, 2, 1))[:, ::-1].clip(0) + 1e-10
    variances /= variances.sum(axis=1, keepdims=True)
    axes = np.log(variances[:, np.array(_AXES) - 1] + 1e-4).mean(axis=0)
    used = -np.log(np.einsum("pa,pa->p", variances, variances))
    spreads = [
        logs[:, 4].mean(),
        logs[:, 4].std(),
        np.log(rises[:, 2:].std() + 0.01),
        used.mean(),
        used.std(),
    ]
    return np.concatenate([np.log(rises.mean(axis=0).clip(0) + 0.01), axes[:1], np.diff(axes), spreads])


def _nearest(points: Array, probes: Ints, count: int) -> Ints:
    """Positive floats sort as their bits do, so each carries its index in its last bits, and no argsort is needed."""
    keys = np.abs(1 - points[probes] @ points.T).view(np.int32)
    keys >>= _INDEX_BITS
    keys <<= _INDEX_BITS
    keys |= np.arange(len(points), dtype=np.int32)
    keys.partition(count - 1, axis=1)
    return np.asarray(np.sort(keys[:, :count], axis=1) & ((1 << _INDEX_BITS) - 1))
