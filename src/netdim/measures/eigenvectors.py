"""The leading eigenvectors of a weighted adjacency matrix, by subspace iteration: `amplify`, then `ritz_pairs`.

All directions advance in one pass over the edges. Lanczos takes them one at a time, and on a large graph spends most
of its time keeping them apart.
"""

import functools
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
_MOST_GROWTH = 300  # Of one direction beside another, in one filter. More would round the weak ones away.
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
            smooth_into(graph, weights, own, rows, images)
            values, residuals = _rotate_to_eigenvectors(rows, images)
            if residuals[:count].max() <= _TOLERANCE * values[0]:
                break
            # The first rounds' values miss the strongest directions, which a long filter would let overflow.
            cut = max(values[-1], 2 * _TOLERANCE - 1)
            degree = min(2 * degree, _degree(cut, values[0]))
            rows, images = amplify(graph, weights, cut, degree, rows, images)
    return rows[:, :count]


def amplify(
    graph: Adjacency, arc_weights: Array, cut: float, degree: int, rows: Array, spare: Array
) -> tuple[Array, Array]:
    """`rows` times a Chebyshev polynomial of the matrix, which stays small for eigenvalues from −1 to `cut`.

    Both arrays are overwritten. They come back with the product first.
    """
    scaled, own = arc_weights * np.float32(4 / (1 + cut)), np.empty(len(rows), np.float32)
    for root in _chebyshev_roots(degree):
        own.fill(2 * ((1 - cut) / (1 + cut) - root))
        smooth_into(graph, scaled, own, rows, spare)
        rows, spare = spare, rows
    return rows, spare


def growth_rate(cut: float, value: float) -> float:
    """The e-folds by which each degree of `amplify` raises the direction of this eigenvalue."""
    return math.acosh(max((2 * value + 1 - cut) / (1 + cut), 1 + 1e-9))


def ritz_pairs(overlaps: Array, matrix: Array, least_variance: float) -> tuple[Floats, Floats]:
    """Rayleigh–Ritz, from the products of some columns with each other and with their images under the matrix.

    The falling eigenvalues, and the mixes of columns that have them. Columns may depend on each other: a mix with
    less than `least_variance` is rounding error, and is not blown up.
    """
    scales = (overlaps.diagonal().astype(np.float64) + 1e-30) ** -0.5
    variances, axes = np.linalg.eigh(overlaps * np.outer(scales, scales))
    basis = scales[:, None] * axes / np.sqrt(np.maximum(variances, least_variance))
    values, rotation = np.linalg.eigh(basis.T @ matrix @ basis)
    return values[::-1], basis @ rotation[:, ::-1]


def _degree(cut: float, highest: float) -> int:
    """A power of 2."""
    most = math.log(_MOST_GROWTH) / growth_rate(cut, highest)
    return int(2 ** math.floor(math.log2(np.clip(most, _LEAST_DEGREE, _MOST_DEGREE))))


@functools.cache
def _chebyshev_roots(degree: int) -> Floats:
    """In Leja's order, in which no partial product grows large: each root is far from those before it."""
    roots = np.cos((np.arange(degree) + 0.5) * np.pi / degree)
    ordered = roots[:1]
    while len(ordered) < degree:
        ordered = np.append(ordered, roots[np.abs(roots[:, None] - ordered).prod(axis=1).argmax()])
    return ordered


def _rotate_to_eigenvectors(rows: Array, images: Array) -> tuple[Floats, Floats]:
    """Rayleigh–Ritz, in place, where `images` is the matrix times `rows`. The values, and their residuals."""
    blocks = even_chunks(len(rows), _BLOCK)

    def products(start: int, stop: int) -> Array:
        return np.array([rows[start:stop].T @ other[start:stop] for other in (rows, images)])

    def residuals(start: int, stop: int) -> Array:
        errors = images[start:stop] - rows[start:stop] * values.astype(np.float32)
        return np.asarray(np.einsum("ij,ij->j", errors, errors))

    overlaps, matrix = np.array(run_chunks(products, blocks), np.float64).sum(axis=0)
    values, mixes = ritz_pairs(overlaps, matrix, _LEAST_VARIANCE)
    for columns in (rows, images):
        transform(columns, mixes)
    return values, np.sqrt(np.sum(run_chunks(residuals, blocks), 0, np.float64))
