"""Directions that change slowly along edges, and so carry a graph's large shape.

Call `whiten`, `principal_axes` and `transform` under `one_blas_thread`, which is too slow to enter for each.
"""

import numpy as np

from netdim.base.arrays import Array, Floats
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.float_rows import padded_zeros
from netdim.kernels.parallel import even_chunks, run_chunks
from netdim.measures.smoothing import Averaging, average

_STEPS = 8  # Between two whitenings. More would lose the weak directions to rounding.
_LEAST_VARIANCE = 1e-7  # Of the largest. Below it a direction is rounding error, which must not be blown up.
_BLOCK = 2048


def slow_directions(averaging: Averaging, dimensions: int, rounds: int, rng: np.random.Generator) -> Array:
    """Padded, whitened rows: random ones, averaged over neighbours again and again, and whitened in between.

    That is subspace iteration, except that rows are kept at one length. Eigenvectors would spend themselves on
    small components and tight groups; here every node counts alike.
    """
    rows = padded_zeros(len(averaging.own_weights), dimensions)
    rows[:, :dimensions] = rng.random((len(rows), dimensions), np.float32) - np.float32(0.5)
    with one_blas_thread():
        for _ in range(rounds):
            average(averaging, rows, _STEPS)
            normalise(rows)
            whiten(rows[:, :dimensions])
    return rows


def normalise(rows: Array, power: float = 1.0) -> None:
    """Divide each row, in place, by this power of its length."""

    def divide(start: int, stop: int) -> None:
        block = rows[start:stop]
        block *= (np.einsum("ij,ij->i", block, block)[:, None] + np.float32(1e-30)) ** np.float32(-power / 2)

    run_chunks(divide, even_chunks(len(rows), _BLOCK))


def whiten(rows: Array) -> Floats:
    """In place: the columns become the principal components, the largest first, with variance 1. Their variances."""
    variances, axes = principal_axes(rows)
    transform(rows, axes / np.sqrt(variances))
    return variances


def principal_axes(rows: Array) -> tuple[Floats, Floats]:
    """Centre the rows in place. Their variances, the largest first and all above 0, and a column for each axis."""
    blocks = even_chunks(len(rows), _BLOCK)

    def total(start: int, stop: int) -> Array:
        return np.asarray(np.ones(stop - start, rows.dtype) @ rows[start:stop])

    def products(start: int, stop: int) -> Array:
        rows[start:stop] -= mean
        return np.asarray(rows[start:stop].T @ rows[start:stop])

    mean = (np.sum(run_chunks(total, blocks), axis=0, dtype=np.float64) / len(rows)).astype(rows.dtype)
    variances, axes = np.linalg.eigh(np.sum(run_chunks(products, blocks), 0, np.float64) / len(rows))
    return np.maximum(variances[::-1], _LEAST_VARIANCE * variances[-1] + 1e-20), axes[:, ::-1]


def transform(rows: Array, matrix: Floats) -> None:
    """Put `rows @ matrix` in the first columns of `rows`."""
    narrow = np.ascontiguousarray(matrix, rows.dtype)

    def multiply(start: int, stop: int) -> None:
        rows[start:stop, : narrow.shape[1]] = rows[start:stop] @ narrow

    run_chunks(multiply, even_chunks(len(rows), _BLOCK))
