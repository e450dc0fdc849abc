"""The leading eigenvectors of a weighted adjacency matrix, by subspace iteration with Chebyshev filters.

All directions advance in one pass over the edges. Lanczos takes them one at a time, and on a large graph spends most
of its time keeping them apart.
"""

import math

import numpy as np

from netdim.base.arrays import Array, Floats
from netdim.core.adjacency import Adjacency
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.float_rows import aligned
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.measures.smoothing import COLUMNS, smooth_into
from netdim.measures.subspace import transform

_TOLERANCE = 1e-3  # Of a residual, beside the largest eigenvalue.
_SPARE_COLUMNS = 12  # The last columns converge slowly.
_MOST_ROUNDS = 60
_LEAST_DEGREE, _MOST_DEGREE = 4, 32
_MOST_GROWTH = (
    300  # Of one direction beside another, in one filter. More would lose the weak ones to rounding.
)
_LEAST_VARIANCE = 1e-6
_BLOCK = 2048


def leading_eigenvectors(
    graph: Adjacency, arc_weights: Array, bound: float, count: int, rng: np.random.Generator
) -> Array:
    """Unit columns, by falling eigenvalue. No eigenvalue may lie beyond ±`bound`."""
    nodes, width = len(graph.offsets) - 1, -(-(count + _SPARE_COLUMNS) // COLUMNS) * COLUMNS
    rows, images = aligned((nodes, width)), aligned((nodes, width))
    rng.standard_normal(dtype=np.float32, out=rows)
    weights, own = (arc_weights / bound).astype(np.float32), np.zeros(nodes, np.float32)
    degree = _LEAST_DEGREE // 2
    with one_blas_thread():
        for _ in range(_MOST_ROUNDS):
            smooth_into(graph, weights, np.zeros_like(own), rows, images)
            values, residuals = _rotate_to_eigenvectors(rows, images)
            if residuals[:count].max() <= _TOLERANCE * values[0]:
                break
            # A polynomial that is small from −1 up to the last value, as a product of its factors.
            centre, half = (values[-1] - 1) / 2, max((values[-1] + 1) / 2, _TOLERANCE)
            scaled = weights * np.float32(2 / half)
            # The first rounds' values miss the strongest directions, which a long filter would let overflow.
            degree = min(2 * degree, _degree((values[0] - centre) / half))
            for root in _chebyshev_roots(degree):
                own.fill(-2 * (centre / half + root))
                smooth_into(graph, scaled, own, rows, images)
                rows, images = images, rows
    return rows[:, :count]


def _degree(highest: float) -> int:
    """A power of 2."""
    most = math.log(_MOST_GROWTH) / math.acosh(max(highest, 1 + 1e-9))
    return int(2 ** math.floor(math.log2(np.clip(most, _LEAST_DEGREE, _MOST_DEGREE))))


def _chebyshev_roots(degree: int) -> Floats:
    """In Lebedev's order, in which no partial product grows large."""
    places = np.ones(1)
    while len(places) < degree:
        places = np.column_stack([places, 4 * len(places) - places]).ravel()
    return np.cos(places * np.pi / (2 * degree))


def _rotate_to_eigenvectors(rows: Array, images: Array) -> tuple[Floats, Floats]:
    """Rayleigh–Ritz, in place, where `images` is the matrix times `rows`. The values, and their residuals."""
    blocks = even_chunks(len(rows), _BLOCK)

    def products(start: int, stop: int) -> Array:
        return np.array([rows[start:stop].T @ other[start:stop] for other in (rows, images)])

    def residuals(start: int, stop: int) -> Array:
        errors = images[start:stop] - rows[start:stop] * values.astype(np.float32)
        return np.asarray(np.einsum("ij,ij->j", errors, errors))

    overlaps, matrix = np.array(run_chunks(products, blocks), np.float64).sum(axis=0)
    scales = (overlaps.diagonal() + 1e-30) ** -0.5
    variances, axes = np.linalg.eigh(overlaps * np.outer(scales, scales))
    basis = scales[:, None] * axes / np.sqrt(np.maximum(variances, _LEAST_VARIANCE))
    values, rotation = (part[..., ::-1] for part in np.linalg.eigh(basis.T @ matrix @ basis))
    for columns in (rows, images):
        transform(columns, basis @ rotation)
    return values, np.sqrt(np.sum(run_chunks(residuals, blocks), 0, np.float64))
