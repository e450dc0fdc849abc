"""Exact nearest neighbours, in memory that grows with the number of points and not its square.

A matrix product gives every distance roughly, a tile at a time. Only the pairs that its error bound cannot rule
out are then computed exactly, so its rounding never reaches the result.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from netdim.base.arrays import Array, Floats, Ints, frozen
from netdim.kernels.bits import as_int64, lowest_bit, unsigned
from netdim.kernels.blas import one_blas_thread
from netdim.kernels.jit import inlined, kernel
from netdim.kernels.parallel import even_chunks, run_chunks

Output = TypeVar("Output")

ROWS, COLUMNS = 256, 2048
TREE_DIMENSIONS = 8
_CENTRING_SAMPLE = 4096
_GLANCE = 64


class Points(NamedTuple):
    exact: Floats
    """Scaled by a power of two, so that squares neither overflow nor vanish."""
    right: Array
    """left(i) · right[j] is a lower bound on the squared distance of i and j."""
    exponent: int
    """The vectors are `exact` times two to this power."""

    def left(self, rows: Array | slice) -> Array:
        right = self.right[rows]
        return np.column_stack([right[:, :-2] * np.float32(-0.5), right[:, -1], right[:, -2]])


def prepare(vectors: Array) -> Points:
    exponent = int(np.frexp(max(abs(float(vectors.min())), abs(float(vectors.max()))))[1])
    exact, right = np.empty(vectors.shape), np.ones((len(vectors), vectors.shape[1] + 2), np.float32)
    sample = vectors[:: 1 + len(exact) // _CENTRING_SAMPLE]
    centre = np.median(np.ldexp(sample, -exponent, dtype=np.float64), axis=0)
    error = 4 * (vectors.shape[1] + 4) * float(np.finfo(np.float32).eps)

    def fill(start: int, stop: int) -> None:
        centred = np.ldexp(vectors[start:stop], -exponent, exact[start:stop], dtype=np.float64) - centre
        right[start:stop, :-2] = -2 * centred
        right[start:stop, -1] = np.einsum("ij,ij->i", centred, centred) * (1 - error) - 1e-36

    run_chunks(fill, even_chunks(len(exact), COLUMNS))
    return Points(frozen(exact), right, exponent)


def lower_bounds(points: Points, rows: Array | slice, first_column: int = 0) -> Iterator[tuple[int, Array]]:
    """Tiles of bounds on the squared distances from `rows` to all points, each with its first column."""
    left = points.left(rows)
    for start in range(first_column, len(points.right), COLUMNS):
        yield start, left @ points.right[start : start + COLUMNS].T


@inlined
def squared_distance(exact: Floats, u: int, v: int) -> float:
    """In four sums, so that an addition need not wait for the one before."""
    one, other, width = exact[unsigned(u)], exact[unsigned(v)], exact.shape[1]
    first = second = third = fourth = 0.0
    for axis in range(0, width - 3, 4):
        first += (one[unsigned(axis)] - other[unsigned(axis)]) ** 2
        second += (one[unsigned(axis + 1)] - other[unsigned(axis + 1)]) ** 2
        third += (one[unsigned(axis + 2)] - other[unsigned(axis + 2)]) ** 2
        fourth += (one[unsigned(axis + 3)] - other[unsigned(axis + 3)]) ** 2
    for axis in range(width - width % 4, width):
        first += (one[unsigned(axis)] - other[unsigned(axis)]) ** 2
    return first + second + third + fourth


def map_exact(work: Callable[[int, Ints], Output], points: Points, k: int) -> list[Output]:
    """`work(first row, indices)` for blocks of distinct points. A row holds the k nearest, in order."""
    tree = None
    if points.exact.shape[1] <= TREE_DIMENSIONS:
        from scipy.spatial import KDTree

        tree = KDTree(points.exact)

    def search(start: int, stop: int) -> Output:
        if tree is None:
            return work(start, nearest_among(points, np.arange(start, stop), k)[0])
        return work(start, np.ascontiguousarray(tree.query(points.exact[start:stop], k + 1)[1][:, 1:]))

    with one_blas_thread():
        return run_chunks(search, even_chunks(len(points.exact), ROWS), label="Finding neighbours")


def nearest_among(points: Points, rows: Ints, k: int, others: Ints | None = None) -> tuple[Ints, Floats]:
    """For each of a few rows, its k nearest among `others` or all, and their squared distances in `points.exact`."""
    indices, squares = np.zeros((len(rows), k), np.int64), np.full((len(rows), k), np.inf)
    left = points.left(rows)
    for start, stop in even_chunks(len(points.exact if others is None else others), COLUMNS):
        columns = np.arange(start, stop) if others is None else others[start:stop]
        right = points.right[start:stop] if others is None else points.right.take(columns, axis=0)
        _keep_nearest(points.exact, rows, columns, left @ right.T, indices, squares)
    return indices, squares


@kernel
def _keep_nearest(
    exact: Floats, rows: Ints, columns: Ints, bounds: Array, indices: Ints, squares: Floats
) -> None:
    """Rows of `squares` stay sorted. Of equally near points, the earlier is kept."""
    last = indices.shape[1] - 1
    for row in range(bounds.shape[0]):
        worst, own = squares[row, last], bounds[row]
        for start in range(0, len(own), _GLANCE):
            hopes = _bits_below(own, start, worst)
            while hopes:
                column, hopes = start + lowest_bit(hopes), hopes & (hopes - 1)
                if own[column] >= worst or rows[row] == columns[column]:
                    continue
                square = squared_distance(exact, rows[row], columns[column])
                if square < worst:
                    place = last
                    while place and squares[row, unsigned(place - 1)] > square:
                        squares[row, unsigned(place)] = squares[row, unsigned(place - 1)]
                        indices[row, unsigned(place)] = indices[row, unsigned(place - 1)]
                        place -= 1
                    squares[row, place], indices[row, place] = square, columns[column]
                    worst = squares[row, last]


@inlined
def _bits_below(values: Array, start: int, limit: float) -> int:
    """Which of the next `_GLANCE` values are below the limit. Having no branch, the loop vectorises."""
    bits = 0
    for place in range(min(_GLANCE, len(values) - start)):
        bits |= as_int64(values[unsigned(start + place)] < limit) << place
    return bits
