"""What the model of points sees: the distances, the angles and the graph among the neighbours of some points.

Any change here needs a new model: see training/README.md.
"""

import numpy as np

from netdim.base.arrays import Array, Floats
from netdim.measures.neighbours import Points, nearest_among

_PROBES, _NEAREST = 80, 60
_RANKS = np.array([1, 2, 4, 8, 15, 30, 60])
_FRAMES = {10: 9, 24: 18, 60: 22}  # So many neighbours, and so many of their principal axes.
_LINKS = (5, 15)
_LEAST_SHARE = 1e-4  # Of the variance. An axis with less is as good as absent.


def measure_points(points: Points, rng: np.random.Generator) -> Array:
    """The points are distinct. Nothing depends on their unit, or on the axes in which they are given."""
    count = len(points.exact)
    probes = rng.choice(count, min(_PROBES, count), replace=False)
    nearest = nearest_among(points, probes, min(_NEAREST, count - 1))[0]
    products = np.zeros((len(probes), nearest.shape[1] + 1, nearest.shape[1] + 1))
    for product, probe, others in zip(products, probes, nearest, strict=True):
        offsets = points.exact[others] - points.exact[probe]
        product[1:, 1:] = offsets @ offsets.T
    squares = np.einsum("pii->pi", products) + 1e-300
    frames = [_axes(products[:, : size + 1, : size + 1], axes) for size, axes in _FRAMES.items()]
    parts = [
        np.log([count]),
        _growth(squares),
        _angles(products, squares),
        _links(products, squares),
        *frames,
    ]
    return np.concatenate(parts, dtype=np.float32)


def _growth(squares: Floats) -> Floats:
    """How distance rises with rank, and how that and the density vary between probes."""
    logs = np.log(squares[:, np.minimum(_RANKS, squares.shape[1] - 1)]) / 2
    rises, inverse = np.diff(logs, axis=1), (logs[:, 5] - logs[:, 2])
    spreads = inverse.std(), logs[:, 4].std(), logs[:, 0].std(), *np.quantile(inverse, [0.1, 0.5, 0.9])
    return np.asarray(np.log(np.append(rises.mean(axis=0), spreads) + 3e-3))


def _angles(products: Floats, squares: Floats) -> Floats:
    """Between directions to neighbours. The mean squared cosine is 1/d inside a cloud, and the mean shows a rim."""
    lengths, moments = np.sqrt(squares[:, 1:]), []
    cosines = products[:, 1:, 1:] / lengths[:, :, None] / lengths[:, None]
    for size in _FRAMES:
        pairs = cosines[:, *np.triu_indices(min(size, cosines.shape[1]), 1)]
        spreads = np.log(pairs.var(axis=1) + 3e-3)
        moments += [pairs.mean(), pairs.mean(axis=1).std(), spreads.mean(), spreads.std()]
    return np.array(moments)


def _links(products: Floats, squares: Floats) -> Floats:
    """In the graph of nearest neighbours: the shares of links that are returned, and that close a triangle."""
    gaps = (squares[:, :, None] + squares[:, None] - 2 * products)[:, 1 : _LINKS[-1] + 1]
    ordered, shares = np.sort(gaps, axis=2), []
    for links in _LINKS:
        linked = gaps[:, :links, : links + 1] <= ordered[:, :links, links, None]
        returned, closed = linked[:, :, 0].mean(axis=1), linked[:, :, 1:].mean(axis=(1, 2))
        shares += [returned.mean(), returned.std(), closed.mean(), closed.std()]
    return np.array(shares)


def _axes(products: Floats, count: int) -> Floats:
    """The log shares of the principal variances, their drops, and the number of axes in use."""
    means = products.mean(axis=2, keepdims=True)
    centred = products - means - means.transpose(0, 2, 1) + means.mean(axis=1, keepdims=True)
    centred /= np.einsum("pii->p", centred)[:, None, None] + 1e-300
    shares = np.linalg.eigvalsh(centred)[:, ::-1].clip(0)
    logs = np.log(shares[:, :count] + _LEAST_SHARE)
    used, drops = -np.log((shares**2).sum(axis=1) + 1e-9), -np.diff(logs, axis=1).mean(axis=0)
    return np.concatenate([logs.mean(axis=0), np.log(drops + 0.03), [used.mean(), used.std()]])
